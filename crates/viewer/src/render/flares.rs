//! Plasma bolts, as instances for `shaders/flare.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use wadscope_geometry::Bolt;

const BOLT_RADIUS: f64 = 15.0;
const BURST_RADIUS: f64 = 44.0;
const BURST_STRENGTH: f64 = 1.4;
/// A bolt fades in over this distance as it leaves the eye, rather than filling the picture.
const FADE_IN_DISTANCE: f64 = 48.0;

/// One flare of a flying bolt.
struct TrailStep {
    behind: f64,
    /// Of the bolt's size and strength.
    share: f32,
}

const TRAIL: [TrailStep; 4] = [
    TrailStep { behind: 0.0, share: 1.0 },
    TrailStep { behind: 9.0, share: 0.62 },
    TrailStep { behind: 17.0, share: 0.42 },
    TrailStep { behind: 24.0, share: 0.28 },
];

/// `Flare` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Flare {
    centre: [f32; 3],
    radius: f32,
    strength: f32,
}

impl Flare {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32],
    };

    pub(super) fn of_bolt(bolt: &Bolt, fraction: f64, eye: DVec3) -> impl Iterator<Item = Self> + use<> {
        let position = bolt.position(fraction);
        let direction = bolt.direction();
        let burst = bolt.burst(fraction);
        let radius = BOLT_RADIUS + (BURST_RADIUS - BOLT_RADIUS) * burst.map_or(0.0, f64::sqrt);
        let strength = burst.map_or(1.0, |progress| BURST_STRENGTH * (1.0 - progress).powi(2));
        let steps = if burst.is_some() { 1 } else { TRAIL.len() };
        let flare = move |TrailStep { behind, share }| {
            let centre = position - direction * behind;
            let faded_in = ((centre.distance(eye) - 2.0 * BOLT_RADIUS) / FADE_IN_DISTANCE).min(1.0);
            Self {
                centre: centre.as_vec3().into(),
                radius: radius as f32 * share,
                strength: (strength * faded_in) as f32 * share,
            }
        };
        TRAIL.into_iter().take(steps).map(flare).filter(|flare| flare.strength > 0.0)
    }
}
