//! The Lua console.

use egui::{
    Key, Label, Panel, RichText, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::{Desk, theme};
use crate::workbench::{Action, Voice};

#[derive(Default)]
pub(super) struct Prompt {
    /// The console has just been opened, so typing should start at once.
    pub(super) is_fresh: bool,
    input: String,
    /// How far back in the history the input is from.
    recalled: usize,
}

impl Prompt {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 4));
        Panel::bottom("prompt").frame(frame).show_separator_line(false).show(ui, |ui| self.field(ui, desk));
        let lines = &desk.bench.console.lines;
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(ui, height, lines.len(), |ui, range| {
            for (voice, text) in lines.range(range) {
                let colour = match voice {
                    Voice::User => theme::LINK,
                    Voice::Script => theme::TEXT,
                    Voice::Error => theme::ERROR,
                    Voice::Note => theme::DIM,
                };
                ui.add(Label::new(RichText::new(text).monospace().color(colour)).extend());
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let field = TextEdit::singleline(&mut self.input).font(egui::TextStyle::Monospace).desired_width(f32::INFINITY);
        let mut output = field.hint_text("Lua, such as selected.edge_top_upper.offsetx = 8*FRACUNIT").show(ui);
        let (field, history) = (&output.response, &desk.bench.console.history);
        let [up, down, enter] =
            [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| ui.input(|input| input.key_pressed(key)));
        if field.has_focus() && up != down {
            self.recalled = (self.recalled + usize::from(up)).saturating_sub(usize::from(down)).min(history.len());
            self.input = history.get(history.len() - self.recalled).cloned().unwrap_or_default();
            output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.input.chars().count()))));
            output.state.store(ui.ctx(), field.id);
        }
        let is_entered = field.lost_focus() && enter;
        if is_entered && !self.input.trim().is_empty() {
            desk.ask(Action::Evaluate(std::mem::take(&mut self.input)));
            self.recalled = 0;
        }
        if std::mem::take(&mut self.is_fresh) || is_entered {
            field.request_focus();
        }
    }
}
