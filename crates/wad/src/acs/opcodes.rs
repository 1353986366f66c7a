//! What each opcode means, and which operands follow it.

use super::{
    Builtin, Flaw, MODULE_SHIFT, Op, Operator, Scope, Variable,
    Yield::{self, Nothing, Value},
    object::Format,
};
use crate::bytes::Reader;

/// In the compact format, a first byte from here on is followed by a second.
const FIRST_LONG_OPCODE: i32 = 240;

#[derive(Clone, Copy)]
enum Access {
    Load,
    Assign,
    Combine(Operator),
    /// `++` and `--`.
    Step(Operator),
}

/// The order of the columns of [`VARIABLE_OPCODES`]: each scope, and whether the variable is an array.
const VARIABLE_KINDS: [(Scope, bool); 8] = [
    (Scope::Script, false),
    (Scope::Map, false),
    (Scope::World, false),
    (Scope::Global, false),
    (Scope::Script, true),
    (Scope::Map, true),
    (Scope::World, true),
    (Scope::Global, true),
];

const VARIABLE_OPCODES: [(Access, [i32; 8]); 14] = [
    (Access::Load, [28, 29, 30, 182, 365, 207, 226, 235]),
    (Access::Assign, [25, 26, 27, 181, 364, 208, 227, 236]),
    (Access::Combine(Operator::Add), [31, 32, 33, 183, 366, 209, 228, 237]),
    (Access::Combine(Operator::Subtract), [34, 35, 36, 184, 367, 210, 229, 238]),
    (Access::Combine(Operator::Multiply), [37, 38, 39, 185, 368, 211, 230, 239]),
    (Access::Combine(Operator::Divide), [40, 41, 42, 186, 369, 212, 231, 240]),
    (Access::Combine(Operator::Remainder), [43, 44, 45, 187, 370, 213, 232, 241]),
    (Access::Step(Operator::Add), [46, 47, 48, 188, 371, 214, 233, 242]),
    (Access::Step(Operator::Subtract), [49, 50, 51, 189, 372, 215, 234, 243]),
    (Access::Combine(Operator::BitAnd), [291, 292, 293, 294, 373, 295, 296, 297]),
    (Access::Combine(Operator::BitXor), [298, 299, 300, 301, 374, 302, 303, 304]),
    (Access::Combine(Operator::BitOr), [305, 306, 307, 308, 375, 309, 310, 311]),
    (Access::Combine(Operator::ShiftLeft), [312, 313, 314, 315, 376, 316, 317, 318]),
    (Access::Combine(Operator::ShiftRight), [319, 320, 321, 322, 377, 323, 324, 325]),
];

fn variable_access(opcode: i32) -> Option<(Access, (Scope, bool))> {
    VARIABLE_OPCODES.iter().find_map(|(access, opcodes)| {
        Some((*access, VARIABLE_KINDS[opcodes.iter().position(|known| *known == opcode)?]))
    })
}

fn operator(opcode: i32) -> Option<Operator> {
    Some(match opcode {
        14 => Operator::Add,
        15 => Operator::Subtract,
        16 => Operator::Multiply,
        17 => Operator::Divide,
        18 => Operator::Remainder,
        19 => Operator::Equal,
        20 => Operator::NotEqual,
        21 => Operator::Less,
        22 => Operator::Greater,
        23 => Operator::LessOrEqual,
        24 => Operator::GreaterOrEqual,
        70 => Operator::And,
        71 => Operator::Or,
        72 => Operator::BitAnd,
        73 => Operator::BitOr,
        74 => Operator::BitXor,
        76 => Operator::ShiftLeft,
        77 => Operator::ShiftRight,
        136 => Operator::FixedMultiply,
        137 => Operator::FixedDivide,
        _ => return None,
    })
}

/// Where a built-in function finds its arguments.
#[derive(Clone, Copy)]
enum Arguments {
    Stack,
    Bytes,
    /// The one at this index, if any, is a string of the module's.
    Words(Option<u8>),
}

