//! The panels, driven through their accessibility tree.

use std::time::{Duration, Instant};

use egui::{Key, Role};
use egui_kittest::{Harness, kittest::Queryable};
use glam::{DVec2, DVec3};
use tempfile::TempDir;
use wadscope_geometry::Viewpoint;
use wadscope_sketch::{Sketch, point, rectangle};
use wadscope_wad::{PlaneKind, SectorId, write_wad};

use super::{Panels, apply_theme};
use crate::{
    scene::resources::Sources,
    workbench::{Action, Command, FilePurpose, LoadRequest, Request, Startup, Tab, Target, Workbench},
};

const RAMP: SectorId = SectorId(0);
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

    fn wait_until(&mut self, is_done: impl Fn(&Workbench) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self.bench()) {
            assert!(Instant::now() < deadline, "{:?}", self.bench().messages.alert);
            std::thread::sleep(Duration::from_millis(5));
            self.bench().advance(Instant::now());
        }
        self.harness.run_steps(3);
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
        self.apply(Action::GoTo(Viewpoint { eye: DVec3::new(40.0, 32.0, 60.0), yaw: 0.0, pitch: -20.0 }));
        let [DVec2 { x, y }, _] = self.bench().camera().project([at.into(); 2]).unwrap();
        let pos = egui::pos2(x as f32, y as f32);
        self.harness.event(egui::Event::PointerMoved(pos));
        for pressed in [true, false] {
            let button = egui::PointerButton::Primary;
            let modifiers = egui::Modifiers::NONE;
            self.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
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

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn top_of_ramp(&mut self) -> f64 {
        self.bench().world().unwrap().plane(RAMP, PlaneKind::Floor).height_at(point([128, 0]))
    }
}

/// The workbench is only lent to the panels here, so this does not compile if one of them can change it.
#[test]
fn panels_only_read_and_answer_with_actions() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Select(Some(Target::sector(RAMP))));
    let bench: &Workbench = rig.bench();
    let mut panels = Panels::default();
    let frame = |ui: &mut egui::Ui, asked: &mut Vec<Action>| {
        asked.extend(panels.show(ui, bench));
        panels.paint_overlays(ui, bench);
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, Vec::new());
    harness.get_by_label("×").click();
    harness.run_steps(3);
    assert!(harness.state().contains(&Action::Do(Command::Deselect)));
    assert_eq!(bench.selection.current(), Some(Target::sector(RAMP)));
}

#[test]
fn a_click_on_a_slope_says_why_it_rises_and_links_to_its_line() {
    let mut rig = Rig::open(&ramp());
    rig.click([96.0, 32.0, 24.0]);
    for text in ["Sector 0", "floor rises 32 at line 2: $B000032", "14.0°", "at 32"] {
        assert!(rig.shows(text), "{text}");
    }
    rig.harness.get_all_by_label("Line\u{a0}2").next().unwrap().click();
    rig.harness.run_steps(3);
    assert!(rig.shows("Line 2") && rig.shows("Copy $B000032"));
    rig.harness.get_by_label("Back").click();
    rig.harness.run_steps(3);
    assert_eq!(rig.bench().selection.current(), Some(Target::sector(RAMP)));
}

#[test]
fn a_click_picks_an_edge_and_shows_its_settings() {
    let mut rig = Rig::open(&ramp());
    rig.click([128.0, 32.0, 44.0]);
    assert!(rig.shows("edge_bottom_upper  TRIM"));
    let value = |label| rig.harness.get_by_role_and_label(Role::SpinButton, label).value();
    assert_eq!([value("scalex"), value("scaley")], [Some("1".into()), Some("2".into())]);
}

#[test]
fn a_tried_change_shows_at_once_is_undone_and_copied_and_never_written() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Select(Some(Target::sector(RAMP))));
    rig.enter("amount", "48");
    assert_eq!(rig.top_of_ramp(), 48.0);
    rig.apply(Action::Do(Command::Show(Tab::Changes)));
    rig.press("Undo");
    assert_eq!(rig.top_of_ramp(), 32.0);
    rig.press("Redo");
    rig.press("Copy as UDMF");
    let Some(Request::CopyText(text)) = rig.bench().requests.pop() else { panic!("nothing was copied") };
    assert_eq!(text, "// sidedef 2\ntexturebottom = \"$B000048\";\n");
    assert!(std::fs::read(rig.folder.path().join("map.wad")).unwrap() == ramp().wad());
}

#[test]
fn a_problem_is_listed_filtered_and_flown_to() {
    let mut sketch = ramp();
    sketch.side(JOINT, RAMP, r#"texturebottom = "$B000300";"#);
    sketch.side([[256, 0], [256, 64]], SectorId(1), r#"texturemiddle = "NOSUCH";"#);
    let mut rig = Rig::open(&sketch);
    rig.apply(Action::Do(Command::Show(Tab::Problems)));
    assert!(rig.shows("NOSUCH"));
    rig.press("1 warning");
    assert!(!rig.shows("NOSUCH"));

    let start = rig.bench().viewport.viewpoint;
    let problem = rig.bench().document.as_ref().unwrap().problems[0].clone();
    rig.press(&problem.message);
    assert!(problem.check.code.starts_with("slope-") && rig.shows("To mend it"));
    let bench = rig.bench();
    assert_ne!(bench.viewport.viewpoint, start);
    assert_eq!((bench.selection.current(), bench.tab), (Target::of_problem(&problem).next(), Some(Tab::Problems)));
}

#[test]
fn find_leads_to_a_texture() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Do(Command::Show(Tab::Find)));
    rig.harness.event(egui::Event::Text("trim".into()));
    rig.harness.run_steps(3);
    assert!(rig.shows("1 found"));
    rig.press("Line 2");
    assert_eq!(rig.bench().selection.current().map(Target::name), Some("Line 2".into()));
}

