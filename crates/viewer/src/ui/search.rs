//! The find panel.

use egui::{Key, TextEdit, Ui};
use wadscope_geometry::World;

use super::{
    context::PanelContext,
    widgets::{ROW, right_aligned, row, select_all, virtual_list},
};
use crate::workbench::{Action, Document, FindBy, Target};

#[derive(Clone, Default, PartialEq)]
struct Query {
    text: String,
    /// `None` is by anything.
    by: Option<FindBy>,
    /// Of the document that is searched.
    generation: u64,
}

impl Query {
    fn run(&self, world: &World) -> Vec<(FindBy, Target)> {
        let kinds = FindBy::ALL.into_iter().filter(|by| self.by.is_none_or(|wanted| wanted == *by));
        kinds.flat_map(|by| by.find(world, &self.text).into_iter().map(move |target| (by, target))).collect()
    }
}

#[derive(Default)]
pub(super) struct SearchPanel {
    /// The last request for a tab that has been answered by taking the keyboard.
    answered_request: u32,
    query: Query,
    found: Vec<(FindBy, Target)>,
}

impl SearchPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
        let mut query = Query { generation: document.generation, ..self.query.clone() };
        let field = TextEdit::singleline(&mut query.text).hint_text("Line 26, tag 3, a texture or a special");
        let field = ui.add(field.desired_width(f32::INFINITY));
        if std::mem::replace(&mut self.answered_request, cx.bench.tab_requests) != cx.bench.tab_requests {
            field.request_focus();
            select_all(&field, &query.text);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut query.by, None, "any");
            for by in FindBy::ALL {
                ui.selectable_value(&mut query.by, Some(by), by.name());
            }
        });
        if query != self.query {
            self.found = query.run(document.world());
            self.query = query;
        }

        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let has_shift = ui.input(|input| input.modifiers.shift);
        let all_found = || Action::SelectAll(self.found.iter().map(|(_, target)| *target).collect());
        if is_entered && let Some((_, first)) = self.found.first() {
            cx.emit(if has_shift { all_found() } else { Action::Visit(*first) });
        }
        if !self.query.text.trim().is_empty() {
            ui.horizontal(|ui| {
                ui.weak(format!("{} found", self.found.len()));
                if self.found.len() > 1 {
                    right_aligned(ui, |ui| {
                        cx.on_click(&ui.button("Select all").on_hover_text("Shift+Enter"), all_found)
                    });
                }
            });
        }
        virtual_list(ui, "found", self.found.len(), ROW, |ui, index| {
            let (by, target) = self.found[index];
            let detail = format!("by {}: {}", by.name(), target.summary(document.world()));
            let row = row(ui, cx.bench.selection.contains(target), target.name(), detail);
            cx.on_click(&row, || if has_shift { Action::ToggleSelected(Some(target)) } else { Action::Visit(target) });
        });
    }
}
