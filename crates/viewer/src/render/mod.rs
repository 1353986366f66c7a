//! The renderer. It draws to any texture, so the window and a screenshot share every line of it.

mod adapter;
mod atlas;
mod bleeds;
mod capture;
mod colours;
mod depth_buffers;
mod draws;
mod flares;
mod frame;
mod gpu;
mod gpu_scene;
mod light_uniform;
mod lightmap_atlas;
mod live_pictures;
mod mesh;
mod models;
mod pass;
mod pipelines;
mod plan;
mod recorder;
mod shader;
mod shader_variant;
mod sky;
mod sprites;
mod surface_buffers;
#[cfg(test)]
mod tests;
mod tint;
mod view_buffers;
mod view_uniform;

use anyhow::Result;
use wadscope_geometry::World;

pub(crate) use self::{
    capture::{RenderTarget, check_picture_size},
    frame::{Cost, Frame},
    gpu::Gpu,
    gpu_scene::GpuScene,
};
use self::{
    depth_buffers::DepthBuffers,
    draws::DrawInputs,
    pass::{Detail, Pass},
    pipelines::{DepthBias, PipelineKey, Pipelines},
    plan::Plan,
    recorder::Recorder,
    view_buffers::ViewBuffers,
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
    sampler: wgpu::Sampler,
    plan: Plan,
    /// That of the camera texture which was drawn last.
    camera_plan: Plan,
    depth_buffers: DepthBuffers,
    /// One for each view of the largest plan so far.
    view_buffers: Vec<ViewBuffers>,
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu) -> Self {
        use wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: Linear,
            min_filter: Linear,
            ..Default::default()
        });
        Self {
            pipelines: Pipelines::new(&gpu),
            sampler,
            plan: Plan::default(),
            camera_plan: Plan::default(),
            depth_buffers: DepthBuffers::default(),
            view_buffers: Vec::new(),
            gpu,
        }
    }

    /// Makes the pipelines that nearly every frame of a Doom map needs. This is for the time while a map loads.
    pub(crate) fn warm_up(&mut self, filter: Filter) {
        let passes = [Pass::Opaque(Detail::Plain), Pass::Things(Detail::Plain)];
        let format = RenderTarget::FORMAT;
        let keys = passes.map(|pass| PipelineKey { pass, filter, is_banded: false, format, bias: DepthBias::None });
        self.pipelines.make_all(&self.gpu, &keys);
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
    ) -> Result<Cost> {
        let mut plan = std::mem::take(&mut self.plan);
        let mut depth_buffers = std::mem::take(&mut self.depth_buffers);
        plan.make(world, frame);
        let mut cost = Cost::default();
        if tile.corner == glam::UVec2::ZERO {
            cost += self.paint_live_pictures(scene, world, frame, &plan)?;
        }
        cost +=
            self.draw_plan(scene, world, frame, &plan, Canvas { tile, target, depth_buffers: &mut depth_buffers })?;
        self.plan = plan;
        self.depth_buffers = depth_buffers;
        Ok(cost)
    }

    fn draw_plan(
        &mut self,
        scene: &mut GpuScene,
        world: &World,
        frame: &Frame,
        plan: &Plan,
        canvas: Canvas,
    ) -> Result<Cost> {
        let Canvas { tile, target, depth_buffers } = canvas;
        let filter = self.filter(&frame.style);
        let Self { gpu, pipelines, sampler, view_buffers, .. } = self;
        scene.add_in_sight(gpu, world, frame, plan)?;
        scene.show_tic(gpu, frame.appearance(world));
        scene.light(gpu, world, frame, plan.chunks());
        while view_buffers.len() < plan.views.len() {
            view_buffers.push(ViewBuffers::new(gpu, &pipelines.layouts, sampler));
        }
        let mut cost = Cost::default();
        for (view, buffers) in plan.views.iter().zip(view_buffers.iter_mut()) {
            let frame = &Frame { camera: view.camera, ..*frame };
            buffers.list.rebuild(&DrawInputs { world, scene, frame, view });
            buffers.upload(gpu, ViewUniform::new(world, frame, tile, view.is_mirrored));
            cost += buffers.list.cost();
        }
        depth_buffers.provide(gpu, &pipelines.layouts, target, plan.depth() + 1);
        let scene_bind_group = &scene.bind_group(gpu, &pipelines.layouts).clone();
        let lightmap_bind_group = &scene.lightmap_atlas.bind_group(gpu, &pipelines.layouts.lightmaps).clone();
        let recorder = Recorder {
            gpu,
            pipelines,
            filter,
            is_banded: world.rules().light.banding.is_some() && !frame.style.full_bright,
            views: &plan.views,
            buffers: view_buffers,
            scene_bind_group,
            lightmap_bind_group,
            scene,
            target: &target.create_view(&Default::default()),
            depth_buffers,
            tile,
        };
        recorder.submit();
        Ok(cost)
    }
}

/// What a plan is drawn on.
struct Canvas<'a> {
    tile: Tile,
    target: &'a wgpu::Texture,
    depth_buffers: &'a mut DepthBuffers,
}
