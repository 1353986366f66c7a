//! A machine on an engine that only takes notes.

use std::sync::Arc;

use wadscope_script::{LogLevel, acs::Machine};
use wadscope_sketch::{AcsFormat, Sketch, rectangle};
use wadscope_wad::{
    Map,
    acs::{Answer, Arguments, Builtin, Engine, Program},
};

/// The special that scripts report a value with, as `lspec1 112`.
const REPORT: i32 = 112;

#[derive(Default)]
pub(super) struct Recorder {
    pub(super) reports: Vec<i32>,
    pub(super) moving_tags: Vec<i32>,
}

impl Engine for Recorder {
    type Activator = ();

    fn special(&mut self, number: i32, args: [i32; 5], (): ()) -> Option<bool> {
        (number == REPORT).then(|| self.reports.push(args[0])).map(|()| true)
    }

    fn builtin(&mut self, _: Builtin, _: Arguments, (): &mut ()) -> Option<Answer> {
        None
    }

    fn is_tag_moving(&self, tag: i32) -> bool {
        self.moving_tags.contains(&tag)
    }

    fn is_polyobject_moving(&self, _: i32) -> bool {
        false
    }

    fn is_this_map(&self, number: i32) -> bool {
        number == 1
    }

    fn special_name(&self, number: i32) -> String {
        format!("special {number}")
    }

    fn take_cost(&mut self) -> usize {
        0
    }
}

/// One room with this BEHAVIOR, and with `lumps` after it.
pub(super) fn map_with(behavior: Vec<u8>, lumps: &[(&str, Vec<u8>)]) -> Map {
    let mut sketch = Sketch::new("zdoom");
    sketch.room(&rectangle([0, 0], [64, 64]), 0, 128);
    sketch.behavior(behavior);
    lumps.iter().for_each(|(name, bytes)| sketch.lump(name, bytes.clone()));
    let stack = sketch.stack();
    stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap()
}

pub(super) fn program(source: &str) -> Arc<Program> {
    map_with(AcsFormat::Compact.assemble(source), &[]).acs.unwrap()
}

pub(super) struct Rig {
    pub(super) machine: Machine<()>,
    pub(super) engine: Recorder,
}

impl Rig {
    pub(super) fn open(source: &str) -> Self {
        Self::of(program(source))
    }

    pub(super) fn of(program: Arc<Program>) -> Self {
        let mut rig = Self { machine: Machine::new(program), engine: Recorder::default() };
        rig.machine.open(&mut rig.engine, (), ());
        rig
    }

    /// Returns what has been reported since this was last asked.
    pub(super) fn after(&mut self, tics: u32) -> Vec<i32> {
        (0..tics).for_each(|_| self.machine.tic(&mut self.engine));
        std::mem::take(&mut self.engine.reports)
    }

    pub(super) fn special(&mut self, number: i32, args: [i32; 5]) -> Option<bool> {
        self.machine.run_special(&mut self.engine, number, args, ())
    }

    pub(super) fn log(&mut self, level: LogLevel) -> Vec<String> {
        self.machine.take_log().into_iter().filter(|entry| entry.level == level).map(|entry| entry.text).collect()
    }
}

/// What the scripts report as the map opens.
pub(super) fn reports(source: &str) -> Vec<i32> {
    let mut rig = Rig::open(source);
    assert_eq!(rig.log(LogLevel::Warning), [""; 0]);
    rig.after(0)
}
