//! The Lua console.

use egui::{
    Key, Label, Panel, RichText, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::{context::PanelContext, theme};
use crate::workbench::{Action, LineKind};

#[derive(Default)]
pub(super) struct ConsolePanel {
    /// The console has just been opened, so typing should start at once.
    pub(super) wants_focus: bool,
    input: String,
    /// How far back in the history the input is from.
    recalled: usize,
}

impl ConsolePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 4));
        Panel::bottom("prompt").frame(frame).show_separator_line(false).show(ui, |ui| self.field(ui, cx));
        let lines = &cx.bench.console.lines;
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(ui, height, lines.len(), |ui, range| {
            for line in lines.range(range) {
                let colour = match line.kind {
                    LineKind::Input => theme::LINK,
                    LineKind::Output => theme::TEXT,
                    LineKind::Warning => theme::WARNING,
                    LineKind::Error => theme::ERROR,
                    LineKind::Note => theme::DIM,
                };
                ui.add(Label::new(RichText::new(&line.text).monospace().color(colour)).extend());
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let field = TextEdit::singleline(&mut self.input).font(egui::TextStyle::Monospace).desired_width(f32::INFINITY);
        let mut output = field.hint_text("Lua, such as selected.edge_top_upper.offsetx = 8*FRACUNIT").show(ui);
        let field = &output.response;
        let history = &cx.bench.console.history;
        let is_pressed = |key| ui.input(|input| input.key_pressed(key));
        let steps_back = isize::from(is_pressed(Key::ArrowUp)) - isize::from(is_pressed(Key::ArrowDown));
        if field.has_focus() && steps_back != 0 {
            self.recalled = self.recalled.saturating_add_signed(steps_back).min(history.len());
            self.input = history.get(history.len() - self.recalled).cloned().unwrap_or_default();
            output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.input.chars().count()))));
            output.state.store(ui.ctx(), field.id);
        }
        let is_entered = field.lost_focus() && is_pressed(Key::Enter);
        if is_entered && !self.input.trim().is_empty() {
            cx.emit(Action::Evaluate(std::mem::take(&mut self.input)));
            self.recalled = 0;
        }
        if std::mem::take(&mut self.wants_focus) || is_entered {
            field.request_focus();
        }
    }
}
