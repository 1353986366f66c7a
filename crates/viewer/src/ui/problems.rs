//! The problems panel.

use std::collections::{BTreeMap, BTreeSet};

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
    hidden: BTreeSet<Severity>,
    /// `None` is every code.
    code: Option<&'static str>,
}

impl ProblemsPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
        let name = &document.map().name;
        let Some(findings) = &document.findings else { return note(ui, format!("Checking {name}…")) };
        let problems = &findings.problems;
        self.code.take_if(|code| problems.iter().all(|problem| problem.check.code != *code));
        if problems.is_empty() {
            return note(ui, format!("No problems were found in {name}."));
        }
        ui.horizontal_wrapped(|ui| self.severity_filter(ui, problems));
        let mut listed: Vec<_> =
            problems.iter().filter(|problem| !self.hidden.contains(&problem.check.severity)).collect();
        self.code_filter(ui, &listed);
        listed.retain(|problem| self.code.is_none_or(|code| code == problem.check.code));

        let selected = cx.bench.selection.problem.as_ref();
        if let Some(problem) = selected {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6));
            let panel = Panel::bottom("problem").frame(frame).exact_size((ui.available_height() * 0.45).min(170.0));
            panel.show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| details(ui, cx, document, problem))
            });
        }
        virtual_list(ui, "problems", listed.len(), ROW, |ui, index| {
            let response = entry(ui, listed[index], selected == Some(listed[index]));
            cx.on_click(&response, || Action::ShowProblem(listed[index].clone()));
        });
    }

    fn severity_filter(&mut self, ui: &mut Ui, problems: &[Problem]) {
        for severity in Severity::ALL {
            let count = problems.iter().filter(|problem| problem.check.severity == severity).count();
            let label = RichText::new(counted(count, severity.name())).color(theme::of_severity(severity));
            let mut is_shown = !self.hidden.remove(&severity);
            ui.checkbox(&mut is_shown, label);
            if !is_shown {
                self.hidden.insert(severity);
            }
        }
    }

    /// One code may be a warning here and a note there. It is offered once.
    fn code_filter(&mut self, ui: &mut Ui, problems: &[&Problem]) {
        let menu = ComboBox::from_id_salt("kind").width(ui.available_width()).height(320.0);
        menu.selected_text(self.code.unwrap_or("Every kind")).show_ui(ui, |ui| {
            let mut counts = BTreeMap::<&str, usize>::new();
            for problem in problems {
                *counts.entry(problem.check.code).or_default() += 1;
            }
            ui.selectable_value(&mut self.code, None, "Every kind");
            for (code, count) in counts {
                ui.selectable_value(&mut self.code, Some(code), format!("{code} ({count})"));
            }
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

fn details(ui: &mut Ui, cx: &mut PanelContext, document: &Document, problem: &Problem) {
    paragraph(ui, &problem.message);
    if let Some(remedy) = &problem.remedy {
        paragraph(ui, RichText::new(format!("To mend it: {remedy}")).color(theme::SLOPE));
    }
    cx.links(ui, "See", Target::of_problem(document.world(), problem));
}
