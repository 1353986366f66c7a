//! Surfaces as the GPU takes them: vertices, and one record that each surface's vertices share.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use rayon::prelude::*;
use wadscope_geometry::{Appearance, Blend, Chunk, Finish, Paint, Surface, World};
use wadscope_wad::RenderStyle;

use crate::{
    render::{
        atlas::PictureTable,
        colours::{ColourRecord, NO_INDEX},
        tint::PackedTint,
    },
    view::pictures::PictureSource,
};

/// For a surface whose light follows no sector.
pub(super) const NO_SECTOR: u32 = u32::MAX;
/// So many chunks are meshed by one thread, and uploaded in one write.
const CHUNKS_PER_MESH: usize = 1024;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    position: [f32; 3],
    uv: [f32; 2],
    /// What its pass paints it by: the index of a surface's record, the index of a sky, or a highlight's colour.
    paint: u32,
}

impl Vertex {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Uint32],
    };

    /// Turns points of a surface into vertices.
    pub(super) fn on(surface: &Surface, record: u32) -> impl Fn(&DVec3) -> Self {
        // Whole copies are taken off, so that a surface far from the origin keeps its precision. A stack counts its
        // copies from `v = 0`, so it keeps those.
        let mut whole_copies = surface.uv(surface.points()[0]).floor();
        if surface.copies > 0 {
            whole_copies.y = 0.0;
        }
        let paint = if let Paint::Sky(sky) = surface.paint { sky as u32 } else { record };
        move |point| {
            let uv = surface.uv(*point) - whole_copies;
            Self { position: point.as_vec3().into(), uv: uv.as_vec2().into(), paint }
        }
    }

    pub(super) fn of_sky(point: DVec3, sky: u32) -> Self {
        Self { position: point.as_vec3().into(), uv: [0.0; 2], paint: sky }
    }

    pub(super) fn of_opening(point: DVec3) -> Self {
        Self { position: point.as_vec3().into(), ..Self::zeroed() }
    }

    pub(super) fn of_highlight(point: DVec3, colour: [u8; 4]) -> Self {
        Self { position: point.as_vec3().into(), uv: [0.0; 2], paint: u32::from_le_bytes(colour) }
    }
}

/// `Surface` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SurfaceRecord {
    picture: u32,
    light_sector: u32,
    light_offset: f32,
    normal: [i8; 3],
    style: u8,
    tint: PackedTint,
    scroll_per_tic: [f32; 2],
    alpha: f32,
    copies: f32,
    colours: u32,
    padding: [u32; 3],
}

impl SurfaceRecord {
    fn new(world: &World, pictures: &PictureTable, surface: &Surface, colours: u32) -> Self {
        let blend = match surface.finish {
            // Modulating takes no alpha.
            Finish::Decal(blend) | Finish::Blended(blend) if blend.style != RenderStyle::Modulate => blend,
            _ => Blend::NONE,
        };
        let light = Appearance::light_of(surface);
        let add = surface.colours.as_ref().map_or(Vec3::ZERO, |colours| colours.material.add);
        Self {
            picture: pictures.index(PictureSource::of(world, surface)),
            light_sector: light.source.map_or(NO_SECTOR, |sector| sector.0),
            light_offset: light.offset.into(),
            tint: PackedTint::new(world.model(), &surface.lighting, add),
            normal: (surface.normal * 127.0).round().to_array().map(|axis| axis as i8),
            style: blend.style as u8,
            scroll_per_tic: surface.scroll.into(),
            alpha: blend.alpha,
            copies: surface.copies as f32,
            colours,
            padding: [0; 3],
        }
    }
}

/// A position in each of the buffers of vertices, of records and of colours.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Offsets {
    pub(super) vertex: u32,
    pub(super) record: u32,
    pub(super) colours: u32,
}

impl Offsets {
    pub(super) fn after(self, surface: &Surface) -> Self {
        Self {
            vertex: self.vertex + surface.points().len() as u32,
            record: self.record + 1,
            colours: self.colours + u32::from(ColourRecord::is_needed_by(surface)),
        }
    }
}

/// Lays `chunks` out from `start`, and notes in `chunk_starts` where each went. Returns where the next would go.
pub(super) fn lay_out(world: &World, chunks: &[Chunk], start: Offsets, chunk_starts: &mut [Offsets]) -> Offsets {
    let mut next = start;
    for chunk in chunks {
        chunk_starts[chunk.index()] = next;
        next = world.surfaces(*chunk).iter().fold(next, Offsets::after);
    }
    next
}

/// The surfaces of chunks that lie one after another.
pub(super) struct Mesh {
    pub(super) start: Offsets,
    pub(super) vertices: Vec<Vertex>,
    pub(super) records: Vec<SurfaceRecord>,
    pub(super) colours: Vec<ColourRecord>,
}

impl Mesh {
    /// The chunks must have been [laid out](lay_out) in this order.
    pub(super) fn build(
        world: &World,
        pictures: &PictureTable,
        chunks: &[Chunk],
        chunk_starts: &[Offsets],
    ) -> Vec<Self> {
        let build_one = |chunks: &[Chunk]| {
            let start = chunk_starts[chunks[0].index()];
            let mut mesh = Self { start, vertices: Vec::new(), records: Vec::new(), colours: Vec::new() };
            for surface in chunks.iter().flat_map(|chunk| world.surfaces(*chunk)) {
                let record = mesh.start.record + mesh.records.len() as u32;
                mesh.vertices.extend(surface.points().iter().map(Vertex::on(surface, record)));
                let mut colours = NO_INDEX;
                if ColourRecord::is_needed_by(surface) {
                    colours = start.colours + mesh.colours.len() as u32;
                    mesh.colours.push(ColourRecord::new(surface));
                }
                mesh.records.push(SurfaceRecord::new(world, pictures, surface, colours));
            }
            mesh
        };
        chunks.par_chunks(CHUNKS_PER_MESH).map(build_one).collect()
    }
}
