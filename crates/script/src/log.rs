//! What scripts have printed, what they were warned of, and how they have failed.

use std::mem;

use rustc_hash::FxHashSet;

use crate::limits;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogLevel {
    Print,
    /// The script goes on, but the game would not run it so, or wadscope cannot show what it did.
    Warning,
    Error,
    /// About wadscope, not about the script.
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogEntry {
    pub level: LogLevel,
    /// That of a warning or an error starts with `file.lua:LINE: `.
    pub text: String,
}

/// Prints and errors are counted apart, so that a flood of prints cannot hide an error.
#[derive(Default)]
pub(crate) struct Log {
    entries: Vec<LogEntry>,
    prints: usize,
    errors: usize,
    /// Every warning ever given, since a hook would repeat its own each tic.
    warnings: FxHashSet<String>,
}

impl Log {
    pub(crate) fn print(&mut self, text: &[u8]) {
        self.prints += 1;
        if self.prints <= limits::MESSAGES {
            self.entries.push(LogEntry { level: LogLevel::Print, text: shortened(text) });
        }
    }

    pub(crate) fn warn(&mut self, text: &str) {
        let text = shortened(text.as_bytes());
        if self.warnings.len() < limits::MESSAGES && self.warnings.insert(text.clone()) {
            self.entries.push(LogEntry { level: LogLevel::Warning, text });
        }
    }

    pub(crate) fn error(&mut self, text: &str) {
        self.errors += 1;
        if self.errors <= limits::MESSAGES {
            self.entries.push(LogEntry { level: LogLevel::Error, text: shortened(text.as_bytes()) });
        }
    }

    pub(crate) fn take(&mut self) -> Vec<LogEntry> {
        let dropped_prints = mem::take(&mut self.prints).saturating_sub(limits::MESSAGES);
        let dropped_errors = mem::take(&mut self.errors).saturating_sub(limits::MESSAGES);
        let dropped = dropped_prints + dropped_errors;
        if dropped > 0 {
            let text = format!("({dropped} more messages are left out)");
            self.entries.push(LogEntry { level: LogLevel::Print, text });
        }
        mem::take(&mut self.entries)
    }
}

pub(crate) fn shortened(text: &[u8]) -> String {
    if text.len() <= limits::MESSAGE_BYTES {
        return String::from_utf8_lossy(text).into();
    }
    format!("{}...", String::from_utf8_lossy(&text[..limits::MESSAGE_BYTES]))
}
