//! Each renderer's light, in numbers.

use crate::model::{Banding, Falloff, LightCurve};

const DOOM_FALLOFF: Falloff = Falloff {
    darkest_row: 60.0,
    rows_per_level: 0.25,
    nearness: 1280.0,
    most_rows_gained: 23.5,
    distance_step: 0.0,
    added_distance: 0.0,
    furthest: f32::MAX,
};

pub(super) const DOOM: LightCurve =
    LightCurve { step: 16.0, walls: DOOM_FALLOFF, flats: DOOM_FALLOFF, banding: None, fade_scale: 1.0 };

pub(super) const ZDOOM: LightCurve = LightCurve { step: 1.0, ..DOOM };

/// SRB2 looks distances up in a table of 128 steps of 16 units, counted from 1.
const TABLE_STEP: f32 = 16.0;
const TABLE_END: f32 = 127.0 * TABLE_STEP;

pub(super) const SRB2_SOFTWARE: LightCurve = LightCurve {
    step: 8.0,
    walls: Falloff { darkest_row: 62.0, nearness: 2560.0, most_rows_gained: 23.0, ..DOOM_FALLOFF },
    flats: Falloff {
        darkest_row: 62.0,
        most_rows_gained: f32::MAX,
        distance_step: TABLE_STEP,
        added_distance: TABLE_STEP,
        furthest: TABLE_END,
        ..DOOM_FALLOFF
    },
    // The rows gained are rounded down, so the row is rounded up.
    banding: Some(Banding { before_rounding: 0.999, after_rounding: 0.0, dim_level: 0.0, rows_per_dim_level: 0.0 }),
    fade_scale: 1.0,
};

/// The shaders imitate the software renderer's flats, with two factors that were tuned by eye.
const fn opengl_falloff(darkening: f32, brightening: f32) -> Falloff {
    Falloff {
        darkest_row: 60.0 * darkening,
        rows_per_level: 60.0 * darkening / 255.0,
        nearness: 1280.0 * brightening,
        most_rows_gained: f32::MAX,
        distance_step: 0.0,
        added_distance: TABLE_STEP,
        furthest: TABLE_END,
    }
}

pub(super) const SRB2_OPENGL: LightCurve = LightCurve {
    step: 1.0,
    walls: opengl_falloff(1.05, 2.2),
    flats: opengl_falloff(1.06, 1.15),
    banding: Some(Banding { before_rounding: 0.0, after_rounding: 0.5, dim_level: 155.0, rows_per_dim_level: 0.26 }),
    fade_scale: 31.0 / 32.0,
};
