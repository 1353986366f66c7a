//! Released items that have a successor.

#![allow(deprecated)]

use wadscope_wad::{SectorId, SideId};

use crate::{LogEntry, LogLevel, Scripts};

/// Each in ascending order, without repeats.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[deprecated(note = "use `wadscope_wad::Journal`")]
pub struct Touched {
    pub sides: Vec<SideId>,
    pub sectors: Vec<SectorId>,
}

/// A [`LogEntry`] that is not a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
#[deprecated(note = "use `LogEntry`")]
pub enum Message {
    Print(String),
    /// Starts with `file.lua:LINE: `.
    Error(String),
}

impl Scripts {
    /// What scripts have changed since the last call. [`Self::take_journal`] also tells what it was before.
    #[deprecated(note = "use `take_journal`")]
    pub fn take_touched(&mut self) -> Touched {
        let journal = self.take_journal();
        let mut sides: Vec<_> = journal.sides.into_keys().collect();
        let mut sectors: Vec<_> = journal.sectors.into_keys().collect();
        sides.sort_unstable();
        sectors.sort_unstable();
        Touched { sides, sectors }
    }

    /// As [`Self::take_log`], without the warnings.
    #[deprecated(note = "use `take_log`")]
    pub fn take_messages(&mut self) -> Vec<Message> {
        let message = |entry: LogEntry| match entry.level {
            LogLevel::Print => Some(Message::Print(entry.text)),
            LogLevel::Warning | LogLevel::Note => None,
            LogLevel::Error => Some(Message::Error(entry.text)),
        };
        self.take_log().into_iter().filter_map(message).collect()
    }
}
