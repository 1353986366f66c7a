//! The colours of a wall, and the glows that reach it.

use glam::Vec3;
use wadscope_wad::{Fields, PlaneKind, Slot};

use super::{material::WallMaterial, side::SideBuilder, wall_polygon::WallPolygon};
use crate::{
    math::{PerPlane, Plane},
    model::{Glow, Gradient, MaterialColour, Paint, Part, PlaneGlow, SurfaceColours, colour},
};

/// The UDMF fields that colour one part of a side.
struct ColourKeys {
    colours: PerPlane<&'static str>,
    uses_own_colours: &'static str,
    add: &'static str,
    uses_own_add: &'static str,
    no_gradient: &'static str,
    flips_gradient: &'static str,
    clamps_gradient: &'static str,
}

impl ColourKeys {
    fn of(slot: Slot) -> Self {
        macro_rules! keys {
            ($part:literal) => {
                Self {
                    colours: PerPlane { floor: concat!("lowercolor_", $part), ceiling: concat!("uppercolor_", $part) },
                    uses_own_colours: concat!("useowncolors_", $part),
                    add: concat!("coloradd_", $part),
                    uses_own_add: concat!("useowncoloradd_", $part),
                    no_gradient: concat!("nogradient_", $part),
                    flips_gradient: concat!("flipgradient_", $part),
                    clamps_gradient: concat!("clampgradient_", $part),
                }
            };
        }
        match slot {
            Slot::Upper => keys!("top"),
            Slot::Middle => keys!("mid"),
            Slot::Lower => keys!("bottom"),
        }
    }

    /// Giving either colour switches both on, unless the side says otherwise.
    fn own_colours(&self, fields: &Fields) -> Option<PerPlane<Vec3>> {
        let given = self.colours.map(|key| fields.integer(key));
        let is_switched = fields.iter().any(|(key, _)| key == self.uses_own_colours);
        let is_used = if is_switched { fields.flag(self.uses_own_colours) } else { given != PerPlane::default() };
        is_used.then(|| given.map(|rgb| rgb.map_or(Vec3::ONE, colour)))
    }
}

impl SideBuilder<'_> {
    pub(super) fn colours(&self, polygon: &WallPolygon, material: &WallMaterial) -> Option<Box<SurfaceColours>> {
        let model = self.model;
        let paint = material.texture.paint;
        let has_brightmap = model.has_brightmap(paint);
        let side_has_colours =
            model.rules.walls.has_part_fields && self.settings.side.fields.iter().any(|(key, _)| key.contains("color"));
        let has_any = has_brightmap || side_has_colours || model.effects.sectors[self.near].colours.is_some();
        if !has_any || !matches!(paint, Paint::Texture(_) | Paint::Unknown) {
            return None;
        }
        let slot = if let Part::Wall(slot) = material.part { slot } else { Slot::Middle };
        let (material, gradient) = self.material_colour(slot);
        let [floor_glow, ceiling_glow] = PlaneKind::BOTH.map(|kind| self.plane_glow_on(polygon, kind));
        SurfaceColours { material, gradient, floor_glow, ceiling_glow, has_brightmap }.unless_none()
    }

    fn material_colour(&self, slot: Slot) -> (MaterialColour, Option<Gradient>) {
        let keys = ColourKeys::of(slot);
        let fields = &self.settings.side.fields;
        let sector = self.model.sector_colours(self.near);
        let colours = keys.own_colours(fields).unwrap_or(sector.walls);
        let top = if fields.flag(keys.flips_gradient) { PlaneKind::Floor } else { PlaneKind::Ceiling };
        let own_add = || fields.integer(keys.add).map_or(Vec3::ZERO, colour);
        let add = if fields.flag(keys.uses_own_add) { own_add() } else { sector.added_to_walls };
        let has_gradient =
            colours.floor != colours.ceiling && !fields.flag(keys.no_gradient) && self.model.rules.has_hardware_effects;
        let gradient = has_gradient.then(|| {
            let planes = self.gradient_planes(slot, fields.flag(keys.clamps_gradient));
            Gradient { top: planes.ceiling, bottom: planes.floor, bottom_colour: colours[top.other()] }
        });
        (MaterialColour { multiply: colours[top], add }, gradient)
    }

    /// A gradient spans its whole sector, or if it is clamped only its part of the side.
    fn gradient_planes(&self, slot: Slot, is_clamped: bool) -> PerPlane<Plane> {
        let planes = |sector| PerPlane::from_fn(|kind| self.model.plane(sector, kind));
        let near = planes(self.near);
        let Some(far) = self.settings.line.sector(self.face.other()).filter(|_| is_clamped).map(planes) else {
            return near;
        };
        match slot {
            Slot::Upper => PerPlane { floor: far.ceiling, ..near },
            Slot::Middle => far,
            Slot::Lower => PerPlane { ceiling: far.floor, ..near },
        }
    }

    fn plane_glow_on(&self, polygon: &WallPolygon, kind: PlaneKind) -> Option<(PlaneGlow, Plane)> {
        let glow = self.model.sector_colours(self.near).glows[kind]?;
        let plane = self.model.fake_plane(self.near, kind).unwrap_or(self.model.plane(self.near, kind));
        self.is_within(polygon, &plane, kind, glow.reach).then_some((glow, plane))
    }

    pub(super) fn liquid_glow_on(&self, polygon: &WallPolygon) -> Option<Glow> {
        self.model.glow(self.near).filter(|glow| self.is_within(polygon, &glow.liquid, PlaneKind::Floor, Glow::HEIGHT))
    }

    /// Whether some of a polygon lies in the room within `reach` of a floor or ceiling.
    fn is_within(&self, polygon: &WallPolygon, plane: &Plane, kind: PlaneKind, reach: f64) -> bool {
        let start = self.along(plane);
        let end = start.raised(reach * kind.inward());
        polygon.reach_from(start, kind) > 0.0 && polygon.reach_from(end, kind.other()) > 0.0
    }
}