/// Some functions have a second opcode, for arguments that are constants. Returns the first.
fn plain_form(opcode: i32) -> (i32, Arguments) {
    match opcode {
        // Delay, Random, ThingCount, TagWait, PolyWait, ScriptWait, SetGravity and SetAirControl.
        56 | 58 | 60 | 62 | 64 | 82 | 139 | 141 => (opcode - 1, Arguments::Words(None)),
        // ChangeFloor and ChangeCeiling.
        66 | 68 => (opcode - 1, Arguments::Words(Some(1))),
        // GiveInventory, TakeInventory, CheckInventory, Spawn, SpawnSpot, SetMusic, LocalSetMusic and SetFont.
        144 | 146 | 148 | 150 | 152 | 154 | 156 | 166 => (opcode - 1, Arguments::Words(Some(0))),
        // ConsoleCommand.
        133 => (134, Arguments::Words(Some(0))),
        // Delay and Random.
        173 => (55, Arguments::Bytes),
        174 => (57, Arguments::Bytes),
        _ => (opcode, Arguments::Stack),
    }
}

/// Reads instructions one after another. The targets of the jumps that it gives are addresses in the lump.
pub(super) struct Instructions<'a> {
    pub(super) lump: &'a [u8],
    pub(super) format: Format,
    pub(super) module: usize,
    pub(super) address: usize,
}

