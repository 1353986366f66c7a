//! Checks the indices that the tables hold, so that later code can trust them.

use super::{Face, Facing, LineId, Map, SectorId, SideId, Vertex, VertexId};
use crate::{Check, limits, problem::count};

const BAD_REFERENCE: Check = Check::error("bad-reference");

/// A line's indices as the file gives them.
#[derive(Clone, Copy, Default)]
pub(super) struct LineReferences {
    pub(super) vertices: [Option<i64>; 2],
    pub(super) sides: [Option<i64>; 2],
}

pub(super) fn link(map: &mut Map, lines: &[LineReferences], side_sectors: &[Option<i64>]) {
    let within = |index: Option<i64>, count: usize| usize::try_from(index?).ok().filter(|index| *index < count);
    let vertex_count = map.vertices.len();
    let side_count = map.sides.len();
    let sector_count = map.sectors.len();
    for (side, sector) in map.sides.iter_mut().zip(side_sectors) {
        side.sector = within(*sector, sector_count).map(SectorId::from);
    }
    if vertex_count == 0 && !lines.is_empty() {
        map.vertices.push(Vertex::default());
    }

    let mut fault_count = 0;
    for (index, references) in lines.iter().enumerate() {
        let id = LineId::from(index);
        let ends = references.vertices.map(|vertex| within(vertex, vertex_count).map(VertexId::from));
        // A line that lacks a vertex shrinks to the one that it has.
        let sound_end = ends[0].or(ends[1]).unwrap_or_default();
        map.lines[id].vertices = ends.map(|end| end.unwrap_or(sound_end));
        let mut report = |map: &mut Map, fault: &dyn Fn() -> String| {
            fault_count += 1;
            if fault_count <= limits::BAD_REFERENCES {
                let problem = BAD_REFERENCE.found(format!("line {id} {}", fault())).lines([id]).at(map.midpoint(id));
                map.problems.push(problem.remedy("delete the line and draw it again"));
            }
        };
        if let Some(bad_end) = ends.iter().position(Option::is_none) {
            let role = ["start vertex", "end vertex"][bad_end];
            report(map, &|| lacks(role, references.vertices[bad_end], "vertex", vertex_count));
            continue;
        }
        for (face, raw) in Face::BOTH.into_iter().zip(references.sides) {
            let side = within(raw, side_count).map(SideId::from);
            match side.map(|side| (side, map.sides[side].sector)) {
                Some((side, Some(sector))) => map.lines[id].facings[face as usize] = Some(Facing { side, sector }),
                Some((side, None)) => {
                    let sector = side_sectors[usize::from(side)];
                    report(map, &|| {
                        format!(
                            "has side {side} on its {}, which {}",
                            face.name(),
                            lacks("sector", sector, "sector", sector_count)
                        )
                    });
                }
                None if raw.is_none() && face == Face::Back => {}
                None => report(map, &|| lacks(&format!("{} side", face.name()), raw, "side", side_count)),
            }
        }
    }
    if fault_count > limits::BAD_REFERENCES {
        let more = fault_count - limits::BAD_REFERENCES;
        map.problems.push(BAD_REFERENCE.found(format!("the map has {}", count(more, "more bad reference"))));
    }
}

/// What is wrong with a reference to one of the `total` records of a `kind`, as the end of a sentence.
fn lacks(role: &str, index: Option<i64>, kind: &str, total: usize) -> String {
    match (index, total.checked_sub(1)) {
        (None, _) => format!("has no {role}"),
        (Some(index), Some(last)) => format!("names {index} as its {role}, but the map's last {kind} is {last}"),
        (Some(index), None) => format!("names {index} as its {role}, but the map has no {kind} at all"),
    }
}
