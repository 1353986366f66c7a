//! Scripts run through the public API, on a map of two rooms with a step between them.

mod acs;
mod dialect;
mod events;
mod game;
mod library;
mod limits;
mod map;
mod released;
mod rig;
mod strictness;
mod structures;
mod translator;
