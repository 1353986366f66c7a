//! All that a running script can reach.

use super::{Builtin, LONGEST_NAME};
use crate::{Name, units::FRACUNIT};

/// What carries out a script's calls on a map. The machine itself starts and stops scripts, waits, and does sums.
pub trait Engine {
    /// Who started a script, and where.
    type Activator: Copy;

    /// Returns whether it had any effect; `None` for one that needs a game.
    fn special(&mut self, number: i32, args: [i32; 5], activator: Self::Activator) -> Option<bool>;

    /// `None` for one that needs a game.
    fn builtin(&mut self, builtin: Builtin, args: Arguments, activator: &mut Self::Activator) -> Option<Answer>;

    fn is_tag_moving(&self, tag: i32) -> bool;

    fn is_polyobject_moving(&self, number: i32) -> bool;

    /// Whether the number that a special gives for a map means the one that is open.
    fn is_this_map(&self, number: i32) -> bool;

    fn special_name(&self, number: i32) -> String;

    /// What its work has cost since this was last asked, counted in instructions.
    fn take_cost(&mut self) -> usize;
}

/// What a built-in function yields.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Number(i32),
    Text(String),
}

impl Answer {
    pub const NOTHING: Self = Self::Number(0);

    /// In 16.16 fixed point.
    pub fn fixed(value: f64) -> Self {
        Self::Number((value * FRACUNIT).round() as i64 as i32)
    }
}

impl From<i32> for Answer {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Answer {
    fn from(is_true: bool) -> Self {
        Self::Number(is_true.into())
    }
}

pub fn from_fixed(value: i32) -> f64 {
    f64::from(value) / FRACUNIT
}

/// The arguments of one call. Those that were left out are 0.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    values: &'a [i32],
    strings: &'a dyn Strings,
}

/// What tells the text that a value stands for.
pub trait Strings {
    fn get(&self, value: i32) -> Option<&[u8]>;
}

impl<'a> Arguments<'a> {
    pub fn new(values: &'a [i32], strings: &'a dyn Strings) -> Self {
        Self { values, strings }
    }

    /// `None` if it was left out.
    pub fn optional(&self, index: usize) -> Option<i32> {
        self.values.get(index).copied()
    }

    pub fn integer(&self, index: usize) -> i32 {
        self.optional(index).unwrap_or(0)
    }

    pub fn integers<const N: usize>(&self, first: usize) -> [i32; N] {
        std::array::from_fn(|index| self.integer(first + index))
    }

    pub fn fixed(&self, index: usize) -> f64 {
        from_fixed(self.integer(index))
    }

    /// A value that is no string is the empty one.
    pub fn bytes(&self, index: usize) -> &'a [u8] {
        self.optional(index).and_then(|value| self.strings.get(value)).unwrap_or_default()
    }

    pub fn name(&self, index: usize) -> Name {
        let bytes = self.bytes(index);
        Name::new(&String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_NAME)]))
    }
}
