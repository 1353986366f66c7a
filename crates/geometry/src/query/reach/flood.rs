//! The flood from the starts, and all that it sets off on its way.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Table, ThingId};

use super::{
    mechanisms::{Effect, Mechanisms},
    passage::{Passages, Travel},
    regions::{RegionId, Regions},
};
use crate::{
    limits,
    math::polygon::distance_between,
    model::{Model, rules::Agility},
    specials::{Keys, LineRole, PlaneMove, boom, things::PLAYER_1_START},
    world::{ThingFilter, World},
};

/// Map units a tic, running diagonally as fast as Doom allows. Gravity adds 1 to the speed of a fall each tic.
const RUNNING_SPEED: f64 = 23.6;
const LONGEST_LEAP: f64 = 512.0;

#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    /// With this, it is a game for one player, who has to find the keys that the filter admits.
    pub(crate) finds_keys: Option<ThingFilter>,
    /// The effects with these indices are never set off.
    pub(crate) left_alone: &'a [usize],
}

impl Rules<'_> {
    pub(crate) const WITH_EVERY_KEY: Self = Self { finds_keys: None, left_alone: &[] };
}

/// How a region was first reached.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Route {
    Assumed,
    Start(ThingId),
    Landing(ThingId),
    Step { from: SectorId, line: LineId },
    Leap { from: SectorId, line: LineId },
    Overlap(SectorId),
    Teleport(LineId),
}

pub(crate) struct Flood {
    pub(crate) routes: Table<RegionId, Option<Route>>,
    pub(super) travel: Table<SectorId, Travel>,
    /// For each mechanism, whether a player gets near enough to it, with its key or not.
    pub(crate) is_within_reach: Vec<bool>,
    /// For each effect.
    pub(crate) is_set_off: Vec<bool>,
    pub(crate) keys: Keys,
}

impl Flood {
    pub(super) fn run(world: &World, regions: &Regions, mechanisms: &Mechanisms, rules: &Rules) -> Self {
        let model = &world.model;
        let is_assumed = mechanisms.starts.is_empty() || mechanisms.are_too_many;
        let flood = Self {
            routes: regions.sectors.parallel(|_| None),
            travel: model.map.sectors.parallel(|_| Travel::default()),
            is_within_reach: vec![false; mechanisms.all.len()],
            is_set_off: vec![false; mechanisms.effects.len()],
            keys: if rules.finds_keys.is_some() { Keys::NONE } else { Keys::ALL },
        };
        let mut run = Run {
            model,
            regions,
            mechanisms,
            rules,
            flood,
            arrivals: VecDeque::new(),
            ledges: Vec::new(),
            locked: Vec::new(),
            steps: 0,
        };
        run.begin();
        while !is_assumed && run.steps < limits::SEARCH_STEPS && (run.spread() || run.pick_up_keys() || run.leap()) {}
        if is_assumed || run.steps >= limits::SEARCH_STEPS {
            run.assume_everything();
        }
        run.flood
    }
}

struct Run<'a> {
    model: &'a Model,
    regions: &'a Regions,
    mechanisms: &'a Mechanisms,
    rules: &'a Rules<'a>,
    flood: Flood,
    /// Regions that have been reached, but not yet looked around in.
    arrivals: VecDeque<RegionId>,
    /// Faces that have been reached, with room behind them that is too high to step up to.
    ledges: Vec<(LineId, Face)>,
    /// Mechanisms that wait for a key.
    locked: Vec<usize>,
    steps: usize,
}

