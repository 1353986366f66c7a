//! The game's fixed-point numbers and angles, from and to the map's own units.

pub(crate) const FRACUNIT: i32 = 1 << 16;

const UNITS_PER_DEGREE: f64 = (1_u64 << 32) as f64 / 360.0;

pub(super) fn to_fixed(number: f64) -> i32 {
    (number * f64::from(FRACUNIT)) as i64 as i32
}

pub(super) fn from_fixed(fixed: i32) -> f64 {
    f64::from(fixed) / f64::from(FRACUNIT)
}

pub(crate) fn angle_of_degrees(degrees: f64) -> i32 {
    (degrees * UNITS_PER_DEGREE).round() as i64 as i32
}

pub(super) fn degrees_of_angle(angle: i32) -> f64 {
    f64::from(angle.cast_unsigned()) / UNITS_PER_DEGREE
}
