//! Runs SRB2's dialect of Lua over a map. `docs/lua.md` is the manual for those who write the scripts.
//!
//! A script is [translated](translate) to Lua 5.5, line for line, and run in a state that can reach the map and
//! nothing else. Mistakes in a script are never errors of this crate: they come out as [`LogEntry`] values.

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
