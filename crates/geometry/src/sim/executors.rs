//! SRB2's linedef executors: a trigger line runs the other lines of its front sector.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::{Face, LineId};

use super::{Activator, Simulation};
use crate::{
    limits,
    model::Model,
    query::executors_of,
    specials::{Firing, LineAction},
    world::World,
};

#[derive(Default)]
pub(super) struct Executors {
    /// With the tic at which each is due.
    delayed: Vec<(u32, LineAction, Activator)>,
    /// How often each trigger that counts has been called.
    calls: FxHashMap<LineId, u32>,
    /// The tags of the trigger sectors that the walker was in at the last tic.
    occupied: SmallVec<[i32; 4]>,
    depth: usize,
}

impl Executors {
    pub(super) fn is_busy(&self) -> bool {
        !self.delayed.is_empty()
    }

    pub(super) fn delay(&mut self, tic: u32, tics: u32, action: LineAction, by: Activator) {
        if self.delayed.len() < limits::WAITING_ACTIONS {
            self.delayed.push((tic.saturating_add(tics), action, by));
        }
    }
}

/// Why the triggers of a tag are called.
#[derive(Clone, Copy, PartialEq)]
enum Call {
    /// A player is in a trigger sector, or another executor calls.
    Plain,
    Entered,
    Left,
}

impl Simulation {
    pub(super) fn step_executors(&mut self, world: &World) {
        let tic = self.tic;
        let due: Vec<_> = self.executors.delayed.extract_if(.., |(due, ..)| *due <= tic).collect();
        for (_, action, by) in due {
            self.perform(world, &action, by);
        }
        for tag in std::mem::take(&mut self.movers.calls) {
            self.call_triggers(world, tag, Call::Plain, Activator::MAP);
        }

        let occupied = self.trigger_tags(&world.model);
        let before = std::mem::replace(&mut self.executors.occupied, occupied.clone());
        for &tag in &occupied {
            if !before.contains(&tag) {
                self.call_triggers(world, tag, Call::Entered, Activator::PLAYER);
            }
            self.call_triggers(world, tag, Call::Plain, Activator::PLAYER);
        }
        for tag in before.into_iter().filter(|tag| !occupied.contains(tag)) {
            self.call_triggers(world, tag, Call::Left, Activator::PLAYER);
        }
    }

    /// Those of the walker's sector, and of the 3D floors that it stands on or in.
    fn trigger_tags(&self, model: &Model) -> SmallVec<[i32; 4]> {
        let Some(walker) = &self.walker else { return SmallVec::new() };
        let triggers = walker.surroundings(model).into_iter().filter_map(|(sector, is_touched)| {
            let trigger = model.rules.specials.sector_trigger(&model.map.sectors[sector])?;
            (is_touched || !trigger.needs_touch).then_some(trigger.tag)
        });
        let mut tags: SmallVec<_> = triggers.collect();
        tags.sort_unstable();
        tags.dedup();
        tags
    }

    /// The tic stands in for the game's random number.
    pub(super) fn call_one_of(&mut self, world: &World, [first, last]: [i32; 2], by: Activator) {
        let choice = u64::from(self.tic) % (u64::from(last.abs_diff(first)) + 1);
        self.call_triggers(world, first.saturating_add_unsigned(choice as u32), Call::Plain, by);
    }

    fn call_triggers(&mut self, world: &World, tag: i32, call: Call, by: Activator) {
        for &line in world.model.effects.tags.lines(tag) {
            self.steps += 1;
            if self.steps > limits::PLAY_STEPS {
                return;
            }
            let Some(LineAction::Execute(firing)) = world.model.action(line) else { continue };
            let fires = match (firing, call) {
                (Firing::Continuous, Call::Plain) | (Firing::OnEntry, Call::Entered) => true,
                (Firing::OnEntryAndExit, Call::Entered | Call::Left) => true,
                (Firing::Once, Call::Plain) => self.spent.insert(line),
                (Firing::AfterCalls { calls, repeats }, Call::Plain) => {
                    let count = self.executors.calls.entry(line).or_default();
                    *count = count.saturating_add(1);
                    if repeats { count.is_multiple_of(calls.max(1)) } else { *count == calls.max(1) }
                }
                _ => false,
            };
            if fires {
                self.run_executors(world, line, by);
            }
        }
    }

    pub(super) fn run_executors(&mut self, world: &World, trigger: LineId, by: Activator) {
        let model = &world.model;
        if self.executors.depth == limits::EXECUTOR_DEPTH {
            return;
        }
        self.executors.depth += 1;
        self.steps += model.map.lines[trigger].sector(Face::Front).map_or(0, |sector| model.layout.sides(sector).len());
        for line in executors_of(model, trigger) {
            let Some(action) = model.action(line) else { continue };
            let by = by.at(line, Face::Front);
            match model.rules.specials.executor_delay(&model.map, &model.map.lines[line]) {
                0 => _ = self.perform(world, &action, by),
                tics => self.executors.delay(self.tic, tics, action, by),
            }
        }
        self.executors.depth -= 1;
    }
}
