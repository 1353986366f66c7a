//! The checks on a sloped sector's shape: one triangle or trapezium, with one definition for each plane.

use glam::DVec2;
use smallvec::SmallVec;
use wadscope_wad::{Check, Face, Format, LineId, Map, PlaneKind, Problem, SectorId, VertexId};

use super::{Lowering, Placed};
use crate::{
    math::polygon::{facing, ring, turn},
    specials::risen3d::{Definition, Place},
};

const SHAPE: Check = Check::error("slope-shape");
const UNMERGED: Check = Check::error("slope-unmerged");
const A_ON_TRAPEZIUM: Check = Check::error("slope-a-on-trapezium");
const NOT_PARALLEL: Check = Check::error("slope-not-parallel");
const DUPLICATE: Check = Check::error("slope-duplicate");
const FAKE_CEILING: Check = Check::error("slope-fake-ceiling");

const PARALLEL_WITHIN: f64 = 1.0 / 64.0;
/// Vertices nearer than this were meant to be one.
const SAME_PLACE: f64 = 0.5;
/// How many whole units from a vertex a better place for it is looked for.
const GRID_SEARCH: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) vertex: VertexId,
    /// The line that leaves it.
    pub(super) line: LineId,
    /// The side of that line which faces the sector.
    face: Face,
}

/// Clockwise.
type Corners = SmallVec<[Corner; 4]>;

/// A definition on a sector of the right shape. Its corners start with the two ends of the defining line.
pub(super) struct Ramp {
    pub(super) placed: Placed,
    pub(super) corners: Corners,
}

/// Those of one sector's definitions that pass every check.
pub(super) fn ramps(lowering: &mut Lowering, definitions: &[Placed]) -> SmallVec<[Ramp; 2]> {
    let map = lowering.map;
    let sector = definitions[0].sector;
    let mut faults = Vec::new();
    let outline = one_loop(lowering, sector).map_err(|problem| {
        let mut lines: Vec<_> =
            definitions.iter().map(|placed| placed.line).chain(problem.lines.iter().copied()).collect();
        lines.sort_unstable();
        lines.dedup();
        let mut problem = *problem;
        problem.lines = lines;
        faults.push(problem);
    });
    let mut ramps = SmallVec::new();
    for definitions in definitions.chunk_by(|a, b| a.kind == b.kind) {
        let placed = definitions[0];
        let earlier_faults = faults.len();
        faults.extend(duplicate(definitions));
        faults.extend(fake_ceiling(lowering, &placed));
        let Ok(mut corners) = outline.clone() else { continue };
        for placed in definitions.iter().rev() {
            let start = corners.iter().position(|corner| corner.line == placed.line).unwrap_or(0);
            corners.rotate_left(start);
            faults.extend(a_on_trapezium(placed, &corners).or_else(|| not_parallel(map, placed, &corners)));
        }
        if faults.len() == earlier_faults && corners[0].line == placed.line {
            ramps.push(Ramp { placed, corners });
        }
    }
    for fault in faults {
        let at = fault.at.unwrap_or(map.midpoint(fault.lines[0]));
        let defined_there = definitions.iter().find(|placed| fault.lines.contains(&placed.line));
        let kind = defined_there.unwrap_or(&definitions[0]).kind;
        lowering.report(fault.planes([(sector, kind)]).at(at));
    }
    ramps
}

fn one_loop(lowering: &Lowering, sector: SectorId) -> Result<Corners, Box<Problem>> {
    let map = lowering.map;
    let sides = lowering.source.layout.sides(sector);
    let position = |vertex: VertexId| map.vertices[vertex].position;
    let bad_shape =
        |why: &str, remedy: &str| Box::new(SHAPE.found(format!("sloped sector {sector} {why}")).remedy(remedy));
    let redraw = "redraw it as one triangle or trapezium whose lines all face it";
    if !matches!(sides.len(), 3 | 4) {
        let remedy =
            if sides.len() > 4 { "split it into triangles or trapeziums, each a sector of its own" } else { redraw };
        let lines = if sides.len() == 1 { "line" } else { "lines" };
        return Err(bad_shape(&format!("has {} {lines}, not three or four", sides.len()), remedy));
    }

    let edges: SmallVec<[_; 4]> =
        sides.iter().map(|(line, face)| (map.lines[*line].vertices_from(*face), (*line, *face))).collect();
    let mut corners = Corners::new();
    let mut edge = edges[0];
    for _ in &edges {
        let ([start, end], (line, face)) = edge;
        corners.push(Corner { vertex: start, line, face });
        edge = match edges.iter().find(|([next, _], _)| *next == end) {
            Some(next) => *next,
            None => {
                let twin = edges.iter().find(|([next, _], _)| position(*next).distance(position(end)) < SAME_PLACE);
                let Some(([twin, _], (other, _))) = twin else { return Err(bad_shape("is not closed", redraw)) };
                let problem = UNMERGED.found(format!(
                    "lines {line} and {other} of sloped sector {sector} end at one spot but in two vertices, {end} and {twin}"
                ));
                return Err(Box::new(
                    problem.remedy(format!("merge vertices {end} and {twin}")).lines([line, *other]).at(position(end)),
                ));
            }
        };
    }
    let is_one_loop = edge == edges[0]
        && edges.iter().all(|(_, (line, _))| corners.iter().filter(|corner| corner.line == *line).count() == 1);
    let origin = position(corners[0].vertex);
    let area: f64 = ring(&corners).map(|(from, to)| turn([position(to.vertex), position(from.vertex)], origin)).sum();
    match (is_one_loop, area > 0.0) {
        (true, true) => Ok(corners),
        (true, false) => Err(bad_shape("has no area", redraw)),
        (false, _) => Err(bad_shape("is not one loop of lines", redraw)),
    }
}

