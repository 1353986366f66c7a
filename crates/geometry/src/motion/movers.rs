//! Doors, lifts, floors and ceilings on their way.

use std::collections::BTreeMap;

use wadscope_wad::{LineId, PlaneKind, SectorId};

use super::{
    Walker,
    journeys::{Journey, journeys},
    specials::{Goal, Then},
};
use crate::World;

struct Mover {
    journey: Journey,
    /// The sector's floor and ceiling when it set off.
    start: [f64; 2],
    /// How far it had moved at the last tic, and at this one.
    moved: [f64; 2],
    leg: usize,
    wait: u32,
    is_halted: bool,
    /// It stays for one more tic, so that the last stretch can be drawn.
    has_arrived: bool,
}

impl Mover {
    fn heights(&self, moved: f64) -> [f64; 2] {
        let shifts = self.journey.shifts(moved);
        [0, 1].map(|level| self.start[level] + shifts[level])
    }

    fn next(&self) -> f64 {
        let (here, goal, speed) = (self.moved[1], self.journey.legs[self.leg], self.journey.special.speed);
        if self.journey.is_instant && self.leg == 0 { goal } else { goal.clamp(here - speed, here + speed) }
    }

    fn advance(&mut self) {
        self.moved[1] = self.next();
        if self.moved[1] == self.journey.legs[self.leg] {
            let special = self.journey.special;
            self.has_arrived = special.then == Then::Stay || (special.then == Then::Return && self.leg == 1);
            (self.leg, self.wait) = (1 - self.leg, special.wait);
        }
    }
}

/// As in Doom, a sector has one mover at a time.
#[derive(Default)]
pub(super) struct Movers {
    active: BTreeMap<SectorId, Mover>,
    /// The heights that moved sectors first had.
    original: BTreeMap<SectorId, [f64; 2]>,
}

impl Movers {
    pub(super) fn is_busy(&self) -> bool {
        self.active.values().any(|mover| !mover.is_halted || mover.moved[0] != mover.moved[1])
    }

    /// Returns whether anything started, stopped or turned round.
    pub(super) fn start(&mut self, world: &World, line: LineId) -> bool {
        let mut changed = false;
        for mut journey in journeys(&world.map, &world.layout, &world.scenery.tags, Some(&world.textures), line) {
            let (sector, special) = (journey.sector, journey.special);
            let start = PlaneKind::BOTH.map(|level| world.map.sectors[sector].height(level));
            match self.active.get_mut(&sector) {
                Some(mover) if mover.journey.special.then == Then::Cycle => {
                    mover.is_halted = special.goal == Goal::Stop
                }
                // Pushing a door that is on its way turns it round.
                Some(mover) if special.is_manual() && special.then == Then::Return && !mover.has_arrived => {
                    (mover.leg, mover.wait) = (if mover.wait > 0 { mover.leg } else { 1 - mover.leg }, 0);
                }
                None if special.goal != Goal::Stop => {
                    let original = *self.original.entry(sector).or_insert(start);
                    if special.goal == Goal::Toggle && start != original {
                        journey.legs[0] = original[0] - start[0];
                    }
                    self.active.insert(
                        sector,
                        Mover {
                            journey,
                            start,
                            moved: [0.0; 2],
                            leg: 0,
                            wait: 0,
                            is_halted: false,
                            has_arrived: false,
                        },
                    );
                }
                _ => continue,
            }
            changed = true;
        }
        changed
    }

    pub(super) fn step(&mut self, world: &mut World, walker: Option<&Walker>) {
        self.present(world, 1.0);
        self.active.retain(|_, mover| !mover.has_arrived);
        for (sector, mover) in &mut self.active {
            mover.moved[0] = mover.moved[1];
            let [floor, ceiling] = mover.journey.shifts(mover.next() - mover.moved[1]);
            // Nothing here crushes: a mover waits for the walker to step aside.
            let is_blocked = floor > ceiling
                && walker.is_some_and(|walker| walker.would_be_crushed(world, *sector, floor - ceiling));
            if mover.wait > 0 {
                mover.wait -= 1;
            } else if !mover.is_halted && !is_blocked {
                mover.advance();
            }
        }
        self.present(world, 1.0);
    }

    pub(super) fn present(&self, world: &mut World, fraction: f64) {
        let between = |[last, this]: [f64; 2]| if fraction >= 1.0 { this } else { last + (this - last) * fraction };
        set_heights(world, self.active.iter().map(|(sector, mover)| (*sector, mover.heights(between(mover.moved)))));
    }

    pub(super) fn reset(&self, world: &mut World) {
        set_heights(world, self.original.iter().map(|(sector, heights)| (*sector, *heights)));
    }
}

fn set_heights(world: &mut World, heights: impl Iterator<Item = (SectorId, [f64; 2])>) {
    world.alter(|map| {
        let mut moved = Vec::new();
        for (sector, heights) in heights {
            for (level, height) in PlaneKind::BOTH.into_iter().zip(heights) {
                if map.sectors[sector].height(level) != height {
                    map.sectors[sector].set_height(level, height);
                    moved.push(sector);
                }
            }
        }
        (Vec::new(), moved)
    });
}
