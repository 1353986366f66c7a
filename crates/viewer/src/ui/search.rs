//! The find panel.

use egui::{Key, TextEdit, Ui};
use wadscope_geometry::World;

use super::{
    context::PanelContext,
    widgets::{ROW, row, virtual_list},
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
    /// The tab has just been opened, so typing should start at once.
    pub(super) wants_focus: bool,
    query: Query,
    found: Vec<(FindBy, Target)>,
}

impl SearchPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
        let mut query = Query { generation: document.generation, ..self.query.clone() };
        let field = TextEdit::singleline(&mut query.text).hint_text("Number, tag, texture or special");
        let field = ui.add(field.desired_width(f32::INFINITY));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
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
        if is_entered && let Some((_, first)) = self.found.first() {
            cx.emit(Action::Visit(*first));
        }
        ui.weak(if self.query.text.trim().is_empty() { String::new() } else { format!("{} found", self.found.len()) });
        virtual_list(ui, "found", self.found.len(), ROW, |ui, index| {
            let (by, target) = self.found[index];
            let detail = format!("by {}: {}", by.name(), target.summary(document.world()));
            let is_selected = cx.bench.selection.current() == Some(target);
            cx.on_click(&row(ui, is_selected, target.name(), detail), || Action::Visit(target));
        });
    }
}
