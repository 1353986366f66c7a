//! Builds maps for tests, benchmarks, fuzzing and the demo. This is no part of the program.
//!
//! A [`Sketch`] holds a map's tables, and writes them in any map format. It is filled in one of three ways:
//!
//! - room by room, with plain textures, from [`Sketch::room`];
//! - from outlines that cover each other, with [`Sketch::overlay`];
//! - record by record, sound or not, from [`Sketch::add_vertex`].
//!
//! ```
//! use wadscope_sketch::{Sketch, rectangle};
//!
//! let mut sketch = Sketch::new("doom");
//! sketch.room(&rectangle([0, 0], [64, 64]), 0, 128);
//! let step = sketch.room(&rectangle([64, 0], [128, 64]), 16, 128);
//! sketch.sector(step, "lightlevel = 96;");
//! assert!(sketch.textmap().contains("twosided = true;"));
//! ```

mod acs;
mod binary;
mod compat;
mod fields;
mod freedoom;
mod landscape;
mod overlay;
mod pictures;
mod rooms;
pub mod shapes;
mod tables;
#[cfg(test)]
mod tests;
mod write;

pub use self::{
    acs::AcsFormat,
    compat::*,
    fields::{Fields, field},
    freedoom::freedoom,
    landscape::landscape,
    overlay::Boundary,
    pictures::COLOURS,
    shapes::{point, rectangle},
    tables::Sketch,
};
