//! The panels, driven through their accessibility tree.

mod actions;
mod edits;
mod files;
mod keeping;
mod many;
mod overlays;
mod panels;

use std::time::{Duration, Instant};

use egui::{Key, Role};
use egui_kittest::{Harness, kittest::Queryable};
use glam::{DVec2, DVec3};
use tempfile::TempDir;
use wadscope_geometry::Viewpoint;
use wadscope_sketch::{Sketch, point, rectangle};
use wadscope_wad::{LineId, PlaneKind, SectorId, write_wad};

use super::{Panels, apply_theme};
use crate::{
    scene::resources::Sources,
    workbench::{
        Action, Command, Document, FilePurpose, LoadRequest, Request, Startup, Tab, Target, Workbench, as_udmf_line,
    },
};

const RAMP: SectorId = SectorId(0);
const LEDGE: SectorId = SectorId(1);
/// Line 5.
const FAR_WALL: [[i32; 2]; 2] = [[256, 0], [256, 64]];
const JOINT: [[i32; 2]; 2] = [[128, 0], [128, 64]];

/// A ramp that stops 16 under a ledge, whose face has an edge texture.
fn ramp() -> Sketch {
    let mut sketch = Sketch::new("doom");
    sketch.room(&rectangle([0, 0], [128, 64]), 0, 256);
    sketch.room(&rectangle([128, 0], [256, 64]), 48, 256);
    let edge = r#"edge_bottom_upper_texture = "TRIM"; edge_bottom_upper_scaley = 2.0;"#;
    sketch.side(JOINT, RAMP, &format!(r#"texturebottom = "$B000032"; {edge}"#));
    sketch.thing(1, [16, 32], "");
    sketch.thing(15503, [8, 8], "");
    sketch
}

struct Rig {
    harness: Harness<'static, (Panels, Workbench)>,
    folder: TempDir,
}

impl Rig {
    fn open(sketch: &Sketch) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("map.wad");
        std::fs::write(&file, sketch.wad()).unwrap();
        let request =
            LoadRequest { sources: Sources { files: vec![file], ..Sources::default() }, ..LoadRequest::default() };
        let bench = Workbench::new(Startup { request, ..Startup::default() }, || ());
        let frame = |ui: &mut egui::Ui, (panels, bench): &mut (Panels, Workbench)| {
            for action in panels.show(ui, bench) {
                bench.apply(action);
            }
            panels.paint_overlays(ui, bench);
            bench.after_frame();
        };
        let harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, (Panels::default(), bench));
        apply_theme(&harness.ctx);
        let mut rig = Self { harness, folder };
        rig.wait_until(|bench| bench.document.is_some());
        rig
    }

    fn bench(&mut self) -> &mut Workbench {
        &mut self.harness.state_mut().1
    }

    fn document(&self) -> &Document {
        self.harness.state().1.document.as_ref().unwrap()
    }

    fn wait_until(&mut self, is_done: impl Fn(&Workbench) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self.bench()) {
            assert!(Instant::now() < deadline, "{:?}", self.bench().messages.alert);
            std::thread::sleep(Duration::from_millis(5));
            self.bench().advance(Instant::now());
        }
        self.harness.run_steps(3);
    }

    fn wait_for_check(&mut self) {
        self.wait_until(|bench| bench.document.as_ref().unwrap().findings.is_some());
    }

    fn save(&mut self, bytes: &[u8]) {
        std::fs::write(self.folder.path().join("map.wad"), bytes).unwrap();
    }

    fn apply(&mut self, action: Action) {
        self.bench().apply(action);
        self.harness.run_steps(3);
    }

    /// Clicks the one widget whose label starts so.
    fn press(&mut self, label: &str) {
        let has_label =
            |node: &egui_kittest::kittest::AccessKitNode| node.label().is_some_and(|own| own.starts_with(label));
        self.harness.get_by(has_label).click();
        self.harness.run_steps(3);
    }

    /// Clicks the picture, looking from the ramp's foot at a point.
    fn click(&mut self, at: [f64; 3]) {
        self.click_with(egui::Modifiers::NONE, at);
    }

    fn click_with(&mut self, modifiers: egui::Modifiers, at: [f64; 3]) {
        self.apply(Action::GoTo(Viewpoint { eye: DVec3::new(40.0, 32.0, 60.0), yaw: 0.0, pitch: -20.0 }));
        let [DVec2 { x, y }, _] = self.bench().camera().project([at.into(); 2]).unwrap();
        let pos = egui::pos2(x as f32, y as f32);
        self.harness.event(egui::Event::PointerMoved(pos));
        for pressed in [true, false] {
            let button = egui::PointerButton::Primary;
            self.harness.event_modifiers(egui::Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
        }
        self.harness.run_steps(3);
    }

    fn enter(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::SpinButton, label).focus();
        self.harness.run_steps(2);
        self.harness.event(egui::Event::Paste(text.into()));
        self.harness.key_press(Key::Enter);
        self.harness.run_steps(3);
    }

    /// Into whatever has the keyboard.
    fn type_text(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.into()));
        self.harness.run_steps(3);
    }

    fn press_enter(&mut self) {
        self.harness.key_press(Key::Enter);
        self.harness.run_steps(3);
    }

    /// Each as "element key = value;".
    fn changes(&self) -> Vec<String> {
        self.document().changes.iter().map(|change| format!("{} {}", change.element, as_udmf_line(change))).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// All that the last frame painted.
    fn shapes(&self) -> impl Iterator<Item = &egui::Shape> {
        self.harness.output().shapes.iter().map(|clipped| &clipped.shape)
    }

    fn top_of_ramp(&mut self) -> f64 {
        self.bench().world().unwrap().model().plane(RAMP, PlaneKind::Floor).height_at(point([128, 0]))
    }
}
