//! Follows every path through one script and the functions that it calls, keeping track of the values that are known.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Account, Call, Callee, Known, constants::Constants};
use crate::acs::{Builtin, Control, Op, Operator, Program, Routine, Scope, Script, Variable, Yield};

/// How many times a place is passed with different values before only those are kept that never differed. A loop of up
/// to this many rounds is followed round by round.
pub(super) const VARIANTS: usize = 48;
/// What a call or a branch costs, since each is remembered.
pub(super) const CALL_STEPS: usize = 20;
/// Variables past these are not tracked.
const TRACKED_VARIABLES: usize = 64;
const DEEPEST_STACK: usize = 64;
const SPECIAL_ARGUMENTS: usize = 5;

#[derive(Clone, PartialEq)]
struct State {
    variables: Vec<Known>,
    stack: Vec<Known>,
}

impl State {
    fn new(routine: &Routine, args: &[Known]) -> Self {
        let first_value = |index| if index < routine.arguments { args.get(index).copied().flatten() } else { Some(0) };
        Self { variables: (0..routine.cells.min(TRACKED_VARIABLES)).map(first_value).collect(), stack: Vec::new() }
    }

    fn pop(&mut self) -> Known {
        self.stack.pop().flatten()
    }

    fn pop_many(&mut self, count: usize) -> Vec<Known> {
        let mut values: Vec<_> = (0..count).map(|_| self.pop()).collect();
        values.reverse();
        values
    }

    fn push_result(&mut self, yields: Yield) {
        self.stack.extend((yields == Yield::Value).then_some(None));
    }

    /// Forgets all that `other` does not agree with.
    fn merge(&mut self, other: &Self) {
        let keep_common = |own: &mut Vec<Known>, other: &[Known]| {
            own.truncate(other.len());
            own.iter_mut().zip(other).for_each(|(own, other)| *own = own.filter(|_| own == other));
        };
        keep_common(&mut self.variables, &other.variables);
        let depth = if self.stack.len() == other.stack.len() { self.stack.len() } else { 0 };
        keep_common(&mut self.stack, &other.stack[..depth]);
    }
}

struct Path {
    module: usize,
    at: u32,
    state: State,
}

