//! What only the operating system can do, and the ways in which systems differ.

pub(crate) mod clipboard;
pub(crate) mod console;
pub(crate) mod dialogs;
pub(crate) mod folders;
pub(crate) mod mouse;
