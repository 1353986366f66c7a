//! Choosing among the machine's graphics adapters.

use std::path::Path;

use anyhow::{Result, anyhow};
use wgpu::Backends;

use crate::render::{Gpu, pipelines, shader::DepthSource, shader_variant::Shaders};

/// OpenGL is slow to start and has the least to offer.
const IN_ORDER: [Backends; 4] = [Backends::VULKAN, Backends::METAL, Backends::DX12, Backends::GL];

impl Gpu {
    pub(crate) fn headless() -> Result<Self> {
        Self::new(wgpu::InstanceDescriptor::new_without_display_handle, |_| Ok(None)).map(|(gpu, _)| gpu)
    }

    /// Starts the best adapter that can draw to the surface which `surface` makes, if it makes one.
    pub(crate) fn new(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        surface: impl Fn(&wgpu::Instance) -> Result<Option<wgpu::Surface<'static>>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>)> {
        // Loading a driver takes longer than this, and keeps only one core busy.
        rayon::spawn(|| _ = Shaders::of(DepthSource::Rasteriser));
        let allowed = Backends::from_env().unwrap_or(Backends::all()) & wgpu::Instance::enabled_backend_features();
        let mut first_failure = None;
        let start = |backends| {
            let descriptor =
                wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor() }.with_env();
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
            let surface = surface(&instance).ok()?;
            let adapter = find_adapter(&instance, surface.as_ref())?;
            let gpu = start_and_try(adapter).map_err(|failure| first_failure.get_or_insert(failure)).ok()?;
            Some((gpu, surface))
        };
        let best = best(allowed, start, |(gpu, _)| !gpu.is_software(), may_have_a_gpu());
        best.ok_or_else(|| {
            first_failure.unwrap_or_else(|| {
                anyhow!(
                    "no graphics adapter was found; install a Vulkan driver (Mesa's mesa-vulkan-drivers also draws \
                     without a GPU)"
                )
            })
        })
    }
}

fn find_adapter(instance: &wgpu::Instance, compatible_surface: Option<&wgpu::Surface>) -> Option<wgpu::Adapter> {
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() };
    pollster::block_on(instance.request_adapter(&options)).ok()
}

fn start_and_try(adapter: wgpu::Adapter) -> Result<Gpu> {
    let gpu = Gpu::start(adapter)?;
    // DirectX 12 compiles shaders with a library of the system's, which may be unable to. Wine's is.
    if gpu.adapter.get_info().backend == wgpu::Backend::Dx12 {
        pipelines::try_one(&gpu)?;
    }
    Ok(gpu)
}

/// The first backend that has hardware, or else the first that has anything.
///
/// A window has one surface at a time. So a software adapter is let go before the next backend is asked, and started
/// again if nothing beats it.
fn best<T>(
    allowed: Backends,
    mut start: impl FnMut(Backends) -> Option<T>,
    is_hardware: impl Fn(&T) -> bool,
    may_have_a_gpu: bool,
) -> Option<T> {
    let mut first_with_software = None;
    for backend in IN_ORDER.into_iter().filter(|backend| allowed.contains(*backend)) {
        match start(backend) {
            Some(started) if is_hardware(&started) || !may_have_a_gpu || allowed == backend => return Some(started),
            Some(_) => _ = first_with_software.get_or_insert(backend),
            None => {}
        }
    }
    first_with_software.and_then(start)
}

/// On Linux, a driver reaches its GPU through one of these: Mesa's, NVIDIA's and WSL's.
fn may_have_a_gpu() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| Path::new(path).exists())
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[derive(Clone, Copy, PartialEq)]
    enum Offer {
        Nothing,
        Software,
        Hardware,
    }

    /// The backend that is chosen, and how many were started on the way. Each holds the window while it lives.
    fn choose([vulkan, dx12, opengl]: [Offer; 3], may_have_a_gpu: bool) -> (Option<Backends>, usize) {
        let window = Rc::new(());
        let mut starts = 0;
        let start = |backend| {
            assert_eq!(Rc::strong_count(&window), 1, "the window already has a surface");
            starts += 1;
            let offer = match backend {
                Backends::VULKAN => vulkan,
                Backends::DX12 => dx12,
                _ => opengl,
            };
            (offer != Offer::Nothing).then(|| (backend, offer, window.clone()))
        };
        let allowed = Backends::VULKAN | Backends::DX12 | Backends::GL;
        let chosen = best(allowed, start, |(_, offer, _)| *offer == Offer::Hardware, may_have_a_gpu);
        (chosen.map(|(backend, ..)| backend), starts)
    }

    #[test]
    fn hardware_comes_before_software_and_then_opengl_comes_last() {
        use Offer::{Hardware, Nothing, Software};
        for (offers, expected) in [
            ([Hardware, Hardware, Hardware], Some(Backends::VULKAN)),
            ([Software, Hardware, Hardware], Some(Backends::DX12)),
            ([Software, Software, Hardware], Some(Backends::GL)),
            ([Software, Nothing, Software], Some(Backends::VULKAN)),
            ([Nothing, Nothing, Software], Some(Backends::GL)),
            ([Nothing, Nothing, Nothing], None),
        ] {
            assert_eq!(choose(offers, true).0, expected);
        }
    }

    #[test]
    fn no_backend_is_started_that_cannot_win() {
        assert_eq!(choose([Offer::Hardware; 3], true), (Some(Backends::VULKAN), 1));
        assert_eq!(choose([Offer::Software; 3], false), (Some(Backends::VULKAN), 1));
    }
}
