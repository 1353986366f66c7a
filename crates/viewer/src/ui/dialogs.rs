//! The dialogs that ask for something.

use std::path::Path;

use egui::{Context, DragValue, Id, Modal, RichText, TextEdit, Ui};
use glam::UVec2;

use super::{
    context::PanelContext,
    key_list, theme,
    widgets::{counted, note, paragraph},
};
use crate::workbench::{Action, AfterSaving, Command, Dialog, FilePurpose};

const LARGEST_SIDE: u32 = 8192;
const SIZES: [(&str, [u32; 2]); 4] =
    [("1080p", [1920, 1080]), ("1440p", [2560, 1440]), ("4K", [3840, 2160]), ("8K", [7680, 4320])];

pub(super) fn show(context: &Context, cx: &mut PanelContext) {
    let bench = cx.bench;
    let Some(mut dialog) = bench.dialog.clone() else { return };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let modal = Modal::new(Id::unique("dialog")).frame(frame).show(context, |ui| match &mut dialog {
        Dialog::Keys => key_list::show(ui),
        Dialog::Export { path, size } => export(ui, cx, path, size),
        Dialog::Save { path, refusal } => save(ui, cx, path, refusal.as_deref()),
        Dialog::Bookmark { name } => bookmark(ui, cx, name),
    });
    let dialog = (!modal.should_close()).then_some(dialog);
    if dialog != bench.dialog {
        cx.emit(Action::SetDialog(dialog));
    }
}

/// Returns whether the dialog was accepted. Either button closes it.
fn buttons(ui: &mut Ui, label: &str, is_ready: bool) -> bool {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let is_accepted = ui.add_enabled(is_ready, egui::Button::new(label)).clicked();
        let is_cancelled = ui.button("Cancel").clicked();
        if is_accepted || is_cancelled {
            ui.close();
        }
        is_accepted
    });
    row.inner
}

fn export(ui: &mut Ui, cx: &mut PanelContext, path: &mut String, size: &mut UVec2) {
    ui.heading("Export screenshot");
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut size.x).range(1..=LARGEST_SIDE));
        ui.label("×");
        ui.add(DragValue::new(&mut size.y).range(1..=LARGEST_SIDE));
        for (name, preset) in [("Window", cx.bench.viewport.size.into())].into_iter().chain(SIZES) {
            ui.selectable_value(size, preset.into(), name);
        }
    });
    ui.horizontal(|ui| {
        ui.add(TextEdit::singleline(path).desired_width(380.0));
        cx.button(ui, "Browse…", Command::Choose(FilePurpose::Picture));
    });
    let exists = Path::new(path).exists();
    ui.label(RichText::new(if exists { "A file of this name exists." } else { "" }).color(theme::WARNING));
    if buttons(ui, if exists { "Replace it" } else { "Export" }, !path.is_empty()) {
        cx.emit(Action::ExportPicture(path.as_str().into(), *size));
    }
}

fn save(ui: &mut Ui, cx: &mut PanelContext, path: &mut String, refusal: Option<&str>) {
    let bench = cx.bench;
    let Some(document) = &bench.document else { return };
    ui.set_width(520.0);
    if bench.is_leaving() {
        ui.heading(format!("Save your {} to {}?", counted(document.changes.len(), "change"), document.map().name));
    } else {
        ui.heading("Save a copy");
    }
    note(ui, "A copy is the whole file, with the changes written in. The file that is open stays as it is.");
    let row = ui.horizontal(|ui| {
        let field = ui.add(TextEdit::singleline(path).desired_width(430.0));
        cx.button(ui, "Browse…", Command::Choose(FilePurpose::Copy));
        field
    });
    let field = row.inner;
    let exists = Path::new(path).exists();
    // Only a click replaces a file.
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !exists;
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    match refusal {
        Some(refusal) => paragraph(ui, RichText::new(format!("Nothing was written. {refusal}")).color(theme::ERROR)),
        None => {
            _ = ui.label(RichText::new(if exists { "A file of this name exists." } else { "" }).color(theme::WARNING))
        }
    }

    let verb = if exists { "Replace" } else { "Save" };
    let save = |after| Action::SaveCopy(path.as_str().into(), after);
    let other_choice = if bench.is_leaving() {
        ("Discard the changes".into(), Action::DiscardChanges)
    } else {
        (format!("{verb} and open the copy"), save(AfterSaving::OpenTheCopy))
    };
    let mut chosen = (is_entered && !path.is_empty()).then(|| save(AfterSaving::GoOn));
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        for (label, action) in [(verb.to_owned(), save(AfterSaving::GoOn)), other_choice] {
            let is_ready = !path.is_empty() || action == Action::DiscardChanges;
            if ui.add_enabled(is_ready, egui::Button::new(label)).clicked() {
                chosen = Some(action);
            }
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
    if let Some(action) = chosen {
        cx.emit(action);
        ui.close();
    }
}

fn bookmark(ui: &mut Ui, cx: &mut PanelContext, name: &mut String) {
    let unnamed = format!("View {}", cx.bench.bookmarks().count() + 1);
    ui.heading("Bookmark this view");
    let field = ui.add(TextEdit::singleline(name).hint_text(&unnamed));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if is_entered {
        ui.close();
    } else if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    if buttons(ui, "Add", true) || is_entered {
        cx.emit(Action::AddBookmark(if name.is_empty() { unnamed } else { name.clone() }));
    }
}
