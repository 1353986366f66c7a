//! The map as scripts see it.

mod binding;
mod field;
mod line;
mod lists;
mod overlay;
mod sector;
mod side;
mod state;
mod texture_numbers;
pub(crate) mod units;

use self::state::LossyField;
pub(crate) use self::{
    binding::{Object, install},
    line::called_function,
    state::MapState,
};
