//! Solid walls: the whole of a one-sided line, the steps of a two-sided one, and the sky beyond them.

use wadscope_wad::{PlaneKind, SectorId, Slot, Usage};

use super::{
    edges::EdgeHost,
    material::WallMaterial,
    side::SideBuilder,
    texture_ref::TextureRef,
    wall_polygon::WallPolygon,
    wall_settings::{Peg, Placement, TextureChoice},
};
use crate::{
    math::{HeightLine, PerPlane},
    model::{EdgeWall, Paint, Part, Rule},
};

/// The bottom and the top of the wall between a plane on this side and the same plane `beyond` it.
fn step_limits(kind: PlaneKind, own: HeightLine, beyond: HeightLine) -> PerPlane<HeightLine> {
    PerPlane::from_fn(|limit| if limit == kind { own } else { beyond })
}

impl<'a> SideBuilder<'a> {
    pub(super) fn add_solid_wall(&mut self) {
        let bounds = self.bounds(self.near);
        let polygon = WallPolygon::spanning(bounds);
        let peg = self.peg_line(self.settings.solid_peg(self.near), &polygon);
        self.add_wall(&polygon, Slot::Middle, self.settings.own_texture(Slot::Middle), peg);
        let wall = EdgeWall::one_sided(self.model, self.near);
        self.add_edges(&EdgeHost::opaque(self.settings, wall, &polygon, bounds, self.nominals(self.near)));
        self.add_sky_walls(bounds);
    }

    pub(super) fn add_sky_walls(&mut self, bounds: PerPlane<HeightLine>) {
        if self.control.is_none() {
            // Where the floor is above the ceiling, the sky must still reach down to it, and no further.
            self.add_sky_wall(PlaneKind::Floor, bounds.floor);
            self.add_sky_wall(PlaneKind::Ceiling, bounds.ceiling.max(bounds.floor));
        }
    }

    pub(super) fn add_steps(&mut self, far: SectorId) {
        let shares_sky = PerPlane::from_fn(|kind| self.model.share_open_sky(self.near, far, kind));
        let own = self.bounds(self.near);
        let beyond = PerPlane::from_fn(|kind| self.step_end(far, kind));

        for kind in [PlaneKind::Ceiling, PlaneKind::Floor].into_iter().filter(|kind| !shares_sky[*kind]) {
            let limits = step_limits(kind, own[kind], beyond[kind]);
            let mut polygon = WallPolygon::spanning(limits);
            if !shares_sky[kind.other()] {
                polygon = polygon.inward_of(own[kind.other()], kind.other());
                // Where the sector behind is turned inside out, Doom's upper wall covers its lower.
                if kind == PlaneKind::Floor {
                    polygon = polygon.below(beyond.ceiling);
                }
            }
            self.add_sky_wall(kind, own[kind]);
            if !polygon.is_empty() {
                self.add_step(far, kind, &polygon);
                self.add_step_edges(far, kind, &polygon, limits);
            }
        }
    }

    /// Where the step up to the sector behind ends. From dry land, Boom's step reaches the surface of deep water.
    fn step_end(&self, far: SectorId, kind: PlaneKind) -> HeightLine {
        let model = self.model;
        let surface = model.fake_surface(far, kind).filter(|_| {
            let is_dry = model.effects.sectors[self.near].height_transfer.is_none();
            let has_texture = self.settings.own_texture(kind.slot()).is_some_and(|own| own.name.is_some());
            is_dry && has_texture && model.slope(far, kind).is_none()
        });
        surface.map_or_else(|| self.bound(far, kind), |plane| self.along(&plane))
    }

