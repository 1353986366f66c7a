//! The settings of a side's four edge textures.

use egui::{CollapsingHeader, Grid, RichText, Ui};
use wadscope_geometry::{Part, edge_differs_in_game, edge_unseen};
use wadscope_wad::{Edge, EdgeSlot, Face, LineId, SideId};

use super::common::Inspector;
use crate::{
    ui::{
        theme,
        widgets::{note, paragraph, section},
    },
    workbench::{Field, TextureSlot},
};

impl Inspector<'_, '_> {
    pub(super) fn edges(&mut self, ui: &mut Ui, line: LineId, face: Face, part: Option<Part>, control: Option<LineId>) {
        section(ui, "Edges");
        // The side of a 3D floor has the edges of another line.
        let source_line = control.and_then(|control| self.world.model().floor_3d_texture_line(control, line));
        if let Some(source_line) = source_line {
            note(ui, format!("These are set on the front of line {source_line}."));
        }
        let line = source_line.unwrap_or(line);
        let face = if source_line.is_some() { Face::Front } else { face };
        let Some(facing) = self.map.lines[line].facing(face) else { return };
        for slot in EdgeSlot::ALL {
            let name = self.map.sides[facing.side].edge(slot).texture.as_ref();
            let title = RichText::new(format!("edge_{}  {}", slot.name(), name.map_or("", |name| name.as_str())));
            let is_picked = part == Some(Part::Edge(slot));
            let colour = if is_picked {
                theme::SELECTED
            } else if name.is_some() {
                theme::EDGE
            } else {
                theme::DIM
            };
            let is_open = is_picked || (name.is_some() && !matches!(part, Some(Part::Edge(_))));
            CollapsingHeader::new(title.color(colour))
                .id_salt((facing.side, slot, part))
                .default_open(is_open)
                .show_unindented(ui, |ui| {
                    self.edge(ui, facing.side, slot);
                    if let Some(why) = edge_unseen(self.world, line, face, slot) {
                        paragraph(ui, RichText::new(format!("Not seen: {why}")).color(theme::WARNING));
                    }
                    for difference in edge_differs_in_game(self.world, line, face, slot) {
                        note(ui, format!("Note: {difference}"));
                    }
                });
        }
    }

    fn edge(&mut self, ui: &mut Ui, side: SideId, slot: EdgeSlot) {
        let settings = |this: &mut Self, ui: &mut Ui, names: &[&str]| {
            for (name, default) in Edge::DEFAULT.settings().into_iter().filter(|(name, _)| names.contains(name)) {
                this.field(ui, name, Field::of_side(side, format!("edge_{}_{name}", slot.name())), Some(&default));
            }
        };
        self.with_thumbnail(
            ui,
            TextureSlot::Edge(slot),
            self.map.sides[side].edge(slot).texture.as_ref(),
            |this, ui| {
                ui.horizontal(|ui| settings(this, ui, &["texture"]));
                ui.horizontal(|ui| settings(this, ui, &["renderstyle"]));
            },
        );
        Grid::new((side, slot)).show(ui, |ui| {
            for pair in [["offsetx", "offsety"], ["scalex", "scaley"], ["alpha", "repeatcnt"]] {
                settings(self, ui, &pair);
                ui.end_row();
            }
        });
        ui.horizontal(|ui| settings(self, ui, &["noskew", "noclip", "wrap"]));
    }
}
