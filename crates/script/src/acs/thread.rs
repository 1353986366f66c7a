//! One running copy of a script.

use wadscope_wad::acs::{Routine, Yield};

use super::{Fault, limits};

/// Later threads have higher numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ThreadId(pub(super) u64);

pub(super) struct Thread<A> {
    /// An index into the program's scripts.
    pub(super) script: usize,
    pub(super) wait: Wait,
    /// `None` during its turn.
    pub(super) context: Option<Box<Context<A>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Nothing,
    Time(u32),
    Tag(i32),
    Polyobject(i32),
    /// `ScriptWait` on a script that is not running waits for it to start, and then to end.
    StartOf(i32),
    EndOf(i32),
    Resumption,
}

/// A script or function that has been entered.
pub(super) struct Frame {
    pub(super) routine: Routine,
    /// Where its part of [`Context::cells`] starts.
    pub(super) base: usize,
    /// Where its caller goes on, and whether that wants the result.
    pub(super) caller: Option<(u32, Yield)>,
}

pub(super) struct Context<A> {
    /// The next instruction.
    pub(super) at: u32,
    pub(super) stack: Vec<i32>,
    pub(super) cells: Vec<i32>,
    pub(super) frame: Frame,
    pub(super) outer_frames: Vec<Frame>,
    pub(super) activator: A,
    /// What `ACS_ExecuteWithResult` gets.
    pub(super) result: i32,
    /// Strings that are being built, the innermost last.
    pub(super) texts: Vec<Vec<u8>>,
    /// How high the stack was before the optional arguments of a HUD message.
    pub(super) hud_options: Option<usize>,
}

impl<A> Context<A> {
    pub(super) fn new(routine: &Routine, args: &[i32], activator: A) -> Self {
        let mut cells = vec![0; routine.cells];
        cells.iter_mut().zip(args).take(routine.arguments).for_each(|(cell, value)| *cell = *value);
        Self {
            at: routine.entry,
            stack: Vec::new(),
            cells,
            frame: Frame { routine: routine.clone(), base: 0, caller: None },
            outer_frames: Vec::new(),
            activator,
            result: 1,
            texts: Vec::new(),
            hud_options: None,
        }
    }

    pub(super) fn push(&mut self, value: i32) -> Result<(), Fault> {
        if self.stack.len() >= limits::STACK_VALUES {
            return Err(Fault::FullStack);
        }
        self.stack.push(value);
        Ok(())
    }

    pub(super) fn push_if(&mut self, yields: Yield, value: i32) -> Result<(), Fault> {
        if yields == Yield::Value { self.push(value) } else { Ok(()) }
    }

    pub(super) fn pop(&mut self) -> Result<i32, Fault> {
        self.stack.pop().ok_or(Fault::EmptyStack)
    }

    /// In the order that they were pushed.
    pub(super) fn pop_many(&mut self, count: usize) -> Result<std::vec::Drain<'_, i32>, Fault> {
        let first = self.stack.len().checked_sub(count).ok_or(Fault::EmptyStack)?;
        Ok(self.stack.drain(first..))
    }

    pub(super) fn pop_array<const N: usize>(&mut self) -> Result<[i32; N], Fault> {
        let mut values = self.pop_many(N)?;
        Ok(std::array::from_fn(|_| values.next().unwrap_or(0)))
    }

    /// Enters a function, whose arguments are on the stack.
    pub(super) fn call(&mut self, function: &Routine, yields: Yield) -> Result<(), Fault> {
        if self.outer_frames.len() >= limits::NESTED_CALLS {
            return Err(Fault::TooDeep);
        }
        let base = self.cells.len();
        let first_argument = self.stack.len().checked_sub(function.arguments).ok_or(Fault::EmptyStack)?;
        self.cells.extend(self.stack.drain(first_argument..));
        self.cells.resize(base + function.cells, 0);
        let frame = Frame { routine: function.clone(), base, caller: Some((self.at, yields)) };
        self.outer_frames.push(std::mem::replace(&mut self.frame, frame));
        self.at = function.entry;
        Ok(())
    }

    /// Goes back to the caller, and returns whether that wants the result. `None` if no function is running.
    pub(super) fn leave(&mut self) -> Option<Yield> {
        let (at, yields) = self.frame.caller?;
        self.cells.truncate(self.frame.base);
        self.frame = self.outer_frames.pop()?;
        self.at = at;
        Some(yields)
    }

    /// Before it waits, it gives back the memory of functions that have returned, which no limit counts any more.
    pub(super) fn trim(&mut self) {
        self.cells.shrink_to(2 * self.cells.len() + limits::STACK_VALUES);
    }

    pub(super) fn variable(&mut self, number: u16) -> Option<&mut i32> {
        self.cells[self.frame.base..].get_mut(usize::from(number))
    }

    pub(super) fn element(&mut self, array: usize, index: i32) -> Option<&mut i32> {
        let range = self.frame.routine.arrays.get(array)?.clone();
        self.cells[self.frame.base..][range].get_mut(index as usize)
    }
}
