//! A sector and its planes.

use egui::{Grid, RichText, Ui};
use wadscope_geometry::{Definition, Rule, SlopeSource, sector_type_name};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::common::{Inspector, fact, named, raw_fields, tags};
use crate::{
    ui::{
        theme,
        widgets::{note, paragraph, rounded, section},
    },
    workbench::{Field, Target, TextureSlot},
};

const MOST_VERTICES: usize = 16;

impl Inspector<'_, '_> {
    pub(super) fn sector(&mut self, ui: &mut Ui, id: SectorId, clicked: PlaneKind, control: Option<LineId>) {
        let world = self.world;
        let sector = &self.map.sectors[id];
        self.controlled_by(ui, control);
        let floor_3d_line = control.filter(|line| world.model().is_floor_3d_control(*line));
        let control_sector = floor_3d_line.and_then(|line| self.map.lines[line].sector(Face::Front));
        self.cx.links(ui, "Its height and flat are those of", control_sector.map(Target::sector));
        ui.horizontal(|ui| {
            self.field(ui, "lightlevel", Field::of_sector(id, "lightlevel"), None);
            ui.weak(format!("area {:.0}", world.layout().area(id)));
        });
        if let Some(findings) = &self.document.findings {
            note(ui, findings.reach.describe(id));
        }
        if sector.special != 0 {
            fact(ui, "type", named(sector.special, sector_type_name(self.map, sector.special)));
        }
        tags(ui, sector.tags());
        self.cx.links(ui, "3D floors from", world.model().floors_3d_in(id).map(|floor| Target::line(floor.line)));
        self.actions_on_sector(ui, id);

        for plane_kind in [clicked, clicked.other()] {
            self.plane(ui, id, plane_kind);
        }
        ui.separator();
        self.cx.links(ui, "bounded by", world.layout().sides(id).iter().map(|(line, face)| Target::side(*line, *face)));
        raw_fields(ui, "Fields of the sector", sector.udmf_fields());
    }

    fn plane(&mut self, ui: &mut Ui, sector: SectorId, plane_kind: PlaneKind) {
        let world = self.world;
        let flat = self.map.sectors[sector].flat(plane_kind);
        section(ui, if plane_kind == PlaneKind::Floor { "Floor" } else { "Ceiling" });
        self.with_thumbnail(ui, TextureSlot::Flat(plane_kind), flat, |this, ui| {
            let name_field = Field::of_sector(sector, TextureSlot::Flat(plane_kind).key());
            ui.horizontal(|ui| this.field(ui, "flat", name_field, None));
            let key = format!("height{}", plane_kind.name());
            ui.horizontal(|ui| this.field(ui, &key, Field::of_sector(sector, &key), None));
        });
        let mut drawn = Target::Sector { sector, plane_kind, control: None }.surfaces(world);
        if let Some(flat) = drawn.find(|flat| flat.rule != Rule::Own) {
            note(ui, flat.rule.explain());
        }
        if let Some(slope) = world.model().slope(sector, plane_kind) {
            paragraph(ui, RichText::new(slope.source.explain(plane_kind)).color(theme::SLOPE));
        }
        // Also those that made no slope, so that they can be mended here.
        for (line, face) in world.layout().sides(sector).iter().take(MOST_VERTICES) {
            let Some(facing) = self.map.lines[*line].facing(*face) else { continue };
            if let Some(definition) = self.map.sides[facing.side].texture(plane_kind.slot()).and_then(Definition::parse)
            {
                self.slope_amount(ui, Field::of_side(facing.side, plane_kind.slot().key()), definition);
            }
        }
        self.slope(ui, sector, plane_kind);
    }

    fn slope(&mut self, ui: &mut Ui, sector: SectorId, plane_kind: PlaneKind) {
        let Some(slope) = self.world.model().slope(sector, plane_kind) else { return };
        let plane = self.world.model().plane(sector, plane_kind);
        let others: Vec<_> = match &slope.source {
            SlopeSource::Risen3d { taken_from, .. } => taken_from.map(Target::sector).into_iter().collect(),
            SlopeSource::Copy { from, .. } => vec![Target::sector(*from)],
            SlopeSource::Things { things, .. } => things.iter().copied().map(Target::Thing).collect(),
            _ => Vec::new(),
        };
        let line = slope.source.line().map(|line| {
            let face = self.map.lines[line].facings().find(|(_, facing)| facing.sector == sector);
            face.map_or(Target::line(line), |(face, _)| Target::side(line, face))
        });
        self.cx.links(ui, "made by", line.into_iter().chain(others));
        fact(ui, "angle", format!("{:.1}°", plane.degrees()));
        Grid::new(("vertices", plane_kind)).show(ui, |ui| {
            for vertex in self.world.layout().vertices(self.map, sector).into_iter().take(MOST_VERTICES) {
                let at = self.map.vertices[vertex].position;
                ui.weak(format!("vertex {vertex} ({}, {})", rounded(at.x), rounded(at.y)));
                let is_raised =
                    matches!(&slope.source, SlopeSource::Risen3d { raised, .. } if raised.contains(&vertex));
                let colour = if is_raised { theme::SLOPE } else { theme::TEXT };
                ui.colored_label(colour, format!("at {}", rounded(plane.height_at(at))));
                ui.end_row();
            }
        });
    }
}
