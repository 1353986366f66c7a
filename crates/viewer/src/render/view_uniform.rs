//! What the shaders are told about a frame.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use wadscope_geometry::World;
use wadscope_wad::Dialect;

use crate::{
    render::{Frame, clusters::CLUSTERS},
    view::camera::{Lens, Tile},
};

/// Doom's rule: a pixel at depth `d` is `1280 / d` rows brighter than far away.
const NEARNESS: f32 = 1280.0;
/// A parallel view is lit as if from this far.
const PARALLEL_DISTANCE: f32 = 64.0;

/// `View` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ViewUniform {
    project: [f32; 16],
    eye: [f32; 3],
    tics: f32,
    right: [f32; 3],
    nearness: f32,
    sprite_up: [f32; 3],
    light_step: f32,
    up: [f32; 3],
    darkest_row: f32,
    forward: [f32; 3],
    units_per_pixel: f32,
    clusters_per_pixel: [f32; 2],
    shading: u32,
    shows_glow: f32,
    shows_tints: f32,
    padding: [f32; 3],
}

impl ViewUniform {
    pub(super) fn new(world: &World, frame: &Frame, tile: Tile) -> Self {
        let Frame { camera, style, .. } = frame;
        let up = camera.to_view().inverse().transform_vector3(DVec3::Y);
        // Doom has 16 light levels and SRB2 has 32; ZDoom goes smoothly.
        let (light_step, darkest) = match world.map().dialect() {
            Dialect::Boom => (16.0, 60.0),
            Dialect::Srb2 => (8.0, 62.0),
            Dialect::ZDoom => (1.0, 60.0),
        };
        Self {
            project: (camera.to_clip(tile) * camera.to_view()).as_mat4().to_cols_array(),
            eye: camera.viewpoint.eye.as_vec3().into(),
            tics: (f64::from(frame.simulation.tic()) + frame.fraction - 1.0).max(0.0) as f32,
            right: camera.viewpoint.right().extend(0.0).as_vec3().into(),
            nearness: if camera.is_perspective() { NEARNESS } else { NEARNESS / PARALLEL_DISTANCE },
            sprite_up: if camera.is_perspective() { DVec3::Z } else { up }.as_vec3().into(),
            light_step,
            up: up.as_vec3().into(),
            darkest_row: if style.full_bright { 0.0 } else { darkest },
            forward: camera.viewpoint.forward().as_vec3().into(),
            units_per_pixel: match camera.lens {
                Lens::Perspective { .. } => 0.0,
                Lens::Parallel { pixels_per_unit } => pixels_per_unit.recip() as f32,
            },
            clusters_per_pixel: (CLUSTERS.truncate().as_vec2() / tile.size.as_vec2()).into(),
            shading: style.shading as u32,
            shows_glow: f32::from(style.shows_glow()),
            shows_tints: f32::from(!style.full_bright),
            padding: [0.0; 3],
        }
    }
}
