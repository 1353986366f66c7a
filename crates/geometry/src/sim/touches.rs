//! What the walker and the bolts set off: lines, and ZDoom's sector actions.

use glam::DVec2;
use wadscope_wad::{Face, LineId, SectorId};

use super::{Activator, Simulation, Triggered};
use crate::{
    limits,
    specials::{LineAction, SectorEvent, Touch},
    world::World,
};

/// Where the walker was, as far as sector actions care.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Whereabouts {
    sector: SectorId,
    is_grounded: bool,
}

impl Simulation {
    /// The walker presses the wall in front of it. Returns the line whose special that reaches.
    pub fn press(&mut self, world: &World, heading: DVec2) -> Option<LineId> {
        let walker = self.walker.as_ref()?;
        let sector = walker.sector();
        let lines = walker.usable_lines(&world.model, heading);
        for &(line, face) in &lines {
            self.touch(world, line, face, Touch::Use);
        }
        if lines.is_empty() {
            self.run_sector_actions(world, sector, SectorEvent::Used);
        }
        lines.first().map(|(line, _)| *line)
    }

    pub(super) fn touch(&mut self, world: &World, id: LineId, face: Face, touch: Touch) {
        let line = &world.map().lines[id];
        let specials = world.rules().specials;
        let triggers = specials.triggers(line);
        if !triggers.answers(touch, face) || self.spent.contains(&id) {
            return;
        }
        let has_acted = self.set_off(world, id, face);
        if has_acted && !triggers.repeats {
            self.spent.insert(id);
        }
        if has_acted && touch != Touch::Cross {
            self.switches.flip(id, triggers.repeats);
        }
    }

    /// Returns whether the line's special has done anything.
    pub(super) fn set_off(&mut self, world: &World, line: LineId, face: Face) -> bool {
        let activator = Activator::PLAYER.at(line, face);
        match world.model.action(line) {
            Some(action) => self.perform(world, &action, activator),
            None => Triggered::of_line(world, line, activator).is_some_and(|triggered| self.hand_on(triggered)),
        }
    }

    fn hand_on(&mut self, triggered: Triggered) -> bool {
        let has_room = self.triggered.len() < limits::WAITING_ACTIONS;
        self.triggered.extend(has_room.then_some(triggered));
        has_room
    }

    pub(super) fn follow_walker(&mut self, world: &World) {
        let now = self
            .walker
            .as_ref()
            .map(|walker| Whereabouts { sector: walker.sector(), is_grounded: walker.is_grounded() });
        let (Some(before), Some(now)) = (std::mem::replace(&mut self.whereabouts, now), now) else { return };
        if now.sector != before.sector {
            self.run_sector_actions(world, before.sector, SectorEvent::Left);
            self.run_sector_actions(world, now.sector, SectorEvent::Entered);
        }
        if now.is_grounded && now != before {
            self.run_sector_actions(world, now.sector, SectorEvent::FloorHit);
        }
    }

    fn run_sector_actions(&mut self, world: &World, sector: SectorId, event: SectorEvent) {
        let specials = world.rules().specials;
        for (id, thing) in world.map().things.entries() {
            let Some((_, repeats)) = specials.sector_action(thing).filter(|(wanted, _)| *wanted == event) else {
                continue;
            };
            let things = world.things();
            if things.sector(id) != Some(sector) || things.is_removed(id) || self.spent_things.contains(&id) {
                continue;
            }
            let activator = Activator::PLAYER;
            let has_acted = match LineAction::of_zdoom(thing.special, thing.args) {
                Some(action) => self.perform(world, &action, activator),
                None => {
                    let args = world.map().special_arguments(thing.special, thing.args, &thing.fields);
                    self.hand_on(Triggered { special: thing.special, args, activator })
                }
            };
            if has_acted && !repeats {
                self.spent_things.insert(id);
            }
        }
    }
}
