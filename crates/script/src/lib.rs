//! Runs SRB2's dialect of Lua, and ZDoom's [ACS](acs), over a map. `docs/lua.md` is the manual for the Lua.
//!
//! A script is [translated](translate) to Lua 5.5, line for line, and run in a state that can reach the map and
//! nothing else. Mistakes in a script are never errors of this crate: they come out as [`LogEntry`] values.

pub mod acs;
mod arguments;
mod budget;
mod compat;
mod dialect;
mod errors;
mod game;
mod hooks;
mod host;
mod library;
mod limits;
mod loader;
mod log;
mod map;
mod math;
mod scripts;

pub use compat::*;
pub use dialect::{SyntaxError, translate};
pub use host::Strictness;
pub use log::{LogEntry, LogLevel};
pub use map::Structures;
pub use scripts::{Scripts, Selected};
