//! The state of the keyboard and the mouse.

use glam::DVec2;

use super::held_keys::HeldKeys;

/// A trackpad scrolls by points, hundreds to a swipe. So many count as one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 120.0;
const FACTOR_PER_NOTCH: f64 = 1.25;

#[derive(Default)]
pub(crate) struct Input {
    pub(crate) keys: HeldKeys,
    pub(crate) pointer: Pointer,
    pub(crate) is_mouse_locked: bool,
}

impl Input {
    /// For when releases will no longer arrive.
    pub(crate) fn release_all(&mut self) {
        self.keys = HeldKeys::default();
        self.pointer.is_looking = false;
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Pointer {
    /// Where it is, while it is over the picture.
    pub(crate) pixel: Option<DVec2>,
    /// The right button went down on the picture, and is still down.
    pub(crate) is_looking: bool,
}

/// Upwards is positive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scroll {
    Notches(f64),
    Points(f64),
}

impl Scroll {
    /// What it multiplies the zoom or the speed by.
    pub(super) fn factor(self) -> f64 {
        let notches = match self {
            Self::Notches(notches) => notches,
            Self::Points(points) => points / POINTS_PER_NOTCH,
        };
        FACTOR_PER_NOTCH.powf(notches)
    }
}
