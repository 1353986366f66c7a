//! Things, as instances for `shaders/sprite.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wadscope_geometry::{Figure, Look, World};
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
    sector: u32,
    style: u32,
    tint: PackedTint,
}

impl Sprite {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32, 2 => Float32x2, 3 => Float32, 4 => Uint32, 5 => Uint32, 6 => Uint32,
            7 => Uint32x4,
        ],
    };

    pub(super) fn new(world: &World, scene: &GpuScene, figure: &Figure) -> Self {
        let is_mirrored = matches!(figure.look, Look::Sprite(view) if view.mirrored);
        let light = figure.lighting.level;
        let sector_level = light.source.map_or(0.0, |sector| scene.light_levels[usize::from(sector)]);
        Self {
            foot: figure.foot.as_vec3().into(),
            left: figure.left as f32,
            width: if is_mirrored { -figure.size.x } else { figure.size.x } as f32,
            height: figure.size.y as f32,
            light_level: sector_level + f32::from(light.offset),
            picture: scene.atlas.table.index(PictureSource::of_look(figure.look)),
            sector: figure.lighting.room.0,
            style: if figure.is_fuzzy { FUZZ } else { RenderStyle::Translucent as u32 },
            tint: PackedTint::new(world.tint(&figure.lighting), Vec3::ZERO),
        }
    }
}
