//! Real time, and the tics that it makes.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use wadscope_geometry::TICS_PER_SECOND;

/// Textures and lights animate for this long after the last input. Then the window rests.
const ANIMATION_AFTER_INPUT: Duration = Duration::from_millis(1500);
/// After a stall, time is dropped rather than caught up with.
const LONGEST_STEP: Duration = Duration::from_millis(500);

pub(crate) struct Clock {
    now: Instant,
    /// How far the picture is from the last tic to the present one. Above 1, tics are due.
    fraction: f64,
    pub(super) is_paused: bool,
    /// Time makes tics only while there is something that needs them.
    pub(super) is_ticking: bool,
    animates_until: Instant,
}

impl Clock {
    pub(super) fn new(now: Instant) -> Self {
        Self { now, fraction: 1.0, is_paused: false, is_ticking: false, animates_until: now }
    }

    pub(super) fn now(&self) -> Instant {
        self.now
    }

    pub(super) fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Returns the stretch of time that counts as having passed.
    pub(super) fn advance(&mut self, now: Instant) -> Range<Instant> {
        let earliest = now.checked_sub(LONGEST_STEP).unwrap_or(self.now);
        let start = self.now.max(earliest);
        self.now = now;
        if self.is_ticking && !self.is_paused {
            self.fraction += now.saturating_duration_since(start).as_secs_f64() * TICS_PER_SECOND;
        }
        start..now
    }

    pub(super) fn take_due_tic(&mut self) -> bool {
        let is_due = self.fraction > 1.0;
        if is_due {
            self.fraction -= 1.0;
        }
        is_due
    }

    /// Shows the present tic exactly, and forgets any that are due.
    pub(super) fn snap_to_tic(&mut self) {
        self.fraction = 1.0;
    }

    pub(crate) fn note_input(&mut self, now: Instant) {
        self.animates_until = now + ANIMATION_AFTER_INPUT;
    }

    pub(super) fn had_recent_input(&self) -> bool {
        self.now < self.animates_until
    }
}
