//! Angles of 2³² units to a turn. The game looks its trigonometry up in tables, whose entries are computed here.

use std::f64::consts::TAU;

use super::fixed::{self, FRACUNIT};

pub(crate) const QUARTER_TURN: i32 = 1 << 30;
const HALF_TURN: i32 = i32::MIN;
const UNITS_PER_TURN: f64 = (1_u64 << 32) as f64;
const HALF_TURN_IN_FIXED_DEGREES: u32 = 180 * FRACUNIT as u32;

/// The steps of a full turn in the table of sines.
const SINE_STEPS: u32 = 8192;
/// The steps from a gradient of 0 to one of 1 in the table of arc tangents.
const GRADIENT_STEPS: u32 = 2048;
/// That table was made with this value of 2π, and in single precision.
const TAU_OF_ARC_TANGENTS: f64 = 6.283_185_314;

pub(crate) fn to_degrees(angle: i32) -> f64 {
    f64::from(angle.cast_unsigned()) * 360.0 / UNITS_PER_TURN
}

/// The inverse of [`to_degrees`].
pub(crate) fn from_degrees(degrees: f64) -> i32 {
    (degrees * UNITS_PER_TURN / 360.0).round() as i64 as i32
}

pub(super) fn to_fixed_degrees(angle: i32) -> i32 {
    convert(angle.cast_unsigned(), HALF_TURN.cast_unsigned(), HALF_TURN_IN_FIXED_DEGREES)
}

pub(super) fn from_fixed_degrees(degrees: i32) -> i32 {
    /// Whole turns do not come to 0 in the game, but to this much each, and backwards past eight of them.
    const DRIFT_PER_TURN: i32 = 128;
    if degrees == i32::MIN {
        return 0;
    }
    let angle = convert(degrees.unsigned_abs(), HALF_TURN_IN_FIXED_DEGREES, HALF_TURN.cast_unsigned());
    if angle != 0 {
        return if degrees < 0 { angle.wrapping_neg() } else { angle };
    }
    let turns = degrees / (360 * FRACUNIT);
    DRIFT_PER_TURN * if (0..=8).contains(&turns) { turns } else { -turns }
}

/// Changes units as the game does: by taking out half turns, quarter turns and so on, each rounded down.
fn convert(amount: u32, old_half_turn: u32, new_half_turn: u32) -> i32 {
    let mut rest = amount;
    let mut converted: u32 = 0;
    for halvings in 0..=old_half_turn.ilog2() {
        let part = old_half_turn >> halvings;
        converted = converted.wrapping_add((rest / part).wrapping_mul(new_half_turn >> halvings));
        rest %= part;
    }
    converted.cast_signed()
}

pub(crate) fn sine(angle: i32) -> i32 {
    table_entry(angle, f64::sin)
}

pub(crate) fn cosine(angle: i32) -> i32 {
    sine(angle.wrapping_add(QUARTER_TURN))
}

pub(crate) fn tangent(angle: i32) -> i32 {
    let is_upright = sine_step(angle) % (SINE_STEPS / 2) == SINE_STEPS / 4;
    if is_upright { i32::MIN } else { table_entry(angle, f64::tan) }
}

fn sine_step(angle: i32) -> u32 {
    angle.cast_unsigned() >> (u32::BITS - SINE_STEPS.ilog2())
}

/// The entries are cut toward zero. The nudge keeps exact values, such as tan 45°, from being cut too.
fn table_entry(angle: i32, function: fn(f64) -> f64) -> i32 {
    let radians = f64::from(sine_step(angle)) * TAU / f64::from(SINE_STEPS);
    fixed::from_units(function(radians) * (1.0 + 1e-13))
}

pub(super) fn arc_cosine(cosine: i32) -> i32 {
    if cosine == -FRACUNIT {
        // The game's table starts with a whole turn, where it should have half of one.
        return -1;
    }
    if cosine.unsigned_abs() >= FRACUNIT.cast_unsigned() {
        return 0;
    }
    (fixed::to_units(cosine).acos() / TAU * UNITS_PER_TURN) as i32
}

fn arc_tangent(gradient_step: u32) -> i32 {
    let radians = (f64::from(gradient_step) / f64::from(GRADIENT_STEPS)).atan();
    let turns = (radians / TAU_OF_ARC_TANGENTS) as f32;
    (f64::from(turns) * UNITS_PER_TURN) as i32
}

/// The angle whose tangent is `rise / run`, up to 45°. The game's division overflows for a rise of 8,192 units.
fn shallow_angle(rise: u32, run: u32) -> i32 {
    const RUN_SHIFT: u32 = 8;
    const RISE_SHIFT: u32 = GRADIENT_STEPS.ilog2() - RUN_SHIFT;
    let step = match run >> RUN_SHIFT {
        0 | 1 => GRADIENT_STEPS,
        coarse_run => (rise << RISE_SHIFT) / coarse_run,
    };
    arc_tangent(step.min(GRADIENT_STEPS))
}

/// The direction of a vector.
pub(crate) fn direction(x: i32, y: i32) -> i32 {
    if x == 0 && y == 0 {
        return 0;
    }
    let across = x.unsigned_abs();
    let up = y.unsigned_abs();
    let first_quadrant = if across > up { shallow_angle(up, across) } else { QUARTER_TURN - shallow_angle(across, up) };
    let upper_half = if x < 0 { HALF_TURN.wrapping_sub(first_quadrant) } else { first_quadrant };
    if y < 0 { upper_half.wrapping_neg() } else { upper_half }
}

/// The length of a vector, which the game finds from its angle, and so only roughly.
pub(crate) fn distance(x: i32, y: i32) -> i32 {
    let longer = x.unsigned_abs().max(y.unsigned_abs());
    let shorter = x.unsigned_abs().min(y.unsigned_abs());
    if shorter == 0 {
        return longer.cast_signed();
    }
    let step = u64::from(shorter) * u64::from(GRADIENT_STEPS) / u64::from(longer);
    fixed::divide(longer.cast_signed(), cosine(arc_tangent(step as u32)))
}
