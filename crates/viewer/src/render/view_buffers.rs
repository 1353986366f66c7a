//! What one view of a frame sends to the GPU.

use wgpu::BufferUsages;

use crate::render::{
    Gpu, GpuScene,
    draws::{DrawCall, DrawList, Primitives},
    flares::Flare,
    gpu::GrowingBuffer,
    pipelines::Layouts,
    view_uniform::ViewUniform,
};

pub(super) struct ViewBuffers {
    pub(super) list: DrawList,
    bind_group: wgpu::BindGroup,
    uniform: wgpu::Buffer,
    indices: GrowingBuffer,
    vertices: GrowingBuffer,
    sprites: GrowingBuffer,
    bleeds: GrowingBuffer,
    flares: GrowingBuffer,
}

impl ViewBuffers {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts, sampler: &wgpu::Sampler) -> Self {
        let uniform = gpu.buffer("view", BufferUsages::UNIFORM, size_of::<ViewUniform>());
        Self {
            list: DrawList::default(),
            bind_group: gpu
                .bind(&layouts.view, &[uniform.as_entire_binding(), wgpu::BindingResource::Sampler(sampler)]),
            uniform,
            indices: GrowingBuffer::new(gpu, "indices", BufferUsages::INDEX),
            vertices: GrowingBuffer::new(gpu, "loose vertices", BufferUsages::VERTEX),
            sprites: GrowingBuffer::new(gpu, "sprites", BufferUsages::VERTEX),
            bleeds: GrowingBuffer::new(gpu, "bleeds", BufferUsages::VERTEX),
            flares: GrowingBuffer::new(gpu, "flares", BufferUsages::VERTEX),
        }
    }

    pub(super) fn upload(&mut self, gpu: &Gpu, uniform: ViewUniform) {
        gpu.write(&self.uniform, 0, &[uniform]);
        self.indices.fill(gpu, &self.list.indices);
        self.vertices.fill(gpu, &self.list.vertices);
        self.sprites.fill(gpu, &self.list.sprites);
        self.bleeds.fill(gpu, &self.list.bleeds);
        self.flares.fill(gpu, &self.list.flares);
    }

    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.bind_group, &[]);
    }

    /// The call's pipeline must be set.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, scene: &GpuScene, call: &DrawCall) {
        let buffer = match call.primitives {
            Primitives::Indices => &scene.surfaces.vertices,
            Primitives::Vertices => &self.vertices.buffer,
            Primitives::Bleeds => &self.bleeds.buffer,
            Primitives::Sprites | Primitives::Models(_) => &self.sprites.buffer,
            Primitives::Flares => &self.flares.buffer,
        };
        pass.set_vertex_buffer(0, buffer.slice(..));
        let range = call.range.clone();
        match call.primitives {
            Primitives::Indices => {
                pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(range, 0, 0..1);
            }
            Primitives::Models(mesh) => scene.models.draw(pass, mesh, range),
            Primitives::Vertices | Primitives::Bleeds => pass.draw(range, 0..1),
            Primitives::Sprites => pass.draw(0..4, range),
            Primitives::Flares => pass.draw(0..Flare::CORNERS, range),
        }
    }
}
