//! Changing a map without forgetting what it was.

use rustc_hash::FxHashMap;

use super::{Map, Sector, SectorId, Side, SideId};

/// Sides and sectors as they were before their first change.
///
/// Whoever changes a map does it through a journal and hands that on. What has changed is then found by comparing, so
/// nobody has to report it, and nobody can report it wrongly.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Journal {
    pub sides: FxHashMap<SideId, Side>,
    pub sectors: FxHashMap<SectorId, Sector>,
}

impl Journal {
    /// A side to change. It must stay in its sector.
    pub fn side_mut<'a>(&mut self, map: &'a mut Map, id: SideId) -> &'a mut Side {
        self.sides.entry(id).or_insert_with(|| map.sides[id].clone());
        &mut map.sides[id]
    }

    pub fn sector_mut<'a>(&mut self, map: &'a mut Map, id: SectorId) -> &'a mut Sector {
        self.sectors.entry(id).or_insert_with(|| map.sectors[id].clone());
        &mut map.sectors[id]
    }

    pub fn is_empty(&self) -> bool {
        self.sides.is_empty() && self.sectors.is_empty()
    }
}
