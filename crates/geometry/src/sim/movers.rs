//! Doors, lifts, floors and ceilings on their way.

use std::collections::BTreeMap;

use wadscope_wad::{Journal, LineId, PlaneKind, SectorId};

use super::Walker;
use crate::{
    math::PerPlane,
    specials::{Afterwards, Destination, PlaneMove},
    world::World,
};

struct Mover {
    plan: PlaneMove,
    /// The sector's heights when it set off.
    start: PerPlane<f64>,
    moved: f64,
    /// How far it had moved at the last tic.
    last_moved: f64,
    is_returning: bool,
    wait: u32,
    is_halted: bool,
    /// It stays for one more tic, so that the last stretch can be drawn.
    has_arrived: bool,
}

impl Mover {
    fn new(plan: PlaneMove, start: PerPlane<f64>) -> Self {
        Self {
            plan,
            start,
            moved: 0.0,
            last_moved: 0.0,
            is_returning: false,
            wait: 0,
            is_halted: false,
            has_arrived: false,
        }
    }

    /// `fraction` of the way from the last tic to this one.
    fn heights(&self, fraction: f64) -> PerPlane<f64> {
        let moved =
            if fraction >= 1.0 { self.moved } else { self.last_moved + (self.moved - self.last_moved) * fraction };
        let shifts = self.plan.shifts(moved);
        PerPlane::from_fn(|kind| self.start[kind] + shifts[kind])
    }

    fn goal(&self) -> f64 {
        if self.is_returning { self.plan.back } else { self.plan.outward }
    }

    /// How far it will have moved after one more tic.
    fn next(&self) -> f64 {
        let speed = self.plan.action.speed;
        let jumps = self.plan.is_instant && !self.is_returning;
        if jumps { self.goal() } else { self.goal().clamp(self.moved - speed, self.moved + speed) }
    }

    fn advance(&mut self) {
        self.moved = self.next();
        if self.moved == self.goal() {
            self.has_arrived = match self.plan.action.afterwards {
                Afterwards::Stay => true,
                Afterwards::Return => self.is_returning,
                Afterwards::Cycle => false,
            };
            self.is_returning = !self.is_returning;
            self.wait = self.plan.action.wait;
        }
    }

    /// Pushing a door that is on its way turns it round, and pushing one that is waiting ends the wait.
    fn push(&mut self) {
        if self.wait == 0 {
            self.is_returning = !self.is_returning;
        }
        self.wait = 0;
    }
}

/// As in Doom, a sector has one mover at a time.
#[derive(Default)]
pub(super) struct Movers(BTreeMap<SectorId, Mover>);

impl Movers {
    pub(super) fn is_busy(&self) -> bool {
        self.0.values().any(|mover| !mover.is_halted || mover.last_moved != mover.moved)
    }

    /// Returns whether anything started, stopped or turned round.
    pub(super) fn start(&mut self, world: &World, line: LineId) -> bool {
        let mut changed = false;
        for mut plan in world.model.move_planner().moves(line) {
            let PlaneMove { sector, action, .. } = plan;
            match self.0.get_mut(&sector) {
                Some(mover) if mover.plan.action.afterwards == Afterwards::Cycle => {
                    mover.is_halted = action.destination == Destination::Stop;
                }
                Some(mover) if action.is_manual() && action.afterwards == Afterwards::Return && !mover.has_arrived => {
                    mover.push();
                }
                None if action.destination != Destination::Stop => {
                    let start = PerPlane::from_fn(|kind| world.map().sectors[sector].height(kind));
                    let authored_floor = world.authored().sector(sector).height(PlaneKind::Floor);
                    if action.destination == Destination::Toggle && start.floor != authored_floor {
                        plan.outward = authored_floor - start.floor;
                    }
                    self.0.insert(sector, Mover::new(plan, start));
                }
                _ => continue,
            }
            changed = true;
        }
        changed
    }

    pub(super) fn step(&mut self, world: &mut World, walker: Option<&Walker>) {
        self.present(world, 1.0);
        self.0.retain(|_, mover| !mover.has_arrived);
        for (sector, mover) in &mut self.0 {
            mover.last_moved = mover.moved;
            let shifts = mover.plan.shifts(mover.next() - mover.moved);
            let headroom_lost = shifts.floor - shifts.ceiling;
            // Nothing here crushes: a mover waits for the walker to step aside.
            let is_blocked = headroom_lost > 0.0
                && walker.is_some_and(|walker| walker.would_be_crushed(&world.model, *sector, headroom_lost));
            if mover.wait > 0 {
                mover.wait -= 1;
            } else if !mover.is_halted && !is_blocked {
                mover.advance();
            }
        }
        self.present(world, 1.0);
    }

    pub(super) fn present(&self, world: &mut World, fraction: f64) {
        world.play(|map| {
            let mut journal = Journal::default();
            for (sector, mover) in &self.0 {
                let heights = mover.heights(fraction);
                for kind in PlaneKind::BOTH {
                    if map.sectors[*sector].height(kind) != heights[kind] {
                        journal.sector_mut(map, *sector).set_height(kind, heights[kind]);
                    }
                }
            }
            journal
        });
    }
}
