//! Plasma bolts, as instances for `shaders/flare.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use wadscope_geometry::Bolt;

const BOLT_RADIUS: f64 = 12.0;
const TRAIL_LENGTH: f64 = 20.0;
const BURST_RADIUS: f64 = 35.0;
const BURST_STRENGTH: f64 = 1.4;
/// A bolt grows and brightens between these distances from the eye, rather than filling the picture.
const HIDDEN_WITHIN: f64 = 24.0;
const WHOLE_BEYOND: f64 = 96.0;

/// `Flare` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Flare {
    centre: [f32; 3],
    radius: f32,
    trail: [f32; 3],
    strength: f32,
}

impl Flare {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32],
    };
    pub(super) const CORNERS: u32 = 8;

    pub(super) fn of_bolt(bolt: &Bolt, fraction: f64, eye: DVec3) -> Option<Self> {
        let centre = bolt.position(fraction);
        let grown = ((centre.distance(eye) - HIDDEN_WITHIN) / (WHOLE_BEYOND - HIDDEN_WITHIN)).min(1.0);
        let burst = bolt.burst(fraction);
        let radius = BOLT_RADIUS + (BURST_RADIUS - BOLT_RADIUS) * burst.map_or(0.0, f64::sqrt);
        let trail = if burst.is_some() { DVec3::ZERO } else { -bolt.direction() * TRAIL_LENGTH };
        let strength = burst.map_or(1.0, |progress| BURST_STRENGTH * (1.0 - progress).powi(2));
        (grown > 0.0).then(|| Self {
            centre: centre.as_vec3().into(),
            radius: (radius * grown) as f32,
            trail: (trail * grown).as_vec3().into(),
            strength: (strength * grown.sqrt()) as f32,
        })
    }
}
