//! A game's light curve, as the shaders take it.

use bytemuck::{Pod, Zeroable};
use wadscope_geometry::{Falloff, LightCurve};

/// `LightCurve` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LightUniform {
    walls: FalloffUniform,
    flats: FalloffUniform,
    level_step: f32,
    fade_scale: f32,
    before_rounding: f32,
    after_rounding: f32,
    dim_level: f32,
    rows_per_dim_level: f32,
    padding: [f32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct FalloffUniform {
    darkest_row: f32,
    rows_per_level: f32,
    nearness: f32,
    most_rows_gained: f32,
    furthest: f32,
    distance_step: f32,
    added_distance: f32,
    padding: f32,
}

impl LightUniform {
    /// Every level has row 0, at any distance.
    pub(super) fn full_bright() -> Self {
        Self { level_step: 1.0, ..Self::zeroed() }
    }

    pub(super) fn new(curve: &LightCurve) -> Self {
        let mut uniform = Self {
            walls: FalloffUniform::new(curve.walls),
            flats: FalloffUniform::new(curve.flats),
            level_step: curve.step,
            fade_scale: curve.fade_scale,
            ..Self::zeroed()
        };
        if let Some(banding) = curve.banding {
            uniform.before_rounding = banding.before_rounding;
            uniform.after_rounding = banding.after_rounding;
            uniform.dim_level = banding.dim_level;
            uniform.rows_per_dim_level = banding.rows_per_dim_level;
        }
        uniform
    }
}

impl FalloffUniform {
    fn new(falloff: Falloff) -> Self {
        Self {
            darkest_row: falloff.darkest_row,
            rows_per_level: falloff.rows_per_level,
            nearness: falloff.nearness,
            most_rows_gained: falloff.most_rows_gained,
            furthest: falloff.furthest,
            distance_step: falloff.distance_step,
            added_distance: falloff.added_distance,
            padding: 0.0,
        }
    }
}
