//! Sectors and lines by tag.

use rustc_hash::FxHashMap;
use wadscope_wad::{LineId, Map, SectorId};

/// Tag 0 means none, and matches nothing.
#[derive(Default)]
pub(crate) struct Tags {
    sectors: FxHashMap<i32, Vec<SectorId>>,
    lines: FxHashMap<i32, Vec<LineId>>,
}

impl Tags {
    pub(crate) fn new(map: &Map) -> Self {
        let mut tags = Self::default();
        for (id, sector) in map.sectors.entries() {
            sector.tags().for_each(|tag| tags.add_sector(tag, id));
        }
        for (id, line) in map.lines.entries() {
            line.tags().for_each(|tag| tags.add_line(tag, id));
        }
        tags
    }

    pub(crate) fn add_sector(&mut self, tag: i32, sector: SectorId) {
        add(&mut self.sectors, tag, sector);
    }

    pub(crate) fn add_line(&mut self, tag: i32, line: LineId) {
        add(&mut self.lines, tag, line);
    }

    pub(crate) fn sectors(&self, tag: i32) -> &[SectorId] {
        self.sectors.get(&tag).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn lines(&self, tag: i32) -> &[LineId] {
        self.lines.get(&tag).map_or(&[], Vec::as_slice)
    }
}

fn add<Id: Ord>(index: &mut FxHashMap<i32, Vec<Id>>, tag: i32, id: Id) {
    if tag != 0 {
        let ids = index.entry(tag).or_default();
        if let Err(place) = ids.binary_search(&id) {
            ids.insert(place, id);
        }
    }
}
