//! What the machine has to tell the user, each thing once.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use wadscope_wad::acs::{COLOUR_ESCAPE, Program};

use crate::{LogEntry, LogLevel, limits::MESSAGES, log::Log};

#[derive(Default)]
pub(super) struct Messages {
    log: Log,
    /// A message stays on a game's screen by being printed again each tic.
    last_print: Vec<u8>,
    ignored: FxHashSet<String>,
    unlisted: BTreeSet<String>,
}

impl Messages {
    pub(super) fn about(program: &Program) -> Self {
        let mut messages = Self::default();
        for name in &program.missing_libraries {
            messages.warn(&format!("the library {name} is not in the files"));
        }
        messages
    }

    pub(super) fn print(&mut self, text: Vec<u8>) {
        if text != self.last_print {
            self.log.print(&without_colours(&text));
            self.last_print = text;
        }
    }

    pub(super) fn warn(&mut self, text: &str) {
        self.log.warn(&format!("ACS: {text}"));
    }

    pub(super) fn warn_of_missing_script(&mut self, number: i32) {
        match number {
            ..0 => self.warn("a script is started by a name that no script has"),
            _ => self.warn(&format!("there is no script {number}")),
        }
    }

    pub(super) fn ignore(&mut self, what: &str) {
        if self.ignored.len() < MESSAGES && !self.ignored.contains(what) {
            self.ignored.insert(what.into());
            self.unlisted.insert(what.into());
        }
    }

    pub(super) fn take(&mut self) -> Vec<LogEntry> {
        let mut entries = self.log.take();
        if !self.unlisted.is_empty() {
            let names = Vec::from_iter(std::mem::take(&mut self.unlisted)).join(", ");
            let text = format!("ACS: these need a game, and do nothing here: {names}");
            entries.push(LogEntry { level: LogLevel::Note, text });
        }
        entries
    }
}

fn without_colours(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        if byte != COLOUR_ESCAPE {
            plain.push(byte);
        } else if bytes.next() == Some(b'[') {
            bytes.find(|byte| *byte == b']');
        }
    }
    plain
}
