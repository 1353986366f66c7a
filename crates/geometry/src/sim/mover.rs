//! One plane on its way, or both planes of an elevator.

use std::f64::consts::TAU;

use crate::specials::{Afterwards, Destination, Pace, PlaneMove, Stairs};

/// The speed of an eased platform that is given none.
const DEFAULT_PLATFORM_SPEED: f64 = 3.0;
/// A waggle swells for this many tics, and for `SWELL_TICS_PER_UNIT` more with each unit of its amplitude.
const SWELL_TICS: f64 = 35.0;
const SWELL_TICS_PER_UNIT: f64 = 105.0 * 8.0 / 255.0;

#[derive(Clone)]
pub(super) struct Mover {
    pub(super) plan: PlaneMove,
    /// Upward from where it set off.
    pub(super) moved: f64,
    pub(super) is_paused: bool,
    pub(super) has_arrived: bool,
    is_returning: bool,
    wait: u32,
    age: u32,
    /// How far it had moved when this trip began.
    trip_start: f64,
    /// An eased mover works its speed out after each step.
    eased_speed: f64,
}

/// SRB2 slows a mover as it comes within `distance` of an end.
fn eased(speed: f64, distance: f64) -> f64 {
    (distance / 25.0 + 0.25) * speed / 2.0
}

impl Mover {
    pub(super) fn new(plan: PlaneMove) -> Self {
        Self {
            plan,
            moved: 0.0,
            is_paused: false,
            has_arrived: false,
            is_returning: plan.action.pace == Pace::Weighted,
            wait: plan.action.delay,
            age: 0,
            trip_start: 0.0,
            eased_speed: plan.action.speed,
        }
    }

    /// Nothing changes until something is done to it.
    pub(super) fn is_at_rest(&self) -> bool {
        self.is_paused || (self.plan.action.pace == Pace::Weighted && self.moved == self.goal())
    }

    /// Pushing a door that is on its way turns it round, and pushing one that is waiting ends the wait.
    pub(super) fn push(&mut self) {
        if self.wait == 0 {
            self.is_returning = !self.is_returning;
        }
        self.wait = 0;
    }

    /// Whether a player stands on the 3D floor of a mover that answers to that.
    pub(super) fn weigh(&mut self, is_loaded: bool) {
        self.is_returning = !is_loaded;
    }

    /// Advances one tic. `room` is how far away the plane opposite is, if that stands in its way.
    pub(super) fn step(&mut self, room: Option<f64>) {
        if self.is_paused {
            return;
        }
        self.age = self.age.saturating_add(1);
        match (self.plan.action.pace, self.plan.action.destination) {
            _ if self.wait > 0 => self.wait -= 1,
            (Pace::Waggle { start_turns, tics }, _) => self.waggle(start_turns, tics),
            (_, Destination::Stairs(stairs)) => self.build_step(stairs, room),
            _ => self.advance(room),
        }
    }

    fn goal(&self) -> f64 {
        if self.is_returning { self.plan.back } else { self.plan.outward }
    }

    fn full_speed(&self) -> f64 {
        let action = &self.plan.action;
        action.return_speed.filter(|_| self.is_returning).unwrap_or(action.speed)
    }

    fn speed(&self) -> f64 {
        let full = self.full_speed();
        let from_an_end = (self.moved - self.trip_start).abs().min((self.moved - self.goal()).abs());
        match self.plan.action.pace {
            _ if self.plan.is_instant && !self.is_returning => f64::INFINITY,
            Pace::Eased => self.eased_speed,
            Pace::EasedPlatform if full == 0.0 => eased(2.0, from_an_end).min(DEFAULT_PLATFORM_SPEED),
            Pace::EasedPlatform => eased(full, from_an_end).min(full),
            _ => full,
        }
    }

    fn advance(&mut self, room: Option<f64>) {
        let action = self.plan.action;
        let is_past = |limit: &f64| (self.goal() - limit) * action.plane.inward() > 0.0;
        let goal = room.map(|room| self.moved + room).filter(is_past).unwrap_or(self.goal());
        let speed = self.speed();
        let left = goal - self.moved;
        let arrives = match action.pace {
            Pace::Overshooting | Pace::Eased | Pace::EasedPlatform => speed > left.abs(),
            _ => speed >= left.abs(),
        };
        self.moved = if arrives { goal } else { self.moved + speed.copysign(left) };
        let from_an_end = (self.moved - self.plan.outward).abs().min((self.moved - self.plan.back).abs());
        self.eased_speed = eased(self.full_speed(), from_an_end);
        match action.pace {
            _ if !arrives => {}
            Pace::Weighted => {}
            Pace::Looping => self.moved = 0.0,
            _ => self.turn_round(),
        }
    }

    fn turn_round(&mut self) {
        self.has_arrived = match self.plan.action.afterwards {
            Afterwards::Stay => true,
            Afterwards::Return => self.is_returning,
            Afterwards::Cycle => false,
        };
        self.is_returning = !self.is_returning;
        self.wait = self.plan.action.wait;
        self.trip_start = self.moved;
    }

    fn build_step(&mut self, stairs: Stairs, room: Option<f64>) {
        let is_resetting = stairs.reset != 0 && self.age >= stairs.reset;
        let tics_per_step = (self.plan.action.offset.abs() / self.plan.action.speed) as u32;
        let period = tics_per_step.saturating_add(stairs.pause);
        if !is_resetting && tics_per_step > 0 && (self.age - 1) % period >= tics_per_step {
            return;
        }
        self.is_returning = is_resetting;
        self.advance(room);
        self.has_arrived &= is_resetting || stairs.reset == 0;
    }

    fn waggle(&mut self, start_turns: f64, tics: u32) {
        let amplitude = self.plan.outward;
        let age = f64::from(self.age);
        let swell = SWELL_TICS + (amplitude.abs() * SWELL_TICS_PER_UNIT).floor();
        let tics_left = if tics == 0 { f64::INFINITY } else { 2.0 * swell + f64::from(tics) - age };
        let strength = (age.min(tics_left) / swell).clamp(0.0, 1.0);
        self.moved = amplitude * strength * (TAU * (start_turns + age * self.plan.action.speed)).sin();
        self.has_arrived = tics_left <= 0.0;
    }
}
