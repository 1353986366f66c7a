//! What scripts have printed, and how they have failed.

use std::mem;

use crate::limits;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Message {
    Print(String),
    /// Starts with `file.lua:LINE: `.
    Error(String),
}

/// Prints and errors are counted apart, so that a flood of prints cannot hide an error.
#[derive(Default)]
pub(crate) struct Log {
    messages: Vec<Message>,
    prints: usize,
    errors: usize,
}

impl Log {
    pub(crate) fn print(&mut self, text: &[u8]) {
        self.prints += 1;
        if self.prints <= limits::MESSAGES {
            self.messages.push(Message::Print(shortened(text)));
        }
    }

    pub(crate) fn error(&mut self, text: &str) {
        self.errors += 1;
        if self.errors <= limits::MESSAGES {
            self.messages.push(Message::Error(shortened(text.as_bytes())));
        }
    }

    pub(crate) fn take(&mut self) -> Vec<Message> {
        let Self { mut messages, prints, errors } = mem::take(self);
        let dropped = prints + errors - messages.len();
        if dropped > 0 {
            messages.push(Message::Print(format!("({dropped} more messages are left out)")));
        }
        messages
    }
}

pub(crate) fn shortened(text: &[u8]) -> String {
    match text.get(..limits::MESSAGE_BYTES).filter(|start| start.len() < text.len()) {
        Some(start) => format!("{}...", String::from_utf8_lossy(start)),
        None => String::from_utf8_lossy(text).into(),
    }
}
