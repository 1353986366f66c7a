//! What ACS scripts can reach: the live map, and nothing else.

mod looks;
mod queries;
mod things;

use wadscope_wad::{
    LineId, SectorId,
    acs::{Answer, Arguments, Builtin, Control, Engine, Script},
};

use super::{Activator, Simulation};
use crate::{
    specials::acs::{self, LINE_SET_BLOCKING},
    world::{ThingFilter, Unbuilt, World},
};

/// What changing one sector, side or thing costs a script, counted in its instructions.
const COST_OF_A_CHANGE: usize = 8;
/// `Line_SetBlocking`'s bits for creatures, for players and for everything.
const BLOCKS_PLAYERS: i32 = 1 | 4 | 32;

/// Carries out the calls of ACS scripts. [`Simulation::with_acs_engine`] makes one.
pub struct AcsEngine<'a> {
    simulation: &'a mut Simulation,
    world: &'a mut World,
    /// The things that the game would have spawned.
    filter: ThingFilter,
    unbuilt: Unbuilt,
    cost: usize,
    has_been_called: bool,
}

impl Simulation {
    /// The world shows what the scripts have done once `run` has returned.
    pub fn with_acs_engine<T>(
        &mut self,
        world: &mut World,
        filter: ThingFilter,
        run: impl FnOnce(&mut AcsEngine) -> T,
    ) -> T {
        let mut engine =
            AcsEngine { simulation: self, world, filter, unbuilt: Unbuilt::default(), cost: 0, has_been_called: false };
        let result = run(&mut engine);
        engine.simulation.has_scripted_motion |= engine.has_been_called;
        engine.world.build_scripted(engine.unbuilt);
        result
    }
}

impl Engine for AcsEngine<'_> {
    type Activator = Activator;

    fn special(&mut self, number: i32, args: [i32; 5], activator: Activator) -> Option<bool> {
        if let (LINE_SET_BLOCKING, [id, set, clear, ..]) = (number, args) {
            if (set | clear) & BLOCKS_PLAYERS != 0 {
                self.set_blocking(id, set & BLOCKS_PLAYERS != 0);
            }
            return Some(true);
        }
        let steps_before = self.simulation.steps;
        let moved = self.simulation.run_special(self.world, number, args, activator);
        self.cost += self.simulation.steps - steps_before;
        moved.or_else(|| self.look_special(number, args)).or_else(|| self.thing_special(number, args, activator))
    }

    fn builtin(&mut self, builtin: Builtin, args: Arguments, activator: &mut Activator) -> Option<Answer> {
        let has_changed = self.line_builtin(builtin, args, *activator).or_else(|| self.look_builtin(builtin, args));
        has_changed
            .map(|()| Answer::NOTHING)
            .or_else(|| self.thing_builtin(builtin, args, activator))
            .or_else(|| self.query(builtin, args, *activator))
    }

    fn is_tag_moving(&self, tag: i32) -> bool {
        self.simulation.is_tag_moving(self.world, tag)
    }

    fn is_polyobject_moving(&self, number: i32) -> bool {
        self.simulation.is_polyobject_moving(self.world, number)
    }

    fn is_this_map(&self, number: i32) -> bool {
        self.world.is_meant_by(number)
    }

    fn special_name(&self, number: i32) -> String {
        acs::name_of(number)
    }

    fn take_cost(&mut self) -> usize {
        self.has_been_called = true;
        std::mem::take(&mut self.cost)
    }
}

impl AcsEngine<'_> {
    fn sectors(&mut self, tag: i32) -> Vec<SectorId> {
        let model = &self.world.model;
        let sectors = match tag {
            0 => model.map.sectors.ids().filter(|id| model.map.sectors[*id].tags().next().is_none()).collect(),
            _ => model.effects.tags.sectors(tag).to_vec(),
        };
        self.cost += sectors.len() * COST_OF_A_CHANGE + if tag == 0 { model.map.sectors.len() } else { 0 };
        sectors
    }

    fn lines(&mut self, id: i32) -> Vec<LineId> {
        let lines = self.world.model.effects.tags.lines(id).to_vec();
        self.cost += lines.len() * COST_OF_A_CHANGE;
        lines
    }

    fn line_builtin(&mut self, builtin: Builtin, args: Arguments, activator: Activator) -> Option<()> {
        match builtin {
            Builtin::SetLineBlocking => self.set_blocking(args.integer(0), args.integer(1) != 0),
            Builtin::ClearLineSpecial => {
                activator.line.into_iter().for_each(|line| self.world.script_line(line).special = 0);
            }
            Builtin::SetLineSpecial => {
                let mut special = args.integer(1);
                let mut special_args = args.integers(2);
                if let Some(control) = Control::of_negated_function(special) {
                    special = control.special();
                    special_args[0] =
                        self.world.map().acs.as_ref()?.number_of(&args.name(2)).unwrap_or(Script::UNKNOWN_NAME);
                }
                for id in self.lines(args.integer(0)) {
                    let line = self.world.script_line(id);
                    line.special = special;
                    line.args = special_args;
                    line.fields.remove("arg0str");
                    self.simulation.rearm(id);
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Only what stops the walker matters here.
    fn set_blocking(&mut self, id: i32, blocks: bool) {
        let specials = self.world.rules().specials;
        for id in self.lines(id) {
            specials.set_blocks_players(self.world.script_line(id), blocks);
        }
    }
}
