//! Joins a map's BEHAVIOR and its libraries into one program.

use rustc_hash::FxHashMap;

use super::{
    Module, Program, Routine, Script,
    decode::decode,
    libraries::Loaded,
    object::{self, Object},
    variables,
};
use crate::{Name, error::Cause, limits};

pub(super) fn link(loaded: &[Loaded]) -> Result<Program, Cause> {
    let mut program = Program::default();
    // For each module, the functions that it defines.
    let mut exports = Vec::new();
    for Loaded { object, .. } in loaded {
        exports.push(program.add_module(object)?);
    }
    for (module, Loaded { object, imports }) in program.modules.iter_mut().zip(loaded) {
        for (slot, function) in module.functions.iter_mut().zip(&object.functions).filter(|(slot, _)| slot.is_none()) {
            let name = Name::new(function.name.as_deref().unwrap_or_default());
            *slot = imports.iter().find_map(|library| exports[*library].get(&name)).copied();
        }
    }
    variables::link(&mut program, loaded)?;
    Ok(program)
}

impl Program {
    /// Returns its functions by name.
    fn add_module(&mut self, object: &Object) -> Result<FxHashMap<Name, u32>, Cause> {
        let index = self.modules.len();
        let first_op = self.ops.len();
        let entries = decode(object, index, &mut self.ops)?;
        let mut module = Module {
            ops: first_op..self.ops.len(),
            jump_points: object.jump_points().map(|address| entries[&address]).collect(),
            strings: object.strings.iter().map(|string| self.intern(string)).collect(),
            ..Module::default()
        };

        let mut exports = FxHashMap::default();
        for function in &object.functions {
            let number = (function.address != 0).then_some(self.functions.len() as u32);
            module.functions.push(number);
            if let Some(number) = number {
                self.functions.push(routine(function, index, &entries)?);
                exports.extend(function.name.as_deref().map(|name| (Name::new(name), number)));
            }
        }

        let mut scripts: Vec<_> = object.scripts.iter().collect();
        scripts.sort_by_key(|script| script.number);
        for script in scripts {
            let name = script.routine.name.clone();
            let number = name.as_deref().map_or(script.number, |name| self.number_for(name));
            self.by_number.entry(number).or_insert(self.scripts.len());
            let routine = routine(&script.routine, index, &entries)?;
            self.scripts.push(Script { number, name, kind: script.kind, routine });
        }
        self.modules.push(module);
        Ok(exports)
    }

    fn number_for(&mut self, name: &str) -> i32 {
        let next = !(self.by_name.len() as i32);
        *self.by_name.entry(Name::new(name)).or_insert(next)
    }

    fn intern(&mut self, string: &[u8]) -> i32 {
        self.shared_string(string).unwrap_or_else(|| {
            let value = super::SHARED_STRINGS | self.strings.len() as i32;
            self.strings.push(string.into());
            self.string_values.insert(string.into(), value);
            value
        })
    }
}

fn routine(stored: &object::Routine, module: usize, entries: &FxHashMap<u32, u32>) -> Result<Routine, Cause> {
    let mut cells = stored.variables as usize;
    let mut arrays = Vec::new();
    for size in &stored.array_sizes {
        let start = cells;
        cells = cells.saturating_add(*size as usize);
        arrays.push(start..cells);
    }
    if cells > limits::ACS_CELLS {
        return Err(format!("a script's arrays have more than {} elements", limits::ACS_CELLS));
    }
    let arguments = stored.arguments.min(stored.variables) as usize;
    Ok(Routine { module, entry: entries[&stored.address], arguments, cells, arrays: arrays.into() })
}
