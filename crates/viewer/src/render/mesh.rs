//! Surfaces as the GPU takes them: vertices, and one record that each surface's vertices share.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;
use wadscope_geometry::{Chunk, Finish, Paint, Surface, World};
use wadscope_wad::{RenderStyle, Tint};

use super::atlas::{Atlas, Source, pack_colour};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    pub(super) position: [f32; 3],
    pub(super) uv: [f32; 2],
    pub(super) record: u32,
}

impl Vertex {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Uint32],
    };

    /// Turns points of a surface into vertices.
    pub(super) fn on(surface: &Surface, record: u32) -> impl Fn(&DVec3) -> Self {
        // Whole copies are taken off, so that a surface far from the origin keeps its precision.
        let whole = surface.uv(surface.points()[0]).floor() * DVec2::new(1.0, f64::from(surface.copies == 0));
        move |point| Self {
            position: point.as_vec3().into(),
            uv: (surface.uv(*point) - whole).as_vec2().into(),
            record,
        }
    }
}

/// `Surface` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Record {
    picture: u32,
    light_source: u32,
    light_offset: f32,
    room: u32,
    tint: [u32; 4],
    plane: [f32; 3],
    normal: [i8; 4],
    scroll: [f32; 2],
    alpha: f32,
    copies: f32,
}

pub(super) fn pack_tint(tint: &Tint, glow: Vec3) -> [u32; 4] {
    [
        pack_colour(tint.keep, tint.fade_rows[0]),
        pack_colour(tint.wash, tint.fade_rows[1]),
        pack_colour(tint.fade, 0),
        pack_colour(glow, 0),
    ]
}

impl Record {
    /// `None` if the atlas lacks its picture.
    fn new(world: &World, atlas: &Atlas, surface: &Surface) -> Option<Self> {
        if let Paint::Sky(sky) = surface.paint {
            return Self::of_sky(world, atlas, sky);
        }
        let (style, alpha) = match surface.finish {
            Finish::Decal(blend) | Finish::Blended(blend) if blend.style != RenderStyle::Modulate => {
                (blend.style, blend.alpha)
            }
            _ => (RenderStyle::Translucent, 1.0),
        };
        let [x, y, z] = (surface.normal * 127.0).round().to_array().map(|axis| axis as i8);
        let (level, glow) = (surface.lighting.level, surface.glow.as_deref());
        let liquid = |glow: &wadscope_geometry::Glow| {
            let (gradient, near) = (glow.liquid.gradient(), surface.points()[0].truncate());
            gradient.extend(glow.liquid.height_at(near) - gradient.dot(near)).as_vec3().into()
        };
        // The warning pattern must show in the dark too.
        let is_warning = surface.paint == Paint::Hole;
        Some(Self {
            picture: atlas.index(Source::of(world, surface))?,
            light_source: level.source.filter(|_| !is_warning).map_or(u32::MAX, |sector| sector.0),
            light_offset: if is_warning { 224.0 } else { level.offset.into() },
            room: surface.lighting.room.0,
            tint: pack_tint(world.tint(&surface.lighting), glow.map_or(Vec3::ZERO, |glow| glow.colour)),
            plane: glow.map_or([0.0; 3], liquid),
            normal: [x, y, z, style as i8],
            scroll: surface.scroll.into(),
            alpha,
            copies: surface.copies as f32,
        })
    }

    pub(super) fn of_sky(world: &World, atlas: &Atlas, index: usize) -> Option<Self> {
        let sky = world.skies()[index];
        let plane = DVec3::new(sky.copies, sky.east.x, sky.east.y).as_vec3().into();
        Some(Self {
            picture: atlas.index(Source::of_sky(world, index))?,
            plane,
            scroll: sky.scroll.as_vec2().into(),
            alpha: sky.rise as f32,
            ..Self::default()
        })
    }
}

/// Where a chunk's vertices and records start, or where the next ones will.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    pub(super) vertex: u32,
    pub(super) record: u32,
}

impl Place {
    pub(super) fn after(self, surfaces: &[Surface]) -> Self {
        let points: usize = surfaces.iter().map(|surface| surface.points().len()).sum();
        Self { vertex: self.vertex + points as u32, record: self.record + surfaces.len() as u32 }
    }
}

/// Chunks, one after another.
#[derive(Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) records: Vec<Record>,
}

impl Mesh {
    /// Lays `chunks` out from `start`, and notes where each went. Returns where the next would go.
    pub(super) fn place(world: &World, chunks: &[Chunk], start: Place, places: &mut [Place]) -> Place {
        chunks.iter().fold(start, |next, chunk| {
            places[chunk.index()] = next;
            next.after(world.surfaces(*chunk))
        })
    }

    /// The chunks in a few parts, each with its place. `None` if the atlas lacks a picture.
    pub(super) fn build(
        world: &World,
        atlas: &Atlas,
        chunks: &[Chunk],
        places: &[Place],
    ) -> Option<Vec<(Place, Self)>> {
        let part = |chunks: &[Chunk]| {
            let (start, mut mesh) = (places[chunks[0].index()], Self::default());
            for surface in chunks.iter().flat_map(|chunk| world.surfaces(*chunk)) {
                mesh.vertices
                    .extend(surface.points().iter().map(Vertex::on(surface, start.record + mesh.records.len() as u32)));
                mesh.records.push(Record::new(world, atlas, surface)?);
            }
            Some((start, mesh))
        };
        chunks.par_chunks(8192).map(part).collect()
    }
}
