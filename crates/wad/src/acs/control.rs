//! The line specials that start and stop scripts.

use std::ops::Range;

use super::Builtin;

/// The first argument of each is a script's number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// Starts a script unless it is running, or resumes it.
    Execute = 80,
    Suspend = 81,
    Terminate = 82,
    /// Its last argument is a lock.
    LockedExecute = 83,
    /// Runs a new copy at once.
    ExecuteWithResult = 84,
    LockedExecuteDoor = 85,
    /// Starts a new copy.
    ExecuteAlways = 226,
}

impl Control {
    /// In the order of the engine's functions that take a name for the number, which start at [`Self::FIRST_NAMED`].
    const ALL: [(Self, Builtin); 7] = [
        (Self::Execute, Builtin::NamedExecute),
        (Self::Suspend, Builtin::NamedSuspend),
        (Self::Terminate, Builtin::NamedTerminate),
        (Self::LockedExecute, Builtin::NamedLockedExecute),
        (Self::LockedExecuteDoor, Builtin::NamedLockedExecuteDoor),
        (Self::ExecuteWithResult, Builtin::NamedExecuteWithResult),
        (Self::ExecuteAlways, Builtin::NamedExecuteAlways),
    ];
    const FIRST_NAMED: i32 = 39;

    pub fn special(self) -> i32 {
        self as i32
    }

    pub fn of_special(special: i32) -> Option<Self> {
        Self::ALL.into_iter().map(|(control, _)| control).find(|control| control.special() == special)
    }

    /// `ACS_NamedExecute` and its kin.
    pub fn of_builtin(builtin: Builtin) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, named)| *named == builtin).map(|(control, _)| control)
    }

    /// `SetLineSpecial` is given one of those by the negative of its number.
    pub fn of_negated_function(special: i32) -> Option<Self> {
        let index = special.checked_neg()?.checked_sub(Self::FIRST_NAMED)?;
        Self::ALL.get(index as usize).map(|(control, _)| *control)
    }

    /// Which argument names the map that the script is in, where 0 is this one.
    pub fn map_argument(self) -> Option<usize> {
        (self != Self::ExecuteWithResult).then_some(1)
    }

    /// Which arguments go to the script; `None` if it starts none.
    pub fn passed_arguments(self) -> Option<Range<usize>> {
        match self {
            Self::Execute | Self::ExecuteAlways => Some(2..5),
            Self::LockedExecute | Self::LockedExecuteDoor => Some(2..4),
            Self::ExecuteWithResult => Some(1..5),
            Self::Suspend | Self::Terminate => None,
        }
    }
}
