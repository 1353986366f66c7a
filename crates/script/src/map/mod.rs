//! The map as scripts see it.

mod binding;
mod field;
mod floor_3d;
mod fof_flags;
mod line;
mod lists;
mod object;
mod overlay;
mod polyobject;
mod queries;
mod sector;
mod side;
mod slope;
mod state;
mod structures;
mod tags;
mod texture_numbers;
mod thing;

pub use self::structures::Structures;
pub(crate) use self::{
    binding::{install, type_name},
    line::called_function,
    object::Object,
    state::MapState,
};
