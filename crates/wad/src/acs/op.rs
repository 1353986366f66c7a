//! The instructions that the 385 opcodes of the bytecode come down to.

use super::{Builtin, Yield};

/// One instruction of a stack machine. Targets are indices into [`Program::ops`](super::Program::ops).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Push(i32),
    /// Takes so many values off the stack.
    Drop(u8),
    Duplicate,
    Swap,
    /// Replaces two values with one. The one on top is the right operand.
    Apply(Operator),
    /// An array takes its index from the stack.
    Load(Variable),
    /// Pops the value, and then an array's index. With an operator, this is `+=` or one of its kin.
    Store(Variable, Option<Operator>),
    Jump(u32),
    JumpIf(u32),
    JumpUnless(u32),
    /// If `value` is on top, pops it and jumps.
    Case {
        value: i32,
        target: u32,
    },
    /// Pops an index into [`Module::jump_points`](super::Module::jump_points).
    JumpIndirect,
    /// `function` is an index into [`Module::functions`](super::Module::functions).
    Call {
        function: u32,
        yields: Yield,
    },
    /// Pops a function's index, which has its module in the high bits.
    CallIndirect,
    /// Pops the result.
    Return,
    Terminate,
    Suspend,
    Restart,
    /// A line special.
    Special {
        number: i32,
        arguments: u8,
        yields: Yield,
    },
    Builtin {
        builtin: Builtin,
        arguments: u8,
        yields: Yield,
    },
    /// Turns the index of one of this module's strings into a value that any module can read.
    TagString,
    /// Pops an array's number and an offset. A range has a start and a length on top of those.
    PrintArray {
        scope: Scope,
        is_range: bool,
    },
    /// Pops an offset, an array's number, a start, a length, a string and a start in that. Pushes whether it fitted.
    CopyToArray(Scope),
    /// What is pushed from here to [`Op::HudMessage`] are its optional arguments.
    HudOptions,
    HudMessage,
    /// The bytecode makes no sense from here on.
    Invalid(Flaw),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    #[error("it has the unknown opcode {0}")]
    UnknownOpcode(i32),
    #[error("its code runs out of the lump")]
    OutOfLump,
    #[error("it uses a variable that does not exist")]
    NoSuchVariable,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    Script,
    Map,
    World,
    Global,
}

impl Scope {
    /// How many variables, or arrays, the engine has in it.
    pub const fn size(self) -> usize {
        match self {
            Self::Script => u16::MAX as usize,
            Self::Map => 128,
            Self::World => 256,
            Self::Global => 64,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable {
    pub scope: Scope,
    pub is_array: bool,
    /// Less than the scope's size.
    pub number: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    And,
    Or,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    FixedMultiply,
    FixedDivide,
}

impl Operator {
    /// `None` for a division by zero. All else wraps around, as it does in the engine.
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        Some(match self {
            Self::Divide | Self::Remainder if right == 0 => return None,
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::Greater => (left > right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
            Self::BitAnd => left & right,
            Self::BitOr => left | right,
            Self::BitXor => left ^ right,
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::ShiftRight => left.wrapping_shr(right as u32),
            Self::FixedMultiply => ((i64::from(left) * i64::from(right)) >> 16) as i32,
            Self::FixedDivide => {
                let quotient = (i64::from(left) << 16).checked_div(right.into());
                let saturated = if left ^ right < 0 { i32::MIN } else { i32::MAX };
                quotient.and_then(|quotient| quotient.try_into().ok()).unwrap_or(saturated)
            }
        })
    }
}
