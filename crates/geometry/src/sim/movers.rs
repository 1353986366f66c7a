//! Doors, lifts, floors and ceilings on their way, and the sectors that are linked to them.

use std::collections::BTreeMap;

use wadscope_wad::{Map, Name, PlaneKind, SectorId};

use super::{Activator, Walker, mover::Mover};
use crate::{
    model::Model,
    specials::{Afterwards, Destination, Link, Pace, PlaneMove, Stop},
    world::World,
};

type PlaneId = (SectorId, PlaneKind);

struct Running {
    mover: Mover,
    /// The heights of its sector's floor and ceiling when it set off.
    start: [f64; 2],
    activator: Activator,
}

/// Where a plane was at the last tic, and where it is at this one.
#[derive(Clone, Copy)]
struct Stride {
    from: f64,
    to: f64,
}

/// As in Boom, a plane has one mover at a time. An elevator is kept under one of its planes, and takes both.
#[derive(Default)]
pub(super) struct Movers {
    running: BTreeMap<PlaneId, Running>,
    /// For each control plane, the planes that follow it, with how far they go for each unit of its move.
    links: BTreeMap<PlaneId, BTreeMap<PlaneId, f64>>,
    strides: BTreeMap<PlaneId, Stride>,
    new_flats: Vec<(PlaneId, SectorId)>,
    /// The tags of the executors that arrivals have called for.
    pub(super) calls: Vec<i32>,
}

impl Movers {
    /// Who started each mover that is on its way, and whether it goes on for ever.
    pub(super) fn under_way(&self) -> impl Iterator<Item = (Activator, bool)> {
        let moving = self.running.values().filter(|running| !running.mover.is_at_rest());
        moving.map(|running| (running.activator, running.mover.plan.action.is_endless()))
    }

    /// Whether the last stretch of some move is still to be drawn.
    pub(super) fn is_arriving(&self) -> bool {
        let is_resting = |plane: &PlaneId| self.key_of(*plane).is_none_or(|key| self.running[&key].mover.is_at_rest());
        self.strides.keys().any(is_resting) && self.under_way().next().is_none()
    }

    pub(super) fn is_moving(&self, sector: SectorId) -> bool {
        PlaneKind::BOTH.iter().any(|kind| self.running.contains_key(&(sector, *kind)))
    }

    /// Under which plane the mover of a plane is kept.
    fn key_of(&self, (sector, kind): PlaneId) -> Option<PlaneId> {
        let moves_it =
            |key: &PlaneId| self.running.get(key).is_some_and(|running| running.mover.plan.action.moves(kind));
        [(sector, kind), (sector, kind.other())].into_iter().find(moves_it)
    }

    /// Returns whether it started, went on or turned round. A door that `is_pushed` does the last.
    pub(super) fn start(&mut self, world: &World, mut plan: PlaneMove, activator: Activator, is_pushed: bool) -> bool {
        let PlaneMove { sector, action, .. } = plan;
        let key = (sector, action.plane);
        let planes = PlaneKind::BOTH.into_iter().filter(|kind| action.moves(*kind));
        if let Some(busy) = planes.filter_map(|kind| self.key_of((sector, kind))).next()
            && let Some(Running { mover, .. }) = self.running.get_mut(&busy)
        {
            if mover.is_paused && action.afterwards == Afterwards::Cycle {
                mover.is_paused = false;
                return true;
            }
            if is_pushed && action.is_closing_door() && mover.plan.action.is_closing_door() {
                mover.push();
                return true;
            }
            if !mover.is_paused {
                return false;
            }
            self.running.remove(&busy);
        }
        let start = PlaneKind::BOTH.map(|kind| world.map().sectors[sector].height(kind));
        let way_back = world.authored().sector(sector).height(PlaneKind::Floor) - start[PlaneKind::Floor as usize];
        if action.destination == Destination::Toggle && way_back != 0.0 {
            plan.outward = way_back;
        }
        if action.changes_flat_first {
            self.new_flats.extend(plan.flat_from.take().map(|source| (key, source)));
        }
        self.running.insert(key, Running { mover: Mover::new(plan), start, activator });
        true
    }

    /// Returns whether there was anything to stop.
    pub(super) fn stop(&mut self, plane: PlaneId, stop: Stop) -> bool {
        let Some(key) = self.key_of(plane) else { return false };
        match (stop, self.running.get_mut(&key)) {
            (Stop::Pause, Some(Running { mover, .. })) => {
                mover.is_paused = mover.plan.action.afterwards == Afterwards::Cycle;
                mover.is_paused
            }
            _ => self.running.remove(&key).is_some(),
        }
    }

    pub(super) fn link(&mut self, control: SectorId, link: Link, followers: &[SectorId]) {
        let control = (control, link.plane);
        let linked = self.links.entry(control).or_default();
        for &sector in followers {
            for (kind, factor) in PlaneKind::BOTH.into_iter().zip(link.factors) {
                if factor != 0.0 && (sector, kind) != control {
                    linked.insert((sector, kind), factor);
                } else if link.factors == [0.0; 2] {
                    linked.remove(&(sector, kind));
                }
            }
        }
    }

