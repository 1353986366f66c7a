//! The left panel's tabs, and its list of maps.

use egui::Ui;

use super::{
    context::PanelContext,
    widgets::{ROW, counted, note, right_aligned, row, virtual_list},
};
use crate::workbench::{Action, Document, Tab};

pub(super) fn tabs(ui: &mut Ui, cx: &mut PanelContext) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for tab in [Tab::Maps, Tab::Problems, Tab::Find, Tab::Textures, Tab::Changes] {
            let button = ui.selectable_label(cx.bench.tab == Some(tab), format!("{tab:?}"));
            cx.on_click(&button, || Action::SetTab(Some(tab)));
        }
        right_aligned(ui, |ui| cx.on_click(&ui.button("×"), || Action::SetTab(None)));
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
