//! Compiled ACS: a map's BEHAVIOR and its libraries, read and linked into one [`Program`].
//!
//! Nothing is run here. A [`Survey`] tells what a script may do, and `wadscope_script::acs` runs it on an [`Engine`].

mod builtin;
mod control;
mod decode;
mod engine;
mod libraries;
mod link;
mod object;
mod op;
mod opcodes;
mod spawn_numbers;
mod strings;
mod survey;
mod variables;

use std::{fmt, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

pub(crate) use self::libraries::Libraries;
pub use self::{
    builtin::{Builtin, Yield},
    control::Control,
    engine::{Answer, Arguments, Engine, Strings, from_fixed},
    op::{Flaw, Op, Operator, Scope, Variable},
    spawn_numbers::spawn_class,
    strings::COLOUR_ESCAPE,
    survey::{Account, Call, Callee, Survey},
};
use crate::{Fields, Name};

/// A value that names a string or a function has its module's number from this bit up.
const MODULE_SHIFT: u32 = 20;
const INDEX_MASK: i32 = (1 << MODULE_SHIFT) - 1;
/// Of a script, a function, a picture or a class. The rest of a longer one is left off.
const LONGEST_NAME: usize = 256;
/// Marks a value as an index into the strings of all the modules, in which no text comes twice.
const SHARED_STRINGS: i32 = 0x6000_0000;

/// The code never runs off the end of its module, and every jump lands inside that.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Program {
    pub ops: Vec<Op>,
    /// The map's own comes first, if it has one.
    pub modules: Vec<Module>,
    /// By module, and then by number.
    pub scripts: Vec<Script>,
    /// The first values of the map variables of all the modules. That of an array is an index into `arrays`.
    pub variables: Vec<i32>,
    pub arrays: Vec<Vec<i32>>,
    /// Asked for, and not in the files.
    pub missing_libraries: Vec<Name>,
    functions: Vec<Routine>,
    strings: Vec<Box<[u8]>>,
    string_values: FxHashMap<Box<[u8]>, i32>,
    by_number: FxHashMap<i32, usize>,
    by_name: FxHashMap<Name, i32>,
}

/// What the numbers in one lump's code stand for.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Module {
    /// Its part of [`Program::ops`].
    pub ops: Range<usize>,
    /// Indices into [`Program::variables`].
    pub variables: Vec<usize>,
    /// Values that any module can read.
    pub strings: Vec<i32>,
    /// Indices into [`Program::ops`].
    pub jump_points: Vec<u32>,
    /// `None` for one of a library that is missing.
    pub functions: Vec<Option<u32>>,
}

/// The code of a script or function, and the room that it needs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Routine {
    pub module: usize,
    /// An index into [`Program::ops`].
    pub entry: u32,
    pub arguments: usize,
    /// Its arguments, its other variables, and then the elements of its arrays.
    pub cells: usize,
    pub arrays: Arc<[Range<usize>]>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Script {
    /// One that has a name is given a negative number.
    pub number: i32,
    pub name: Option<String>,
    pub kind: ScriptKind,
    pub routine: Routine,
}

impl Script {
    /// The number that stands for a name which no script has.
    pub const UNKNOWN_NAME: i32 = i32::MIN;
}

/// `script 7` or `script "Lift"`.
impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "script {name:?}"),
            None => write!(f, "script {}", self.number),
        }
    }
}

/// What starts a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScriptKind {
    /// A special.
    Closed,
    /// The map's start.
    Open,
    /// A player's arrival.
    Enter,
    /// An event of the game: a death, lightning, a return to the map.
    Other,
}

impl ScriptKind {
    fn of_number(number: u32) -> Self {
        match number {
            0 => Self::Closed,
            1 => Self::Open,
            4 => Self::Enter,
            _ => Self::Other,
        }
    }
}

impl Program {
    /// An index into [`Self::scripts`]. Where two modules have the number, the first wins.
    pub fn find(&self, number: i32) -> Option<usize> {
        self.by_number.get(&number).copied()
    }

    pub fn script(&self, number: i32) -> Option<&Script> {
        self.find(number).map(|index| &self.scripts[index])
    }

    /// Names ignore letter case.
    pub fn number_of(&self, name: &str) -> Option<i32> {
        self.by_name.get(&Name::new(name)).copied()
    }

    /// The arguments of a line's or thing's special, with a script's number for the name that UDMF's `arg0str` gives.
    pub fn arguments(&self, special: i32, mut args: [i32; 5], fields: &Fields) -> [i32; 5] {
        if let Some(name) = fields.text("arg0str").filter(|_| Control::of_special(special).is_some()) {
            args[0] = self.number_of(name).unwrap_or(Script::UNKNOWN_NAME);
        }
        args
    }

    pub fn function(&self, module: usize, number: u32) -> Option<&Routine> {
        let index = (*self.modules.get(module)?.functions.get(number as usize)?)?;
        Some(&self.functions[index as usize])
    }

    /// The function that a value points to.
    pub fn function_at(&self, pointer: i32) -> Option<&Routine> {
        self.function((pointer >> MODULE_SHIFT) as usize, (pointer & INDEX_MASK) as u32)
    }

    /// The string that a value stands for, if it is one of those in the lumps.
    pub fn string(&self, value: i32) -> Option<&[u8]> {
        let shared = match self.modules.get((value >> MODULE_SHIFT) as usize) {
            Some(module) => *module.strings.get((value & INDEX_MASK) as usize)?,
            None => value,
        };
        self.strings.get(shared.checked_sub(SHARED_STRINGS)? as usize).map(|string| &**string)
    }

    /// The value of a string that some module has. Equal strings have equal values, so that `==` compares them.
    pub fn shared_string(&self, string: &[u8]) -> Option<i32> {
        self.string_values.get(string).copied()
    }
}
