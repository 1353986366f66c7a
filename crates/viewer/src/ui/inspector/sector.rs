//! A sector and its planes.

use egui::{Grid, RichText, Ui};
use wadscope_geometry::{Definition, Rule, SlopeSource, sector_type_name};
use wadscope_wad::{LineId, PlaneKind, SectorId, Usage};

use super::{Inspector, fact, named, raw_fields, tags, theme};
use crate::{
    ui::widgets::{aside, paragraph, section, short},
    workbench::{Knob, SectorKnob, SideKnob, Target},
};

const MOST_VERTICES: usize = 16;

impl Inspector<'_, '_> {
    pub(super) fn sector(&mut self, ui: &mut Ui, id: SectorId, clicked: PlaneKind, control: Option<LineId>) {
        let (world, sector) = (self.world, &self.map.sectors[id]);
        self.controlled_by(ui, control);
        let holder = control.and_then(|line| self.map.lines[line].sector(wadscope_wad::Face::Front));
        self.desk.links(
            ui,
            "Its height and flat are those of",
            holder.filter(|_| control.is_some_and(|line| world.is_slab_control(line))).map(Target::sector),
        );
        ui.horizontal(|ui| {
            self.knob(ui, "lightlevel", Knob::Sector(id, SectorKnob::Light), None);
            ui.weak(format!("area {:.0}", world.area(id)));
        });
        if sector.special != 0 {
            fact(ui, "type", named(sector.special, sector_type_name(self.map, sector.special)));
        }
        tags(ui, sector.tags());
        self.desk.links(ui, "3D floors from", world.slab_controls(id).map(Target::line));
        let acting = if sector.tags().next().is_some() { world.lines_acting_on(id) } else { Vec::new() };
        self.desk.links(
            ui,
            "acted on by",
            acting.into_iter().filter(|line| !world.is_slab_control(*line)).map(Target::line),
        );

        for level in [clicked, clicked.other()] {
            self.plane(ui, id, level);
        }
        ui.separator();
        self.desk.links(ui, "bounded by", world.sides_of(id).iter().map(|(line, face)| Target::side(*line, *face)));
        raw_fields(ui, "Fields of the sector", sector.udmf_fields());
    }

    fn plane(&mut self, ui: &mut Ui, sector: SectorId, level: PlaneKind) {
        let (world, flat) = (self.world, self.map.sectors[sector].flat(level));
        section(ui, ["Floor", "Ceiling"][level as usize]);
        self.pictured(ui, Usage::Flat, flat, |this, ui| {
            ui.monospace(flat.map_or("-", |name| name.as_str()));
            let knob = Knob::Sector(sector, SectorKnob::Height(level));
            ui.horizontal(|ui| this.knob(ui, &knob.key(), knob, None));
        });
        let drawn = Target::Sector { sector, level, control: None }.surfaces(world);
        drawn.filter(|flat| flat.rule != Rule::Own).take(1).for_each(|flat| aside(ui, flat.rule.explain()));
        if let Some(slope) = world.slope(sector, level) {
            paragraph(ui, RichText::new(slope.source.explain(level)).color(theme::SLOPE));
        }
        // Also those that made no slope, so that they can be mended here.
        for (line, face) in world.sides_of(sector).iter().take(MOST_VERTICES) {
            let Some(facing) = self.map.lines[*line].facing(*face) else { continue };
            if let Some(definition) = self.map.sides[facing.side].texture(level.slot()).and_then(Definition::parse) {
                self.slope_amount(ui, Knob::Side(facing.side, SideKnob::Texture(level.slot())), definition);
            }
        }
        self.slope(ui, sector, level);
    }

    fn slope(&mut self, ui: &mut Ui, sector: SectorId, level: PlaneKind) {
        let (Some(slope), plane) = (self.world.slope(sector, level), self.world.plane(sector, level)) else { return };
        let (others, raised): (Vec<_>, &[_]) = match &slope.source {
            SlopeSource::Risen3d { taken_from, raised, .. } => {
                (taken_from.map(Target::sector).into_iter().collect(), raised)
            }
            SlopeSource::Copy { from, .. } => (vec![Target::sector(*from)], &[]),
            SlopeSource::Things { things, .. } => (things.iter().copied().map(Target::Thing).collect(), &[]),
            _ => (Vec::new(), &[]),
        };
        let line = slope.source.line().map(|line| {
            let face = self.map.lines[line].facings().find(|(_, facing)| facing.sector == sector);
            face.map_or(Target::line(line), |(face, _)| Target::side(line, face))
        });
        self.desk.links(ui, "made by", line.into_iter().chain(others));
        fact(ui, "angle", format!("{:.1}°", plane.degrees()));
        Grid::new(("vertices", level)).show(ui, |ui| {
            for vertex in self.world.vertices_of(sector).into_iter().take(MOST_VERTICES) {
                let at = self.map.vertices[vertex].position;
                ui.weak(format!("vertex {vertex} ({}, {})", short(at.x), short(at.y)));
                ui.colored_label(
                    if raised.contains(&vertex) { theme::SLOPE } else { theme::TEXT },
                    format!("at {}", short(plane.height_at(at))),
                );
                ui.end_row();
            }
        });
    }
}
