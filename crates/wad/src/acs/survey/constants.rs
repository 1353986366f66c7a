//! Mappers often give a tag a name by putting it in a map variable or an array that nothing ever writes.

use rustc_hash::FxHashSet;

use super::Known;
use crate::acs::{Op, Program, Scope, Variable};

pub(super) struct Constants<'a> {
    program: &'a Program,
    /// Indices into [`Program::variables`].
    written: FxHashSet<usize>,
    /// A copy names its array only as it runs.
    copies_strings: bool,
}

impl<'a> Constants<'a> {
    pub(super) fn of(program: &'a Program) -> Self {
        let mut constants = Self { program, written: FxHashSet::default(), copies_strings: false };
        for module in &program.modules {
            for op in &program.ops[module.ops.clone()] {
                match op {
                    Op::Store(Variable { scope: Scope::Map, number, .. }, _) => {
                        constants.written.insert(module.variables[usize::from(*number)]);
                    }
                    Op::CopyToArray(Scope::Map) => constants.copies_strings = true,
                    _ => {}
                }
            }
        }
        constants
    }

    pub(super) fn variable(&self, module: usize, number: u16) -> Known {
        let index = self.program.modules[module].variables[usize::from(number)];
        (!self.written.contains(&index)).then(|| self.program.variables[index])
    }

    pub(super) fn element(&self, module: usize, number: u16, index: Known) -> Known {
        let array =
            self.program.arrays.get(self.variable(module, number)? as usize).filter(|_| !self.copies_strings)?;
        Some(array.get(index? as usize).copied().unwrap_or(0))
    }
}
