//! The status bar.

use egui::{Button, Label, RichText, Ui};
use wadscope_wad::Severity;

use super::{
    Desk, lists, theme,
    widgets::{at_right, counted},
};
use crate::workbench::{Action, Command, Tab, Target};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, hovered: Option<Target>) {
    let bench = desk.bench;
    ui.horizontal(|ui| {
        if let Some(document) = &bench.document {
            let count =
                |severity| document.problems.iter().filter(|problem| problem.check.severity == severity).count();
            let counts: Vec<_> = Severity::ALL
                .into_iter()
                .filter(|kind| count(*kind) > 0)
                .map(|kind| counted(count(kind), kind.name()))
                .collect();
            let summary = match document.problems.first() {
                Some(worst) => RichText::new(counts.join(", ")).color(theme::of_severity(worst.check.severity)),
                None => RichText::new("No problems").weak(),
            };
            desk.ask_if(&ui.add(Button::new(summary).frame_when_inactive(false)), || {
                Action::Do(Command::Show(Tab::Problems))
            });
        }
        at_right(ui, |ui| {
            let eye = bench.viewpoint.eye.round() + 0.0;
            let pace = match (bench.overhead, bench.is_on(Command::Walk)) {
                (Some(overhead), _) => format!("overhead at {:.0}%", overhead.pixels_per_unit * 100.0),
                (_, Some(true)) => "walking".into(),
                _ => format!("flying at {:.0}", bench.preferences.speed),
            };
            ui.weak(format!("{}, {}, {}  ·  {pace}", eye.x, eye.y, eye.z));
            if let Some(document) = bench.document.as_ref().filter(|_| bench.is_on(Command::Pause) == Some(true)) {
                ui.colored_label(theme::WARNING, format!("paused at tic {}", document.scene.simulation.tic()));
            }
            if let Some((target, world)) =
                hovered.zip(bench.world()).filter(|(target, world)| target.exists(world.map()))
            {
                ui.label(format!(
                    "{}  {}",
                    target.name(),
                    lists::summary(world, target).chars().take(40).collect::<String>()
                ));
                ui.separator();
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let text = bench.loading.stage().map_or_else(|| bench.status.clone(), |stage| format!("{stage}…"));
                ui.add(Label::new(text).truncate());
            });
        });
    });
}
