//! The variables and arrays of each scope. As in ZDoom, an element that an array lacks reads as 0 and ignores writes.

use rustc_hash::FxHashMap;
use wadscope_wad::acs::{Flaw, Program, Scope, Variable};

use super::{Fault, limits, thread::Context};

/// All but the scripts' own.
pub(super) struct Memory {
    map_variables: Vec<i32>,
    map_arrays: Vec<Vec<i32>>,
    world_variables: Vec<i32>,
    global_variables: Vec<i32>,
    /// World and global arrays have no size.
    shared_elements: FxHashMap<Place, i32>,
}

/// A variable, or an element of an array.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) variable: Variable,
    pub(super) index: i32,
}

impl Place {
    /// For an array whose number is only known as the script runs. `None` if there can be no such array.
    pub(super) fn element(scope: Scope, array: i32, index: i32) -> Option<Self> {
        let number = u16::try_from(array).ok().filter(|number| usize::from(*number) < scope.size())?;
        Some(Self { variable: Variable { scope, is_array: true, number }, index })
    }

    pub(super) fn next(self) -> Self {
        Self { index: self.index.wrapping_add(1), ..self }
    }

    fn is_shared_element(self) -> bool {
        self.variable.is_array && matches!(self.variable.scope, Scope::World | Scope::Global)
    }
}

impl Memory {
    pub(super) fn new(program: &Program) -> Self {
        Self {
            map_variables: program.variables.clone(),
            map_arrays: program.arrays.clone(),
            world_variables: vec![0; Scope::World.size()],
            global_variables: vec![0; Scope::Global.size()],
            shared_elements: FxHashMap::default(),
        }
    }

    pub(super) fn load<A>(&mut self, program: &Program, context: &mut Context<A>, place: Place) -> Result<i32, Fault> {
        let value = if place.is_shared_element() {
            self.shared_elements.get(&place).copied()
        } else {
            self.cell(program, context, place)?.copied()
        };
        Ok(value.unwrap_or(0))
    }

    pub(super) fn store<A>(
        &mut self,
        program: &Program,
        context: &mut Context<A>,
        place: Place,
        value: i32,
    ) -> Result<(), Fault> {
        if !place.is_shared_element() {
            self.cell(program, context, place)?.into_iter().for_each(|cell| *cell = value);
        } else if value == 0 {
            self.shared_elements.remove(&place);
        } else if self.shared_elements.len() < limits::SHARED_ELEMENTS || self.shared_elements.contains_key(&place) {
            self.shared_elements.insert(place, value);
        } else {
            return Err(Fault::OutOfMemory);
        }
        Ok(())
    }

    fn cell<'a, A>(
        &'a mut self,
        program: &Program,
        context: &'a mut Context<A>,
        Place { variable, index }: Place,
    ) -> Result<Option<&'a mut i32>, Fault> {
        let number = usize::from(variable.number);
        Ok(match variable.scope {
            Scope::Script if variable.is_array => context.element(number, index),
            Scope::Script => Some(context.variable(variable.number).ok_or(Fault::Flaw(Flaw::NoSuchVariable))?),
            Scope::Map => {
                let cell = &mut self.map_variables[program.modules[context.frame.routine.module].variables[number]];
                if variable.is_array {
                    self.map_arrays.get_mut(*cell as usize).and_then(|array| array.get_mut(index as usize))
                } else {
                    Some(cell)
                }
            }
            Scope::World => self.world_variables.get_mut(number),
            Scope::Global => self.global_variables.get_mut(number),
        })
    }

    pub(super) fn values(&self) -> impl Iterator<Item = i32> {
        let variables = [&self.map_variables, &self.world_variables, &self.global_variables];
        variables.into_iter().chain(&self.map_arrays).flatten().chain(self.shared_elements.values()).copied()
    }
}
