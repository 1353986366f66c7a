//! The keys that are held, and the flight that they make.

use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use glam::{DVec2, DVec3};
use wadscope_geometry::{Controls, Viewpoint};
use wadscope_wad::limits;

/// In map units a second.
pub(crate) const SPEEDS: RangeInclusive<f64> = 16.0..=16384.0;
const HURRY: f64 = 3.0;
/// Ctrl also starts a chord, so by itself it only sinks after this long.
const CHORD_TIME: Duration = Duration::from_millis(250);
const DEGREES_PER_COUNT: f64 = 0.12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hold {
    Forward,
    Backward,
    Left,
    Right,
    Rise,
    Sink,
    TurnLeft,
    TurnRight,
    Hurry,
    Fire,
}

#[derive(Default)]
pub(crate) struct Pilot {
    /// Each with the time from which it counts.
    held: Vec<(Hold, Instant)>,
}

impl Pilot {
    pub(super) fn set(&mut self, hold: Hold, is_down: bool, now: Instant) {
        let delay = if hold == Hold::Sink && !self.is_travelling() { CHORD_TIME } else { Duration::ZERO };
        if !is_down {
            self.held.retain(|(held, _)| *held != hold);
        } else if !self.holds(hold) {
            self.held.push((hold, now + delay));
        }
    }

    pub(super) fn let_go(&mut self) {
        self.held.clear();
    }

    pub(super) fn holds(&self, hold: Hold) -> bool {
        self.held.iter().any(|(held, _)| *held == hold)
    }

    /// Whether a key is held that only ever steers, so that Ctrl means "sink" and starts no chord.
    pub(crate) fn is_travelling(&self) -> bool {
        self.held.iter().any(|(hold, _)| !matches!(hold, Hold::Sink | Hold::Hurry))
    }

    pub(super) fn is_active(&self) -> bool {
        self.is_travelling() || self.holds(Hold::Sink)
    }

    /// The seconds between two moments for which one key was held, less those of its opposite.
    fn seconds(&self, keys: [Hold; 2], [from, to]: [Instant; 2]) -> f64 {
        let [plus, minus] = keys.map(|key| {
            let since = self.held.iter().find(|(hold, _)| *hold == key).map(|(_, since)| from.max(*since));
            since.map_or(0.0, |since| to.saturating_duration_since(since).as_secs_f64())
        });
        plus - minus
    }

    /// How far the keys ask to go between two moments: right, ahead and up.
    pub(super) fn stride(&self, span: [Instant; 2], speed: f64) -> DVec3 {
        let axes = [[Hold::Right, Hold::Left], [Hold::Forward, Hold::Backward], [Hold::Rise, Hold::Sink]];
        let seconds = DVec3::from(axes.map(|keys| self.seconds(keys, span)));
        // No faster on a diagonal.
        seconds.normalize_or_zero()
            * seconds.abs().max_element()
            * speed
            * if self.holds(Hold::Hurry) { HURRY } else { 1.0 }
    }

    pub(super) fn fly(&self, viewpoint: &mut Viewpoint, span: [Instant; 2], speed: f64) {
        viewpoint.yaw += 120.0 * self.seconds([Hold::TurnLeft, Hold::TurnRight], span);
        let stride = self.stride(span, speed);
        let way = (viewpoint.right() * stride.x).extend(stride.z) + viewpoint.forward() * stride.y;
        let bound = DVec3::splat(4.0 * limits::COORDINATE);
        viewpoint.eye = (viewpoint.eye + way).clamp(-bound, bound);
    }

    /// What the keys ask of a walker.
    pub(super) fn controls(&self, viewpoint: &Viewpoint) -> Controls {
        let axis = |plus, minus| f64::from(i8::from(self.holds(plus)) - i8::from(self.holds(minus)));
        let way = viewpoint.right() * axis(Hold::Right, Hold::Left)
            + viewpoint.heading() * axis(Hold::Forward, Hold::Backward);
        let pace = if self.holds(Hold::Hurry) { 2.0 } else { 1.0 };
        Controls { push: way.normalize_or_zero() * pace, jump: self.holds(Hold::Rise) }
    }
}

/// `counts` is the mouse's own motion, right and down.
pub(super) fn look(viewpoint: &mut Viewpoint, counts: DVec2) {
    viewpoint.yaw = (viewpoint.yaw - counts.x * DEGREES_PER_COUNT).rem_euclid(360.0);
    viewpoint.pitch = (viewpoint.pitch - counts.y * DEGREES_PER_COUNT).clamp(-90.0, 90.0);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flown(keys: &[Hold], seconds: f64, frames: u32) -> DVec3 {
        let (start, mut pilot) = (Instant::now(), Pilot::default());
        keys.iter().for_each(|key| pilot.set(*key, true, start));
        let mut viewpoint = Viewpoint { eye: DVec3::ZERO, yaw: 90.0, pitch: 0.0 };
        let at = |frame: u32| start + Duration::from_secs_f64(seconds * f64::from(frame) / f64::from(frames));
        (0..frames).for_each(|frame| pilot.fly(&mut viewpoint, [at(frame), at(frame + 1)], 100.0));
        viewpoint.eye
    }

    #[test]
    fn the_speed_is_the_same_at_any_frame_rate() {
        for frames in [1, 7, 60, 1000] {
            assert!(flown(&[Hold::Forward], 2.0, frames).distance(DVec3::new(0.0, 200.0, 0.0)) < 1e-4);
            assert!((flown(&[Hold::Forward, Hold::Left, Hold::Hurry], 1.0, frames).length() - 300.0).abs() < 1e-4);
        }
    }

    #[test]
    fn a_quick_chord_does_not_sink_the_camera() {
        assert_eq!(flown(&[Hold::Sink], 0.2, 10), DVec3::ZERO);
        assert!((flown(&[Hold::Sink], 1.25, 10).z + 100.0).abs() < 1e-4);
    }
}
