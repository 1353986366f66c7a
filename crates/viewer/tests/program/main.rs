//! The built program, run as a user runs it.

mod appearance;
mod check;
mod commands;
mod files;
mod keeping;
mod rig;
mod scripts;
#[cfg(target_os = "linux")]
mod things;
mod window;