fn duplicate(definitions: &[Placed]) -> Option<Problem> {
    let [Placed { sector, kind, .. }, _, ..] = definitions else { return None };
    let problem =
        DUPLICATE.found(format!("sector {sector} has {} definitions for its {}", definitions.len(), kind.name()));
    let remedy = format!("keep one, and clear the {} slot of the other lines", kind.slot().name());
    Some(problem.remedy(remedy).lines(definitions.iter().map(|placed| placed.line)))
}

fn fake_ceiling(lowering: &Lowering, placed: &Placed) -> Option<Problem> {
    let transfer = lowering.effects.sectors[placed.sector]
        .height_transfer
        .as_ref()
        .filter(|_| placed.kind == PlaneKind::Ceiling)?;
    let problem = FAKE_CEILING.found(format!(
        "sector {} takes fake heights from line {}, so its ceiling cannot slope",
        placed.sector, transfer.line
    ));
    Some(
        problem
            .remedy(format!("take the tag off sector {}, or clear {}", placed.sector, placed.place()))
            .lines([placed.line, transfer.line]),
    )
}

fn a_on_trapezium(placed: &Placed, corners: &Corners) -> Option<Problem> {
    (corners.len() == 4 && !placed.definition.lifts_line).then(|| {
        let as_b = Definition { lifts_line: true, ..placed.definition };
        let opposite = Place { line: corners[2].line, face: corners[2].face, ..placed.place() };
        let problem = A_ON_TRAPEZIUM.found(format!(
            "{} on line {} needs a triangle, but sector {} has four lines",
            placed.definition, placed.line, placed.sector
        ));
        problem
            .remedy(format!("clear {}; put {as_b} in {opposite}, or split the sector into triangles", placed.place()))
            .lines([placed.line])
    })
}

/// A vertex, and where it would have to go.
struct Move {
    vertex: VertexId,
    from: DVec2,
    to: DVec2,
}

fn not_parallel(map: &Map, placed: &Placed, corners: &Corners) -> Option<Problem> {
    let &[start, end, first, second] = corners.as_slice() else { return None };
    let position = |corner: Corner| map.vertices[corner.vertex].position;
    let own_normal = facing([start, end].map(position));
    if own_normal.dot(position(first) - position(second)).abs() <= PARALLEL_WITHIN {
        return None;
    }
    // Any of the four vertices could move. Offer the one that lands on the coarsest grid.
    let far_normal = facing([first, second].map(position));
    let level_with = |corner: Corner, other: Corner, normal: DVec2| {
        let from = position(corner);
        let to = point_level_with(map.format, from, position(other), normal)?;
        Some(Move { vertex: corner.vertex, from, to })
    };
    let moves = [
        level_with(first, second, own_normal),
        level_with(second, first, own_normal),
        level_with(start, end, far_normal),
        level_with(end, start, far_normal),
    ];
    let is_off_grid = |point: DVec2, step: f64| point / step != (point / step).round();
    let best = moves.into_iter().flatten().min_by_key(|it| (is_off_grid(it.to, 1.0), is_off_grid(it.to, 8.0)));

    let Placed { sector, line, .. } = *placed;
    let message = format!("line {} of sector {sector} is not parallel to line {line}, which has the $B", first.line);
    let problem = NOT_PARALLEL.found(message).lines([line, first.line]);
    let split = "split the sector into two triangles";
    Some(match best {
        Some(Move { vertex, from, to }) => {
            problem.remedy(format!("move vertex {vertex} to ({}, {}), or {split}", to.x, to.y)).at(from)
        }
        None => problem.remedy(split),
    })
}

/// The point near `from` that is as far along `normal` as `other` is, among those that the map's format can hold.
fn point_level_with(format: Format, from: DVec2, other: DVec2, normal: DVec2) -> Option<DVec2> {
    let exact = from + normal * normal.dot(other - from);
    if format == Format::Udmf {
        // Adding zero turns -0 into 0.
        return Some((exact * 1000.0).round() / 1000.0 + 0.0);
    }
    let offsets = || (-GRID_SEARCH..=GRID_SEARCH).map(f64::from);
    let whole_points = offsets().flat_map(|x| offsets().map(move |y| exact.round() + DVec2::new(x, y)));
    let is_level = |point: &DVec2| *point != other && normal.dot(other - *point).abs() <= PARALLEL_WITHIN / 2.0;
    whole_points.filter(is_level).min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
}
