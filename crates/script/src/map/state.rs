//! The map while scripts have it, with what they need to know beside it.

use std::{cell::OnceCell, mem, sync::Arc};

use rustc_hash::FxHashMap;
use wadscope_wad::{EdgeSlot, Journal, LineId, Map, Sector, SectorId, Side, SideId, Slot, Table, Textures};

use super::{Object, Structures, texture_numbers::TextureNumbers};

pub(crate) struct MapState {
    /// Empty between events, when the caller has the map. It is private, so that every write goes through the journal.
    map: Map,
    journal: Journal,
    pub(super) textures: TextureNumbers,
    pub(crate) structures: Structures,
    owners: OnceCell<Owners>,
    /// What scripts wrote to fields that nothing else reads, by the fields' names.
    kept: FxHashMap<Object, FxHashMap<String, i32>>,
    /// Numbers that a script wrote and must read back, though the map holds something else in their place.
    unstorable: FxHashMap<(SideId, LossyField), i32>,
}

/// The fields of a side for which the map model has fewer values than Lua.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LossyField {
    Texture(Slot),
    EdgeTexture(EdgeSlot),
    EdgeScaleX(EdgeSlot),
    EdgeScaleY(EdgeSlot),
    EdgeBlendMode(EdgeSlot),
}

/// The ways back from sides and sectors to their lines.
pub(super) struct Owners {
    /// The first line that uses each side.
    pub(super) side_lines: Table<SideId, Option<LineId>>,
    pub(super) sector_lines: Table<SectorId, Vec<LineId>>,
}

impl Owners {
    fn new(map: &Map) -> Self {
        let mut side_lines = map.sides.parallel(|_| None);
        let mut sector_lines = map.sectors.parallel(|_| Vec::new());
        for (id, line) in map.lines.entries() {
            for (_, facing) in line.facings() {
                side_lines[facing.side].get_or_insert(id);
                if sector_lines[facing.sector].last() != Some(&id) {
                    sector_lines[facing.sector].push(id);
                }
            }
        }
        Self { side_lines, sector_lines }
    }
}

impl MapState {
    pub(crate) fn new(textures: Arc<Textures>) -> Self {
        Self {
            map: Map::default(),
            journal: Journal::default(),
            textures: TextureNumbers::new(textures),
            structures: Structures::default(),
            owners: OnceCell::new(),
            kept: FxHashMap::default(),
            unstorable: FxHashMap::default(),
        }
    }

    /// Borrows the caller's map, or gives it back.
    pub(crate) fn swap_map(&mut self, map: &mut Map) {
        mem::swap(&mut self.map, map);
    }

    pub(crate) fn map(&self) -> &Map {
        &self.map
    }

    /// Call it only to store a different value: what is in the journal counts as changed.
    pub(super) fn side_mut(&mut self, id: SideId) -> &mut Side {
        self.journal.side_mut(&mut self.map, id)
    }

    /// As [`Self::side_mut`].
    pub(super) fn sector_mut(&mut self, id: SectorId) -> &mut Sector {
        self.journal.sector_mut(&mut self.map, id)
    }

    pub(crate) fn take_journal(&mut self) -> Journal {
        let journal = mem::take(&mut self.journal);
        // A script tends to change as much in the next tic.
        self.journal.sides.reserve(journal.sides.len());
        journal
    }

    pub(super) fn owners(&self) -> &Owners {
        self.owners.get_or_init(|| Owners::new(&self.map))
    }

    pub(super) fn kept(&self, object: Object, field: &str) -> Option<i32> {
        self.kept.get(&object)?.get(field).copied()
    }

    pub(super) fn keep(&mut self, object: Object, field: &str, number: i32) {
        self.kept.entry(object).or_default().insert(field.into(), number);
    }

    /// What the script last wrote to a field, if the map could not hold it; otherwise `stored`.
    pub(super) fn read_lossy(&self, side: SideId, field: LossyField, stored: i32) -> i32 {
        self.unstorable.get(&(side, field)).copied().unwrap_or(stored)
    }

    /// Notes that a script wrote `written`, which the map gives back as `stored`.
    pub(super) fn note_lossy(&mut self, side: SideId, field: LossyField, written: i32, stored: i32) {
        if written == stored {
            self.unstorable.remove(&(side, field));
        } else {
            self.unstorable.insert((side, field), written);
        }
    }
}
