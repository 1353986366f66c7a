//! Things, as instances for `shaders/sprite.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wadscope_geometry::{Appearance, Billboard, Look};
use wadscope_wad::RenderStyle;

use crate::{
    render::{GpuScene, tint::PackedTint},
    view::pictures::PictureSource,
};

/// The style of Doom's spectre. It is numbered after those of [`RenderStyle`].
const FUZZ: u32 = 6;

/// `Sprite` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Sprite {
    foot: [f32; 3],
    left: f32,
    /// Negative if the picture is mirrored.
    width: f32,
    height: f32,
    light_level: f32,
    picture: u32,
    style: u32,
    tint: PackedTint,
    /// On its foot and on its top.
    point_light: [[f32; 3]; 2],
}

impl Sprite {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32, 2 => Float32x2, 3 => Float32, 4 => Uint32, 5 => Uint32, 6 => Uint32x4,
            7 => Float32x3, 8 => Float32x3,
        ],
    };

    pub(super) fn new(appearance: Appearance, scene: &GpuScene, billboard: &Billboard) -> Self {
        let is_mirrored = matches!(billboard.look, Look::Sprite(view) if view.mirrored);
        Self {
            foot: billboard.foot.as_vec3().into(),
            left: billboard.left as f32,
            width: if is_mirrored { -billboard.size.x } else { billboard.size.x } as f32,
            height: billboard.size.y as f32,
            light_level: appearance.light_level(billboard.lighting.level) as f32,
            picture: scene.atlas.table.index(PictureSource::of_look(billboard.look)),
            style: if billboard.is_fuzzy { FUZZ } else { RenderStyle::Translucent as u32 },
            tint: PackedTint::new(appearance.world.model().tint(&billboard.lighting), Vec3::ZERO),
            point_light: scene.lightmaps.on_billboard(appearance.world, billboard).map(Vec3::into),
        }
    }
}
