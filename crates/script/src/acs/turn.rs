//! The instructions of the stack machine.

use std::ops::ControlFlow::{self, Break, Continue};

use wadscope_wad::acs::{Engine, Op, Operator, Program, Routine, Variable, Yield};

use super::{
    CELLS_PER_STEP, Fault, Machine, limits,
    memory::Place,
    thread::{Context, ThreadId, Wait},
};

/// What any call out of the machine costs, besides the work that the engine reports.
pub(super) const CALL_STEPS: usize = 8;
/// The arguments of a HUD message that are not optional.
const HUD_ARGUMENTS: usize = 6;

/// A turn ends with what its script then waits for, or with `None` if the script has ended.
pub(super) type Flow = ControlFlow<Option<Wait>>;

pub(super) struct Turn<'a, E: Engine> {
    pub(super) machine: &'a mut Machine<E::Activator>,
    pub(super) program: &'a Program,
    pub(super) engine: &'a mut E,
    pub(super) id: ThreadId,
    pub(super) script: usize,
    pub(super) context: &'a mut Context<E::Activator>,
}

impl<E: Engine> Turn<'_, E> {
    pub(super) fn run(mut self) -> Result<Option<Wait>, Fault> {
        loop {
            self.spend(1)?;
            let op = self.program.ops[self.context.at as usize];
            self.context.at += 1;
            if let Break(wait) = self.step(op)? {
                return Ok(wait);
            }
        }
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        let steps_left = self.machine.steps_left.checked_sub(steps);
        self.machine.steps_left = steps_left.unwrap_or(0);
        steps_left.map(drop).ok_or(Fault::Runaway)
    }

    fn step(&mut self, op: Op) -> Result<Flow, Fault> {
        let program = self.program;
        let context = &mut *self.context;
        let module = context.frame.routine.module;
        match op {
            Op::Push(value) => context.push(value)?,
            Op::Drop(count) => _ = context.pop_many(count.into())?,
            Op::Duplicate => context.push(*context.stack.last().ok_or(Fault::EmptyStack)?)?,
            Op::Swap => context.stack.last_chunk_mut::<2>().ok_or(Fault::EmptyStack)?.reverse(),
            Op::Apply(operator) => {
                let right = context.pop()?;
                let left = context.stack.last_mut().ok_or(Fault::EmptyStack)?;
                *left = operator.apply(*left, right).ok_or(Fault::DivisionByZero)?;
            }
            Op::Load(variable) => {
                let place = self.pop_place(variable)?;
                let value = self.load(place)?;
                self.context.push(value)?;
            }
            Op::Store(variable, operator) => self.assign(variable, operator)?,
            Op::Jump(target) => context.at = target,
            Op::JumpIf(target) | Op::JumpUnless(target) => {
                if (context.pop()? != 0) == matches!(op, Op::JumpIf(_)) {
                    context.at = target;
                }
            }
            Op::Case { value, target } => {
                if context.stack.pop_if(|top| *top == value).is_some() {
                    context.at = target;
                }
            }
            Op::JumpIndirect => {
                let index = context.pop()? as usize;
                context.at = *program.modules[module].jump_points.get(index).ok_or(Fault::NoSuchTarget)?;
            }
            Op::Call { function, yields } => self.call(program.function(module, function), yields)?,
            Op::CallIndirect => {
                let pointer = context.pop()?;
                self.call(program.function_at(pointer), Yield::Value)?;
            }
            Op::Return => {
                let result = context.pop()?;
                let cells = context.frame.routine.cells;
                let Some(yields) = context.leave() else { return Ok(Break(None)) };
                self.machine.local_cells -= cells;
                context.push_if(yields, result)?;
            }
            Op::Terminate => return Ok(Break(None)),
            Op::Suspend => return Ok(Break(Some(Wait::Resumption))),
            Op::Restart if context.outer_frames.is_empty() => context.at = program.scripts[self.script].routine.entry,
            Op::Restart => return Err(Fault::NoSuchTarget),
            Op::Special { number, arguments, yields } => {
                let mut args = [0; 5];
                args.iter_mut().zip(context.pop_many(arguments.into())?).for_each(|(arg, value)| *arg = value);
                return self.special(number, args, yields);
            }
            Op::Builtin { builtin, arguments, yields } => {
                let args: Vec<_> = context.pop_many(arguments.into())?.collect();
                return self.builtin(builtin, &args, yields);
            }
            Op::TagString => {
                let index = context.pop()?;
                context.push(program.modules[module].strings.get(index as usize).copied().unwrap_or(index))?;
            }
            Op::PrintArray { scope, is_range } => self.print_array(scope, is_range)?,
            Op::CopyToArray(scope) => self.copy_to_array(scope)?,
            Op::HudOptions => context.hud_options = Some(context.stack.len()),
            Op::HudMessage => {
                let height = context.hud_options.take().unwrap_or(context.stack.len());
                context.stack.truncate(height.checked_sub(HUD_ARGUMENTS).ok_or(Fault::EmptyStack)?);
                context.texts.pop();
                self.machine.messages.ignore("HudMessage");
            }
            Op::Invalid(flaw) => return Err(Fault::Flaw(flaw)),
        }
        Ok(Continue(()))
    }

    fn pop_place(&mut self, variable: Variable) -> Result<Place, Fault> {
        Ok(Place { variable, index: if variable.is_array { self.context.pop()? } else { 0 } })
    }

    pub(super) fn load(&mut self, place: Place) -> Result<i32, Fault> {
        self.machine.memory.load(self.program, self.context, place)
    }

    pub(super) fn store(&mut self, place: Place, value: i32) -> Result<(), Fault> {
        self.machine.memory.store(self.program, self.context, place, value)
    }

    fn assign(&mut self, variable: Variable, operator: Option<Operator>) -> Result<(), Fault> {
        let operand = self.context.pop()?;
        let place = self.pop_place(variable)?;
        let value = match operator {
            Some(operator) => operator.apply(self.load(place)?, operand).ok_or(Fault::DivisionByZero)?,
            None => operand,
        };
        self.store(place, value)
    }

    fn call(&mut self, function: Option<&Routine>, yields: Yield) -> Result<(), Fault> {
        let function = function.ok_or(Fault::NoSuchFunction)?;
        if self.machine.local_cells + function.cells > limits::LOCAL_CELLS {
            return Err(Fault::OutOfMemory);
        }
        self.spend(function.cells / CELLS_PER_STEP)?;
        self.context.call(function, yields)?;
        self.machine.local_cells += function.cells;
        Ok(())
    }

    pub(super) fn special(&mut self, number: i32, args: [i32; 5], yields: Yield) -> Result<Flow, Fault> {
        let result = self.machine.special(self.engine, number, args, self.context.activator);
        if result.is_none() {
            self.machine.messages.ignore(&self.engine.special_name(number));
        }
        self.pay_for_call()?;
        self.context.push_if(yields, result.unwrap_or(0))?;
        // The special may have suspended or ended this very script.
        Ok(match self.machine.threads.get(&self.id).map(|thread| thread.wait) {
            Some(Wait::Nothing) => Continue(()),
            wait => Break(wait),
        })
    }

    pub(super) fn pay_for_call(&mut self) -> Result<(), Fault> {
        let cost = self.engine.take_cost();
        self.spend(cost.saturating_add(CALL_STEPS))
    }
}
