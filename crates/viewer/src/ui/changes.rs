//! The changes panel: what the user is trying, and what the last save of the file changed.

use egui::{Label, RichText, Ui};
use wadscope_geometry::{Difference, Viewpoint};
use wadscope_wad::{FieldChange, Value};

use super::{
    context::PanelContext,
    theme,
    widgets::{ROW, counted, note, right_aligned, row, section, virtual_list},
};
use crate::workbench::{Action, Command, Document, Target, as_udmf_line};

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
    ui.horizontal(|ui| {
        cx.button(ui, "Undo", Command::Undo);
        cx.button(ui, "Redo", Command::Redo);
        cx.button(ui, "Save a copy", Command::Save);
        cx.button(ui, "Copy as UDMF", Command::CopyChanges);
    });
    let differences = &document.last_save.differences;
    if document.changes.is_empty() {
        note(ui, "Drag a number in the inspector, or choose a texture, to try a change. Your file is never written.");
    } else {
        let share = if differences.is_empty() { 1.0 } else { 0.5 };
        ui.scope(|ui| {
            ui.set_max_height(ui.available_height() * share);
            virtual_list(ui, "edits", document.changes.len(), ROW, |ui, index| edit(ui, cx, document, index));
        });
    }
    if differences.is_empty() {
        return;
    }
    section(ui, "The last save");
    ui.horizontal(|ui| {
        ui.add(Label::new(RichText::new(counted(differences.len(), "change")).color(theme::SAVED)));
        right_aligned(ui, |ui| {
            let checkbox = ui.checkbox(&mut { cx.bench.marks_last_save }, "Mark them");
            cx.on_click(&checkbox, || Action::Do(Command::MarkLastSave));
        });
    });
    virtual_list(ui, "saved", differences.len(), ROW, |ui, index| difference(ui, cx, document, &differences[index]));
}

fn edit(ui: &mut Ui, cx: &mut PanelContext, document: &Document, index: usize) {
    let change = &document.changes[index];
    let row = row(ui, false, change.element.to_string(), as_udmf_line(change));
    let row = row.on_hover_text(describe(change));
    if row.clicked()
        && let Some(target) = Target::of_element(document.map(), change.element)
    {
        cx.emit(Action::Visit(target));
    }
}

fn difference(ui: &mut Ui, cx: &mut PanelContext, document: &Document, difference: &Difference) {
    let fields: Vec<_> = difference.fields.iter().map(describe).collect();
    let detail = if fields.is_empty() { difference.verb().into() } else { fields.join(", ") };
    let target = Target::of_difference(difference);
    let is_selected = target.is_some_and(|target| cx.bench.selection.contains(target));
    let row = row(ui, is_selected, difference.element().to_string(), &detail).on_hover_text(&detail);
    cx.on_click(&row, || {
        target.map_or_else(|| Action::GoTo(Viewpoint::of_place(document.world(), difference.at)), Action::Visit)
    });
}

fn describe(change: &FieldChange) -> String {
    let shown = |value: &Option<Value>| value.as_ref().map_or("none".into(), Value::to_string);
    format!("{} from {} to {}", change.key, shown(&change.before), shown(&change.after))
}
