use std::fmt;

use wadscope_wad::acs::Flaw;

use super::limits;

/// Why a script is stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Runaway,
    TooManyCopies,
    DivisionByZero,
    EmptyStack,
    FullStack,
    TooDeep,
    OutOfMemory,
    LongString,
    NoSuchFunction,
    NoSuchTarget,
    Flaw(Flaw),
}

impl Fault {
    /// Whether the script would cost as much again if it were started again.
    pub(super) fn bars_script(self) -> bool {
        matches!(self, Self::Runaway | Self::TooManyCopies)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Runaway => write!(f, "it is a runaway, which ran too long without waiting"),
            Self::TooManyCopies => write!(f, "it has the most copies of the {} scripts that may run", limits::THREADS),
            Self::DivisionByZero => write!(f, "it divides by zero"),
            Self::EmptyStack => write!(f, "it takes a value from an empty stack"),
            Self::FullStack => write!(f, "its stack holds more than {} values", limits::STACK_VALUES),
            Self::TooDeep => write!(f, "its calls are nested too deeply"),
            Self::OutOfMemory => write!(f, "the scripts have used up their memory"),
            Self::LongString => write!(f, "it builds a string of more than {} bytes", limits::STRING_BYTES),
            Self::NoSuchFunction => write!(f, "it calls a function that no library has"),
            Self::NoSuchTarget => write!(f, "it jumps to a place that does not exist"),
            Self::Flaw(flaw) => flaw.fmt(f),
        }
    }
}
