//! What the shaders are told about a frame.

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3};
use wadscope_geometry::World;

use crate::{
    render::{Frame, light_uniform::LightUniform},
    view::camera::{Lens, Tile},
};

/// `View` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ViewUniform {
    project: [f32; 16],
    light: LightUniform,
    eye: [f32; 3],
    tics: f32,
    right: [f32; 3],
    units_per_pixel: f32,
    sprite_up: [f32; 3],
    shading: u32,
    up: [f32; 3],
    shows_glow: f32,
    forward: [f32; 3],
    shows_tints: f32,
}

impl ViewUniform {
    pub(super) fn new(world: &World, frame: &Frame, tile: Tile, is_mirrored: bool) -> Self {
        let Frame { camera, style, .. } = frame;
        let up = camera.to_view().inverse().transform_vector3(DVec3::Y);
        let mirroring = DMat4::from_scale(DVec3::ONE.with_x(if is_mirrored { -1.0 } else { 1.0 }));
        Self {
            project: (camera.to_clip(tile) * mirroring * camera.to_view()).as_mat4().to_cols_array(),
            light: if style.full_bright {
                LightUniform::full_bright()
            } else {
                LightUniform::new(&world.rules().light)
            },
            eye: camera.viewpoint.eye.as_vec3().into(),
            tics: frame.appearance(world).scroll_tics as f32,
            right: camera.viewpoint.right().extend(0.0).as_vec3().into(),
            sprite_up: if camera.is_perspective() { DVec3::Z } else { up }.as_vec3().into(),
            up: up.as_vec3().into(),
            forward: camera.viewpoint.forward().as_vec3().into(),
            units_per_pixel: match camera.lens {
                Lens::Perspective { .. } => 0.0,
                Lens::Parallel { pixels_per_unit } => pixels_per_unit.recip() as f32,
            },
            shading: style.shading as u32,
            shows_glow: f32::from(style.shows_glow()),
            shows_tints: f32::from(!style.full_bright),
        }
    }
}