    /// A Risen3D slope behind the line gives the wall another texture past that sector's nominal height.
    fn add_step(&mut self, far: SectorId, kind: PlaneKind, polygon: &WallPolygon) {
        let slot = kind.slot();
        let peg = self.peg_line(self.settings.step_peg(self.near, far, kind), polygon);
        let step = self.settings.own_texture(slot).or_else(|| self.settings.stand_in_for_definition(self.near, kind));
        let Some(slope_wall) = self.settings.slope_wall_texture(self.near, far, kind) else {
            // Doom lets the plane behind bleed over a missing texture, and mappers use that to lower the sky.
            if step.is_some_and(|choice| choice.name.is_none()) && self.model.is_sky(far, kind) {
                return self.add_sky(polygon, kind, Rule::SkyShowsThrough);
            }
            return self.add_wall(polygon, slot, step, peg);
        };
        let nominal = self.nominals(far)[kind];
        let past_nominal = polygon.inward_of(nominal, kind);
        if step.is_some_and(|step| step.name.is_some() && step.name == slope_wall.name) {
            let has_slope_wall = !past_nominal.is_empty() && polygon.reach_from(nominal, kind) > 0.0;
            return self.add_wall(polygon, slot, if has_slope_wall { Some(slope_wall) } else { step }, peg);
        }
        let up_to_nominal = polygon.inward_of(nominal, kind.other());
        self.add_wall(&up_to_nominal, slot, step, peg);
        if up_to_nominal != *polygon {
            self.add_wall(&past_nominal, slot, Some(slope_wall), peg);
        }
    }

    fn add_step_edges(&mut self, far: SectorId, kind: PlaneKind, polygon: &WallPolygon, sloped: PerPlane<HeightLine>) {
        let own = self.nominals(self.near)[kind];
        let beyond = self.nominals(far)[kind];
        let nominal = PerPlane { floor: own.min(beyond), ceiling: own.max(beyond) };
        let wall = EdgeWall::Step { kind, has_texture: self.settings.side.texture(kind.slot()).is_some() };
        self.add_edges(&EdgeHost::opaque(self.settings, wall, polygon, sloped, nominal));
    }

    fn peg_line(&self, peg: Peg, polygon: &WallPolygon) -> HeightLine {
        let zero = HeightLine::level(0.0);
        match peg {
            Peg::Nominal(sector, kind) => match self.model.fake_plane(sector, kind) {
                Some(fake) if fake.is_level() => self.along(&fake),
                _ => self.nominals(sector)[kind],
            },
            Peg::Sloped(sector, kind) => self.bound(sector, kind),
            Peg::Highest => HeightLine::level(polygon.reach_from(zero, PlaneKind::Floor)),
            Peg::Lowest => HeightLine::level(-polygon.reach_from(zero, PlaneKind::Ceiling)),
        }
    }

    fn add_wall(&mut self, polygon: &WallPolygon, slot: Slot, choice: Option<TextureChoice<'a>>, peg: HeightLine) {
        let Some(choice) = choice.filter(|_| !polygon.is_empty()) else { return };
        let usage = if choice.rule == Rule::FlatForDefinition { Usage::Flat } else { Usage::Wall };
        let texture = TextureRef::find(self.model, usage, choice.name);
        let peg = self.skewed(peg, slot);
        let material = WallMaterial::opaque(Part::Wall(slot), texture, self.settings.placement(slot), peg);
        self.add(polygon, &WallMaterial { rule: choice.rule, named_by: choice.named_by, ..material });
    }

    /// Doom paints sky from the top of a wall to the top of the screen, which hides the rest of the map.
    fn add_sky_wall(&mut self, kind: PlaneKind, from: HeightLine) {
        if self.model.is_open_sky(self.near, kind) {
            self.add_sky(
                &WallPolygon::spanning(step_limits(kind.other(), from, self.model.sky_limit(kind))),
                kind,
                Rule::Own,
            );
        }
    }

    fn add_sky(&mut self, polygon: &WallPolygon, kind: PlaneKind, rule: Rule) {
        let sky = TextureRef::unnamed(Paint::Sky(self.model.sky_of(self.near, kind)));
        let material = WallMaterial::opaque(Part::Sky, sky, Placement::NONE, HeightLine::level(0.0));
        self.add(polygon, &WallMaterial { rule, ..material });
    }
}
