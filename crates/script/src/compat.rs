//! Released items that have a successor.

use wadscope_wad::{SectorId, SideId};

use crate::Scripts;

/// Each in ascending order, without repeats.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Touched {
    pub sides: Vec<SideId>,
    pub sectors: Vec<SectorId>,
}

impl Scripts {
    /// What scripts have changed since the last call. [`Self::take_journal`] also tells what it was before.
    pub fn take_touched(&mut self) -> Touched {
        let journal = self.take_journal();
        let mut sides: Vec<_> = journal.sides.into_keys().collect();
        let mut sectors: Vec<_> = journal.sectors.into_keys().collect();
        sides.sort_unstable();
        sectors.sort_unstable();
        Touched { sides, sectors }
    }
}