    pub(super) fn copy_flat(&mut self, plane: PlaneId, source: SectorId) {
        self.new_flats.push((plane, source));
    }

    /// A plane's height at this tic, which the map has only once it is presented.
    pub(super) fn height(&self, map: &Map, plane @ (sector, kind): PlaneId) -> f64 {
        self.strides.get(&plane).map_or(map.sectors[sector].height(kind), |stride| stride.to)
    }

    /// Adds to a plane's move in this tic.
    pub(super) fn shift(&mut self, map: &Map, plane: PlaneId, by: f64) {
        if by != 0.0 {
            let from = self.height(map, plane);
            self.strides.entry(plane).or_insert(Stride { from, to: from }).to += by;
        }
    }

    /// Works out the next tic's heights. The map must have those of the last.
    pub(super) fn step(&mut self, model: &Model, walker: Option<&Walker>) {
        self.strides.clear();
        for key in Vec::from_iter(self.running.keys().copied()) {
            self.step_one(model, walker, key);
        }
        self.running.retain(|_, running| !running.mover.has_arrived);
    }

    /// Makes the moves that take no time, without waiting for a tic.
    pub(super) fn finish_instant_moves(&mut self, model: &Model) {
        let instant = self.running.iter().filter(|(_, running)| running.mover.plan.action.speed.is_infinite());
        for key in Vec::from_iter(instant.map(|(key, _)| *key)) {
            self.step_one(model, None, key);
        }
        self.running.retain(|_, running| !running.mover.has_arrived);
        self.strides.values_mut().for_each(|stride| stride.from = stride.to);
    }

    fn step_one(&mut self, model: &Model, walker: Option<&Walker>, key @ (sector, kind): PlaneId) {
        let Running { ref mover, start, .. } = self.running[&key];
        let plan = mover.plan;
        let mut next = mover.clone();
        if plan.action.pace == Pace::Weighted {
            next.weigh(walker.is_some_and(|walker| walker.floor_3d_underfoot(model) == Some(sector)));
        }
        let opposite = (sector, kind.other());
        let room = self.height(&model.map, opposite) - (start[kind as usize] + mover.moved);
        let is_in_the_way = plan.action.stops_at_opposite() && self.key_of(opposite).is_none();
        next.step((is_in_the_way && room * kind.inward() >= 0.0).then_some(room));

        let rise = next.moved - mover.moved;
        let shifts = plan.shifts(rise);
        let headroom_lost = shifts.floor - shifts.ceiling;
        // Nothing here crushes: a mover waits for the walker to step aside.
        if headroom_lost > 0.0 && walker.is_some_and(|walker| walker.would_be_crushed(model, sector, headroom_lost)) {
            return;
        }
        let jumps_back = plan.action.pace == Pace::Looping && next.moved == 0.0;
        for moved in PlaneKind::BOTH.into_iter().filter(|kind| rise != 0.0 && plan.action.moves(*kind)) {
            let to = start[moved as usize] + next.moved;
            let from = if jumps_back { to } else { self.height(&model.map, (sector, moved)) };
            self.strides.insert((sector, moved), Stride { from, to });
            self.pull_links(&model.map, (sector, moved), rise);
        }
        if next.has_arrived {
            self.new_flats.extend(plan.flat_from.map(|source| (key, source)));
            self.calls.extend(Some(plan.action.then_executes).filter(|tag| *tag != 0));
        }
        self.running.entry(key).and_modify(|running| running.mover = next);
    }

    fn pull_links(&mut self, map: &Map, control: PlaneId, rise: f64) {
        for (plane, factor) in self.links.get(&control).cloned().unwrap_or_default() {
            self.shift(map, plane, rise * factor);
        }
    }

    pub(super) fn change_flats(&mut self, world: &mut World) {
        let flat_of = |sector: SectorId, kind| world.map().sectors[sector].flat(kind).cloned();
        let flats: Vec<(PlaneId, Option<Name>)> =
            self.new_flats.drain(..).map(|(plane, source)| (plane, flat_of(source, plane.1))).collect();
        world.play_with(|map, journal| {
            for ((sector, kind), flat) in flats {
                journal.sector_mut(map, sector).set_flat(kind, flat);
            }
        });
    }

    /// Puts the planes `fraction` of the way from the last tic's heights to this one's.
    pub(super) fn present(&self, world: &mut World, fraction: f64) {
        world.play_with(|map, journal| {
            for (&(sector, kind), &Stride { from, to }) in &self.strides {
                let height = if fraction >= 1.0 { to } else { from + (to - from) * fraction };
                if map.sectors[sector].height(kind) != height {
                    journal.sector_mut(map, sector).set_height(kind, height);
                }
            }
        });
    }
}
