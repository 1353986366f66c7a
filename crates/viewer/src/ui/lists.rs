//! The left panel's tabs, and its lists of maps and changes.

use egui::{Label, RichText, ScrollArea, Ui};
use wadscope_wad::Element;

use super::{
    context::PanelContext,
    widgets::{ROW, counted, note, right_aligned, row, virtual_list},
};
use crate::workbench::{Action, Command, Document, Tab, Target, as_udmf_line};

pub(super) fn tabs(ui: &mut Ui, cx: &mut PanelContext) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for tab in [Tab::Maps, Tab::Problems, Tab::Find, Tab::Changes] {
            let button = ui.selectable_label(cx.bench.tab == Some(tab), format!("{tab:?}"));
            cx.on_click(&button, || Action::Do(Command::Show(tab)));
        }
        if let Some(open) = cx.bench.tab {
            right_aligned(ui, |ui| cx.button(ui, "×", Command::Show(open)));
        }
    });
    ui.separator();
}

pub(super) fn maps(ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
    let map = document.map();
    let sizes =
        [counted(map.lines.len(), "line"), counted(map.sectors.len(), "sector"), counted(map.things.len(), "thing")];
    note(ui, format!("{} is a {} map for {}: {}", map.name, map.format.name(), map.game.name(), sizes.join(", ")));
    virtual_list(ui, "maps", document.maps.len(), ROW, |ui, index| {
        let name = &document.maps[index];
        cx.on_click(&row(ui, *name == map.name, name.as_str(), ""), || Action::OpenMap(name.to_string()));
    });
}

pub(super) fn changes(ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
    ui.horizontal(|ui| {
        cx.button(ui, "Undo", Command::Undo);
        cx.button(ui, "Redo", Command::Redo);
        cx.button(ui, "Copy as UDMF", Command::CopyChanges);
    });
    note(
        ui,
        "Drag a number in the inspector to try a change. Your file is never written: copy what you like into your editor.",
    );
    let changes = document.edits.net();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for changes in changes.chunk_by(|a, b| a.element == b.element) {
            ui.add_space(4.0);
            match changes[0].element {
                Element::Sector(sector) => cx.link(ui, Target::sector(sector)),
                element => _ = ui.strong(element.to_string()),
            }
            for change in changes {
                let in_file = change.before.as_ref().map_or("no such field".into(), ToString::to_string);
                let text = RichText::new(as_udmf_line(change)).monospace();
                ui.add(Label::new(text).wrap()).on_hover_text(format!("The file has {in_file}"));
            }
        }
    });
}
