//! What a script may call, found without running it.
//!
//! Every branch is followed that is not ruled out by constants, into functions and into the scripts that it starts.

mod constants;
mod walk;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use self::{constants::Constants, walk::Walk};
use super::{Builtin, Control, Program, Script, ScriptKind};
use crate::limits;

/// `None` depends on the game, or changes too often to follow.
type Known = Option<i32>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callee {
    /// One that is called by a script's name is given here by its number.
    Special(i32),
    Builtin(Builtin),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Call {
    /// The number of the script that makes it.
    pub script: i32,
    pub callee: Callee,
    /// A special has five. `None` is one that cannot be told without playing.
    pub args: Vec<Option<i32>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Each once: those of the first script, and then those of the scripts that it starts. A special that is put on a
    /// line or a thing counts as called.
    pub calls: Vec<Call>,
    /// Something could not be followed, so there may be more.
    pub is_partial: bool,
}

/// A script, as an index into [`Program::scripts`], and its arguments.
type Start = (usize, Vec<Known>);

/// Gives accounts of one program. It remembers what it has followed, and all its work together is bounded.
pub struct Survey<'a> {
    program: &'a Program,
    constants: Constants<'a>,
    /// Without the scripts that each starts.
    followed: FxHashMap<Start, Account>,
    steps_left: usize,
}

impl<'a> Survey<'a> {
    pub fn new(program: &'a Program) -> Self {
        let constants = Constants::of(program);
        Self { program, constants, followed: FxHashMap::default(), steps_left: limits::ACS_SURVEY_STEPS }
    }

    /// What a special does through the script that it starts, if it starts one. See [`Program::arguments`].
    pub fn of_special(&mut self, special: i32, args: [i32; 5]) -> Account {
        self.follow(self.start_of(special, &args.map(Some)))
    }

    /// What the scripts do that no special has to start: those of the map's start, and of the game's events.
    pub fn of_events(&mut self) -> Account {
        let scripts = self.program.scripts.iter().enumerate();
        let automatic = scripts.filter(|(_, script)| script.kind != ScriptKind::Closed);
        self.follow(automatic.map(|(index, _)| (index, Vec::new())))
    }

    /// What a script may do, whatever its arguments are.
    pub fn of_script(&mut self, script: &Script) -> Account {
        self.follow(self.program.find(script.number).map(|index| (index, Vec::new())))
    }

    /// Which map a special names is not looked at: mappers often give their own map's number.
    fn start_of(&self, special: i32, args: &[Known]) -> Option<Start> {
        let passed = &args[Control::of_special(special)?.passed_arguments()?];
        let index = self.program.find(args[0]?)?;
        let padded = passed.iter().copied().chain(std::iter::repeat(Some(0)));
        Some((index, padded.take(self.program.scripts[index].routine.arguments).collect()))
    }

    fn follow(&mut self, first: impl IntoIterator<Item = Start>) -> Account {
        let mut account = Account::default();
        let mut pending = VecDeque::from_iter(first);
        let mut started = FxHashSet::default();
        let mut counts = FxHashMap::<usize, usize>::default();
        let mut listed = FxHashSet::default();
        while let Some((index, mut args)) = pending.pop_front() {
            // A script that starts itself with the next number would never end.
            if *counts.entry(index).or_default() >= walk::VARIANTS {
                args.clear();
            }
            if !started.insert((index, args.clone())) {
                continue;
            }
            *counts.entry(index).or_default() += 1;
            let own = self.own_calls((index, args));
            account.is_partial |= own.is_partial;
            for call in own.calls.into_iter().filter(|call| listed.insert(call.clone())) {
                if let Callee::Special(special) = call.callee {
                    let starts_script = Control::of_special(special).and_then(Control::passed_arguments).is_some();
                    account.is_partial |= starts_script && call.args[0].is_none();
                    pending.extend(self.start_of(special, &call.args));
                }
                account.calls.push(call);
            }
        }
        account
    }

    fn own_calls(&mut self, start: Start) -> Account {
        if self.steps_left == 0 {
            return Account { calls: Vec::new(), is_partial: true };
        }
        let Self { program, constants, followed, steps_left } = self;
        let account = followed.entry(start).or_insert_with_key(|(index, args)| {
            Walk::new(program, constants, &program.scripts[*index], steps_left).run(args)
        });
        *steps_left = steps_left.saturating_sub(walk::CALL_STEPS * (1 + account.calls.len()));
        account.clone()
    }
}
