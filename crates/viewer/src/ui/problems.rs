//! The problems panel.

use egui::{ComboBox, FontId, Panel, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, text::LayoutJob, vec2};
use wadscope_wad::{Problem, Severity};

use super::{
    context::PanelContext,
    theme,
    widgets::{counted, note, paragraph, virtual_list},
};
use crate::workbench::{Action, Document, Target};

const ROW: f32 = 52.0;

/// It remembers which problems are listed.
#[derive(Default)]
pub(super) struct ProblemsPanel {
    /// By severity.
    hidden: [bool; 3],
    code: Option<&'static str>,
}

impl ProblemsPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
        let kinds: Vec<_> =
            document.problems.chunk_by(|a, b| a.check == b.check).map(|same| (same[0].check, same.len())).collect();
        self.code.take_if(|code| kinds.iter().all(|(check, _)| check.code != *code));
        if kinds.is_empty() {
            return note(ui, format!("No problems were found in {}.", document.map().name));
        }
        ui.horizontal_wrapped(|ui| {
            for (severity, is_hidden) in Severity::ALL.into_iter().zip(&mut self.hidden) {
                let count = kinds.iter().filter(|(check, _)| check.severity == severity).map(|(_, count)| count).sum();
                let mut is_shown = !*is_hidden;
                ui.checkbox(
                    &mut is_shown,
                    RichText::new(counted(count, severity.name())).color(theme::of_severity(severity)),
                );
                *is_hidden = !is_shown;
            }
        });
        ComboBox::from_id_salt("kind")
            .width(ui.available_width())
            .height(320.0)
            .selected_text(self.code.unwrap_or("Every kind"))
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.code, None, "Every kind");
                for (check, count) in kinds.iter().filter(|(check, _)| !self.hidden[check.severity as usize]) {
                    ui.selectable_value(&mut self.code, Some(check.code), format!("{} ({count})", check.code));
                }
            });
        if let Some(problem) = &cx.bench.selection.problem {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6));
            let panel = Panel::bottom("problem").frame(frame).exact_size((ui.available_height() * 0.45).min(170.0));
            panel.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| details(ui, cx, problem)));
        }
        let passes = |problem: &&Problem| {
            !self.hidden[problem.check.severity as usize] && self.code.is_none_or(|code| code == problem.check.code)
        };
        let listed: Vec<_> = document.problems.iter().filter(passes).collect();
        virtual_list(ui, "problems", listed.len(), ROW, |ui, index| {
            let response = entry(ui, listed[index], cx.bench.selection.problem.as_ref() == Some(listed[index]));
            cx.on_click(&response, || Action::ShowProblem(listed[index].clone()));
        });
    }
}

/// Its code, and two lines of its message.
fn entry(ui: &mut Ui, problem: &Problem, is_selected: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &problem.message));
    let painter = ui.painter();
    let visuals = ui.style().interact_selectable(&response, is_selected);
    if is_selected || response.hovered() {
        painter.rect_filled(rect, 3, visuals.weak_bg_fill);
    }
    let colour = theme::of_severity(problem.check.severity);
    let corner = rect.min + vec2(9.0, 3.0);
    painter.rect_filled(egui::Rect::from_min_size(rect.min + vec2(0.0, 4.0), vec2(3.0, ROW - 8.0)), 1, colour);
    painter.text(corner, egui::Align2::LEFT_TOP, problem.check.code, FontId::monospace(11.0), colour);
    let mut message =
        LayoutJob::simple(problem.message.clone(), FontId::proportional(13.0), theme::TEXT, rect.width() - 18.0);
    message.wrap.max_rows = 2;
    painter.galley(corner + vec2(0.0, 15.0), painter.layout_job(message), theme::TEXT);
    response
}

fn details(ui: &mut Ui, cx: &mut PanelContext, problem: &Problem) {
    paragraph(ui, &problem.message);
    if let Some(remedy) = &problem.remedy {
        paragraph(ui, RichText::new(format!("To mend it: {remedy}")).color(theme::SLOPE));
    }
    cx.links(ui, "See", Target::of_problem(problem));
}
