//! What a line's special points at, and what points at a sector.

use wadscope_wad::{Dialect, Format, Line, LineId, Map, SectorId};

use crate::{
    World,
    scenery::SlabSkin,
    tables::{self, Target},
};

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Links {
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
}

/// The number by which a line's special names what it acts on.
pub(crate) fn sector_tag(map: &Map, line: &Line) -> i32 {
    match (map.format, map.dialect()) {
        (Format::Doom, _) => line.id,
        (_, Dialect::Boom) if line.id != 0 => line.id,
        // A Hexen-format argument is one byte, so a 3D floor may keep the rest of its tag in another.
        (Format::Hexen, _) if line.special == 160 && line.args[1] & 8 == 0 => line.args[0] + 256 * line.args[4],
        _ => line.args[0],
    }
}

impl World {
    /// What a line's special acts on.
    pub fn targets_of(&self, id: LineId) -> Links {
        let (line, tags) = (&self.map.lines[id], &self.scenery.tags);
        let tag = sector_tag(&self.map, line);
        match tables::line_target(&self.map, line.special) {
            Target::Sectors { .. } => Links { sectors: tags.sectors(tag).into(), lines: Vec::new() },
            Target::Lines { .. } => Links {
                lines: tags.lines(tag).iter().copied().filter(|other| *other != id).collect(),
                sectors: Vec::new(),
            },
            Target::Nothing => Links::default(),
        }
    }

    /// The lines whose specials act on a sector.
    pub fn lines_acting_on(&self, sector: SectorId) -> Vec<LineId> {
        let acts = |line: &Line| {
            line.special != 0
                && self.scenery.tags.sectors(sector_tag(&self.map, line)).binary_search(&sector).is_ok()
                && matches!(tables::line_target(&self.map, line.special), Target::Sectors { .. })
        };
        self.map.lines.entries().filter(|(_, line)| acts(line)).map(|(id, _)| id).collect()
    }

    /// The control lines of a sector's 3D floors.
    pub fn slab_controls(&self, sector: SectorId) -> impl Iterator<Item = LineId> {
        self.slabs(sector).map(|slab| slab.line)
    }

    pub fn is_slab_control(&self, line: LineId) -> bool {
        self.scenery.slabs.binary_search_by_key(&line, |slab| slab.line).is_ok()
    }

    /// The line whose front gives its texture and edges to the side of a 3D floor that lies `on` another line.
    pub fn slab_dresser(&self, control: LineId, on: LineId) -> Option<LineId> {
        let holds = |sector| self.slabs(sector).find(|slab| slab.line == control).map(|slab| (slab, sector));
        let (slab, holder) = self.map.lines[on].facings().find_map(|(_, facing)| holds(facing.sector))?;
        Some(if slab.skin == SlabSkin::MatchingLine { self.matching_line(slab, holder, on) } else { control })
    }

    pub fn is_polyobject(&self, line: LineId) -> bool {
        self.scenery.line(line).polyobject.is_some()
    }

    /// The sectors and lines that carry a tag.
    pub fn tagged(&self, tag: i32) -> Links {
        Links { lines: self.scenery.tags.lines(tag).into(), sectors: self.scenery.tags.sectors(tag).into() }
    }
}
