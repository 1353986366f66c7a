//! The graphics device.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};

#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The first thing that went wrong. wgpu would panic instead.
    failure: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub(crate) fn headless() -> Result<Self> {
        Self::new(wgpu::InstanceDescriptor::new_without_display_handle, |_| Ok(None)).map(|(gpu, _)| gpu)
    }

    /// OpenGL is slow to start, so it is only tried when the other backends have nothing.
    pub(crate) fn new(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        surface: impl Fn(&wgpu::Instance) -> Result<Option<wgpu::Surface<'static>>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>)> {
        let attempt = |backends| {
            let instance = wgpu::Instance::new(
                wgpu::InstanceDescriptor { backends, flags: wgpu::InstanceFlags::empty(), ..descriptor() }.with_env(),
            );
            let surface = surface(&instance)?;
            let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
            let options = wgpu::RequestAdapterOptions {
                power_preference,
                compatible_surface: surface.as_ref(),
                ..Default::default()
            };
            let adapter = pollster::block_on(instance.request_adapter(&options))?;
            anyhow::Ok((adapter, surface))
        };
        let (adapter, surface) = attempt(wgpu::Backends::PRIMARY).or_else(|_| attempt(wgpu::Backends::GL)).map_err(|_| {
            anyhow!("no graphics adapter was found; install a Vulkan driver (Mesa's mesa-vulkan-drivers also draws without a GPU)")
        })?;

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
        let (on_error, on_loss) = (recorder(), recorder());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error(error.to_string())));
        device.set_device_lost_callback(move |_, cause| on_loss(format!("the device was lost: {cause}")));
        Ok((Self { adapter, device, queue, failure }, surface))
    }

    pub(crate) fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    pub(crate) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether all has gone well so far.
    pub(crate) fn health(&self) -> Result<()> {
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        failure.as_ref().map_or(Ok(()), |cause| {
            Err(anyhow!(
                "the graphics adapter {} failed: {}",
                self.name(),
                cause.split_whitespace().collect::<Vec<_>>().join(" ")
            ))
        })
    }

    pub(crate) fn wait(&self) -> Result<()> {
        let polled = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.health()?;
        polled.map(drop).context("the graphics adapter stopped answering")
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

    /// `first` counts items, not bytes.
    pub(super) fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, first: usize, items: &[T]) {
        if !items.is_empty() {
            self.queue.write_buffer(buffer, (first * size_of::<T>()) as u64, bytemuck::cast_slice(items));
        }
    }

    pub(super) fn texture(
        &self,
        label: &str,
        size: glam::UVec3,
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

    /// Fills whole rows of one layer of a texture, from row `first` on.
    pub(super) fn write_rows<T: bytemuck::Pod>(&self, texture: &wgpu::Texture, layer: u32, first: u32, texels: &[T]) {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(texture.width() * size_of::<T>() as u32),
            ..Default::default()
        };
        let target = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: first, z: layer },
            ..texture.as_image_copy()
        };
        self.queue.write_texture(
            target,
            bytemuck::cast_slice(texels),
            layout,
            wgpu::Extent3d {
                width: texture.width(),
                height: texels.len() as u32 / texture.width(),
                depth_or_array_layers: 1,
            },
        );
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

/// A buffer that is filled afresh for each frame, and grows to fit.
pub(super) struct Stream {
    pub(super) buffer: wgpu::Buffer,
}

impl Stream {
    pub(super) fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: gpu.buffer("stream", usage, 1 << 16) }
    }

    pub(super) fn fill<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        if size_of_val(items) as u64 > self.buffer.size() {
            self.buffer = gpu.buffer("stream", self.buffer.usage(), (size_of_val(items) * 3 / 2).next_multiple_of(4));
        }
        gpu.write(&self.buffer, 0, items);
    }
}
