//! Small pieces that several panels share.

use egui::{
    Align, Button, Label, Layout, Response, RichText, ScrollArea, TextEdit, Ui, WidgetText,
    text::{CCursor, CCursorRange},
};

use super::theme;
pub(super) use crate::export::counted;

/// Three decimals at most, and none that are zero.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

pub(super) fn paragraph(ui: &mut Ui, text: impl Into<WidgetText>) {
    ui.add(Label::new(text).wrap());
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    paragraph(ui, RichText::new(text).weak());
}

pub(super) fn section(ui: &mut Ui, title: impl Into<String>) {
    ui.add_space(6.0);
    ui.separator();
    ui.label(RichText::new(title).strong().size(14.5));
}

/// Marks all of a text field's text, so that typing replaces it.
pub(super) fn select_all(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
}

/// Its contents are added from right to left.
pub(super) fn right_aligned(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), contents);
}

/// A list that lays out only the rows in view.
pub(super) fn virtual_list(ui: &mut Ui, id: &str, rows: usize, height: f32, mut row: impl FnMut(&mut Ui, usize)) {
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .show_rows(ui, height, rows, |ui, range| range.for_each(|index| row(ui, index)));
}

pub(super) const ROW: f32 = 20.0;

/// One line of a list, as wide as the list.
pub(super) fn row(ui: &mut Ui, is_selected: bool, name: impl Into<String>, detail: impl Into<String>) -> Response {
    let mut text = egui::text::LayoutJob::default();
    for (part, colour, gap) in [(name.into(), theme::TEXT, 0.0), (format!(" {}", detail.into()), theme::DIM, 4.0)] {
        text.append(&part, gap, egui::TextFormat::simple(egui::TextStyle::Body.resolve(ui.style()), colour));
    }
    ui.add(
        Button::selectable(is_selected, (text, egui::Atom::grow()))
            .truncate()
            .min_size([ui.available_width(), ROW].into()),
    )
}
