//! The measures that all the games share.

/// 1 in 16.16 fixed point.
pub(crate) const FRACUNIT: f64 = 65536.0;
pub(crate) const TICS_PER_SECOND: f64 = 35.0;
/// As in `TROO`, without a frame.
pub(crate) const SPRITE_NAME_LENGTH: usize = 4;
