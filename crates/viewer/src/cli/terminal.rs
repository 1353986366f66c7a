//! Printing. Names and messages come from files, so control characters are shown, never sent.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::{Context, Result};
use serde::Serialize;

pub(crate) fn printable(text: impl Display) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.to_string()
        .chars()
        .flat_map(|c| {
            is_unsafe(c).then(|| c.escape_default()).into_iter().flatten().chain((!is_unsafe(c)).then_some(c))
        })
        .collect()
}

/// One line to stderr.
pub(crate) fn say(message: impl Display) {
    // With stderr gone there is nobody left to tell.
    _ = writeln!(io::stderr(), "{}", printable(message));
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
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the result"),
    }
}
