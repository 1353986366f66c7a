//! A line and its sides.

use egui::{RichText, Ui};
use wadscope_geometry::{Definition, Origin, Part, Rule, line_flag_names, line_special_name};
use wadscope_wad::{Face, Facing, LineId, PlaneKind, Slot, Usage, Value};

use super::{Inspector, fact, named, raw_fields, tags, theme};
use crate::{
    ui::widgets::{aside, paragraph, section, short},
    workbench::{Action, Knob, SideKnob, Target},
};

const PART_FIELDS: [[&str; 4]; 3] = [
    ["offsetx_top", "offsety_top", "scalex_top", "scaley_top"],
    ["offsetx_mid", "offsety_mid", "scalex_mid", "scaley_mid"],
    ["offsetx_bottom", "offsety_bottom", "scalex_bottom", "scaley_bottom"],
];

impl Inspector<'_, '_> {
    pub(super) fn line(&mut self, ui: &mut Ui, id: LineId, face: Face, part: Option<Part>, control: Option<LineId>) {
        let (map, line) = (self.map, &self.map.lines[id]);
        let [start, end] = map.ends(id, Face::Front);
        aside(
            ui,
            format!(
                "({}, {}) to ({}, {}), {} long",
                short(start.x),
                short(start.y),
                short(end.x),
                short(end.y),
                short(start.distance(end))
            ),
        );
        self.controlled_by(ui, control);
        self.action(ui, id);
        let flags = line_flag_names(map, line);
        if !flags.is_empty() {
            fact(ui, "flags", flags.join(", "));
        }

        ui.separator();
        ui.horizontal(|ui| {
            for (other, facing) in line.facings() {
                let tab = ui.selectable_label(
                    other == face,
                    format!("{} side {}", ["Front", "Back"][other as usize], facing.side),
                );
                self.desk.ask_if(&tab, || Action::Select(Some(Target::side(id, other))));
            }
            line.sector(face).into_iter().for_each(|sector| self.desk.link(ui, Target::sector(sector)));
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
            Some(line) if self.world.is_polyobject(line) => "Part of a polyobject, controlled by",
            Some(line) if self.world.is_slab_control(line) => "Part of a 3D floor, controlled by",
            _ => "At a fake height, set by",
        };
        self.desk.links(ui, caption, control.map(Target::line));
    }

    fn action(&mut self, ui: &mut Ui, id: LineId) {
        let line = &self.map.lines[id];
        if line.special != 0 {
            fact(ui, "special", named(line.special, line_special_name(self.map, line.special)));
        }
        if line.args != [0; 5] {
            fact(ui, "arguments", line.args.map(|arg| arg.to_string()).join(", "));
        }
        tags(ui, line.tags());
        let targets = self.world.targets_of(id);
        self.desk.links(
            ui,
            "acts on",
            targets.sectors.into_iter().map(Target::sector).chain(targets.lines.into_iter().map(Target::line)),
        );
        if self.world.is_mover(id) || (line.special == 443 && self.document.scene.scripts().is_some()) {
            self.desk.ask_if(&ui.button("Activate"), || Action::Activate(id));
        }
    }

    fn side(&mut self, ui: &mut Ui, line: LineId, face: Face, facing: Facing) {
        let (side, knob) = (&self.map.sides[facing.side], |knob| Knob::Side(facing.side, knob));
        section(ui, "Textures");
        ui.horizontal(|ui| {
            self.knob(ui, "offsetx", knob(SideKnob::Offset(0)), Some(&Value::Integer(0)));
            self.knob(ui, "offsety", knob(SideKnob::Offset(1)), Some(&Value::Integer(0)));
        });
        for slot in Slot::ALL {
            let origin = Origin::Wall { line, face, part: Part::Wall(slot) };
            let mut walls: Vec<_> =
                self.world.surfaces(self.world.line_chunk(line)).iter().filter(|wall| wall.origin == origin).collect();
            walls.dedup_by_key(|wall| wall.rule);
            let (name, texture) = (side.texture(slot), knob(SideKnob::Texture(slot)));
            if name.is_none() && walls.is_empty() {
                ui.horizontal(|ui| self.knob(ui, slot.name(), texture, Some(&Value::text("-"))));
                continue;
            }
            self.pictured(ui, Usage::Wall, walls.iter().find_map(|wall| wall.name.as_ref()).or(name), |this, ui| {
                ui.horizontal(|ui| this.knob(ui, slot.name(), texture, None));
                let level = PlaneKind::BOTH.into_iter().find(|level| level.slot() == slot);
                if let Some((definition, level)) = name.and_then(Definition::parse).zip(level) {
                    this.slope_amount(ui, texture, definition);
                    if let Some(slope) = this.world.slope(facing.sector, level) {
                        paragraph(ui, RichText::new(slope.source.explain(level)).color(theme::SLOPE));
                    }
                } else if walls.is_empty() {
                    aside(ui, "not drawn on this side");
                }
                for wall in &walls {
                    let shown = wall.name.as_ref().filter(|_| wall.rule != Rule::Own);
                    aside(ui, shown.map_or(String::new(), |name| format!("{name}: ")) + wall.rule.explain());
                }
                for key in PART_FIELDS[slot as usize].into_iter().filter(|key| side.fields.number(key).is_some()) {
                    ui.horizontal(|ui| this.knob(ui, key, knob(SideKnob::Field(key)), None));
                }
            });
        }
        let (clips, wraps) = self.world.middle_flags(line, face).unwrap_or_default();
        let flags: Vec<_> = [(clips, "clipmidtex"), (wraps, "wrapmidtex")]
            .into_iter()
            .filter_map(|(is_on, name)| is_on.then_some(name))
            .collect();
        if !flags.is_empty() {
            fact(ui, "middle texture", flags.join(", "));
        }
    }
}
