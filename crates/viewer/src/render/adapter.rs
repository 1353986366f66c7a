//! Choosing among the machine's graphics adapters.

use std::path::Path;

use anyhow::{Context, Result};
use wgpu::Backends;

/// An adapter, and the window's surface if there is a window.
pub(super) struct Candidate {
    pub(super) adapter: wgpu::Adapter,
    pub(super) surface: Option<wgpu::Surface<'static>>,
}

pub(super) fn choose(
    descriptor: impl Fn() -> wgpu::InstanceDescriptor,
    surface: impl Fn(&wgpu::Instance) -> Result<Option<wgpu::Surface<'static>>>,
) -> Result<Candidate> {
    let find = |backends| {
        let descriptor = wgpu::InstanceDescriptor { backends, flags: wgpu::InstanceFlags::empty(), ..descriptor() };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let surface = surface(&instance).ok()?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).ok()?;
        Some(Candidate { adapter, surface })
    };
    let is_hardware = |candidate: &Candidate| candidate.adapter.get_info().device_type != wgpu::DeviceType::Cpu;
    best(find, is_hardware, may_have_a_gpu).context(
        "no graphics adapter was found; install a Vulkan driver (Mesa's mesa-vulkan-drivers also draws without a GPU)",
    )
}

/// Hardware comes before software, and then Vulkan, Metal and DirectX 12 come before OpenGL. OpenGL is slow to start,
/// so it is only asked when it might win.
fn best<T>(
    find: impl Fn(Backends) -> Option<T>,
    is_hardware: impl Fn(&T) -> bool,
    may_have_a_gpu: impl Fn() -> bool,
) -> Option<T> {
    match find(Backends::PRIMARY) {
        None => find(Backends::GL),
        Some(primary) if is_hardware(&primary) || !may_have_a_gpu() => Some(primary),
        Some(software) => find(Backends::GL).filter(is_hardware).or(Some(software)),
    }
}

/// On Linux, a driver reaches its GPU through one of these: Mesa's, NVIDIA's and WSL's.
fn may_have_a_gpu() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| Path::new(path).exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_hardware(name: &&str) -> bool {
        name.starts_with("hardware")
    }

    #[test]
    fn hardware_comes_before_software_and_then_opengl_comes_last() {
        for (primary, opengl, expected) in [
            (Some("hardware Vulkan"), Some("hardware OpenGL"), Some("hardware Vulkan")),
            (Some("software Vulkan"), Some("hardware OpenGL"), Some("hardware OpenGL")),
            (Some("software Vulkan"), Some("software OpenGL"), Some("software Vulkan")),
            (Some("software Vulkan"), None, Some("software Vulkan")),
            (None, Some("software OpenGL"), Some("software OpenGL")),
            (None, None, None),
        ] {
            let find = |backends| if backends == Backends::GL { opengl } else { primary };
            assert_eq!(best(find, is_hardware, || true), expected);
        }
    }

    #[test]
    fn opengl_is_not_started_when_it_cannot_win() {
        for (primary, has_gpu) in [("hardware Vulkan", true), ("software Vulkan", false)] {
            let find = |backends| {
                assert_ne!(backends, Backends::GL);
                Some(primary)
            };
            assert_eq!(best(find, is_hardware, || has_gpu), Some(primary));
        }
    }
}
