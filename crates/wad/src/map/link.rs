//! Checks the indices that the tables hold, so that later code can trust them.

use super::{Face, Facing, LineId, Map, SectorId, SideId, Vertex, VertexId};
use crate::Check;

const BAD_REFERENCE: Check = Check::error("bad-reference");

/// A line's indices as the file gives them.
#[derive(Clone, Copy, Default)]
pub(super) struct LineReferences {
    pub(super) vertices: [Option<i64>; 2],
    pub(super) sides: [Option<i64>; 2],
}

pub(super) fn link(map: &mut Map, lines: &[LineReferences], side_sectors: &[Option<i64>]) {
    let within = |index: Option<i64>, count: usize| usize::try_from(index?).ok().filter(|index| *index < count);
    let named = |kind: &str, index: Option<i64>| index.map_or(format!("no {kind}"), |index| format!("{kind} {index}"));
    let (vertex_count, side_count, sector_count) = (map.vertices.len(), map.sides.len(), map.sectors.len());
    for (side, sector) in map.sides.iter_mut().zip(side_sectors) {
        side.sector = within(*sector, sector_count).map(SectorId::from);
    }
    if vertex_count == 0 && !lines.is_empty() {
        map.vertices.push(Vertex::default());
    }

    for (index, references) in lines.iter().enumerate() {
        let id = LineId::from(index);
        let mut faults = Vec::new();
        let ends = references.vertices.map(|vertex| within(vertex, vertex_count).map(VertexId::from));
        if let [Some(start), Some(end)] = ends {
            map.lines[id].vertices = [start, end];
            for (face, raw) in Face::BOTH.into_iter().zip(references.sides) {
                match within(raw, side_count).map(SideId::from) {
                    Some(side) => match map.sides[side].sector {
                        Some(sector) => map.lines[id].facings[face as usize] = Some(Facing { side, sector }),
                        None => faults.push(format!(
                            "has side {side}, which names {} of {sector_count}",
                            named("sector", side_sectors[usize::from(side)])
                        )),
                    },
                    None if raw.is_none() && face == Face::Back => {}
                    None => {
                        faults.push(format!("names {} of {side_count} for its {}", named("side", raw), face.name()))
                    }
                }
            }
        } else {
            map.lines[id].vertices = [ends[0].or(ends[1]).unwrap_or_default(); 2];
            let bad = references.vertices[usize::from(ends[0].is_some())];
            faults.push(format!("names {} of {vertex_count}", named("vertex", bad)));
        }
        for fault in faults {
            let problem = BAD_REFERENCE.found(format!("line {id} {fault}")).lines([id]).at(map.midpoint(id));
            map.problems.push(problem.remedy("delete the line and draw it again"));
        }
    }
}
