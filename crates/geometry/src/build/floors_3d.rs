//! The sides of 3D floors.

use wadscope_wad::{Face, PlaneKind, SectorId, Slot, Usage};

use super::{
    edges::EdgeHost, material::WallMaterial, side::SideBuilder, texture_ref::TextureRef, wall_polygon::WallPolygon,
    wall_settings::WallSettings,
};
use crate::{
    math::{HeightLine, PerPlane},
    model::{Blend, EdgeWall, Finish, Floor3d, Lighting, Paint, Part, Rule, SideTexture},
};

/// Two pools or two blocks that touch are one body, with no wall between them.
fn joins(floor: &Floor3d, neighbour: &Floor3d) -> bool {
    let substance = |floor: &Floor3d| {
        (floor.blend != Blend::NONE, floor.has_holes, floor.is_fog, floor.is_solid, floor.planes.outer)
    };
    neighbour.line == floor.line || (floor.planes.outer && substance(neighbour) == substance(floor))
}

impl<'a> SideBuilder<'a> {
    pub(super) fn add_floor_3d_sides(&mut self, far: SectorId) {
        let model = self.model;
        let near = self.near;
        for floor in model.floors_3d(far).filter(|floor| floor.sides.outer) {
            self.add_floor_3d_side(floor, far, &self.exposed_side(floor, far, near));
        }
        for floor in model.floors_3d(near).filter(|floor| floor.sides.inner) {
            self.add_floor_3d_side(floor, near, &self.exposed_side(floor, far, far));
        }
        self.control = None;
    }

    fn floor_3d_limits(&self, floor: &Floor3d) -> PerPlane<HeightLine> {
        let [bottom, top] = self.model.floor_3d_planes(floor);
        PerPlane { floor: self.along(&bottom), ceiling: self.along(&top) }
    }

    /// What shows of a 3D floor's side, which faces the sector `outside`.
    fn exposed_side(&self, floor: &Floor3d, far: SectorId, outside: SectorId) -> WallPolygon {
        let limits = self.floor_3d_limits(floor);
        let mut polygon = WallPolygon::spanning(limits);
        for bounds in [self.bounds(self.near), self.bounds(far)] {
            polygon = polygon.above(bounds.floor).below(bounds.ceiling);
        }
        for neighbour in self.model.floors_3d(outside).filter(|neighbour| joins(floor, neighbour)) {
            let cover = self.floor_3d_limits(neighbour);
            match (limits.floor.is_nowhere_below(cover.floor), cover.ceiling.is_nowhere_below(limits.ceiling)) {
                (true, true) => return WallPolygon::default(),
                (true, false) if !floor.is_solid => polygon = polygon.above(cover.ceiling),
                _ => {}
            }
        }
        polygon
    }

    fn add_floor_3d_side(&mut self, floor: &'a Floor3d, holder: SectorId, polygon: &WallPolygon) {
        if polygon.is_empty() {
            return;
        }
        let model = self.model;
        let front_of = |line| (WallSettings::of(model, line, Face::Front), Slot::Middle);
        let (source, slot) = match floor.side_texture {
            SideTexture::ControlLine => front_of(floor.line),
            SideTexture::MatchingLine => front_of(model.matching_line(floor, holder, self.line)),
            SideTexture::InLevel(slot) => (self.settings, slot),
        };
        let texture = match source.name(source.face, slot) {
            _ if floor.is_fog => Some(TextureRef::unnamed(Paint::Fog)),
            None if model.rules.walls.bare_floor_3d_shows_first_texture => TextureRef::first(model),
            None => None,
            name => Some(TextureRef::find(model, Usage::Wall, name)),
        };
        let Some(texture) = texture else { return };
        let sloped = self.floor_3d_limits(floor);
        let nominal = model.floor_3d_kinds(floor).map(|kind: PlaneKind| self.nominals(floor.control)[kind]);
        let side = self.settings.floor_3d_side(&source, slot, floor.side_texture);
        let peg = if side.skews { sloped[side.pegged_to] } else { nominal[side.pegged_to] };
        let material = WallMaterial {
            rule: Rule::Control,
            finish: texture.see_through(floor.blend),
            is_solid: floor.is_solid,
            lighting: floor.is_fog.then(|| Lighting { room: self.near, ..model.own_lighting(floor.control) }),
            ..WallMaterial::opaque(Part::FLOOR_3D, texture, side.placement, peg)
        };
        self.control = Some(floor.line);
        self.add(polygon, &material);

        if !matches!(floor.side_texture, SideTexture::InLevel(_)) {
            let offset_and_speed = |side: &WallSettings| (side.side.offset.x, side.scroll().x);
            let wall =
                EdgeWall::Floor3d { offsets_differ: offset_and_speed(&source) != offset_and_speed(&self.settings) };
            self.add_edges(&EdgeHost {
                is_opaque: material.finish == Finish::Opaque,
                inherited: floor.blend.unless_none(),
                ..EdgeHost::opaque(source, wall, polygon, sloped, nominal)
            });
        }
    }
}
