//! Things and bolts, as instances for `shaders/sprite.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use wadscope_geometry::{Bolt, Figure, Look, World};

use super::{GpuScene, Source, mesh::pack_tint};

const FUZZ: u32 = 6;
const BOLT_RADIUS: f64 = 15.0;
const BURST_RADIUS: f64 = 44.0;
/// The afterglow behind a flying bolt: how far back each wisp lies, and its share of the size and the strength.
const TRAIL: [(f64, f32); 4] = [(0.0, 1.0), (9.0, 0.62), (17.0, 0.42), (24.0, 0.28)];

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Sprite {
    foot: [f32; 3],
    left: f32,
    size: [f32; 2],
    light: f32,
    picture: u32,
    room: u32,
    style: u32,
    tint: [u32; 4],
}

impl Sprite {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x2, 3 => Float32, 4 => Uint32x3, 5 => Uint32x4],
    };

    pub(super) fn of_figure(world: &World, stage: &GpuScene, figure: &Figure) -> Option<Self> {
        let is_mirrored = matches!(figure.look, Look::Sprite(view) if view.mirrored);
        let level = figure.lighting.level;
        Some(Self {
            foot: figure.foot.as_vec3().into(),
            left: figure.left as f32,
            size: [if is_mirrored { -figure.size.x } else { figure.size.x } as f32, figure.size.y as f32],
            light: level.source.map_or(0.0, |sector| stage.sector_lights[usize::from(sector)])
                + f32::from(level.offset),
            picture: stage.atlas.index(Source::of_look(figure.look))?,
            room: figure.lighting.room.0,
            style: if figure.is_fuzzy { FUZZ } else { 0 },
            tint: pack_tint(world.tint(&figure.lighting), Vec3::ZERO),
        })
    }

    pub(super) fn of_bolt(bolt: &Bolt, fraction: f64, eye: DVec3) -> impl Iterator<Item = Self> + use<> {
        let (position, direction) = (bolt.position(fraction), bolt.direction());
        let (radius, strength, wisps) = match bolt.burst(fraction) {
            Some(burst) => (BOLT_RADIUS + (BURST_RADIUS - BOLT_RADIUS) * burst.sqrt(), 1.4 * (1.0 - burst).powi(2), 1),
            None => (BOLT_RADIUS, 1.0, TRAIL.len()),
        };
        TRAIL.into_iter().take(wisps).filter_map(move |(behind, share)| {
            let centre = position - direction * behind;
            // It fades in as it leaves the eye, rather than filling the picture.
            let light = (strength * ((centre.distance(eye) - 2.0 * BOLT_RADIUS) / 48.0).min(1.0)) as f32 * share;
            (light > 0.0).then(|| Self {
                foot: centre.as_vec3().into(),
                size: [radius as f32 * share; 2],
                light,
                ..Self::default()
            })
        })
    }
}
