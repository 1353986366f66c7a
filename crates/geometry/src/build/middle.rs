//! Middle textures across the opening of a two-sided line.

use wadscope_wad::{PlaneKind, RenderStyle, SectorId, Slot, Usage};

use super::{
    material::WallMaterial, side::SideBuilder, texture_ref::TextureRef, wall_polygon::WallPolygon,
    wall_settings::Copies,
};
use crate::{
    math::{HeightLine, PerPlane},
    model::{Blend, Part},
};

fn opening(near: PerPlane<HeightLine>, far: PerPlane<HeightLine>) -> PerPlane<HeightLine> {
    PerPlane { floor: near.floor.max(far.floor), ceiling: near.ceiling.min(far.ceiling) }
}

impl<'a> SideBuilder<'a> {
    pub(super) fn add_middle(&mut self, far: SectorId) {
        if self.settings.side.texture(Slot::Middle).is_none() {
            return;
        }
        let near_bounds = self.bounds(self.near);
        let far_bounds = self.bounds(far);
        let nominal = opening(self.nominals(self.near), self.nominals(far));
        let Some((mut polygon, material)) = self.hang_middle(opening(near_bounds, far_bounds), nominal, None) else {
            return;
        };
        for kind in PlaneKind::BOTH {
            if self.model.rules.walls.always_clips_middles
                || self.settings.middle_flags().is_clipped
                || self.plane_differs(far, kind)
            {
                polygon = polygon.inward_of(near_bounds[kind], kind).inward_of(far_bounds[kind], kind);
            }
        }
        self.add(&polygon, &material);
    }

    /// The middle texture in an opening, before anything cuts it. `None` if it cannot be seen.
    pub(super) fn hang_middle(
        &self,
        sloped: PerPlane<HeightLine>,
        nominal: PerPlane<HeightLine>,
        inherited: Option<Blend>,
    ) -> Option<(WallPolygon, WallMaterial<'a>)> {
        let middle = self.settings.middle()?;
        let texture = TextureRef::find(self.model, Usage::Wall, Some(middle.name));
        let blend = texture.as_overlay(inherited.unwrap_or(middle.blend));
        if blend.alpha == 0.0 && blend.style == RenderStyle::Translucent {
            return None;
        }
        let limits = if middle.skews { sloped } else { nominal };
        let anchor = self.skewed(limits[middle.pegged_to], Slot::Middle);
        let mut material = WallMaterial {
            finish: texture.see_through(blend),
            is_solid: self.control.is_some(),
            named_by: Some((self.face, Slot::Middle)),
            ..WallMaterial::opaque(Part::Wall(Slot::Middle), texture, self.settings.placement(Slot::Middle), anchor)
        };
        if !matches!(middle.copies, Copies::Endless) {
            material.placement = material.placement.scrolled_vertically(self.model.scrolled_tics);
        }
        let polygon = match middle.copies {
            Copies::Exactly(count) => material.stack(middle.pegged_to, count.into()),
            Copies::ToFillOpening => {
                let count = ((nominal.ceiling.left - nominal.floor.left) / material.copy_height()).ceil();
                material.stack(middle.pegged_to, count)
            }
            Copies::Endless => WallPolygon::spanning(sloped),
        };
        Some((polygon, material))
    }

    /// Doom only stops a middle texture at a floor or ceiling that it has to draw anew behind the line.
    fn plane_differs(&self, far: SectorId, kind: PlaneKind) -> bool {
        let model = self.model;
        let look = |sector: SectorId| {
            let data = &model.map.sectors[sector];
            let tint = model.effects.sectors[sector].tint;
            (self.bound(sector, kind), data.flat(kind), data.light, tint, model.flat_alignment(sector, kind))
        };
        !model.share_open_sky(self.near, far, kind) && look(self.near) != look(far)
    }
}
