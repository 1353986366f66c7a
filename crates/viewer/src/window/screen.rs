//! All that belongs to one graphics device. When that is lost, this is made anew.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use egui_wgpu::ScreenDescriptor;
use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Current;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use crate::{
    render::{Frame, Gpu, GpuScene, PreparedScene, Renderer, VOID},
    ui::{self, Panels},
    workbench::{Capture, Destination, Request, Workbench},
};

pub(super) struct Screen {
    pub(super) input: egui_winit::State,
    pub(super) renderer: Renderer,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    painter: egui_wgpu::Renderer,
    panels: Panels,
    /// With the number of the load that it is for. It is `None` inside if the map does not fit on the GPU.
    stage: Option<(u64, Option<GpuScene>)>,
}

impl Screen {
    pub(super) fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self> {
        let descriptor = || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        let (gpu, surface) = Gpu::new(descriptor, |instance| Ok(Some(instance.create_surface(window.clone())?)))?;
        let surface = surface.context("the window has no surface")?;
        let unusable = || format!("the graphics adapter {} cannot draw to this window", gpu.name());
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let configuration = wgpu::SurfaceConfiguration {
            format: formats.into_iter().find(|format| plain.contains(format)).with_context(unusable)?,
            present_mode: wgpu::PresentMode::AutoVsync,
            desired_maximum_frame_latency: 1,
            ..surface.get_default_config(&gpu.adapter, 1, 1).with_context(unusable)?
        };
        let context = egui::Context::default();
        ui::dress(&context);
        let largest = gpu.device.limits().max_texture_dimension_2d as usize;
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(largest),
        );
        let painter = egui_wgpu::Renderer::new(
            &gpu.device,
            configuration.format,
            egui_wgpu::RendererOptions { dithering: false, ..Default::default() },
        );
        Ok(Self {
            input,
            renderer: Renderer::new(gpu),
            window,
            surface,
            configuration,
            is_configured: false,
            painter,
            panels: Panels::default(),
            stage: None,
        })
    }

    /// Runs the panels and draws one frame. Returns how soon the panels want another.
    pub(super) fn draw(&mut self, bench: &mut Workbench) -> Result<std::time::Duration> {
        let (context, input) = (self.input.egui_ctx().clone(), self.input.take_egui_input(&self.window));
        let mut output = context.run_ui(input, |ui| self.panels.show(ui, bench));
        let gpu = self.renderer.gpu.clone();
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        let freed = std::mem::take(&mut output.textures_delta.free);
        self.sync(bench);
        for request in std::mem::take(&mut bench.requests) {
            output.platform_output.commands.extend(self.fulfil(request, bench));
        }
        self.input.handle_platform_output(&self.window, output.platform_output);

        let Some(target) = self.acquire(bench.size)? else { return Ok(std::time::Duration::from_millis(100)) };
        let has_scene = self.draw_scene(bench, &target.texture);
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        self.draw_panels(&target.texture, has_scene, &shapes, output.pixels_per_point);
        freed.iter().for_each(|id| self.painter.free_texture(id));
        self.window.pre_present_notify();
        gpu.queue.present(target);
        gpu.health()?;
        Ok(output
            .viewport_output
            .values()
            .map(|viewport| viewport.repaint_delay)
            .min()
            .unwrap_or(std::time::Duration::MAX))
    }

    /// `None` if there is nothing to draw to just now.
    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        if !std::mem::replace(&mut self.is_configured, true)
            || size != UVec2::new(self.configuration.width, self.configuration.height)
        {
            (self.configuration.width, self.configuration.height) = size.into();
            self.surface.configure(&self.renderer.gpu.device, &self.configuration);
            self.renderer.gpu.health()?;
        }
        let current = self.surface.get_current_texture();
        self.is_configured = !matches!(current, Current::Suboptimal(_) | Current::Outdated);
        match current {
            Current::Success(texture) | Current::Suboptimal(texture) => Ok(Some(texture)),
            Current::Timeout | Current::Occluded | Current::Outdated => Ok(None),
            Current::Lost | Current::Validation => bail!("the window's surface was lost"),
        }
    }

    /// Brings the GPU's copy of the map up to date.
    fn sync(&mut self, bench: &mut Workbench) {
        let Some(document) = &mut bench.document else { return };
        let world = &mut document.scene.world;
        if self.stage.take_if(|(number, _)| *number != document.number).is_some() || self.stage.is_none() {
            let prepared = document.prepared.take().unwrap_or_else(|| PreparedScene::new(world));
            let stage = self.renderer.upload(world, prepared).map_err(|error| bench.alert = Some(format!("{error:#}")));
            self.stage = Some((document.number, stage.ok()));
        }
        if let Some((_, slot)) = &mut self.stage
            && let Some(Err(error)) = slot.as_mut().map(|stage| self.renderer.sync(stage, world))
        {
            (*slot, bench.alert) = (None, Some(format!("{error:#}")));
        }
    }

    fn draw_scene(&mut self, bench: &Workbench, target: &wgpu::Texture) -> bool {
        let (Some((_, Some(stage))), Some(world), Some(frame)) = (&mut self.stage, bench.world(), bench.frame()) else {
            return false;
        };
        let highlights = ui::highlights(bench, self.panels.hovered);
        self.renderer.draw(stage, world, &Frame { highlights: &highlights, ..frame }, frame.camera.whole(), target);
        true
    }

    fn draw_panels(
        &mut self,
        target: &wgpu::Texture,
        has_scene: bool,
        shapes: &[egui::ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        let (gpu, screen) = (
            &self.renderer.gpu,
            ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point },
        );
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads = self.painter.update_buffers(&gpu.device, &gpu.queue, &mut encoder, shapes, &screen);
        let load = if has_scene { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(VOID) };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), shapes, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }

    /// Returns what has to go to the clipboard.
    fn fulfil(&mut self, request: Request, bench: &mut Workbench) -> Option<egui::OutputCommand> {
        self.window.request_redraw();
        match request {
            Request::CopyText(text) => Some(egui::OutputCommand::CopyText(text)),
            Request::Capture(capture) => self.capture(capture, bench).unwrap_or_else(|error| {
                bench.conclude(Err(error));
                None
            }),
        }
    }

    fn capture(&mut self, capture: Capture, bench: &mut Workbench) -> Result<Option<egui::OutputCommand>> {
        let (Some((_, Some(stage))), Some(world), Some(frame)) = (&mut self.stage, bench.world(), bench.frame()) else {
            bail!("no map is shown")
        };
        let picture = self.renderer.capture(stage, world, &Frame { camera: capture.camera, ..frame })?;
        if capture.destination != Destination::Clipboard {
            return bench.keep(capture, picture).map(|()| None);
        }
        bench.status = "Copied the picture".into();
        let size = [picture.width(), picture.height()].map(|side| side as usize);
        Ok(Some(egui::OutputCommand::CopyImage(egui::ColorImage::from_rgb(size, &picture))))
    }
}
