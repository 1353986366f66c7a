//! Stops a script that does too much work or takes too much memory.

use std::{
    cell::{Cell, RefCell},
    time::Instant,
};

use cpu_time::ThreadTime;
use mlua::{Error, Lua, Result};

use crate::{errors::script_position, limits};

/// Lua instructions between two looks at the budget. Not many, since one instruction can compare megabytes.
pub(crate) const HOOK_INTERVAL: u32 = 500;

/// The change in memory after which the script's position is noted again.
const NOTABLE_BYTES: usize = 1 << 16;
const BYTES_COPIED_PER_STEP: usize = 256;

pub(crate) struct Budget {
    run_steps: Cell<u64>,
    event_steps: Cell<u64>,
    event_start: Cell<ThreadTime>,
    /// The processor's clock is slow to read, and cannot have run out before this.
    earliest_timeout: Cell<Instant>,
    /// Where the script was last seen. Lua unwinds its stack before it tells of a failed allocation.
    position: RefCell<String>,
    memory_at_position: Cell<usize>,
    /// Once set, it is raised again from wherever the script catches it.
    stop_reason: RefCell<Option<String>>,
}

impl Budget {
    pub(crate) fn new() -> Self {
        Self {
            run_steps: Cell::new(0),
            event_steps: Cell::new(0),
            event_start: Cell::new(ThreadTime::now()),
            earliest_timeout: Cell::new(Instant::now()),
            position: RefCell::default(),
            memory_at_position: Cell::new(0),
            stop_reason: RefCell::default(),
        }
    }

    pub(crate) fn begin_event(&self) {
        self.event_steps.set(0);
        self.event_start.set(ThreadTime::now());
        self.earliest_timeout.set(Instant::now() + limits::EVENT_PROCESSOR_TIME);
    }

    pub(crate) fn begin_run(&self, position: &str) {
        self.run_steps.set(0);
        position.clone_into(&mut self.position.borrow_mut());
        self.stop_reason.take();
    }

    pub(crate) fn charge(&self, lua: &Lua, steps: u64) -> Result<()> {
        self.run_steps.set(self.run_steps.get() + steps);
        self.event_steps.set(self.event_steps.get() + steps);
        if lua.used_memory().abs_diff(self.memory_at_position.get()) > NOTABLE_BYTES {
            self.note_position(lua);
        }
        if let Some(reason) = self.excess() {
            self.note_position(lua);
            self.stop(&reason);
        }
        self.stop_reason().map_or(Ok(()), |reason| Err(Error::runtime(reason)))
    }

    /// Pays for a new string of this length.
    pub(crate) fn charge_for_string(&self, lua: &Lua, bytes: usize) -> Result<()> {
        if bytes > limits::STRING_BYTES {
            self.note_position(lua);
            self.stop(&format!("a string passed the memory limit of {} MiB for one", limits::STRING_BYTES >> 20));
        }
        self.charge(lua, (bytes.min(limits::STRING_BYTES) / BYTES_COPIED_PER_STEP) as u64)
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

    /// The limit on work that has been passed, if one has.
    fn excess(&self) -> Option<String> {
        if self.run_steps.get() > limits::RUN_STEPS {
            Some(format!("it ran past the limit of {} million steps", limits::RUN_STEPS / 1_000_000))
        } else if self.event_steps.get() > limits::EVENT_STEPS {
            Some(format!(
                "the scripts together ran past the limit of {} million steps",
                limits::EVENT_STEPS / 1_000_000
            ))
        } else if self.is_out_of_processor_time() {
            Some(format!("it ran past the limit of {:?} of processor time", limits::EVENT_PROCESSOR_TIME))
        } else {
            None
        }
    }

    fn is_out_of_processor_time(&self) -> bool {
        let now = Instant::now();
        if now < self.earliest_timeout.get() {
            return false;
        }
        let left = limits::EVENT_PROCESSOR_TIME.saturating_sub(self.event_start.get().elapsed());
        self.earliest_timeout.set(now + left);
        left.is_zero()
    }

    fn note_position(&self, lua: &Lua) {
        self.position.replace(self.position(lua));
        self.memory_at_position.set(lua.used_memory());
    }

    fn stop(&self, reason: &str) {
        self.stop_reason.borrow_mut().get_or_insert_with(|| format!("{}: stopped: {reason}", self.position.borrow()));
    }
}
