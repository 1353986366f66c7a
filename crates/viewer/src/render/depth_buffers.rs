//! The depth buffers of one target: one for the camera's view, and one for each depth of portals.

use glam::UVec3;

use crate::render::{
    Gpu,
    pipelines::{DEPTH_FORMAT, Layouts},
};

pub(super) struct DepthBuffer {
    pub(super) view: wgpu::TextureView,
    /// For the next to make its mask from.
    pub(super) bind_group: wgpu::BindGroup,
}

#[derive(Default)]
pub(super) struct DepthBuffers(pub(super) Vec<DepthBuffer>);

impl DepthBuffers {
    pub(super) fn provide(&mut self, gpu: &Gpu, layouts: &Layouts, target: &wgpu::Texture, count: usize) {
        self.0.retain(|buffer| buffer.view.texture().size() == target.size());
        while self.0.len() < count {
            let size = UVec3::new(target.width(), target.height(), 1);
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            let view = gpu.texture("depth", size, DEPTH_FORMAT, usage).create_view(&Default::default());
            let bind_group = gpu.bind(&layouts.outer_depth, &[wgpu::BindingResource::TextureView(&view)]);
            self.0.push(DepthBuffer { view, bind_group });
        }
    }
}
