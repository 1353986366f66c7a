//! Pairing the elements of one kind in two versions of a map.

use std::{collections::VecDeque, hash::Hash};

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Old,
    New,
}

/// Each element is in one pair, or still single.
pub(super) struct Pairs<Id> {
    new_of: FxHashMap<Id, Id>,
    old_of: FxHashMap<Id, Id>,
    old: Vec<Id>,
    new: Vec<Id>,
}

impl<Id: Copy + Eq + Hash> Pairs<Id> {
    pub(super) fn new(old: impl IntoIterator<Item = Id>, new: impl IntoIterator<Item = Id>) -> Self {
        let old = Vec::from_iter(old);
        let new = Vec::from_iter(new);
        Self { new_of: FxHashMap::default(), old_of: FxHashMap::default(), old, new }
    }

    /// Does nothing if either is in a pair already.
    pub(super) fn join(&mut self, old: Id, new: Id) {
        if !self.new_of.contains_key(&old) && !self.old_of.contains_key(&new) {
            self.new_of.insert(old, new);
            self.old_of.insert(new, old);
        }
    }

    /// Pairs singles that have the same key. Several with one key are paired in their order.
    pub(super) fn join_by<Key: Eq + Hash>(&mut self, key: impl Fn(Version, Id) -> Option<Key>) {
        let mut waiting = self.singles_by(Version::Old, &key);
        for new in self.singles(Version::New).collect::<Vec<_>>() {
            if let Some(old) = key(Version::New, new).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.join(old, new);
            }
        }
    }

    /// Pairs singles whose key no other single has.
    pub(super) fn join_unique<Key: Eq + Hash>(&mut self, key: impl Fn(Version, Id) -> Option<Key>) {
        let old = self.singles_by(Version::Old, &key);
        for (key, new) in self.singles_by(Version::New, &key) {
            if let Some(old) = old.get(&key).filter(|old| old.len() == 1 && new.len() == 1) {
                self.join(old[0], new[0]);
            }
        }
    }

    fn singles_by<Key: Eq + Hash>(
        &self,
        version: Version,
        key: impl Fn(Version, Id) -> Option<Key>,
    ) -> FxHashMap<Key, VecDeque<Id>> {
        let mut groups = FxHashMap::<Key, VecDeque<Id>>::default();
        for (key, id) in self.singles(version).filter_map(|id| Some((key(version, id)?, id))) {
            groups.entry(key).or_default().push_back(id);
        }
        groups
    }

    pub(super) fn singles(&self, version: Version) -> impl Iterator<Item = Id> {
        let (all, paired) = if version == Version::Old { (&self.old, &self.new_of) } else { (&self.new, &self.old_of) };
        all.iter().copied().filter(|id| !paired.contains_key(id))
    }

    /// The number that a paired element has in the new version.
    pub(super) fn in_new(&self, version: Version, id: Id) -> Option<Id> {
        if version == Version::Old { self.new_of.get(&id).copied() } else { self.old_of.get(&id).and(Some(id)) }
    }

    /// Old and new, in the order of the new.
    pub(super) fn paired(&self) -> impl Iterator<Item = (Id, Id)> {
        self.new.iter().filter_map(|new| Some((*self.old_of.get(new)?, *new)))
    }

    /// What was removed, then all that the new version has.
    pub(super) fn all(&self) -> impl Iterator<Item = [Option<Id>; 2]> {
        let removed = self.singles(Version::Old).map(|old| [Some(old), None]);
        removed.chain(self.new.iter().map(|new| [self.old_of.get(new).copied(), Some(*new)]))
    }
}
