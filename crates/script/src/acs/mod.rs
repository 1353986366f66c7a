//! Runs compiled ACS. `docs/play.md` is the manual.
//!
//! Scripts take turns, and a turn lasts until its script waits or ends. They reach the map through an [`Engine`] and
//! reach nothing else. The same calls always give the same result.

mod builtins;
mod fault;
mod limits;
mod memory;
mod messages;
mod pool;
mod text;
mod thread;
mod turn;

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::acs::{Control, Engine, Program, ScriptKind};

use self::{
    fault::Fault,
    memory::Memory,
    messages::Messages,
    pool::Pool,
    thread::{Context, Thread, ThreadId, Wait},
    turn::Turn,
};
use crate::LogEntry;

/// A script that another starts has its first turn a round later. The map opens with several rounds, so that a still
/// picture shows what such scripts do.
const OPENING_ROUNDS: usize = 3;
/// So many local variables are cleared for the cost of one instruction.
const CELLS_PER_STEP: usize = 16;
const RANDOM_SEED: u64 = 1995;

/// The scripts of one map, in play. `A` is the engine's [activator](Engine::Activator).
pub struct Machine<A> {
    program: Arc<Program>,
    memory: Memory,
    strings: Pool,
    random: fastrand::Rng,
    messages: Messages,
    threads: BTreeMap<ThreadId, Thread<A>>,
    last_thread: ThreadId,
    /// By script number, the copy that can be suspended, ended and waited for. `ACS_ExecuteAlways` starts others.
    sole_copies: FxHashMap<i32, ThreadId>,
    /// Scripts that have run away, and are not started again.
    barred: FxHashSet<usize>,
    /// Tics since the map opened.
    time: u32,
    local_cells: usize,
    reserve: usize,
    /// Of this turn, and of those inside it.
    steps_left: usize,
    nested_turns: usize,
}

/// Whether a script may run beside other copies of itself.
#[derive(Clone, Copy, PartialEq)]
enum Copies {
    One,
    Many,
}

