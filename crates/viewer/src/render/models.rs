//! The meshes of the things that have a model or a voxel. Each is on the GPU once, however many things show it.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use wadscope_geometry::{ModelId, Things};
use wadscope_wad::{MeshVertex, TextureId};

use crate::render::{Gpu, gpu::GrowingBuffer};

/// `ModelVertex` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct ModelVertex {
    position: [f32; 3],
    uv: [f32; 2],
    colour: [u8; 4],
}

impl ModelVertex {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![13 => Float32x3, 14 => Float32x2, 15 => Unorm8x4],
    };

    fn new(vertex: &MeshVertex) -> Self {
        Self { position: vertex.position.into(), uv: vertex.uv.into(), colour: vertex.colour }
    }
}

/// Where a mesh lies among the indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MeshRange {
    start: u32,
    end: u32,
}

impl MeshRange {
    pub(super) fn triangles(self) -> usize {
        (self.end - self.start) as usize / 3
    }
}

pub(super) struct ModelBuffers {
    vertices: GrowingBuffer,
    indices: GrowingBuffer,
    /// Each with its skin.
    meshes: FxHashMap<ModelId, Vec<(MeshRange, Option<TextureId>)>>,
}

impl ModelBuffers {
    pub(super) fn new(gpu: &Gpu, things: Things) -> Self {
        let mut buffers = Self {
            vertices: GrowingBuffer::new(gpu, "models' vertices", wgpu::BufferUsages::VERTEX),
            indices: GrowingBuffer::new(gpu, "models' indices", wgpu::BufferUsages::INDEX),
            meshes: FxHashMap::default(),
        };
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        for (id, mesh) in things.models().flat_map(|(id, model)| model.meshes.iter().map(move |mesh| (id, mesh))) {
            let start = indices.len() as u32;
            indices.extend(mesh.triangles.iter().flatten().map(|index| vertices.len() as u32 + index));
            vertices.extend(mesh.vertices.iter().map(ModelVertex::new));
            buffers.meshes.entry(id).or_default().push((MeshRange { start, end: indices.len() as u32 }, mesh.skin));
        }
        buffers.vertices.fill(gpu, &vertices);
        buffers.indices.fill(gpu, &indices);
        buffers
    }

    pub(super) fn meshes(&self, model: ModelId) -> impl Iterator<Item = &(MeshRange, Option<TextureId>)> {
        self.meshes.get(&model).into_iter().flatten().filter(|(range, _)| range.triangles() > 0)
    }

    /// The instances must be in the first slot. It leaves its own index buffer set.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, mesh: MeshRange, instances: std::ops::Range<u32>) {
        pass.set_vertex_buffer(1, self.vertices.buffer.slice(..));
        pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(mesh.start..mesh.end, 0, instances);
    }
}