pub(super) struct Walk<'a> {
    program: &'a Program,
    constants: &'a Constants<'a>,
    script: &'a Script,
    steps_left: &'a mut usize,
    pending: VecDeque<Path>,
    /// The states that each target of a jump has been reached in.
    seen: FxHashMap<u32, Vec<State>>,
    listed: FxHashSet<Call>,
    calls: Vec<Call>,
    is_partial: bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        program: &'a Program,
        constants: &'a Constants<'a>,
        script: &'a Script,
        steps_left: &'a mut usize,
    ) -> Self {
        Self {
            program,
            constants,
            script,
            steps_left,
            pending: VecDeque::new(),
            seen: FxHashMap::default(),
            listed: FxHashSet::default(),
            calls: Vec::new(),
            is_partial: false,
        }
    }

    pub(super) fn run(mut self, args: &[Known]) -> Account {
        self.enter(&self.script.routine, args);
        while let Some(mut path) = self.pending.pop_front() {
            while self.spend(1) && self.step(&mut path) {}
        }
        Account { calls: self.calls, is_partial: self.is_partial }
    }

    fn spend(&mut self, steps: usize) -> bool {
        *self.steps_left = self.steps_left.saturating_sub(steps);
        self.is_partial |= *self.steps_left == 0;
        *self.steps_left > 0
    }

    fn enter(&mut self, routine: &Routine, args: &[Known]) {
        self.branch(routine.module, routine.entry, State::new(routine, args));
    }

    fn branch(&mut self, module: usize, at: u32, mut state: State) {
        self.spend(CALL_STEPS);
        let seen = self.seen.entry(at).or_default();
        if seen.len() < VARIANTS {
            if seen.contains(&state) {
                return;
            }
            seen.push(state.clone());
        } else {
            let merged = &mut seen[VARIANTS - 1];
            state.merge(merged);
            if state == *merged {
                return;
            }
            *merged = state.clone();
        }
        self.pending.push_back(Path { module, at, state });
    }

    /// Returns whether the path goes on.
    fn step(&mut self, Path { module, at, state }: &mut Path) -> bool {
        let op = self.program.ops[*at as usize];
        *at += 1;
        match op {
            Op::Push(value) => state.stack.push(Some(value)),
            Op::Drop(count) => _ = state.pop_many(count.into()),
            Op::Duplicate => state.stack.push(state.stack.last().copied().flatten()),
            Op::Swap => {
                let values = state.pop_many(2);
                state.stack.extend(values.iter().rev());
            }
            Op::Apply(operator) => {
                let right = state.pop();
                let left = state.pop();
                state.stack.push(apply(operator, left, right));
            }
            Op::Load(variable) => self.load(*module, variable, state),
            Op::Store(variable, operator) => store(variable, operator, state),
            Op::Jump(target) => {
                self.branch(*module, target, state.clone());
                return false;
            }
            Op::JumpIf(target) | Op::JumpUnless(target) => {
                let jumps = state.pop().map(|value| (value != 0) == matches!(op, Op::JumpIf(_)));
                if jumps != Some(false) {
                    self.branch(*module, target, state.clone());
                }
                return jumps != Some(true);
            }
            Op::Case { value, target } => {
                let top = state.pop();
                if top.is_none_or(|top| top == value) {
                    self.branch(*module, target, state.clone());
                }
                state.stack.push(top);
                return top != Some(value);
            }
            Op::Call { function, yields } => self.call(self.program.function(*module, function), yields, state),
            Op::CallIndirect => {
                let function = state.pop().and_then(|pointer| self.program.function_at(pointer));
                self.call(function, Yield::Value, state);
            }
            Op::Restart => {
                self.branch(self.script.routine.module, self.script.routine.entry, state.clone());
                return false;
            }
            Op::Special { number, arguments, yields } => {
                self.list_special(number, state.pop_many(arguments.into()));
                state.push_result(yields);
            }
            Op::Builtin { builtin, arguments, yields } => {
                self.list_builtin(builtin, state.pop_many(arguments.into()));
                state.push_result(yields);
            }
            Op::TagString => {
                let strings = &self.program.modules[*module].strings;
                let value = state.pop().and_then(|index| strings.get(index as usize).copied());
                state.stack.push(value);
            }
            Op::PrintArray { is_range, .. } => _ = state.pop_many(if is_range { 4 } else { 2 }),
            Op::CopyToArray(_) => {
                state.pop_many(6);
                state.stack.push(None);
            }
            // It is a statement, and between statements the stack is empty.
            Op::HudMessage => state.stack.clear(),
            Op::HudOptions | Op::Suspend => {}
            Op::Return | Op::Terminate => return false,
            Op::JumpIndirect | Op::Invalid(_) => {
                self.is_partial = true;
                return false;
            }
        }
        self.is_partial |= state.stack.len() > DEEPEST_STACK;
        state.stack.len() <= DEEPEST_STACK
    }

    fn load(&self, module: usize, Variable { scope, is_array, number }: Variable, state: &mut State) {
        let index = is_array.then(|| state.pop());
        state.stack.push(match (scope, index) {
            (Scope::Script, None) => state.variables.get(usize::from(number)).copied().flatten(),
            (Scope::Map, None) => self.constants.variable(module, number),
            (Scope::Map, Some(index)) => self.constants.element(module, number, index),
            _ => None,
        });
    }

    /// The function is followed as a path of its own, so its result is not known.
    fn call(&mut self, function: Option<&Routine>, yields: Yield, state: &mut State) {
        match function {
            Some(function) => self.enter(function, &state.pop_many(function.arguments)),
            None => {
                self.is_partial = true;
                state.stack.clear();
            }
        }
        state.push_result(yields);
    }

    fn list_builtin(&mut self, builtin: Builtin, args: Vec<Known>) {
        if let Some(control) = Control::of_builtin(builtin) {
            return self.list_named(control, args);
        }
        let (special, special_args) = match (builtin, &args[..]) {
            (Builtin::SetLineSpecial | Builtin::SetThingSpecial, [_, special, rest @ ..])
            | (Builtin::SetFloorTrigger | Builtin::SetCeilingTrigger, [_, _, special, rest @ ..]) => {
                (*special, rest.to_vec())
            }
            _ => (Some(0), Vec::new()),
        };
        self.list(Callee::Builtin(builtin), args);
        match (special, special.and_then(Control::of_negated_function)) {
            (Some(0), _) => {}
            (_, Some(control)) => self.list_named(control, special_args),
            (Some(special), None) => self.list_special(special, special_args),
            (None, None) => self.is_partial = true,
        }
    }

    fn list_named(&mut self, control: Control, mut args: Vec<Known>) {
        if let Some(first) = args.first_mut() {
            let name = first.and_then(|value| self.program.string(value));
            self.spend(name.map_or(0, <[u8]>::len));
            let name = name.map(String::from_utf8_lossy);
            *first = name.map(|name| self.program.number_of(&name).unwrap_or(Script::UNKNOWN_NAME));
        }
        self.list_special(control.special(), args);
    }

    fn list_special(&mut self, special: i32, mut args: Vec<Known>) {
        args.resize(SPECIAL_ARGUMENTS, Some(0));
        self.list(Callee::Special(special), args);
    }

    fn list(&mut self, callee: Callee, args: Vec<Known>) {
        self.spend(CALL_STEPS);
        let call = Call { script: self.script.number, callee, args };
        if self.listed.insert(call.clone()) {
            self.calls.push(call);
        }
    }
}

fn apply(operator: Operator, left: Known, right: Known) -> Known {
    operator.apply(left?, right?)
}

fn store(variable: Variable, operator: Option<Operator>, state: &mut State) {
    let value = state.pop();
    if variable.is_array {
        state.pop();
    } else if variable.scope == Scope::Script
        && let Some(slot) = state.variables.get_mut(usize::from(variable.number))
    {
        *slot = operator.map_or(value, |operator| apply(operator, *slot, value));
    }
}
