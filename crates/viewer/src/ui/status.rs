//! The status bar.

use egui::{Align, Button, Label, Layout, RichText, Ui};
use wadscope_wad::Severity;

use super::{
    context::PanelContext,
    theme,
    widgets::{counted, right_aligned},
};
use crate::workbench::{Action, Command, Document, Tab, Target, Workbench};

const LONGEST_SUMMARY: usize = 40;

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext, hovered: Option<Target>) {
    let bench = cx.bench;
    ui.horizontal(|ui| {
        if let Some(document) = &bench.document {
            let button = Button::new(problem_counts(document)).frame_when_inactive(false);
            cx.on_click(&ui.add(button), || Action::Do(Command::Show(Tab::Problems)));
            if document.has_unsaved_changes {
                let text = RichText::new(counted(document.changes.len(), "change") + " to save").color(theme::SELECTED);
                cx.on_click(&ui.add(Button::new(text).frame_when_inactive(false)), || Action::Do(Command::Save));
            }
        }
        right_aligned(ui, |ui| {
            ui.weak(position_and_pace(bench));
            if let Some(document) = &bench.document {
                if bench.is_on(Command::Pause) == Some(true) {
                    ui.colored_label(theme::WARNING, format!("paused at tic {}", document.scene.simulation.tic()));
                }
                if let Some(target) = hovered.filter(|target| target.exists(document.map())) {
                    let summary: String = target.summary(document.world()).chars().take(LONGEST_SUMMARY).collect();
                    ui.label(format!("{}  {summary}", target.name()));
                    ui.separator();
                }
            }
            let status = match bench.loader.stage() {
                Some(stage) => format!("{stage}…"),
                None => bench.messages.status.clone(),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(status).truncate()));
        });
    });
}

fn problem_counts(document: &Document) -> RichText {
    let Some(findings) = &document.findings else { return RichText::new("Checking…").weak() };
    let problems = &findings.problems;
    let Some(worst) = problems.first() else { return RichText::new("No problems").weak() };
    let count_of = |severity: Severity| {
        let count = problems.iter().filter(|problem| problem.check.severity == severity).count();
        (count > 0).then(|| counted(count, severity.name()))
    };
    let counts: Vec<_> = Severity::ALL.into_iter().filter_map(count_of).collect();
    RichText::new(counts.join(", ")).color(theme::of_severity(worst.check.severity))
}

fn position_and_pace(bench: &Workbench) -> String {
    // Adding zero turns -0 into 0.
    let eye = bench.viewport.viewpoint.eye.round() + 0.0;
    let pace = if let Some(overhead) = bench.viewport.overhead {
        format!("overhead at {:.0}%", overhead.pixels_per_unit * 100.0)
    } else if bench.is_on(Command::Walk) == Some(true) {
        "walking".into()
    } else {
        format!("flying at {:.0}", bench.settings.preferences.speed)
    };
    format!("{}, {}, {}  ·  {pace}", eye.x, eye.y, eye.z)
}
