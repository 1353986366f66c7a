//! A line and its sides.

use egui::{RichText, Ui};
use glam::DVec2;
use wadscope_geometry::{Definition, MiddleFlags, Origin, Part, Rule, line_flag_names};
use wadscope_wad::{Face, Facing, LineId, PlaneKind, Slot, Value};

use super::common::{Inspector, fact, raw_fields};
use crate::{
    ui::{
        theme,
        widgets::{note, paragraph, rounded, section},
    },
    workbench::{Action, Field, Target, TextureSlot},
};

/// Those of the upper, middle and lower texture.
const PART_FIELDS: [[&str; 4]; 3] = [
    ["offsetx_top", "offsety_top", "scalex_top", "scaley_top"],
    ["offsetx_mid", "offsety_mid", "scalex_mid", "scaley_mid"],
    ["offsetx_bottom", "offsety_bottom", "scalex_bottom", "scaley_bottom"],
];

impl Inspector<'_, '_> {
    pub(super) fn line(&mut self, ui: &mut Ui, id: LineId, face: Face, part: Option<Part>, control: Option<LineId>) {
        let map = self.map;
        let line = &map.lines[id];
        let [start, end] = map.ends(id, Face::Front);
        let point = |at: DVec2| format!("({}, {})", rounded(at.x), rounded(at.y));
        note(ui, format!("{} to {}, {} long", point(start), point(end), rounded(start.distance(end))));
        self.controlled_by(ui, control);
        self.action(ui, id);
        let flags = line_flag_names(map, line);
        if !flags.is_empty() {
            fact(ui, "flags", flags.join(", "));
        }

        ui.separator();
        ui.horizontal(|ui| {
            for (other, facing) in line.facings() {
                let name = if other == Face::Front { "Front" } else { "Back" };
                let tab = ui.selectable_label(other == face, format!("{name} side {}", facing.side));
                self.cx.on_click(&tab, || Action::Select(Some(Target::side(id, other))));
            }
            if let Some(sector) = line.sector(face) {
                self.cx.link(ui, Target::sector(sector));
            }
        });
        if let Some(facing) = line.facing(face) {
            self.diagram(ui, id, face);
            // What was clicked comes first.
            let is_edge = matches!(part, Some(Part::Edge(_)));
            if is_edge {
                self.edges(ui, id, face, part, control);
            }
            self.side(ui, id, face, facing);
            if !is_edge {
                self.edges(ui, id, face, part, control);
            }
            ui.separator();
            raw_fields(ui, "Fields of the side", map.sides[facing.side].udmf_fields());
        }
        raw_fields(ui, "Fields of the line", line.udmf_fields());
    }

    pub(super) fn controlled_by(&mut self, ui: &mut Ui, control: Option<LineId>) {
        let caption = match control {
            Some(line) if self.world.model().is_polyobject(line) => "Part of a polyobject, controlled by",
            Some(line) if self.world.model().is_floor_3d_control(line) => "Part of a 3D floor, controlled by",
            _ => "At a fake height, set by",
        };
        self.cx.links(ui, caption, control.map(Target::line));
    }

    fn side(&mut self, ui: &mut Ui, line: LineId, face: Face, facing: Facing) {
        section(ui, "Textures");
        ui.horizontal(|ui| {
            for key in ["offsetx", "offsety"] {
                self.field(ui, key, Field::of_side(facing.side, key), Some(&Value::Integer(0)));
            }
        });
        for slot in Slot::ALL {
            self.texture(ui, line, face, facing, slot);
        }
        let Some(middle) = MiddleFlags::of(self.world.model(), line, face) else { return };
        let flags = [middle.is_clipped.then_some("clipmidtex"), middle.wraps.then_some("wrapmidtex")];
        let flags: Vec<_> = flags.into_iter().flatten().collect();
        if !flags.is_empty() {
            fact(ui, "middle texture", flags.join(", "));
        }
    }

    /// The upper, middle or lower texture of a side, and why its walls show what they do.
    fn texture(&mut self, ui: &mut Ui, line: LineId, face: Face, facing: Facing, slot: Slot) {
        let side = &self.map.sides[facing.side];
        let origin = Origin::Wall { line, face, part: Part::Wall(slot) };
        let surfaces = self.world.surfaces(self.world.line_chunk(line));
        let mut walls: Vec<_> = surfaces.iter().filter(|wall| wall.origin == origin).collect();
        walls.dedup_by_key(|wall| wall.rule);
        let name = side.texture(slot);
        let field = Field::of_side(facing.side, slot.key());
        if name.is_none() && walls.is_empty() {
            ui.horizontal(|ui| self.field(ui, slot.name(), field, Some(&Value::text("-"))));
            return;
        }

        let drawn_name = walls.iter().find_map(|wall| wall.name.as_ref());
        self.with_thumbnail(ui, TextureSlot::Wall(slot), drawn_name.or(name), |this, ui| {
            ui.horizontal(|ui| this.field(ui, slot.name(), field.clone(), None));
            if let Some(definition) = name.and_then(Definition::parse)
                && let Some(plane_kind) = PlaneKind::BOTH.into_iter().find(|kind| kind.slot() == slot)
            {
                this.slope_amount(ui, field, definition);
                if let Some(slope) = this.world.model().slope(facing.sector, plane_kind) {
                    paragraph(ui, RichText::new(slope.source.explain(plane_kind)).color(theme::SLOPE));
                }
            } else if walls.is_empty() {
                note(ui, "not drawn on this side");
            }
            for wall in &walls {
                match &wall.name {
                    Some(name) if wall.rule != Rule::Own => note(ui, format!("{name}: {}", wall.rule.explain())),
                    _ => note(ui, wall.rule.explain()),
                }
            }
            for key in PART_FIELDS[slot as usize].into_iter().filter(|key| side.fields.number(key).is_some()) {
                ui.horizontal(|ui| this.field(ui, key, Field::of_side(facing.side, key), None));
            }
        });
    }
}
