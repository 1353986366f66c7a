//! What the shaders are told about a frame.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use wadscope_geometry::{LightCurve, World};

use crate::{
    render::{Frame, clusters::CLUSTERS},
    view::camera::{Lens, Tile},
};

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
        let curve = world.rules().light;
        let depth_scale = if camera.is_perspective() { 1.0 } else { PARALLEL_DISTANCE };
        Self {
            project: (camera.to_clip(tile) * camera.to_view()).as_mat4().to_cols_array(),
            eye: camera.viewpoint.eye.as_vec3().into(),
            tics: frame.appearance(world).scroll_tics as f32,
            right: camera.viewpoint.right().extend(0.0).as_vec3().into(),
            nearness: LightCurve::NEARNESS / depth_scale,
            sprite_up: if camera.is_perspective() { DVec3::Z } else { up }.as_vec3().into(),
            light_step: curve.step,
            up: up.as_vec3().into(),
            darkest_row: if style.full_bright { 0.0 } else { curve.darkest_row },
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
