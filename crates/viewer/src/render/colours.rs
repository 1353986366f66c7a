//! The gradient and the glows of a surface, for `shaders/colours.wgsl`. Only a surface that has any gets a record.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use wadscope_geometry::{Glow, Plane, PlaneGlow, Surface, SurfaceColours};

use crate::render::tint::PackedColour;

/// In place of the index of a record or of a brightmap.
pub(super) const NO_INDEX: u32 = u32::MAX;

/// `Colours` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ColourRecord {
    floor_closeness: [f32; 4],
    ceiling_closeness: [f32; 4],
    top: [f32; 3],
    top_colour: PackedColour,
    bottom: [f32; 3],
    bottom_colour: PackedColour,
    floor_glow: PackedColour,
    ceiling_glow: PackedColour,
    padding: [u32; 2],
}

impl ColourRecord {
    pub(super) fn is_needed_by(surface: &Surface) -> bool {
        surface.glow.is_some() || surface.colours.is_some()
    }

    pub(super) fn new(surface: &Surface) -> Self {
        let colours = surface.colours.as_deref().unwrap_or(&SurfaceColours::NONE);
        // Worked out from a point nearby, since a steep plane's own heights are clamped far away.
        let nearby = surface.points()[0].truncate();
        let height = |plane: &Plane| plane.gradient().extend(plane.height_at(nearby) - plane.gradient().dot(nearby));
        // 1 on the plane, and 0 at `reach` above it.
        let closeness = |plane: &Plane, reach: f64| {
            let DVec3 { x, y, z: at_origin } = height(plane);
            [x / reach, y / reach, -1.0 / reach, 1.0 + at_origin / reach].map(|term| term as f32)
        };
        let of_plane = |(glow, plane): (PlaneGlow, Plane), upward: f64| {
            (closeness(&plane, glow.reach * upward), PackedColour::new(glow.colour))
        };
        let of_liquid =
            |glow: &Glow| (closeness(&glow.liquid, Glow::HEIGHT), PackedColour::with_alpha(glow.colour, 1.0));
        let floor = surface.glow.as_deref().map(of_liquid).or(colours.floor_glow.map(|glow| of_plane(glow, 1.0)));
        let (floor_closeness, floor_glow) = floor.unwrap_or_default();
        let (ceiling_closeness, ceiling_glow) =
            colours.ceiling_glow.map(|glow| of_plane(glow, -1.0)).unwrap_or_default();
        let gradient = colours.gradient.as_ref();
        Self {
            floor_closeness,
            ceiling_closeness,
            top: gradient.map_or(Vec3::ZERO, |gradient| height(&gradient.top).as_vec3()).into(),
            top_colour: PackedColour::new(colours.material.multiply),
            bottom: gradient.map_or(Vec3::ZERO, |gradient| height(&gradient.bottom).as_vec3()).into(),
            bottom_colour: PackedColour::new(
                gradient.map_or(colours.material.multiply, |gradient| gradient.bottom_colour),
            ),
            floor_glow,
            ceiling_glow,
            padding: [0; 2],
        }
    }
}
