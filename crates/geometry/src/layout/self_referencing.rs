//! Self-referencing sectors. They have no triangles, since the floor around them covers them, but things and the
//! walker stand at their height: that is how Doom's invisible bridges and oldest deep water work.

use glam::DVec2;
use wadscope_wad::{Face, Map, SectorId};

use super::{Shape, winding::winds};
use crate::math::{BoxTree, Rect};

/// Beyond this many lines a sector is no trick, and testing a point against it would be slow.
const MOST_LINES: usize = 512;
const MOST_NESTED: usize = 8;

pub(super) struct SelfReferencing {
    outlines: Vec<(SectorId, Vec<[DVec2; 2]>)>,
    tree: BoxTree,
}

impl SelfReferencing {
    pub(super) fn new(map: &Map, shapes: &[Shape]) -> Self {
        let mut strays = Vec::new();
        for (id, line) in map.lines.entries().filter(|(_, line)| line.sector(Face::Front) == line.sector(Face::Back)) {
            let sector =
                line.sector(Face::Front).filter(|sector| !shapes[usize::from(*sector)].contains(map.midpoint(id)));
            strays.extend(sector.map(|sector| (sector, map.ends(id, Face::Front))));
        }
        strays.sort_by_key(|(sector, _)| *sector);
        let by_sector = strays.chunk_by(|a, b| a.0 == b.0).filter(|lines| lines.len() <= MOST_LINES);
        let outlines: Vec<(_, Vec<_>)> =
            by_sector.map(|lines| (lines[0].0, lines.iter().map(|(_, ends)| *ends).collect())).collect();
        Self { tree: BoxTree::new(outlines.iter().map(|(_, lines)| Rect::around(lines.concat()))), outlines }
    }

    /// Its lines may point either way, so a point is inside if a ray from it crosses an odd number of them.
    pub(super) fn at(&self, point: DVec2) -> Option<SectorId> {
        let mut around =
            self.tree.find(|rect| rect.contains(point)).take(MOST_NESTED).map(|index| &self.outlines[index]);
        around
            .find(|(_, lines)| lines.iter().filter(|ends| winds(**ends, point) != 0).count() % 2 == 1)
            .map(|(sector, _)| *sector)
    }
}
