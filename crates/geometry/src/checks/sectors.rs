//! Sectors whose lines do not enclose them.

use std::collections::BTreeMap;

use wadscope_wad::{Check, Face, LineId, Problem, SectorId};

use super::count;
use crate::{math::polygon::facing, world::World};

const UNCLOSED: Check = Check::warning("unclosed-sector");
const DEGENERATE: Check = Check::warning("degenerate-sector");
const WRONG_SECTOR: Check = Check::warning("wrong-sector");
const UNUSED: Check = Check::note("unused-sector");
const SELF_REFERENCING: Check = Check::note("self-referencing-sector");

/// How far in front of a side the ground is sampled.
const PROBE: f64 = 1.0 / 64.0;
const LISTED_ENDS: usize = 16;

fn is_inner(world: &World, line: LineId) -> bool {
    world.map().lines[line].sector(Face::Front) == world.map().lines[line].sector(Face::Back)
}

pub(super) fn unclosed(world: &World) -> Vec<Problem> {
    let problem = |sector: SectorId| {
        let ends = &world.layout().shapes[sector].loose_ends;
        let at = *ends.first()?;
        let shown = &ends[..ends.len().min(LISTED_ENDS)];
        let is_loose = |(line, face): &&(LineId, Face)| {
            !is_inner(world, *line) && world.map().ends(*line, *face).iter().any(|end| shown.contains(end))
        };
        let problem =
            UNCLOSED.found(format!("sector {sector} is not closed: its outline breaks off at ({}, {})", at.x, at.y));
        let problem = problem.remedy("draw the missing line, or give the side that belongs there this sector");
        Some(
            problem
                .sectors([sector])
                .lines(world.layout().sides(sector).iter().filter(is_loose).map(|(line, _)| *line))
                .at(at),
        )
    };
    world.map().sectors.ids().filter_map(problem).collect()
}

pub(super) fn without_ground(world: &World) -> Vec<Problem> {
    let problem = |sector: SectorId| {
        let shape = &world.layout().shapes[sector];
        let mut lines: Vec<_> = world.layout().sides(sector).iter().map(|(line, _)| *line).collect();
        lines.dedup();
        let strays: Vec<_> = lines
            .iter()
            .copied()
            .filter(|line| is_inner(world, *line) && !shape.contains(world.map().midpoint(*line)))
            .collect();
        let problem = if lines.is_empty() {
            UNUSED.found(format!("no line faces sector {sector}"))
        } else if !strays.is_empty() {
            SELF_REFERENCING
                .found(format!("sector {sector} is on both sides of its lines, so the floor around it covers it"))
                .lines(strays)
        } else if shape.triangles.is_empty() {
            let problem =
                DEGENERATE.found(format!("sector {sector} has {} but encloses no ground", count(lines.len(), "line")));
            problem.remedy("give those sides the sector that they face").lines(lines)
        } else {
            return None;
        };
        Some(problem.sectors([sector]))
    };
    world.map().sectors.ids().filter_map(problem).collect()
}

/// A sound sector covers the ground in front of each of its sides, so only the others are probed.
pub(super) fn wrong_references(world: &World) -> Vec<Problem> {
    let mut wrong = BTreeMap::<_, Vec<LineId>>::new();
    for (sector, shape) in world.layout().shapes.entries().filter(|(_, shape)| !shape.is_sound) {
        // The walls around a self-referencing sector name it on purpose.
        if world
            .layout()
            .sides(sector)
            .iter()
            .any(|(line, _)| is_inner(world, *line) && !shape.contains(world.map().midpoint(*line)))
        {
            continue;
        }
        for &(line, face) in world.layout().sides(sector) {
            let probe = world.map().midpoint(line) + facing(world.map().ends(line, face)) * PROBE;
            if let Some(actual) = (!shape.contains(probe)).then(|| world.layout().sector_at(probe)).flatten() {
                wrong.entry((sector, actual)).or_default().push(line);
            }
        }
    }
    let problem = |((named, actual), lines): ((SectorId, SectorId), Vec<LineId>)| {
        let problem =
            WRONG_SECTOR.found(format!("line {} names sector {named} on a side that faces sector {actual}", lines[0]));
        problem.remedy(format!("give that side sector {actual}")).lines(lines).sectors([named, actual])
    };
    wrong.into_iter().map(problem).collect()
}
