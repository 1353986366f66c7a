//! The renderer. It draws to any texture, so the window and a screenshot share every line of it.

mod adapter;
mod atlas;
mod bleeds;
mod capture;
mod colours;
mod draws;
mod flares;
mod frame;
mod gpu;
mod gpu_scene;
mod light_uniform;
mod lightmap_atlas;
mod mesh;
mod models;
mod pipelines;
mod shader;
mod sky;
mod sprites;
mod surface_buffers;
#[cfg(test)]
mod tests;
mod tint;
mod view_uniform;

use anyhow::Result;
use glam::UVec3;
use wadscope_geometry::{SkyShape, Visibility, World};

pub(crate) use self::{
    capture::{RenderTarget, check_picture_size},
    frame::{Cost, Frame},
    gpu::Gpu,
    gpu_scene::{GpuScene, PreparedScene},
};
use self::{
    draws::{DrawInputs, DrawList, Primitives},
    gpu::GrowingBuffer,
    pipelines::{DEPTH_FORMAT, DepthBias, Detail, Pass, PipelineKey, Pipelines},
    view_uniform::ViewUniform,
};
use crate::view::{
    camera::Tile,
    style::{Filter, Style},
};

/// The colour where there is no map.
pub(crate) const VOID: wgpu::Color = wgpu::Color { r: 0.055, g: 0.063, b: 0.078, a: 1.0 };

pub(crate) struct Renderer {
    pub(crate) gpu: Gpu,
    pipelines: Pipelines,
    view_uniform: wgpu::Buffer,
    view_bind_group: wgpu::BindGroup,
    depth: Option<wgpu::TextureView>,
    visibility: Visibility,
    draw_list: DrawList,
    indices: GrowingBuffer,
    vertices: GrowingBuffer,
    sprites: GrowingBuffer,
    bleeds: GrowingBuffer,
    flares: GrowingBuffer,
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu) -> Self {
        use wgpu::{BindingResource, BufferUsages, FilterMode::Linear};
        let pipelines = Pipelines::new(&gpu);
        let view_uniform = gpu.buffer("view", BufferUsages::UNIFORM, size_of::<ViewUniform>());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: Linear,
            min_filter: Linear,
            ..Default::default()
        });
        let resources = [view_uniform.as_entire_binding(), BindingResource::Sampler(&sampler)];
        Self {
            view_bind_group: gpu.bind(&pipelines.layouts.view, &resources),
            indices: GrowingBuffer::new(&gpu, "indices", BufferUsages::INDEX),
            vertices: GrowingBuffer::new(&gpu, "loose vertices", BufferUsages::VERTEX),
            sprites: GrowingBuffer::new(&gpu, "sprites", BufferUsages::VERTEX),
            bleeds: GrowingBuffer::new(&gpu, "bleeds", BufferUsages::VERTEX),
            flares: GrowingBuffer::new(&gpu, "flares", BufferUsages::VERTEX),
            depth: None,
            visibility: Visibility::default(),
            draw_list: DrawList::default(),
            pipelines,
            view_uniform,
            gpu,
        }
    }

    /// Makes the pipelines that nearly every frame of a Doom map needs. This is for the time while a map loads.
    pub(crate) fn warm_up(&mut self, filter: Filter) {
        for pass in [Pass::Opaque(Detail::Plain), Pass::Things(Detail::Tinted), Pass::Sky(SkyShape::Backdrop)] {
            let key =
                PipelineKey { pass, filter, is_banded: false, format: RenderTarget::FORMAT, bias: DepthBias::None };
            self.pipelines.get(&self.gpu, key);
        }
    }

    /// Puts a map on the GPU.
    pub(crate) fn upload(&self, world: &World, prepared: PreparedScene) -> Result<GpuScene> {
        GpuScene::new(&self.gpu, world, prepared)
    }

    /// Brings the GPU's copy of a world up to date with what has changed in it.
    pub(crate) fn sync(&self, scene: &mut GpuScene, world: &mut World) -> Result<()> {
        let changed = world.take_rebuilt();
        if scene.has_solid_texels != world.rules().has_solid_texels {
            *scene = self.upload(world, PreparedScene::new(world))?;
            return Ok(());
        }
        scene.update(&self.gpu, world, changed)
    }

    /// The filter for a moving picture.
    pub(crate) fn filter(&self, style: &Style) -> Filter {
        style.filter.unwrap_or(if self.gpu.is_software() { Filter::Fast } else { Filter::Smooth })
    }

    /// Draws one tile of a frame over the whole of `target`, whose format must not be sRGB: the games blend
    /// colours as they are stored.
    pub(crate) fn draw(
        &mut self,
        scene: &mut GpuScene,
        world: &World,
        frame: &Frame,
        tile: Tile,
        target: &wgpu::Texture,
    ) -> Cost {
        let gpu = &self.gpu;
        let camera = &frame.camera;
        scene.show_tic(gpu, frame.appearance(world));
        self.visibility.look(world, camera.vantage(), frame.sight());
        scene.light(gpu, world, frame, self.visibility.chunks().iter().copied());
        let inputs = DrawInputs { world, scene, frame, visibility: &self.visibility };
        self.draw_list.rebuild(&inputs);

        gpu.write(&self.view_uniform, 0, &[ViewUniform::new(world, frame, tile)]);
        self.indices.fill(gpu, &self.draw_list.indices);
        self.vertices.fill(gpu, &self.draw_list.vertices);
        self.sprites.fill(gpu, &self.draw_list.sprites);
        self.bleeds.fill(gpu, &self.draw_list.bleeds);
        self.flares.fill(gpu, &self.draw_list.flares);
        self.submit(scene, world, frame, target);
        Cost { triangles: self.draw_list.triangles(), draw_calls: self.draw_list.calls.len() }
    }

    fn depth_buffer_for(&mut self, target: &wgpu::Texture) -> wgpu::TextureView {
        self.depth.take_if(|depth| depth.texture().size() != target.size());
        let create = || {
            let size = UVec3::new(target.width(), target.height(), 1);
            let texture = self.gpu.texture("depth", size, DEPTH_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
            texture.create_view(&Default::default())
        };
        self.depth.get_or_insert_with(create).clone()
    }

    fn submit(&mut self, scene: &mut GpuScene, world: &World, frame: &Frame, target: &wgpu::Texture) {
        let depth = self.depth_buffer_for(target);
        let filter = self.filter(&frame.style);
        let is_banded = world.rules().light.banding.is_some() && !frame.style.full_bright;
        let gpu = &self.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(VOID), store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_bind_group, &[]);
        pass.set_bind_group(1, scene.bind_group(gpu, &self.pipelines.layouts), &[]);
        pass.set_bind_group(2, scene.lightmap_atlas.bind_group(gpu, &self.pipelines.layouts.lightmaps), &[]);
        for call in &self.draw_list.calls {
            let bias = DepthBias::of(call.pass, &frame.camera);
            let key = PipelineKey { pass: call.pass, filter, is_banded, format: target.format(), bias };
            pass.set_pipeline(self.pipelines.get(gpu, key));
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
                Primitives::Models(mesh) => scene.models.draw(&mut pass, mesh, range),
                Primitives::Vertices | Primitives::Bleeds => pass.draw(range, 0..1),
                Primitives::Sprites => pass.draw(0..4, range),
                Primitives::Flares => pass.draw(0..flares::Flare::CORNERS, range),
            }
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
