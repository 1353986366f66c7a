//! The keys that are held, and the flight that they make.

use std::{ops::Range, time::Instant};

use glam::DVec3;
use wadscope_geometry::{Controls, Viewpoint};
use wadscope_wad::limits;

/// What running multiplies the speed by.
const RUN_IN_FLIGHT: f64 = 3.0;
const RUN_ON_FOOT: f64 = 2.0;
const TURN_DEGREES_PER_SECOND: f64 = 120.0;
const TICS_PER_SHOT: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeldKey {
    Forward,
    Backward,
    Left,
    Right,
    Up,
    Down,
    TurnLeft,
    TurnRight,
    Run,
    Fire,
}

#[derive(Default)]
pub(crate) struct HeldKeys {
    /// Each with the time from which it counts.
    held: Vec<(HeldKey, Instant)>,
    /// The tic of the last bolt, to space those of a stream.
    pub(super) last_shot: u32,
}

impl HeldKeys {
    pub(super) fn press(&mut self, key: HeldKey, now: Instant) {
        if !self.is_held(key) {
            self.held.push((key, now));
        }
    }

    pub(super) fn release(&mut self, key: HeldKey) {
        self.held.retain(|(held, _)| *held != key);
    }

    fn held_since(&self, key: HeldKey) -> Option<Instant> {
        self.held.iter().find(|(held, _)| *held == key).map(|(_, since)| *since)
    }

    pub(crate) fn is_held(&self, key: HeldKey) -> bool {
        self.held_since(key).is_some()
    }

    /// Whether the keys change the picture as time passes.
    pub(super) fn is_active(&self) -> bool {
        self.held.iter().any(|(key, _)| *key != HeldKey::Run)
    }

    pub(super) fn fires_at(&self, tic: u32) -> bool {
        self.is_held(HeldKey::Fire) && tic.wrapping_sub(self.last_shot) >= TICS_PER_SHOT
    }

    fn seconds_held(&self, key: HeldKey, during: &Range<Instant>) -> f64 {
        let Some(since) = self.held_since(key) else { return 0.0 };
        during.end.saturating_duration_since(since.max(during.start)).as_secs_f64()
    }

    /// How far the keys ask to go: right, ahead and up.
    pub(super) fn displacement(&self, during: &Range<Instant>, speed: f64) -> DVec3 {
        let axis = |plus, minus| self.seconds_held(plus, during) - self.seconds_held(minus, during);
        let seconds = DVec3::new(
            axis(HeldKey::Right, HeldKey::Left),
            axis(HeldKey::Forward, HeldKey::Backward),
            axis(HeldKey::Up, HeldKey::Down),
        );
        let speed = if self.is_held(HeldKey::Run) { speed * RUN_IN_FLIGHT } else { speed };
        // No faster on a diagonal.
        seconds.normalize_or_zero() * seconds.abs().max_element() * speed
    }

    pub(super) fn fly(&self, viewpoint: &mut Viewpoint, during: &Range<Instant>, speed: f64) {
        let turning = self.seconds_held(HeldKey::TurnLeft, during) - self.seconds_held(HeldKey::TurnRight, during);
        viewpoint.yaw += TURN_DEGREES_PER_SECOND * turning;
        let step = self.displacement(during, speed);
        let motion = (viewpoint.right() * step.x).extend(step.z) + viewpoint.forward() * step.y;
        let bound = DVec3::splat(4.0 * limits::COORDINATE);
        viewpoint.eye = (viewpoint.eye + motion).clamp(-bound, bound);
    }

    /// What the keys ask of a walker.
    pub(super) fn controls(&self, viewpoint: &Viewpoint) -> Controls {
        let axis = |plus, minus| f64::from(self.is_held(plus)) - f64::from(self.is_held(minus));
        let sideways = viewpoint.right() * axis(HeldKey::Right, HeldKey::Left);
        let ahead = viewpoint.heading() * axis(HeldKey::Forward, HeldKey::Backward);
        let pace = if self.is_held(HeldKey::Run) { RUN_ON_FOOT } else { 1.0 };
        Controls { push: (sideways + ahead).normalize_or_zero() * pace, jump: self.is_held(HeldKey::Up) }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn flown(held: &[HeldKey], seconds: f64, frames: u32) -> DVec3 {
        let start = Instant::now();
        let mut keys = HeldKeys::default();
        held.iter().for_each(|key| keys.press(*key, start));
        let mut viewpoint = Viewpoint { eye: DVec3::ZERO, yaw: 90.0, pitch: 0.0 };
        let time_of = |frame: u32| start + Duration::from_secs_f64(seconds * f64::from(frame) / f64::from(frames));
        for frame in 0..frames {
            keys.fly(&mut viewpoint, &(time_of(frame)..time_of(frame + 1)), 100.0);
        }
        viewpoint.eye
    }

    #[test]
    fn the_speed_is_the_same_at_any_frame_rate() {
        for frames in [1, 7, 60, 1000] {
            assert!(flown(&[HeldKey::Forward], 2.0, frames).distance(DVec3::new(0.0, 200.0, 0.0)) < 1e-4);
            let diagonal = flown(&[HeldKey::Forward, HeldKey::Left, HeldKey::Run], 1.0, frames);
            assert!((diagonal.length() - 300.0).abs() < 1e-4);
        }
    }
}
