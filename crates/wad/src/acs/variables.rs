//! The map variables and arrays of each module: their first values, and which of them are another module's.

use rustc_hash::FxHashMap;

use super::{
    MODULE_SHIFT, Program, Scope,
    libraries::Loaded,
    object::{Object, words},
};
use crate::{Name, bytes::Reader, error::Cause, limits};

const PER_MODULE: usize = Scope::Map.size();
/// What an `ATAG` chunk can say of an array's element.
const STRING_ELEMENT: u8 = 1;
const FUNCTION_ELEMENT: u8 = 2;

pub(super) fn link(program: &mut Program, loaded: &[Loaded]) -> Result<(), Cause> {
    let mut cells = 0;
    let mut exports = Vec::new();
    for (module, Loaded { object, .. }) in loaded.iter().enumerate() {
        let first = program.variables.len();
        program.variables.resize(first + PER_MODULE, 0);
        program.modules[module].variables = (first..first + PER_MODULE).collect();
        let mut own = Own { program, object, module, arrays: FxHashMap::default() };
        own.fill_variables();
        own.make_arrays(&mut cells)?;
        // The map's own strings need no mark, since its number is 0.
        if module != 0 {
            own.tag_strings();
        }
        let names = object.names(b"MEXP")?.into_iter().map(|name| Name::new(&name));
        exports.push(names.zip(first..first + PER_MODULE).collect::<FxHashMap<_, _>>());
    }
    for (module, Loaded { object, imports }) in program.modules.iter_mut().zip(loaded) {
        // An array is reached through a variable that holds its number, so the two are imported alike.
        let variables = import_records::<1>(object.chunk(b"MIMP"));
        let arrays = import_records::<2>(object.chunk(b"AIMP").get(4..).unwrap_or_default());
        for (number, name) in variables.take(PER_MODULE).chain(arrays.take(PER_MODULE)) {
            let exported = imports.iter().find_map(|library| exports[*library].get(&name));
            if let Some((slot, exported)) = module.variables.get_mut(number).zip(exported) {
                *slot = *exported;
            }
        }
    }
    Ok(())
}

/// Each has `WORDS` words, of which the first is a variable's number, and then a name.
fn import_records<const WORDS: usize>(mut rest: &[u8]) -> impl Iterator<Item = (usize, Name)> {
    std::iter::from_fn(move || {
        let number = words(rest.split_off(..4 * WORDS)?).next()?;
        let name = rest.split_off(..=rest.iter().position(|byte| *byte == 0)?)?;
        Some((number as usize, Name::from_padded(name)))
    })
}

/// One module's own variables.
struct Own<'a> {
    program: &'a mut Program,
    object: &'a Object,
    module: usize,
    /// Indices into [`Program::arrays`], by the number of their variable.
    arrays: FxHashMap<i32, usize>,
}

impl Own<'_> {
    fn variables(&mut self) -> &mut [i32] {
        &mut self.program.variables[self.module * PER_MODULE..]
    }

    fn fill_variables(&mut self) {
        for chunk in self.object.chunks(b"MINI") {
            let mut values = words(chunk);
            let first = values.next().unwrap_or(0) as usize;
            self.variables().iter_mut().skip(first).zip(values).for_each(|(variable, value)| *variable = value);
        }
    }

    fn make_arrays(&mut self, cells: &mut usize) -> Result<(), Cause> {
        let mut table = Reader::new(self.object.chunk(b"ARAY"));
        while let Some((number, size)) = table.u32().zip(table.u32()) {
            *cells = cells.saturating_add(size.max(1) as usize);
            if *cells > limits::ACS_CELLS {
                return Err(format!("their arrays have more than {} elements", limits::ACS_CELLS));
            }
            let index = self.program.arrays.len();
            *self.variables().get_mut(number as usize).ok_or("an array has no variable")? = index as i32;
            self.program.arrays.push(vec![0; size as usize]);
            self.arrays.insert(number as i32, index);
        }
        for chunk in self.object.chunks(b"AINI") {
            let mut values = words(chunk);
            if let Some(index) = values.next().and_then(|number| self.arrays.get(&number)) {
                self.program.arrays[*index].iter_mut().zip(values).for_each(|(element, value)| *element = value);
            }
        }
        Ok(())
    }

    fn tag_strings(&mut self) {
        let Program { modules, variables, arrays, .. } = self.program;
        let strings = &modules[self.module].strings;
        let tag = |value: &mut i32| *value = strings.get(*value as usize).copied().unwrap_or(*value);
        for number in words(self.object.chunk(b"MSTR")) {
            variables[self.module * PER_MODULE..].get_mut(number as usize).into_iter().for_each(tag);
        }
        let mut untagged = self.arrays.clone();
        for index in words(self.object.chunk(b"ASTR")).filter_map(|number| untagged.remove(&number)) {
            arrays[index].iter_mut().for_each(tag);
        }
        for chunk in self.object.chunks(b"ATAG") {
            let Some((&[0, ref number @ ..], kinds)) = chunk.split_first_chunk::<5>() else { continue };
            let Some(index) = self.arrays.get(&i32::from_le_bytes(*number)) else { continue };
            for (element, kind) in arrays[*index].iter_mut().zip(kinds) {
                match *kind {
                    STRING_ELEMENT => tag(element),
                    FUNCTION_ELEMENT => *element |= (self.module as i32) << MODULE_SHIFT,
                    _ => {}
                }
            }
        }
    }
}
