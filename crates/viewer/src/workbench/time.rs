//! The passing of time: flight, tics, and knowing when there is nothing to do.

use std::time::{Duration, Instant};

use glam::DVec3;
use wadscope_geometry::{Ray, TICS_PER_SECOND};

use super::{Hold, Workbench};

/// Textures and lights animate for this long after the last input. Then the window rests.
const AFTER_INPUT: Duration = Duration::from_millis(1500);
/// After a stall, time is dropped rather than caught up with.
const LONGEST_STEP: Duration = Duration::from_millis(500);
const TICS_PER_SHOT: u32 = 3;

pub(super) struct Clock {
    pub(super) now: Instant,
    /// How far the picture is from the last tic to the present one.
    pub(super) fraction: f64,
    pub(super) is_paused: bool,
    was_ticking: bool,
    animates_until: Instant,
    last_shot: u32,
}

impl Clock {
    pub(super) fn new(now: Instant) -> Self {
        Self { now, fraction: 1.0, is_paused: false, was_ticking: false, animates_until: now, last_shot: 0 }
    }
}

impl Workbench {
    /// Notes that the user is there.
    pub(crate) fn stir(&mut self, now: Instant) {
        self.clock.animates_until = now + AFTER_INPUT;
    }

    /// Brings everything up to `now`. Call it before each change of the held keys too, so that a key counts for
    /// as long as it was down, however slow the frames are.
    pub(crate) fn advance(&mut self, now: Instant) {
        let before = std::mem::replace(&mut self.clock.now, now);
        let span = [before.max(now.checked_sub(LONGEST_STEP).unwrap_or(before)), now];
        self.collect_reports();
        match &mut self.overhead {
            Some(overhead) => overhead.steer(self.pilot.stride(span, 1.0)),
            None => self.pilot.fly(&mut self.viewpoint, span, self.preferences.speed),
        }
        if self.clock.was_ticking && !self.clock.is_paused {
            self.clock.fraction += now.saturating_duration_since(span[0]).as_secs_f64() * TICS_PER_SECOND;
            // A script that takes longer than its tic must not starve the window.
            let started = Instant::now();
            while self.clock.fraction > 1.0 {
                self.tic();
                self.clock.fraction =
                    if started.elapsed() > LONGEST_STEP / 4 { 1.0 } else { self.clock.fraction - 1.0 };
            }
        }
        self.present();
    }

    pub(super) fn present(&mut self) {
        self.clock.was_ticking = self.is_ticking();
        if let Some(scene) = self.document.as_mut().map(|document| &mut document.scene) {
            scene.simulation.present(&mut scene.world, self.clock.fraction);
            self.viewpoint.eye = scene.simulation.eye(self.clock.fraction).unwrap_or(self.viewpoint.eye);
        }
    }

    pub(super) fn tic(&mut self) {
        let controls = if self.overhead.is_some() { Default::default() } else { self.pilot.controls(&self.viewpoint) };
        let Some(document) = &mut self.document else { return };
        document.scene.step(&controls);
        if self.pilot.holds(Hold::Fire)
            && document.scene.simulation.tic().wrapping_sub(self.clock.last_shot) >= TICS_PER_SHOT
        {
            self.fire();
        }
        self.collect_messages();
    }

    pub(super) fn fire(&mut self) {
        let Some(scene) = self.document.as_mut().map(|document| &mut document.scene) else { return };
        let aim = Ray { origin: self.viewpoint.eye, direction: self.viewpoint.forward() };
        // From the hip, so that a stream shows as a line and not as one dot; but still at what is in the middle.
        let hip = aim.origin + (self.viewpoint.right() * 7.0).extend(0.0) - DVec3::Z * 9.0;
        let origin = if scene.world.room_at(hip).is_some() { hip } else { aim.origin };
        let target = aim.at(scene.world.pick(&aim, |_| true).map_or(4096.0, |hit| hit.distance.max(64.0)));
        scene.simulation.fire(Ray { origin, direction: (target - origin).normalize() });
        self.clock.last_shot = scene.simulation.tic();
    }

    fn is_ticking(&self) -> bool {
        let Some(document) = self.document.as_ref().filter(|_| !self.clock.is_paused) else { return false };
        let (scene, simulation) = (&document.scene, &document.scene.simulation);
        let is_scripted = scene.is_ticking();
        let is_watched = self.preferences.always_animate || self.clock.now < self.clock.animates_until;
        simulation.is_busy()
            || self.pilot.holds(Hold::Fire)
            || simulation.walker.as_ref().is_some_and(|walker| !walker.is_at_rest() || self.pilot.is_active())
            || (is_scripted && document.runs_user_scripts)
            || (is_watched && (is_scripted || document.is_lively))
    }

    /// When the picture next changes by itself; `None` if only input or a worker can change it.
    pub(crate) fn next_change(&self) -> Option<Instant> {
        if self.pilot.is_active() || self.is_ticking() { Some(self.clock.now) } else { self.loading.reload_at }
    }
}
