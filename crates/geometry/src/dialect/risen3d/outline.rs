//! The checks on a sloped sector's shape: one triangle or trapezium, with one definition for each plane.

use glam::DVec2;
use smallvec::SmallVec;
use wadscope_wad::{Check, LineId, Map, PlaneKind, Problem, SectorId, VertexId};

use super::{Claim, Lowering};
use crate::polygon::{ring, turn};

const SHAPE: Check = Check::error("slope-shape");
const UNMERGED: Check = Check::error("slope-unmerged");
const A_ON_TRAPEZIUM: Check = Check::error("slope-a-on-trapezium");
const NOT_PARALLEL: Check = Check::error("slope-not-parallel");
const DUPLICATE: Check = Check::error("slope-duplicate");
const FAKE_CEILING: Check = Check::error("slope-fake-ceiling");

const PARALLEL_WITHIN: f64 = 1.0 / 64.0;
/// Vertices nearer than this were meant to be one.
const SAME_PLACE: f64 = 0.5;

/// Each corner with the line that leaves it, clockwise.
type Corners = SmallVec<[(VertexId, LineId); 4]>;

/// A definition on a sector of the right shape. Its corners start with the two ends of the defining line.
pub(super) struct Ramp {
    pub(super) claim: Claim,
    pub(super) corners: Corners,
}

/// Those of one sector's claims that pass every check.
pub(super) fn ramps(lowering: &mut Lowering, claims: &[Claim]) -> SmallVec<[Ramp; 2]> {
    let (map, sector) = (lowering.map, claims[0].sector);
    let mut faults = Vec::new();
    let outline = one_loop(lowering, sector).map_err(|problem| {
        let mut lines: Vec<_> = claims.iter().map(|claim| claim.line).chain(problem.lines.iter().copied()).collect();
        lines.sort_unstable();
        lines.dedup();
        let mut problem = *problem;
        problem.lines = lines;
        faults.push(problem);
    });
    let mut ramps = SmallVec::new();
    for claims in claims.chunk_by(|a, b| a.level == b.level) {
        let (claim, known) = (claims[0], faults.len());
        faults.extend(duplicate(claims));
        faults.extend(fake_ceiling(lowering, &claim));
        let Ok(mut corners) = outline.clone() else { continue };
        for claim in claims.iter().rev() {
            let start = corners.iter().position(|(_, line)| *line == claim.line).unwrap_or(0);
            corners.rotate_left(start);
            faults.extend(a_on_trapezium(claim, &corners).or_else(|| not_parallel(map, claim, &corners)));
        }
        if faults.len() == known && corners[0].1 == claim.line {
            ramps.push(Ramp { claim, corners });
        }
    }
    for fault in faults {
        let at = fault.at.unwrap_or(map.midpoint(fault.lines[0]));
        lowering.report(fault.sectors([sector]).at(at));
    }
    ramps
}

fn one_loop(lowering: &Lowering, sector: SectorId) -> Result<Corners, Box<Problem>> {
    let (map, sides) = (lowering.map, lowering.layout.sides(sector));
    let position = |vertex: VertexId| map.vertices[vertex].position;
    let bad_shape =
        |why: &str, remedy: &str| Box::new(SHAPE.found(format!("sloped sector {sector} {why}")).remedy(remedy));
    let redraw = "redraw it as one triangle or trapezium whose lines all face it";
    if !matches!(sides.len(), 3 | 4) {
        let remedy =
            if sides.len() > 4 { "split it into triangles or trapeziums, each a sector of its own" } else { redraw };
        return Err(bad_shape(&format!("has {} lines, not three or four", sides.len()), remedy));
    }

    let edges: SmallVec<[_; 4]> =
        sides.iter().map(|(line, face)| (map.lines[*line].vertices_from(*face), *line)).collect();
    let (mut corners, mut edge) = (Corners::new(), edges[0]);
    for _ in &edges {
        let ([start, end], line) = edge;
        corners.push((start, line));
        edge = match edges.iter().find(|([next, _], _)| *next == end) {
            Some(next) => *next,
            None => {
                let twin = edges.iter().find(|([next, _], _)| position(*next).distance(position(end)) < SAME_PLACE);
                let Some(([twin, _], other)) = twin else { return Err(bad_shape("is not closed", redraw)) };
                let problem = UNMERGED.found(format!(
                    "lines {line} and {other} of sloped sector {sector} meet at different vertices, {end} and {twin}"
                ));
                return Err(Box::new(
                    problem.remedy(format!("merge vertices {end} and {twin}")).lines([line, *other]).at(position(end)),
                ));
            }
        };
    }
    let is_one_loop = edge == edges[0]
        && edges.iter().all(|(_, line)| corners.iter().filter(|(_, taken)| taken == line).count() == 1);
    let origin = position(corners[0].0);
    let area: f64 = ring(&corners).map(|((from, _), (to, _))| turn([position(to), position(from)], origin)).sum();
    match (is_one_loop, area > 0.0) {
        (true, true) => Ok(corners),
        (true, false) => Err(bad_shape("has no area", redraw)),
        (false, _) => Err(bad_shape("is not one loop of lines", redraw)),
    }
}

