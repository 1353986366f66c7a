//! Scripts run through the public API, on a map of two rooms with a step between them.

mod dialect;
mod events;
mod library;
mod limits;
mod map;
mod rig;
mod translator;
