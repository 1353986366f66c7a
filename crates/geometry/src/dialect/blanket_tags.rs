//! In SRB2, tag 0 reaches all that is untagged, and tag -1 reaches everything.

use std::cell::OnceCell;

use wadscope_wad::{LineId, Map, SectorId};

use crate::specials::srb2::is_global_tag;

/// Each list is made when a special first asks for it.
#[derive(Default)]
pub(super) struct BlanketTags {
    sectors: Lists<SectorId>,
    lines: Lists<LineId>,
}

struct Lists<Id> {
    untagged: OnceCell<Vec<Id>>,
    all: OnceCell<Vec<Id>>,
}

impl<Id> Default for Lists<Id> {
    fn default() -> Self {
        Self { untagged: OnceCell::new(), all: OnceCell::new() }
    }
}

impl<Id> Lists<Id> {
    /// `own_tags` gives each id with its first tag.
    fn reached_by(&self, tag: i32, own_tags: impl Iterator<Item = (Id, i32)>) -> Option<&[Id]> {
        let list = match tag {
            0 => &self.untagged,
            _ if is_global_tag(tag) => &self.all,
            _ => return None,
        };
        Some(list.get_or_init(|| own_tags.filter(|(_, own)| tag != 0 || *own == 0).map(|(id, _)| id).collect()))
    }
}

impl BlanketTags {
    /// `None` for an ordinary tag.
    pub(super) fn sectors(&self, map: &Map, tag: i32) -> Option<&[SectorId]> {
        self.sectors.reached_by(tag, map.sectors.entries().map(|(id, sector)| (id, sector.id)))
    }

    pub(super) fn lines(&self, map: &Map, tag: i32) -> Option<&[LineId]> {
        self.lines.reached_by(tag, map.lines.entries().map(|(id, line)| (id, line.id)))
    }
}