fn duplicate(claims: &[Claim]) -> Option<Problem> {
    let [Claim { sector, level, .. }, _, ..] = claims else { return None };
    let problem = DUPLICATE.found(format!("sector {sector} has {} definitions for its {}", claims.len(), level.name()));
    let remedy = format!("keep one, and clear the {} slot of the other lines", level.slot().name());
    Some(problem.remedy(remedy).lines(claims.iter().map(|claim| claim.line)))
}

fn fake_ceiling(lowering: &Lowering, claim: &Claim) -> Option<Problem> {
    let fake = lowering.scenery.sectors[claim.sector].fake.as_ref().filter(|_| claim.level == PlaneKind::Ceiling)?;
    let problem = FAKE_CEILING.found(format!(
        "sector {} takes fake heights from line {}, so its ceiling cannot slope",
        claim.sector, fake.line
    ));
    Some(
        problem
            .remedy(format!("remove {} from line {}, or untag the sector", claim.definition, claim.line))
            .lines([claim.line, fake.line]),
    )
}

fn a_on_trapezium(claim: &Claim, corners: &Corners) -> Option<Problem> {
    (corners.len() == 4 && !claim.definition.lifts_line).then(|| {
        let problem = A_ON_TRAPEZIUM.found(format!(
            "{} on line {} needs a triangle, but sector {} has four lines",
            claim.definition, claim.line, claim.sector
        ));
        problem
            .remedy(format!(
                "put a $B name on line {}, the side that should rise, or split the sector into triangles",
                corners[2].1
            ))
            .lines([claim.line])
    })
}

fn not_parallel(map: &Map, claim: &Claim, corners: &Corners) -> Option<Problem> {
    let &[_, _, (first, opposite), (second, _)] = corners.as_slice() else { return None };
    let ends = map.ends(claim.line, claim.face);
    let inward = crate::polygon::facing(ends);
    let [a, b] = [first, second].map(|vertex| (vertex, map.vertices[vertex].position));
    let depth = |(_, position): (VertexId, DVec2)| inward.dot(position - ends[0]);
    if (depth(a) - depth(b)).abs() <= PARALLEL_WITHIN {
        return None;
    }
    // Either vertex could move. Offer the one that lands nearer to the grid.
    let moved = |(vertex, position): (VertexId, DVec2), to: f64| {
        (vertex, position, position + inward * (to - depth((vertex, position))))
    };
    let off_grid = |target: DVec2| {
        (target.distance(target.round()) > 1e-6, (target / 8.0).distance((target / 8.0).round()) > 1e-6)
    };
    let (vertex, position, target) =
        [moved(a, depth(b)), moved(b, depth(a))].into_iter().min_by_key(|(.., target)| off_grid(*target))?;
    let target = (target * 1000.0).round() / 1000.0 + 0.0;
    let problem = NOT_PARALLEL
        .found(format!("line {opposite} of sector {} is not parallel to its $B line, {}", claim.sector, claim.line));
    let remedy =
        format!("move vertex {vertex} to ({}, {}), or split the sector into two triangles", target.x, target.y);
    Some(problem.remedy(remedy).lines([claim.line, opposite]).at(position))
}
