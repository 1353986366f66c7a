//! The units in which specials give times, speeds and angles.

pub const TICS_PER_SECOND: f64 = 35.0;
/// An octic is an eighth of a second.
pub(crate) const TICS_PER_OCTIC: f64 = TICS_PER_SECOND / 8.0;
/// Byte angles are in 256ths of a turn.
pub(crate) const DEGREES_PER_BYTE: f64 = 360.0 / 256.0;

pub(super) fn tics(argument: i32) -> u32 {
    argument.max(0) as u32
}

/// Map units a tic, from a speed in quarters of one.
pub(super) fn quarters(speed: i32) -> f64 {
    f64::from(speed).abs() / 4.0
}

/// Map units a tic, from a speed in eighths of one.
pub(super) fn eighths(speed: i32) -> f64 {
    f64::from(speed).abs() / 8.0
}
