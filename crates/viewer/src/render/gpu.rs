//! The graphics device. `adapter.rs` chooses it.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use anyhow::{Context, Result, anyhow};
use glam::{UVec2, UVec3};

#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The first thing that went wrong. wgpu would panic instead.
    failure: Arc<Mutex<Option<String>>>,
    uploaded_bytes: Arc<AtomicUsize>,
}

impl Gpu {
    pub(super) fn start(adapter: wgpu::Adapter) -> Result<Self> {
        // Only the very largest maps need more than the default sizes.
        let wgpu::Limits { max_buffer_size, max_storage_buffer_binding_size, .. } = adapter.limits();
        let required_limits = wgpu::Limits { max_buffer_size, max_storage_buffer_binding_size, ..Default::default() }
            .or_worse_values_from(&adapter.limits());
        let descriptor = wgpu::DeviceDescriptor {
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .with_context(|| format!("the graphics adapter {} cannot be used", adapter.get_info().name))?;

        let failure = Arc::new(Mutex::new(None));
        let recorder = || {
            let failure = failure.clone();
            move |cause: String| _ = failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(cause)
        };
        let on_error = recorder();
        let on_loss = recorder();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error(error.to_string())));
        device.set_device_lost_callback(move |_, cause| on_loss(format!("the device was lost: {cause}")));
        Ok(Self { adapter, device, queue, failure, uploaded_bytes: Arc::default() })
    }

    pub(crate) fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    pub(crate) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub(super) fn is_opengl(&self) -> bool {
        self.adapter.get_info().backend == wgpu::Backend::Gl
    }

    /// All that the renderer has written to buffers and textures so far.
    pub(crate) fn uploaded_bytes(&self) -> usize {
        self.uploaded_bytes.load(Ordering::Relaxed)
    }

    /// Whether all has gone well so far.
    pub(crate) fn health(&self) -> Result<()> {
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(cause) = &*failure else { return Ok(()) };
        let on_one_line = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        Err(anyhow!("the graphics adapter {} failed: {on_one_line}", self.name()))
    }

    pub(crate) fn wait(&self) -> Result<()> {
        let polled = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.health()?;
        polled.map(drop).context("the graphics adapter stopped answering")
    }

    /// Frees the memory that the uploads so far wait in. A failure is kept for [`Self::health`].
    pub(super) fn flush_uploads(&self) {
        self.queue.submit([]);
        _ = self.wait();
    }

    pub(super) fn buffer(&self, label: &str, usage: wgpu::BufferUsages, bytes: usize) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes.max(64) as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A larger buffer that starts with the same bytes.
    pub(super) fn enlarged(&self, label: &str, buffer: &wgpu::Buffer, bytes: usize) -> wgpu::Buffer {
        let larger = self.buffer(label, buffer.usage(), bytes);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(buffer, 0, &larger, 0, buffer.size());
        self.queue.submit([encoder.finish()]);
        larger
    }

    /// `first` counts items, not bytes.
    pub(super) fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, first: usize, items: &[T]) {
        if !items.is_empty() {
            self.uploaded_bytes.fetch_add(size_of_val(items), Ordering::Relaxed);
            self.queue.write_buffer(buffer, (first * size_of::<T>()) as u64, bytemuck::cast_slice(items));
        }
    }

    pub(super) fn texture(
        &self,
        label: &str,
        size: UVec3,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// Fills a rectangle of a texture, `width` wide. The `z` of its corner is the layer.
    pub(super) fn write_texels<T: bytemuck::Pod>(
        &self,
        texture: &wgpu::Texture,
        corner: UVec3,
        width: u32,
        texels: &[T],
    ) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * size_of::<T>() as u32), ..Default::default() };
        let size = UVec2::new(width, texels.len() as u32 / width);
        self.uploaded_bytes.fetch_add(size_of_val(texels), Ordering::Relaxed);
        self.queue.write_texture(texels_from(texture, corner), bytemuck::cast_slice(texels), layout, one_layer(size));
    }

    /// Copies the first `layers` of a texture to the top left of the same layers of another.
    pub(super) fn copy_layers(&self, from: &wgpu::Texture, to: &wgpu::Texture, layers: u32) {
        let size = one_layer(UVec2::new(from.width(), from.height()));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        // OpenGL copies one layer at a time.
        for corner in (0..layers).map(|layer| UVec3::Z * layer) {
            encoder.copy_texture_to_texture(texels_from(from, corner), texels_from(to, corner), size);
        }
        self.queue.submit([encoder.finish()]);
    }

    /// Copies all of a texture to a place in another. The `z` of `corner` is the layer.
    pub(super) fn paste(&self, from: &wgpu::Texture, to: &wgpu::Texture, corner: UVec3) {
        let size = one_layer(UVec2::new(from.width(), from.height()));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(texels_from(from, UVec3::ZERO), texels_from(to, corner), size);
        self.queue.submit([encoder.finish()]);
    }

    pub(super) fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

fn texels_from(texture: &wgpu::Texture, corner: UVec3) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: corner.z };
    wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() }
}

fn one_layer(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

/// A buffer that is filled afresh as a whole, and grows to fit.
pub(super) struct GrowingBuffer {
    label: &'static str,
    pub(super) buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    pub(super) fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self { label, buffer: gpu.buffer(label, usage, 0) }
    }

    pub(super) fn fill<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        if size_of_val(items) as u64 > self.buffer.size() {
            self.buffer = gpu.buffer(self.label, self.buffer.usage(), size_of::<T>() * (items.len() * 3 / 2));
        }
        gpu.write(&self.buffer, 0, items);
    }
}