impl Run<'_> {
    fn begin(&mut self) {
        let Self { model, mechanisms, .. } = *self;
        let counts = |thing: ThingId| {
            self.rules.finds_keys.is_none()
                || model.rules.things.editor_number(&model.map.things[thing]) == PLAYER_1_START
        };
        let starts: Vec<_> = mechanisms.starts.iter().filter(|(thing, _)| counts(*thing)).collect();
        starts.into_iter().for_each(|(thing, region)| self.reach(*region, Route::Start(*thing)));
        mechanisms.landings.iter().for_each(|(thing, region)| self.reach(*region, Route::Landing(*thing)));
        mechanisms.open_by_themselves.iter().for_each(|sector| self.flood.travel[*sector].is_free = true);
        self.come_near(None);
    }

    fn assume_everything(&mut self) {
        self.flood.routes.fill(Some(Route::Assumed));
        self.flood.keys = Keys::ALL;
        (0..self.mechanisms.all.len()).for_each(|index| self.try_mechanism(index));
        self.flood.is_within_reach.fill(true);
    }

    fn passages(&self) -> Passages<'_> {
        Passages { model: self.model, travel: &self.flood.travel }
    }

    fn is_reached(&self, region: RegionId) -> bool {
        self.flood.routes[region].is_some()
    }

    fn reach(&mut self, region: RegionId, route: Route) {
        if !self.is_reached(region) {
            self.flood.routes[region] = Some(route);
            self.arrivals.push_back(region);
        }
    }

    /// Returns whether there was anywhere to go on from.
    fn spread(&mut self) -> bool {
        let Some(region) = self.arrivals.pop_front() else { return false };
        let Self { model, regions, mechanisms, .. } = *self;
        regions.sides(model, region).iter().for_each(|(line, face)| self.try_crossing(*line, *face));
        for other in mechanisms.overlaps.get(&region).into_iter().flatten() {
            self.reach(*other, Route::Overlap(regions.sectors[region]));
        }
        self.come_near(Some(region));
        true
    }

    fn try_crossing(&mut self, line: LineId, face: Face) {
        self.steps += 1;
        let model = self.model;
        let [Some(from), Some(to)] = [face, face.other()].map(|face| self.regions.of_side(line, face)) else { return };
        if !self.is_reached(from) || self.is_reached(to) {
            return;
        }
        // An invisible bridge can lead to any height.
        let climbs = model.rules.player.agility > Agility::Walks
            || self.mechanisms.can_fly
            || self.mechanisms.overlaps.contains_key(&from);
        let step = model.rules.player.step;
        if self.passages().can_cross(line, face, |near, threshold| climbs || threshold <= near.highest_floor + step) {
            self.reach(to, Route::Step { from: self.regions.sectors[from], line });
        } else if self.passages().can_cross(line, face, |_, _| true) {
            self.ledges.push((line, face));
        }
    }

    fn come_near(&mut self, region: Option<RegionId>) {
        for &index in self.mechanisms.near.get(&region).into_iter().flatten() {
            if !std::mem::replace(&mut self.flood.is_within_reach[index], true) {
                self.try_mechanism(index);
            }
        }
    }

    fn try_mechanism(&mut self, index: usize) {
        let mechanism = &self.mechanisms.all[index];
        let line = mechanism.line;
        let role = self.model.rules.specials.role(&self.model.map, &self.model.map.lines[line]);
        if !mechanism.lock.opens_with(self.flood.keys) {
            return self.locked.push(index);
        }
        if matches!(role, LineRole::Teleports { takes_players: false, .. })
            || self.rules.left_alone.contains(&mechanism.effect)
            || std::mem::replace(&mut self.flood.is_set_off[mechanism.effect], true)
        {
            return;
        }
        match &self.mechanisms.effects[mechanism.effect] {
            Effect::Moves(moves) => moves.iter().for_each(|plan| self.apply_move(plan, line)),
            Effect::Opens(sectors) => {
                sectors.iter().for_each(|sector| self.widen(*sector, line, |travel| travel.is_free = true));
            }
            Effect::LeadsTo(regions) => regions.iter().for_each(|region| self.reach(*region, Route::Teleport(line))),
            Effect::Exits | Effect::Nothing => {}
        }
    }

    fn apply_move(&mut self, plan: &PlaneMove, line: LineId) {
        let model = self.model;
        let action = plan.action;
        let specials = model.rules.specials;
        let repeats = specials.triggers(&model.map.lines[line]).repeats || specials.is_executed(&model.map.lines[line]);
        // A move that starts from where the last one ended, or goes by a neighbour that has moved, can end anywhere.
        let has_moved = |sector: SectorId| self.flood.travel[sector].first_moved_by.is_some();
        let has_other_floor = |sector: SectorId| {
            let travel = self.flood.travel[sector];
            travel.is_free || travel.floor_down > 0.0 || travel.floor_up > 0.0
        };
        let is_compound = match action.is_relative() {
            true => (action.moves(PlaneKind::Floor) || plan.outward > 0.0) && (repeats || has_moved(plan.sector)),
            false => {
                action.stops_for_good()
                    && action.plane == PlaneKind::Floor
                    && plan.outward == 0.0
                    && model.layout.neighbours(&model.map, plan.sector).any(has_other_floor)
            }
        };
        let special = model.map.lines[line].special;
        let moves_both = specials.is_booms(special) && boom::MAY_LOWER_FLOOR_TOO.contains(&special);
        self.widen(plan.sector, line, |travel| {
            plan.stops().into_iter().for_each(|shifts| travel.include(shifts));
            travel.is_free |= is_compound || moves_both;
        });
    }

    fn widen(&mut self, sector: SectorId, by: LineId, change: impl FnOnce(&mut Travel)) {
        let travel = &mut self.flood.travel[sector];
        let before = *travel;
        change(travel);
        if *travel != before {
            travel.first_moved_by.get_or_insert(by);
            for (line, _) in self.model.layout.sides(sector) {
                Face::BOTH.into_iter().for_each(|face| self.try_crossing(*line, face));
            }
        }
    }

    /// Returns whether it found a new one.
    fn pick_up_keys(&mut self) -> bool {
        let Some(filter) = self.rules.finds_keys else { return false };
        let model = self.model;
        self.steps += self.mechanisms.keys.len();
        let at_hand = self.mechanisms.keys.iter().filter(|key| {
            filter.admits_under(&model.rules, &model.map.things[key.thing])
                && key.regions.iter().any(|region| self.is_reached(*region))
        });
        let keys = at_hand.fold(self.flood.keys, |keys, key| keys.with(key.key));
        if std::mem::replace(&mut self.flood.keys, keys) == keys {
            return false;
        }
        std::mem::take(&mut self.locked).into_iter().for_each(|index| self.try_mechanism(index));
        true
    }

    /// Runs across gaps, onto ledges that are too high to step up to. Returns whether that reached any.
    fn leap(&mut self) -> bool {
        let mut ledges = std::mem::take(&mut self.ledges);
        ledges.sort_unstable();
        ledges.dedup();
        for (line, face) in ledges {
            let Some(to) = self.regions.of_side(line, face.other()).filter(|to| !self.is_reached(*to)) else {
                continue;
            };
            match self.take_off_for(line, face, to) {
                Some(from) => self.reach(to, Route::Leap { from, line }),
                None => self.ledges.push((line, face)),
            }
        }
        !self.arrivals.is_empty()
    }

    /// A reached sector from which a running player comes down on a ledge. It searches back through the air.
    fn take_off_for(&mut self, ledge: LineId, face: Face, top: RegionId) -> Option<SectorId> {
        let model = self.model;
        let player = model.rules.player;
        let regions = self.regions;
        let passages = Passages { model, travel: &self.flood.travel };
        let ledge_ends = model.map.ends(ledge, face);
        let needed = passages.span(regions.sectors[top], model.map.midpoint(ledge)).lowest_floor - player.step;
        let mut pending = Vec::from_iter(regions.of_side(ledge, face));
        let mut seen: FxHashSet<_> = pending.iter().copied().chain([top]).collect();
        while let Some(region) = pending.pop() {
            self.steps += regions.sides(model, region).len();
            for &(line, face) in regions.sides(model, region) {
                let Some(other) = regions.of_side(line, face.other()).filter(|other| !seen.contains(other)) else {
                    continue;
                };
                let distance = distance_between(ledge_ends, model.map.ends(line, face));
                if distance > LONGEST_LEAP || passages.is_blocking(line) {
                    continue;
                }
                let span = passages.span(regions.sectors[other], model.map.midpoint(line));
                if span.highest_ceiling < needed.max(span.lowest_floor) + player.height {
                    continue;
                }
                let fall = span.highest_floor.min(span.highest_ceiling - player.height) - needed;
                if fall < 0.0 {
                    seen.insert(other);
                    pending.push(other);
                } else if self.flood.routes[other].is_some()
                    && distance <= 2.0 * player.radius + RUNNING_SPEED * (2.0 * fall).sqrt()
                {
                    return Some(regions.sectors[other]);
                }
            }
        }
        None
    }
}
