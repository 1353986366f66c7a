//! The lumps of one kind of definitions in an archive, and the files that they include.

use std::{cell::OnceCell, collections::VecDeque, ptr};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mistake, tokens::Tokens};
use crate::{Archive, Name, archive::Lump};

/// Each lump comes once, so includes cannot loop or multiply. An included file follows the lumps already waiting.
pub(crate) struct Sources<'a> {
    archive: &'a Archive,
    waiting: VecDeque<&'a Lump>,
    seen: FxHashSet<*const Lump>,
    by_path: OnceCell<FxHashMap<Name, &'a Lump>>,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(archive: &'a Archive, name: &'a str) -> Self {
        let waiting: VecDeque<_> = archive.definitions(name).collect();
        let seen = waiting.iter().copied().map(ptr::from_ref).collect();
        Self { archive, waiting, seen, by_path: OnceCell::new() }
    }

    /// Reads the path after an `include` keyword.
    pub(super) fn include(&mut self, tokens: &mut Tokens) -> Result<(), Mistake> {
        let path = tokens.name()?;
        let by_path = || self.archive.lumps.iter().map(|lump| (Name::new(lump.label()), lump)).collect();
        let lump = self.by_path.get_or_init(by_path).get(&path).copied();
        let lump = lump.ok_or_else(|| tokens.mistake(format!("the included file {path} is not in this archive")))?;
        if self.seen.insert(lump) {
            self.waiting.push_back(lump);
        }
        Ok(())
    }
}

impl<'a> Iterator for Sources<'a> {
    type Item = &'a Lump;

    fn next(&mut self) -> Option<&'a Lump> {
        self.waiting.pop_front()
    }
}
