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
    pub(crate) fn new(archive: &'a Archive, name: &str) -> Self {
        Self::of_lumps(archive, archive.definitions(name))
    }

    pub(crate) fn of_lumps(archive: &'a Archive, lumps: impl Iterator<Item = &'a Lump>) -> Self {
        let waiting: VecDeque<_> = lumps.collect();
        let seen = waiting.iter().copied().map(ptr::from_ref).collect();
        Self { archive, waiting, seen, by_path: OnceCell::new() }
    }

    /// Reads the path after an `include` keyword.
    pub(super) fn include(&mut self, tokens: &mut Tokens) -> Result<(), Mistake> {
        let lump = self.take_included(tokens)?;
        self.waiting.extend(lump);
        Ok(())
    }

    /// As [`Self::include`], but leaves the file to the caller. `None` if it was named before.
    pub(super) fn take_included(&mut self, tokens: &mut Tokens) -> Result<Option<&'a Lump>, Mistake> {
        let path = tokens.name()?;
        let lump = self.by_path.get_or_init(|| self.archive.includable_lumps()).get(&path).copied();
        let lump = lump.ok_or_else(|| tokens.mistake(format!("the included file {path} is not in this archive")))?;
        Ok(self.seen.insert(lump).then_some(lump))
    }
}

impl Archive {
    /// By their paths. A file at the top also answers to its name as a lump.
    pub(crate) fn includable_lumps(&self) -> FxHashMap<Name, &Lump> {
        let by_name = self.lumps.iter().filter(|lump| lump.is_at_top()).map(|lump| (lump.name.short(), lump));
        by_name.chain(self.lumps.iter().map(|lump| (Name::new(lump.label()), lump))).collect()
    }
}

impl<'a> Iterator for Sources<'a> {
    type Item = &'a Lump;

    fn next(&mut self) -> Option<&'a Lump> {
        self.waiting.pop_front()
    }
}
