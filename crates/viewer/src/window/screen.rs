//! All that belongs to one graphics device. When that is lost, this is made anew.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use egui_wgpu::ScreenDescriptor;
use glam::UVec2;
use image::RgbImage;
use wgpu::CurrentSurfaceTexture as Current;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use crate::{
    render::{Frame, Gpu, GpuScene, Renderer, VOID},
    ui::{self, Panels},
    view::camera::Camera,
    workbench::Workbench,
};

/// How soon to try again when the system has no texture to draw to.
const RETRY_DELAY: Duration = Duration::from_millis(100);

pub(super) struct Screen {
    pub(super) egui: egui_winit::State,
    renderer: Renderer,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    painter: egui_wgpu::Renderer,
    panels: Panels,
    uploaded: Option<UploadedMap>,
}

struct UploadedMap {
    /// Of the document that it is a copy of.
    generation: u64,
    /// `None` if the map does not fit on the GPU.
    scene: Option<GpuScene>,
}

fn scene_of(uploaded: &mut Option<UploadedMap>) -> Option<&mut GpuScene> {
    uploaded.as_mut()?.scene.as_mut()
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
        ui::apply_theme(&context);
        let largest = gpu.device.limits().max_texture_dimension_2d as usize;
        let egui = egui_winit::State::new(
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
            egui,
            renderer: Renderer::new(gpu),
            window,
            surface,
            configuration,
            is_configured: false,
            painter,
            panels: Panels::default(),
            uploaded: None,
        })
    }

    /// The window's size, as far as the device can draw it.
    pub(super) fn drawable_size(&self) -> UVec2 {
        let size = self.window.inner_size();
        let largest = self.renderer.gpu.device.limits().max_texture_dimension_2d;
        UVec2::new(size.width, size.height).min(UVec2::splat(largest))
    }

    /// Runs the panels and draws one frame. Returns how soon the panels want another.
    pub(super) fn draw(&mut self, bench: &mut Workbench) -> Result<Duration> {
        let context = self.egui.egui_ctx().clone();
        let mut output = context.run_ui(self.egui.take_egui_input(&self.window), |ui| {
            for action in self.panels.show(ui, bench) {
                bench.apply(action);
            }
            self.panels.paint_overlays(ui, bench);
        });
        self.egui.handle_platform_output(&self.window, output.platform_output);
        let gpu = self.renderer.gpu.clone();
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in &deltas {
                self.painter.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
        }
        let freed = std::mem::take(&mut output.textures_delta.free);
        self.follow_changes(bench);

        let Some(target) = self.acquire(bench.viewport.size)? else { return Ok(RETRY_DELAY) };
        let drawn = self.draw_scene(bench, &target.texture);
        let has_scene = matches!(drawn, Ok(true));
        bench.messages.report_failure(drawn.map(drop));
        let background = if has_scene { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(VOID) };
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        self.draw_panels(&target.texture, background, &shapes, output.pixels_per_point);
        for id in &freed {
            self.painter.free_texture(id);
        }
        self.window.pre_present_notify();
        gpu.queue.present(target);
        if let (Some(scene), Some(world)) = (scene_of(&mut self.uploaded), bench.world()) {
            scene.preload_pictures(&gpu, world);
        }
        gpu.health()?;
        let delays = output.viewport_output.values().map(|viewport| viewport.repaint_delay);
        Ok(delays.min().unwrap_or(Duration::MAX))
    }

    /// The map as it was last drawn, from another camera and without panels or highlights.
    pub(super) fn capture(&mut self, bench: &Workbench, camera: Camera) -> Result<RgbImage> {
        let scene = scene_of(&mut self.uploaded);
        let (Some(scene), Some(world), Some(frame)) = (scene, bench.world(), bench.frame()) else {
            bail!("no map is shown")
        };
        self.renderer.capture(scene, world, &Frame { camera, ..frame })
    }

    /// `None` if there is nothing to draw to just now.
    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        if !self.is_configured || size != UVec2::new(self.configuration.width, self.configuration.height) {
            self.configuration.width = size.x;
            self.configuration.height = size.y;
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

    fn follow_changes(&mut self, bench: &mut Workbench) {
        let Some(document) = &mut bench.document else { return };
        let gpu = &self.renderer.gpu;
        let world = &mut document.scene.world;
        if self.uploaded.as_ref().is_none_or(|uploaded| uploaded.generation != document.generation) {
            self.uploaded =
                Some(UploadedMap { generation: document.generation, scene: Some(GpuScene::new(gpu, world)) });
        }
        if let Some(scene) = scene_of(&mut self.uploaded) {
            scene.follow(gpu, world);
        }
    }

    /// Returns whether there was a map to draw.
    fn draw_scene(&mut self, bench: &Workbench, target: &wgpu::Texture) -> Result<bool> {
        let (Some(uploaded), Some(world), Some(frame)) = (&mut self.uploaded, bench.world(), bench.frame()) else {
            return Ok(false);
        };
        // It is only put back if it still fits.
        let Some(mut scene) = uploaded.scene.take() else { return Ok(false) };
        let frame = Frame { highlights: &self.panels.highlights(bench), ..frame };
        self.renderer.draw(&mut scene, world, &frame, frame.camera.whole(), target)?;
        uploaded.scene = Some(scene);
        Ok(true)
    }

    fn draw_panels(
        &mut self,
        target: &wgpu::Texture,
        background: wgpu::LoadOp<wgpu::Color>,
        shapes: &[egui::ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        let gpu = &self.renderer.gpu;
        let screen = ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads = self.painter.update_buffers(&gpu.device, &gpu.queue, &mut encoder, shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: background, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), shapes, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
