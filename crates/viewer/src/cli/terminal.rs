//! Printing. Names and messages come from files, so control characters are shown, never sent.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::{Context, Result};
use serde::Serialize;

use super::progress;
use crate::{export::printable, platform::console};

/// One line to stderr.
pub(super) fn say(message: impl Display) {
    // With stderr gone there is nobody left to tell.
    progress::above_bar(|| _ = writeln!(console::stderr(), "{}", printable(message)));
}

/// Prints a command's result: as JSON, or as the lines that `describe` makes of it.
pub(super) fn report<T: Serialize>(json: bool, result: &T, describe: impl FnOnce(&T) -> Vec<String>) -> Result<()> {
    print(|out| {
        if json {
            serde_json::to_writer(&mut *out, result)?;
            return writeln!(out);
        }
        describe(result).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    })
}

/// A reader that has seen enough, as `head` does, is no failure.
pub(super) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    progress::finish();
    let mut out = io::BufWriter::new(console::stdout());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the result"),
    }
}
