//! From a plan of views to render passes.
//!
//! All views draw into the one target. A view draws what is solid, then each view that it opens onto, then what has to
//! be blended over both. An inner view has a depth buffer of its own, which starts out shut everywhere but in the
//! pixels where its opening is seen. So it shades no other pixel, and needs neither a stencil nor a texture to draw to.

use crate::{
    render::{
        Gpu, GpuScene, VOID,
        depth_buffers::DepthBuffers,
        draws::DrawCall,
        pipelines::{DepthBias, PipelineKey, Pipelines},
        plan::View,
        view_buffers::ViewBuffers,
    },
    view::{camera::Tile, style::Filter},
};

pub(super) struct Recorder<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) pipelines: &'a mut Pipelines,
    pub(super) filter: Filter,
    pub(super) is_banded: bool,
    pub(super) views: &'a [View],
    pub(super) buffers: &'a [ViewBuffers],
    pub(super) scene_bind_group: &'a wgpu::BindGroup,
    pub(super) lightmap_bind_group: &'a wgpu::BindGroup,
    pub(super) scene: &'a GpuScene,
    pub(super) target: &'a wgpu::TextureView,
    pub(super) depth_buffers: &'a DepthBuffers,
    pub(super) tile: Tile,
}

/// An opening, by the index of its view and its own there.
#[derive(Clone, Copy)]
struct Entrance {
    view: usize,
    opening: usize,
}

impl Recorder<'_> {
    pub(super) fn submit(mut self) {
        let calls_of = |view: usize| self.buffers[view].list.calls.iter().map(move |call| (view, call));
        let keys: Vec<_> = (0..self.views.len()).flat_map(calls_of).map(|(view, call)| self.key(view, call)).collect();
        self.pipelines.make_all(self.gpu, &keys);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.record_view(&mut encoder, 0, None);
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn record_view(&mut self, encoder: &mut wgpu::CommandEncoder, index: usize, entrance: Option<Entrance>) {
        let view = &self.views[index];
        let list = &self.buffers[index].list;
        let Some(scissor) = view.scissor(self.tile) else { return };
        let mut pass = self.begin_pass(encoder, view, scissor, entrance.is_none());
        if let Some(entrance) = entrance {
            let outer_depth = &self.depth_buffers.0[self.views[entrance.view].depth];
            pass.set_bind_group(3, &outer_depth.bind_group, &[]);
            self.draw(&mut pass, entrance.view, &self.buffers[entrance.view].list.masks[entrance.opening]);
        }
        let (solid, rest) = list.calls.split_at(list.solid_calls);
        self.draw(&mut pass, index, solid);
        if !view.openings.is_empty() {
            drop(pass);
            for (number, opening) in view.openings.iter().enumerate() {
                self.record_view(encoder, opening.view, Some(Entrance { view: index, opening: number }));
            }
            pass = self.begin_pass(encoder, view, scissor, false);
        }
        self.draw(&mut pass, index, rest);
    }

    fn begin_pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        scissor: Tile,
        clears: bool,
    ) -> wgpu::RenderPass<'static> {
        use wgpu::{LoadOp, Operations, StoreOp};
        let is_only_pass = self.views.len() == 1;
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.target,
                depth_slice: None,
                resolve_target: None,
                ops: Operations {
                    load: if clears { LoadOp::Clear(VOID) } else { LoadOp::Load },
                    store: StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth_buffers.0[view.depth].view,
                depth_ops: Some(Operations {
                    load: if clears { LoadOp::Clear(0.0) } else { LoadOp::Load },
                    store: if is_only_pass { StoreOp::Discard } else { StoreOp::Store },
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let mut pass = pass.forget_lifetime();
        pass.set_scissor_rect(scissor.corner.x, scissor.corner.y, scissor.size.x, scissor.size.y);
        pass.set_bind_group(1, self.scene_bind_group, &[]);
        pass.set_bind_group(2, self.lightmap_bind_group, &[]);
        pass
    }

    fn key(&self, view: usize, call: &DrawCall) -> PipelineKey {
        let Self { filter, is_banded, .. } = *self;
        let bias = DepthBias::of(call.pass, &self.views[view].camera);
        PipelineKey { pass: call.pass, filter, is_banded, format: self.target.texture().format(), bias }
    }

    fn draw(&mut self, pass: &mut wgpu::RenderPass, view: usize, calls: &[DrawCall]) {
        self.buffers[view].bind(pass);
        for call in calls {
            pass.set_pipeline(self.pipelines.get(self.gpu, self.key(view, call)));
            self.buffers[view].draw(pass, self.scene, call);
        }
    }
}
