//! Stops a script that runs too long or takes too much memory.

use std::{
    cell::{Cell, RefCell},
    time::Instant,
};

use mlua::{Error, Lua, Result};

use crate::{errors::script_position, limits};

/// Lua instructions between two looks at the budget. Few, since one instruction can compare megabytes.
pub(crate) const HOOK_INTERVAL: u32 = 100;

/// The change in memory after which the script's position is noted again.
const NOTABLE_BYTES: usize = 1 << 16;

pub(crate) struct Budget {
    steps: Cell<u64>,
    deadline: Cell<Instant>,
    event_deadline: Cell<Instant>,
    /// Where the script was last seen. Lua unwinds its stack before it tells of a failed allocation.
    position: RefCell<String>,
    memory_at_position: Cell<usize>,
    /// Why the run was stopped. Once set, it is raised again from wherever the script catches it.
    stop_reason: RefCell<Option<String>>,
}

impl Budget {
    pub(crate) fn new() -> Self {
        let now = Instant::now();
        Self {
            steps: Cell::new(0),
            deadline: Cell::new(now + limits::EVENT_TIME),
            event_deadline: Cell::new(now),
            position: RefCell::default(),
            memory_at_position: Cell::new(0),
            stop_reason: RefCell::default(),
        }
    }

    pub(crate) fn begin_event(&self) {
        self.event_deadline.set(Instant::now() + limits::EVENT_TIME);
    }

    pub(crate) fn begin_run(&self, position: &str) {
        self.steps.set(0);
        self.deadline.set(self.event_deadline.get().min(Instant::now() + limits::RUN_TIME));
        position.clone_into(&mut self.position.borrow_mut());
        self.stop_reason.take();
    }

    pub(crate) fn charge(&self, lua: &Lua, steps: u64) -> Result<()> {
        self.steps.set(self.steps.get() + steps);
        if lua.used_memory().abs_diff(self.memory_at_position.get()) > NOTABLE_BYTES {
            self.note_position(lua);
        }
        if self.steps.get() > limits::STEPS {
            self.note_position(lua);
            self.stop(&format!("it ran past the limit of {} million steps", limits::STEPS / 1_000_000));
        } else if Instant::now() > self.deadline.get() {
            self.note_position(lua);
            self.stop(&format!("it ran past the time limit of {:?}", limits::RUN_TIME));
        }
        self.stop_reason().map_or(Ok(()), |stop_reason| Err(Error::runtime(stop_reason)))
    }

    /// Pays for a string of this length.
    pub(crate) fn charge_for_string(&self, lua: &Lua, bytes: usize) -> Result<()> {
        if bytes > limits::STRING_BYTES {
            self.note_position(lua);
            self.stop(&format!("a string passed the memory limit of {} MiB for one", limits::STRING_BYTES >> 20));
        }
        self.charge(lua, bytes.min(limits::STRING_BYTES) as u64 / 256)
    }

    pub(crate) fn stop_for_memory(&self) {
        self.stop(&format!("it passed the memory limit of {} MiB", limits::MEMORY_BYTES >> 20));
    }

    pub(crate) fn stop_reason(&self) -> Option<String> {
        self.stop_reason.borrow().clone()
    }

    /// `file.lua:LINE` of the code that is running, or else where it was last seen.
    pub(crate) fn position(&self, lua: &Lua) -> String {
        script_position(lua).unwrap_or_else(|| self.position.borrow().clone())
    }

    fn note_position(&self, lua: &Lua) {
        self.position.replace(self.position(lua));
        self.memory_at_position.set(lua.used_memory());
    }

    fn stop(&self, reason: &str) {
        self.stop_reason.borrow_mut().get_or_insert_with(|| format!("{}: stopped: {reason}", self.position.borrow()));
    }
}