impl Instructions<'_> {
    /// Appends what the next instruction comes down to.
    pub(super) fn read_into(&mut self, ops: &mut Vec<Op>) -> Result<(), Flaw> {
        let op = match self.opcode()? {
            // Nothing, and the ends of a HUD message's text and of a translation.
            0 | 159 | 202 => return Ok(()),
            1 => Op::Terminate,
            2 => Op::Suspend,
            3 => Op::Push(self.word()?),
            opcode @ 4..=8 => special(self.small()?, opcode - 3, Nothing),
            opcode @ 9..=13 => {
                let number = self.small()?;
                self.push_each(ops, opcode - 8, Self::word)?;
                special(number, opcode - 8, Nothing)
            }
            52 => Op::Jump(self.word()? as u32),
            53 => Op::JumpIf(self.word()? as u32),
            54 => Op::Drop(1),
            69 => Op::Restart,
            // `!`, `-` and `~`.
            75 => with_operand(ops, 0, Op::Apply(Operator::Equal)),
            78 => with_operand(ops, -1, Op::Apply(Operator::Multiply)),
            330 => with_operand(ops, -1, Op::Apply(Operator::BitXor)),
            79 => Op::JumpUnless(self.word()? as u32),
            84 => self.case()?,
            160 => Op::HudOptions,
            161 | 162 => Op::HudMessage,
            167 => Op::Push(self.byte()?),
            opcode @ 168..=172 => {
                let number = self.byte()?;
                self.push_each(ops, opcode - 167, Self::byte)?;
                special(number, opcode - 167, Nothing)
            }
            175 => return self.byte().and_then(|count| self.push_each(ops, count, Self::byte)),
            opcode @ 176..=179 => return self.push_each(ops, opcode - 174, Self::byte),
            // The five kinds of range in a translation.
            200 => Op::Drop(4),
            201 | 362 => Op::Drop(8),
            383 => Op::Drop(5),
            384 => Op::Drop(6),
            203 => Op::Call { function: self.small()? as u32, yields: Value },
            204 => Op::Call { function: self.small()? as u32, yields: Nothing },
            205 => with_operand(ops, 0, Op::Return),
            206 => Op::Return,
            216 => Op::Duplicate,
            217 => Op::Swap,
            225 => Op::TagString,
            256 => return self.case_table(ops),
            263 => special(self.small()?, 5, Value),
            273 => Op::PrintArray { scope: Scope::Map, is_range: false },
            274 => Op::PrintArray { scope: Scope::World, is_range: false },
            275 => Op::PrintArray { scope: Scope::Global, is_range: false },
            351 => {
                let arguments = self.small()? as u8;
                Op::Builtin { builtin: Builtin::of_function(self.short()?), arguments, yields: Value }
            }
            353 => Op::PrintArray { scope: Scope::Map, is_range: true },
            354 => Op::PrintArray { scope: Scope::World, is_range: true },
            355 => Op::PrintArray { scope: Scope::Global, is_range: true },
            356 => Op::CopyToArray(Scope::Map),
            357 => Op::CopyToArray(Scope::World),
            358 => Op::CopyToArray(Scope::Global),
            // A pointer to a function.
            359 => Op::Push(self.small()? | self.module_bits()),
            360 => Op::CallIndirect,
            363 => Op::JumpIndirect,
            378 => Op::PrintArray { scope: Scope::Script, is_range: false },
            379 => Op::PrintArray { scope: Scope::Script, is_range: true },
            380 => Op::CopyToArray(Scope::Script),
            381 => special(self.word()?, 5, Nothing),
            382 => special(self.word()?, 5, Value),
            opcode => self.regular(opcode, ops)?,
        };
        ops.push(op);
        Ok(())
    }

    /// An operator, a use of a variable, or a built-in function.
    fn regular(&mut self, opcode: i32, ops: &mut Vec<Op>) -> Result<Op, Flaw> {
        if let Some(operator) = operator(opcode) {
            return Ok(Op::Apply(operator));
        }
        if let Some((access, (scope, is_array))) = variable_access(opcode) {
            let number = u16::try_from(self.small()?).ok().filter(|number| usize::from(*number) < scope.size());
            let variable = Variable { scope, is_array, number: number.ok_or(Flaw::NoSuchVariable)? };
            return Ok(match access {
                Access::Load => Op::Load(variable),
                Access::Assign => Op::Store(variable, None),
                Access::Combine(operator) => Op::Store(variable, Some(operator)),
                Access::Step(operator) => with_operand(ops, 1, Op::Store(variable, Some(operator))),
            });
        }
        let (plain, source) = plain_form(opcode);
        let (builtin, arguments, yields) = Builtin::of_opcode(plain).ok_or(Flaw::UnknownOpcode(opcode))?;
        for index in 0..arguments {
            match source {
                Arguments::Stack => {}
                Arguments::Bytes => ops.push(Op::Push(self.byte()?)),
                Arguments::Words(string) if string == Some(index) => {
                    ops.push(Op::Push(self.word()? | self.module_bits()));
                }
                Arguments::Words(_) => ops.push(Op::Push(self.word()?)),
            }
        }
        Ok(Op::Builtin { builtin, arguments, yields })
    }

    fn case(&mut self) -> Result<Op, Flaw> {
        Ok(Op::Case { value: self.word()?, target: self.word()? as u32 })
    }

    fn case_table(&mut self, ops: &mut Vec<Op>) -> Result<(), Flaw> {
        self.address = self.address.next_multiple_of(4);
        for _ in 0..self.word()? {
            ops.push(self.case()?);
        }
        Ok(())
    }

    fn push_each(
        &mut self,
        ops: &mut Vec<Op>,
        count: i32,
        read: fn(&mut Self) -> Result<i32, Flaw>,
    ) -> Result<(), Flaw> {
        for _ in 0..count {
            ops.push(Op::Push(read(self)?));
        }
        Ok(())
    }

    fn module_bits(&self) -> i32 {
        (self.module as i32) << MODULE_SHIFT
    }

    fn opcode(&mut self) -> Result<i32, Flaw> {
        let first = self.small()?;
        if self.format != Format::Compact || first < FIRST_LONG_OPCODE {
            return Ok(first);
        }
        Ok(FIRST_LONG_OPCODE + ((first - FIRST_LONG_OPCODE) << 8) + self.byte()?)
    }

    /// A byte in the compact format, and a word in the others.
    fn small(&mut self) -> Result<i32, Flaw> {
        if self.format == Format::Compact { self.byte() } else { self.word() }
    }

    fn short(&mut self) -> Result<u16, Flaw> {
        if self.format == Format::Compact { self.take().map(u16::from_le_bytes) } else { Ok(self.word()? as u16) }
    }

    fn byte(&mut self) -> Result<i32, Flaw> {
        self.take().map(|[byte]| byte.into())
    }

    fn word(&mut self) -> Result<i32, Flaw> {
        self.take().map(i32::from_le_bytes)
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        let bytes = Reader::at(self.lump, self.address).and_then(|mut reader| reader.array()).ok_or(Flaw::OutOfLump)?;
        self.address += N;
        Ok(bytes)
    }
}

fn special(number: i32, arguments: i32, yields: Yield) -> Op {
    Op::Special { number, arguments: arguments as u8, yields }
}

fn with_operand(ops: &mut Vec<Op>, operand: i32, op: Op) -> Op {
    ops.push(Op::Push(operand));
    op
}