#[test]
fn a_half_written_file_keeps_the_last_good_map_until_it_is_whole() {
    let mut rig = Rig::open(&ramp());
    rig.click([96.0, 32.0, 24.0]);
    let viewpoint = rig.bench().viewport.viewpoint;
    let mut steeper = ramp();
    steeper.side(JOINT, RAMP, r#"texturebottom = "$B000040";"#);

    rig.save(&steeper.wad()[..500]);
    rig.wait_until(|bench| bench.messages.alert.is_some());
    assert!(rig.shows("MAP01 stays open") && rig.top_of_ramp() == 32.0);

    rig.save(&steeper.wad());
    rig.wait_until(|bench| bench.messages.alert.is_none());
    assert!(rig.shows("floor rises 40"));
    assert_eq!(rig.bench().viewport.viewpoint, viewpoint);
}

#[test]
fn a_folder_that_is_deleted_and_built_again_is_followed() {
    let mut rig = Rig::open(&ramp());
    let build = rig.folder.path().join("build");
    let project = build.join("deep/project");
    for light in [10, 20, 30] {
        let mut sketch = ramp();
        sketch.sector(RAMP, &format!("lightlevel = {light};"));
        std::fs::create_dir_all(&project).unwrap();
        std::fs::write(project.join("map.wad"), sketch.wad()).unwrap();
        if light == 10 {
            rig.apply(Action::DropFiles(vec![project.clone()]));
        }
        rig.wait_until(|bench| bench.world().unwrap().map().sectors[RAMP].light == light);
        rig.apply(Action::DismissAlert);
        std::fs::remove_dir_all(&build).unwrap();
        rig.wait_until(|bench| bench.messages.alert.is_some());
    }
}

#[test]
fn the_window_replaces_no_file_of_another_kind() {
    let mut rig = Rig::open(&ramp());
    let victim = rig.folder.path().join("backup");
    std::fs::write(&victim, ramp().wad()).unwrap();
    rig.apply(Action::FilesChosen(FilePurpose::Model, vec![victim.clone()]));
    assert!(rig.shows("not a binary glTF file"));

    rig.apply(Action::ExportPicture(victim.clone(), glam::UVec2::ONE));
    let Some(Request::Capture(capture)) = rig.bench().requests.pop() else { panic!("no picture was asked for") };
    rig.bench().save_capture(capture, image::RgbImage::new(1, 1)).unwrap();
    rig.wait_until(|bench| bench.messages.alert.as_ref().is_some_and(|alert| alert.contains("not a PNG file")));
    assert!(std::fs::read(victim).unwrap() == ramp().wad());
}

#[test]
fn a_script_runs_again_when_it_is_saved_and_the_console_knows_the_selection() {
    let mut rig = Rig::open(&ramp());
    let script = rig.folder.path().join("light.lua");
    let light = |bench: &Workbench| bench.world().unwrap().map().sectors[RAMP].light;
    for level in [100, 50] {
        std::fs::write(&script, format!("sectors[0].lightlevel = {level}")).unwrap();
        if level == 100 {
            rig.bench().apply(Action::DropFiles(vec![script.clone()]));
        }
        rig.wait_until(|bench| light(bench) == level);
    }
    rig.apply(Action::Select(Some(Target::sector(RAMP))));
    rig.apply(Action::Do(Command::Console));
    rig.apply(Action::Evaluate("selected.lightlevel * 3".into()));
    assert!(rig.shows("150"));
}

#[test]
fn bookmarks_and_the_camera_go_by_the_file_that_holds_the_map() {
    let mut rig = Rig::open(&ramp());
    let [own, other, pack] = ["map.wad", "other.wad", "pack.wad"].map(|name| rig.folder.path().join(name));
    std::fs::write(&other, ramp().wad()).unwrap();
    std::fs::write(&pack, write_wad(&[("CREDITS", "A pack with no map")])).unwrap();
    let marked = Viewpoint { eye: DVec3::new(200.0, 32.0, 99.0), yaw: 45.0, pitch: 0.0 };
    rig.apply(Action::GoTo(marked));
    rig.apply(Action::AddBookmark("Ledge".into()));

    let mut open = |files: [&std::path::PathBuf; 2]| {
        let files = files.map(Clone::clone).to_vec();
        rig.bench().apply(Action::DropFiles(files.clone()));
        rig.wait_until(|bench| bench.document.as_ref().is_some_and(|open| open.request.sources.files == files));
        (rig.bench().bookmarks().count(), rig.bench().viewport.viewpoint == marked)
    };
    assert_eq!(open([&own, &pack]), (1, true));
    assert_eq!(open([&pack, &own]), (1, true));
    assert_eq!(open([&pack, &other]), (0, false));
    assert_eq!(open([&other, &own]), (1, false));
}

#[test]
fn an_idle_workbench_asks_for_no_frame() {
    let mut rig = Rig::open(&ramp());
    let start = Instant::now();
    rig.apply(Action::Do(Command::Fire));
    assert!(rig.bench().next_change().is_some());
    (1..=30).for_each(|tenths| rig.bench().advance(start + Duration::from_millis(100 * tenths)));
    assert_eq!(rig.bench().next_change(), None);
}
