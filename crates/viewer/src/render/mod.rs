//! The renderer. It draws to any texture, so the window and a screenshot share every line of it.

mod art;
mod atlas;
mod capture;
mod draws;
mod gpu;
mod gpu_scene;
mod lamps;
mod mesh;
mod mipmaps;
mod pipelines;
mod sprites;
#[cfg(test)]
mod tests;
mod view;

use anyhow::Result;
use glam::{DVec3, UVec2};
use wadscope_geometry::{Sight, Simulation, Visibility, World};

pub(crate) use self::{
    art::Art,
    atlas::Source,
    capture::{RenderTarget, check_picture_size},
    gpu::Gpu,
    gpu_scene::{GpuScene, PreparedScene},
};
use self::{
    draws::{Draws, Gathering, Items},
    gpu::Stream,
    lamps::Lamps,
    pipelines::{DEPTH_FORMAT, Detail, Pass, Pipelines},
    view::View,
};
use crate::{
    view::camera::{Camera, Tile},
    view::style::{Filter, Style},
};

pub(crate) const VOID: wgpu::Color = wgpu::Color { r: 0.055, g: 0.063, b: 0.078, a: 1.0 };

/// One picture to draw of a world.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) camera: Camera,
    pub(crate) style: Style,
    pub(crate) simulation: &'a Simulation,
    /// How far the time is from the last tic to the present one.
    pub(crate) fraction: f64,
    /// Triangles to tint, each with a premultiplied colour.
    pub(crate) highlights: &'a [([DVec3; 3], [u8; 4])],
    /// Only tests switch this off.
    pub(crate) culls: bool,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(camera: Camera, style: Style, simulation: &'a Simulation) -> Self {
        Self { camera, style, simulation, fraction: 1.0, highlights: &[], culls: true }
    }

    pub(crate) fn sight(&self) -> Sight {
        match self.camera.frustum().filter(|_| self.culls) {
            None => Sight::Everything,
            Some(frustum) if self.style.opens_walls() => Sight::Frustum(frustum),
            Some(frustum) => Sight::Unobstructed(frustum),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) triangles: usize,
    pub(crate) draw_calls: usize,
}

pub(crate) struct Renderer {
    pub(crate) gpu: Gpu,
    pipelines: Pipelines,
    view: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    depth: Option<wgpu::TextureView>,
    lamps: Lamps,
    visibility: Visibility,
    draws: Draws,
    indices: Stream,
    vertices: Stream,
    sprites: Stream,
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu) -> Self {
        use wgpu::{BindingResource, BufferUsages, FilterMode::Linear};
        let (pipelines, lamps) = (Pipelines::new(&gpu), Lamps::new(&gpu));
        let view = gpu.buffer("view", BufferUsages::UNIFORM, size_of::<View>());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: Linear,
            min_filter: Linear,
            ..Default::default()
        });
        let clusters = lamps.clusters.create_view(&Default::default());
        let resources = [
            view.as_entire_binding(),
            BindingResource::Sampler(&sampler),
            lamps.buffer.as_entire_binding(),
            BindingResource::TextureView(&clusters),
        ];
        Self {
            bind_group: gpu.bind(&pipelines.layouts.view, &resources),
            indices: Stream::new(&gpu, BufferUsages::INDEX),
            vertices: Stream::new(&gpu, BufferUsages::VERTEX),
            sprites: Stream::new(&gpu, BufferUsages::VERTEX),
            depth: None,
            visibility: Visibility::default(),
            draws: Draws::default(),
            pipelines,
            view,
            lamps,
            gpu,
        }
    }

    /// Makes the pipelines that nearly every frame needs. This is for the time while a map loads.
    pub(crate) fn warm_up(&mut self, filter: Filter) {
        for pass in [Pass::Opaque(Detail::Plain), Pass::Things(Detail::Tinted), Pass::Sky] {
            self.pipelines.get(&self.gpu, pass, filter, RenderTarget::FORMAT);
        }
    }

    /// Puts a map on the GPU.
    pub(crate) fn upload(&self, world: &World, prepared: PreparedScene) -> Result<GpuScene> {
        GpuScene::new(&self.gpu, &self.pipelines.layouts, world, prepared)
    }

    /// Brings a stage up to date with what has changed in its world.
    pub(crate) fn sync(&self, stage: &mut GpuScene, world: &mut World) -> Result<()> {
        let changed = world.take_rebuilt();
        if !stage.update(&self.gpu, world, changed) {
            *stage = self.upload(world, PreparedScene::new(world))?;
        }
        Ok(())
    }

    /// The filter for a moving picture.
    pub(crate) fn filter(&self, style: &Style) -> Filter {
        style.filter.unwrap_or(if self.gpu.is_software() { Filter::Fast } else { Filter::Smooth })
    }

    /// Draws one tile of a frame over the whole of `target`, whose format must not be sRGB: the games blend
    /// colours as they are stored.
    pub(crate) fn draw(
        &mut self,
        stage: &mut GpuScene,
        world: &World,
        frame: &Frame,
        tile: Tile,
        target: &wgpu::Texture,
    ) -> Cost {
        let (gpu, camera) = (&self.gpu, &frame.camera);
        stage.show_tic(gpu, world, frame.simulation.tic());
        self.visibility.look(world, camera.vantage(), frame.sight());
        let lights = frame.simulation.lights(world, frame.fraction).filter(|_| !frame.style.full_bright);
        self.lamps.gather(world, &self.visibility, camera.viewpoint.eye, lights);
        self.draws.gather(&Gathering { world, stage, frame, visibility: &self.visibility, lamps: &self.lamps });

        gpu.write(&self.view, 0, &[View::new(world, frame, tile)]);
        self.lamps.upload(gpu, &stage.sector_lamps, world.map().sectors.len(), camera, tile);
        self.indices.fill(gpu, &self.draws.indices);
        self.vertices.fill(gpu, &self.draws.vertices);
        self.sprites.fill(gpu, &self.draws.sprites);
        self.submit(stage, self.filter(&frame.style), target);
        Cost { triangles: self.draws.triangles(), draw_calls: self.draws.calls.len() }
    }

    fn submit(&mut self, stage: &GpuScene, filter: Filter, target: &wgpu::Texture) {
        let gpu = &self.gpu;
        self.depth.take_if(|depth| depth.texture().size() != target.size());
        let depth = self.depth.get_or_insert_with(|| {
            let size = UVec2::new(target.width(), target.height()).extend(1);
            gpu.texture("depth", size, DEPTH_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT)
                .create_view(&Default::default())
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(VOID), store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.set_bind_group(1, &stage.bind_group, &[]);
        pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
        for (kind, items) in &self.draws.calls {
            pass.set_pipeline(self.pipelines.get(gpu, *kind, filter, target.format()));
            match items {
                Items::Indices(range) => {
                    pass.set_vertex_buffer(0, stage.vertices.slice(..));
                    pass.draw_indexed(range.clone(), 0, 0..1);
                }
                Items::Vertices(range) => {
                    pass.set_vertex_buffer(0, self.vertices.buffer.slice(..));
                    pass.draw(range.clone(), 0..1);
                }
                Items::Sprites(range) => {
                    pass.set_vertex_buffer(0, self.sprites.buffer.slice(..));
                    pass.draw(0..4, range.clone());
                }
            }
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
