//! Carries a [`LineAction`] out, by handing it to the part of the simulation that it is for.

use super::{Activator, Simulation, teleports::Jump};
use crate::{
    limits,
    specials::{LineAction, PolyobjectAction, Sectors, Teleport},
    world::World,
};

impl Simulation {
    /// Returns whether it did anything. What changes the world at once is left for [`Self::settle`].
    pub(super) fn perform(&mut self, world: &World, action: &LineAction, by: Activator) -> bool {
        let model = &world.model;
        let planner = model.move_planner();
        if self.steps > limits::PLAY_STEPS {
            return false;
        }
        let sectors = planner.targets(action, by.line);
        self.steps += 1 + sectors.iter().map(|sector| 1 + model.layout.sides(*sector).len()).sum::<usize>();
        let planes =
            |kinds: &'static [_]| sectors.iter().flat_map(move |sector| kinds.iter().map(|kind| (*sector, *kind)));
        match *action {
            LineAction::Move(aim, _) => {
                let is_pushed = aim == Sectors::Behind && by.is_player;
                let plans = planner.moves(action, by.line);
                self.steps += plans.len();
                plans.into_iter().filter(|plan| self.movers.start(world, *plan, by, is_pushed)).count() > 0
            }
            LineAction::Stop(_, kinds, stop) => {
                planes(kinds).filter(|plane| self.movers.stop(*plane, stop)).count() > 0
            }
            LineAction::Link(_, link) => {
                let control = planner.sectors(link.control, by.line).first().copied();
                control.inspect(|control| self.movers.link(*control, link, &sectors)).is_some()
            }
            LineAction::CopyFlats(_, kinds, source) => {
                for plane @ (sector, kind) in planes(kinds) {
                    let height = model.map.sectors[sector].height(kind);
                    if let Some(from) = planner.flat_source(source, by.line, plane, height) {
                        self.movers.copy_flat(plane, from);
                    }
                }
                !sectors.is_empty()
            }
            LineAction::Polyobject(_, PolyobjectAction::Show { .. } | PolyobjectAction::Fade { .. })
            | LineAction::Light(..)
            | LineAction::CopyTextures(..)
            | LineAction::Floor3d { .. }
            | LineAction::BlinkFloors3d { .. }
            | LineAction::Colormap { tics: 0, .. } => {
                self.new_looks.push((action.clone(), by.line));
                true
            }
            // A colormap does not fade: it changes when its time is up.
            LineAction::Colormap { sectors, source_tag, tics } => {
                self.executors.delay(self.tic, tics, LineAction::Colormap { sectors, source_tag, tics: 0 }, by);
                true
            }
            LineAction::Polyobject(number, action) => {
                self.steps += model.effects.polyobjects.len();
                model.polyobject_numbered(number).is_some_and(|index| self.polyobjects.start(world, index, action, by))
            }
            LineAction::Teleport(teleport) => by.is_player && self.teleport(world, teleport, by),
            LineAction::Execute(_) => by.line.inspect(|line| self.run_executors(world, *line, by)).is_some(),
            LineAction::CallTriggers(tags) => {
                self.call_one_of(world, tags, by);
                true
            }
            LineAction::CallHook => {
                self.hook_calls.extend(by.line.filter(|_| self.hook_calls.len() < limits::WAITING_ACTIONS));
                true
            }
            LineAction::Exit => {
                self.has_exited |= by.is_player;
                true
            }
        }
    }

    fn teleport(&mut self, world: &World, teleport: Teleport, by: Activator) -> bool {
        self.steps += world.map().things.len();
        let feet = self.walker.as_ref().map(|walker| walker.feet());
        let Some(jump) = Jump::new(world, teleport, by, feet) else { return false };
        if self.walker.as_mut().is_some_and(|walker| !walker.teleport(&world.model, jump, teleport)) {
            return false;
        }
        if self.jumps.len() < limits::WAITING_ACTIONS {
            self.jumps.push(jump);
        }
        true
    }
}
