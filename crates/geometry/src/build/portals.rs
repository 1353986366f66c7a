//! The walls that are openings of portals, mirrors and horizons.

use wadscope_wad::{Face, PlaneKind, SectorId, Slot, Usage};

use super::{material::WallMaterial, side::SideBuilder, texture_ref::TextureRef, wall_polygon::WallPolygon};
use crate::{
    math::{HeightLine, PerPlane},
    model::{Paint, Part, Portal, Rule},
};

impl SideBuilder<'_> {
    /// Whether the whole face is an opening, so that it has no walls of its own. A horizon is one from both sides.
    pub(super) fn is_all_portal(&self) -> bool {
        match self.model.effects.portals.on_line(self.line) {
            None => false,
            Some(Portal::Horizon { sector: None, .. }) => true,
            Some(Portal::Line { .. }) => !self.model.map.lines[self.line].is_two_sided(),
            Some(_) => self.face == Face::Front,
        }
    }

    pub(super) fn add_whole_portal(&mut self) {
        let bounds = self.bounds(self.near);
        self.add_portal_wall(bounds);
        self.add_sky_walls(bounds);
    }

    /// The wall's own texture is kept for where the portal is not followed.
    fn add_portal_wall(&mut self, bounds: PerPlane<HeightLine>) {
        let is_solid = !self.model.map.lines[self.line].is_two_sided();
        let name = self.settings.side.texture(Slot::Middle).filter(|_| is_solid);
        let is_horizon = matches!(self.model.effects.portals.on_line(self.line), Some(Portal::Horizon { .. }));
        let texture = match name.filter(|_| !is_horizon) {
            Some(name) => TextureRef::find(self.model, Usage::Wall, Some(name)),
            None => TextureRef::unnamed(Paint::Sky(self.model.sky_of(self.near, PlaneKind::Ceiling))),
        };
        let placement = self.settings.placement(Slot::Middle);
        let material = WallMaterial {
            rule: Rule::Portal,
            is_solid,
            // In one piece, whatever bands of light there are.
            lighting: Some(self.model.own_lighting(self.near)),
            ..WallMaterial::opaque(Part::Wall(Slot::Middle), texture, placement, self.nominals(self.near).ceiling)
        };
        self.add(&WallPolygon::spanning(bounds), &material);
    }

    /// A line portal with two sides fills only the gap between its steps.
    pub(super) fn add_portal_in_opening(&mut self, far: SectorId) {
        if self.face == Face::Front && self.model.effects.portals.on_line(self.line).is_some() {
            let [near, far] = [self.near, far].map(|sector| self.bounds(sector));
            self.add_portal_wall(PerPlane { floor: near.floor.max(far.floor), ceiling: near.ceiling.min(far.ceiling) });
        }
    }
}
