//! A table in which most entries are the default one.

use std::ops::{Index, IndexMut};

use wadscope_wad::{SectorId, Table};

/// An entry takes room only once it has been borrowed to be changed.
#[derive(Default)]
pub(crate) struct SparseTable<T> {
    entries: Table<SectorId, Option<Box<T>>>,
    default: T,
}

impl<T: Default> SparseTable<T> {
    pub(crate) fn new(sectors: usize) -> Self {
        Self { entries: (0..sectors).map(|_| None).collect(), default: T::default() }
    }

    /// `None` for an entry that was never changed.
    pub(crate) fn get(&self, sector: SectorId) -> Option<&T> {
        self.entries.get(sector)?.as_deref()
    }

    /// Those that have been changed.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (SectorId, &T)> {
        self.entries.entries().filter_map(|(sector, entry)| Some((sector, entry.as_deref()?)))
    }
}

impl<T> Index<SectorId> for SparseTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, sector: SectorId) -> &T {
        self.entries[sector].as_deref().unwrap_or(&self.default)
    }
}

impl<T: Default> IndexMut<SectorId> for SparseTable<T> {
    fn index_mut(&mut self, sector: SectorId) -> &mut T {
        self.entries[sector].get_or_insert_default()
    }
}