impl<A: Copy> Machine<A> {
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            memory: Memory::new(&program),
            strings: Pool::new(program.clone()),
            random: fastrand::Rng::with_seed(RANDOM_SEED),
            messages: Messages::about(&program),
            program,
            threads: BTreeMap::new(),
            last_thread: ThreadId::default(),
            sole_copies: FxHashMap::default(),
            barred: FxHashSet::default(),
            time: 0,
            local_cells: 0,
            reserve: limits::RESERVE_STEPS,
            steps_left: 0,
            nested_turns: 0,
        }
    }

    /// Starts the `OPEN` and `ENTER` scripts, and runs them until they wait.
    pub fn open(&mut self, engine: &mut impl Engine<Activator = A>, map: A, player: A) {
        let program = self.program.clone();
        for (kind, copies, activator) in
            [(ScriptKind::Enter, Copies::Many, player), (ScriptKind::Open, Copies::One, map)]
        {
            for (index, _) in program.scripts.iter().enumerate().filter(|(_, script)| script.kind == kind) {
                self.start(index, &[], copies, activator);
            }
        }
        (0..OPENING_ROUNDS).for_each(|_| self.round(engine));
    }

    /// Gives every script that is due its turn, and then advances the scripts' clock.
    pub fn tic(&mut self, engine: &mut impl Engine<Activator = A>) {
        self.round(engine);
        self.time = self.time.wrapping_add(1);
        self.reserve = (self.reserve + limits::TIC_STEPS).min(limits::RESERVE_STEPS);
    }

    /// Runs the special of a line or a thing. Returns whether it had any effect; `None` for one that needs a game.
    pub fn run_special(
        &mut self,
        engine: &mut impl Engine<Activator = A>,
        number: i32,
        args: [i32; 5],
        activator: A,
    ) -> Option<bool> {
        self.with_allowance(|machine| machine.special(engine, number, args, activator)).map(|result| result != 0)
    }

    /// Whether any script will go on by itself as tics pass.
    pub fn is_ticking(&self) -> bool {
        let waits_for_time = |wait| !matches!(wait, Wait::Resumption | Wait::StartOf(_) | Wait::EndOf(_));
        self.threads.values().any(|thread| waits_for_time(thread.wait) || self.next_wait(thread.wait) != thread.wait)
    }

    /// The activators of the scripts that are counting down a delay, or waiting for something to stop moving.
    pub fn activators(&self) -> impl Iterator<Item = A> {
        let timed = self
            .threads
            .values()
            .filter(|thread| matches!(thread.wait, Wait::Nothing | Wait::Time(_) | Wait::Tag(_) | Wait::Polyobject(_)));
        timed.filter_map(|thread| Some(thread.context.as_ref()?.activator))
    }

    pub fn take_log(&mut self) -> Vec<LogEntry> {
        self.messages.take()
    }

    /// As in ZDoom, the script that was started last goes first.
    fn round(&mut self, engine: &mut impl Engine<Activator = A>) {
        let ids: Vec<_> = self.threads.keys().rev().copied().collect();
        for id in ids {
            let Some(thread) = self.threads.get(&id) else { continue };
            let wait = match thread.wait {
                Wait::Time(time) if time <= self.time => Wait::Nothing,
                Wait::Tag(tag) if !engine.is_tag_moving(tag) => Wait::Nothing,
                Wait::Polyobject(number) if !engine.is_polyobject_moving(number) => Wait::Nothing,
                wait => self.next_wait(wait),
            };
            self.set_wait(id, wait);
            if wait == Wait::Nothing {
                self.with_allowance(|machine| machine.take_turn(engine, id));
            }
        }
    }

    /// What a wait for another script has come to.
    fn next_wait(&self, wait: Wait) -> Wait {
        match wait {
            Wait::StartOf(number) if self.sole_copies.contains_key(&number) => Wait::EndOf(number),
            Wait::EndOf(number) if !self.sole_copies.contains_key(&number) => Wait::Nothing,
            _ => wait,
        }
    }

    fn set_wait(&mut self, id: ThreadId, wait: Wait) {
        self.threads.entry(id).and_modify(|thread| thread.wait = wait);
    }

    /// No turn may take more than half of the reserve, and each is sure of its share of a tic. So greedy scripts
    /// cannot starve the others, however many they are.
    fn with_allowance<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let share = limits::TIC_STEPS / (self.threads.len() + 1);
        let allowance = (self.reserve / 2).clamp(share, limits::TURN_STEPS);
        self.steps_left = allowance;
        let result = run(self);
        self.reserve = self.reserve.saturating_sub(allowance - self.steps_left);
        if self.strings.needs_sweep() {
            let contexts = self.threads.values().filter_map(|thread| thread.context.as_ref());
            let locals = contexts.flat_map(|context| context.cells.iter().chain(&context.stack)).copied();
            self.strings.sweep(self.memory.values().chain(locals));
        }
        result
    }

    /// Returns the script's result.
    fn take_turn(&mut self, engine: &mut impl Engine<Activator = A>, id: ThreadId) -> i32 {
        let Some(thread) = self.threads.get_mut(&id) else { return 0 };
        let script = thread.script;
        let Some(mut context) = thread.context.take() else { return 0 };
        let program = self.program.clone();
        self.nested_turns += 1;
        let outcome = Turn { machine: self, program: &program, engine, id, script, context: &mut context }.run();
        self.nested_turns -= 1;
        let result = context.result;
        match (outcome, self.threads.get_mut(&id)) {
            (Ok(Some(wait)), Some(thread)) => {
                context.trim();
                *thread = Thread { script, wait, context: Some(context) };
            }
            _ => {
                self.local_cells -= context.cells.len();
                self.end(id);
            }
        }
        if let Err(fault) = outcome {
            self.stop(script, fault);
        }
        result
    }

    fn stop(&mut self, script: usize, fault: Fault) {
        self.messages.warn(&format!("{} is stopped: {fault}", self.program.scripts[script]));
        if fault.bars_script() {
            self.barred.insert(script);
            let copies = self.threads.iter().filter(|(_, thread)| thread.script == script);
            copies.map(|(id, _)| *id).collect::<Vec<_>>().into_iter().for_each(|id| self.end(id));
        }
    }

    fn end(&mut self, id: ThreadId) {
        let Some(Thread { script, context, .. }) = self.threads.remove(&id) else { return };
        self.local_cells -= context.map_or(0, |context| context.cells.len());
        let number = self.program.scripts[script].number;
        if self.sole_copies.get(&number) == Some(&id) {
            self.sole_copies.remove(&number);
        }
    }

    /// Returns the thread, if one has been started or resumed.
    fn start(&mut self, script: usize, args: &[i32], copies: Copies, activator: A) -> Option<ThreadId> {
        let number = self.program.scripts[script].number;
        if let Some(id) = self.sole_copies.get(&number).copied().filter(|_| copies == Copies::One) {
            let suspended = self.threads.get_mut(&id).filter(|thread| thread.wait == Wait::Resumption)?;
            suspended.wait = Wait::Nothing;
            return Some(id);
        }
        if self.threads.len() >= limits::THREADS && !self.barred.contains(&script) {
            self.stop(self.most_copied(script), Fault::TooManyCopies);
            self.steps_left = self.steps_left.saturating_sub(limits::THREADS);
        }
        if self.barred.contains(&script) {
            return None;
        }
        let routine = &self.program.scripts[script].routine;
        if self.local_cells + routine.cells > limits::LOCAL_CELLS {
            self.stop(script, Fault::OutOfMemory);
            return None;
        }
        self.local_cells += routine.cells;
        self.steps_left = self.steps_left.saturating_sub(routine.cells / CELLS_PER_STEP);
        self.last_thread.0 += 1;
        let id = self.last_thread;
        let context = Some(Box::new(Context::new(routine, args, activator)));
        self.threads.insert(id, Thread { script, wait: Wait::Nothing, context });
        if copies == Copies::One {
            self.sole_copies.insert(number, id);
        }
        Some(id)
    }

    /// Of those with as many copies, the one that is about to start.
    fn most_copied(&self, starting: usize) -> usize {
        let mut counts = FxHashMap::from_iter([(starting, 1)]);
        self.threads.values().for_each(|thread| *counts.entry(thread.script).or_default() += 1);
        let rank = |(script, count): &(usize, usize)| (*count, *script == starting, *script);
        counts.into_iter().max_by_key(rank).map_or(starting, |(script, _)| script)
    }

    /// `None` for one that needs a game.
    fn special(
        &mut self,
        engine: &mut impl Engine<Activator = A>,
        number: i32,
        args: [i32; 5],
        activator: A,
    ) -> Option<i32> {
        match Control::of_special(number) {
            Some(control) => Some(self.control(engine, control, args, activator)),
            None => engine.special(number, args, activator).map(i32::from),
        }
    }

    /// A lock stops nobody: the walker has every key.
    fn control(
        &mut self,
        engine: &mut impl Engine<Activator = A>,
        control: Control,
        args: [i32; 5],
        activator: A,
    ) -> i32 {
        let number = args[0];
        if control.map_argument().is_some_and(|index| args[index] != 0 && !engine.is_this_map(args[index])) {
            self.messages.ignore("scripts of other maps");
            return 1;
        }
        let Some(passed) = control.passed_arguments() else {
            match self.sole_copies.get(&number).copied() {
                Some(id) if control == Control::Suspend => self.set_wait(id, Wait::Resumption),
                Some(id) => self.end(id),
                None => {}
            }
            return 1;
        };
        let Some(script) = self.program.find(number) else {
            self.messages.warn_of_missing_script(number);
            return 0;
        };
        let is_awaited = control == Control::ExecuteWithResult;
        if is_awaited && self.nested_turns >= limits::NESTED_SCRIPTS {
            self.stop(script, Fault::TooDeep);
            return 0;
        }
        let copies = if is_awaited || control == Control::ExecuteAlways { Copies::Many } else { Copies::One };
        match self.start(script, &args[passed], copies, activator) {
            Some(id) if is_awaited => self.take_turn(engine, id),
            started => started.is_some().into(),
        }
    }
}
