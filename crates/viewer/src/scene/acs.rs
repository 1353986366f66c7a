//! A map's ACS, joined to its simulation.

use wadscope_geometry::{Activator, Simulation, ThingFilter, World};
use wadscope_script::{LogEntry, acs::Machine};
use wadscope_wad::acs::Control;

pub(super) struct Acs {
    /// Even without scripts it runs the specials that change looks and things.
    machine: Machine<Activator>,
    runs_scripts: bool,
    things: ThingFilter,
    has_opened: bool,
}

impl Acs {
    pub(super) fn new(world: &World, runs_scripts: bool, things: ThingFilter) -> Self {
        let program = world.map().acs.clone().filter(|_| runs_scripts);
        Self { machine: Machine::new(program.unwrap_or_default()), runs_scripts, things, has_opened: false }
    }

    pub(super) fn restart(&mut self, world: &World) {
        *self = Self::new(world, self.runs_scripts, self.things);
    }

    /// Starts the map's scripts the first time, and runs what lines have set off. With `is_tic`, time passes too.
    pub(super) fn run(&mut self, simulation: &mut Simulation, world: &mut World, is_tic: bool) {
        let triggered = simulation.take_triggered();
        let Self { machine, runs_scripts, things, has_opened } = self;
        simulation.with_acs_engine(world, *things, |engine| {
            if !std::mem::replace(has_opened, true) {
                machine.open(engine, Activator::MAP, Activator::PLAYER);
            }
            for call in triggered.iter().filter(|call| *runs_scripts || Control::of_special(call.special).is_none()) {
                machine.run_special(engine, call.special, call.args, call.activator);
            }
            if is_tic {
                machine.tic(engine);
            }
        });
    }

    /// Whether a script will go on by itself as tics pass.
    pub(super) fn is_ticking(&self) -> bool {
        self.machine.is_ticking()
    }

    /// Whether one that a line has started is among those.
    pub(super) fn is_busy(&self) -> bool {
        self.machine.activators().any(|activator| activator.line.is_some())
    }

    pub(super) fn take_log(&mut self) -> Vec<LogEntry> {
        self.machine.take_log()
    }
}
