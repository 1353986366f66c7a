//! Lines that cannot be what their author meant.

use wadscope_wad::{Check, Face, LineFlags, LineId, Problem, Slot};

use super::as_note;

use crate::{
    limits::{self, LIMIT},
    math::polygon::turn,
    world::World,
};

const ZERO_LENGTH: Check = Check::warning("zero-length-line");
const CROSSING: Check = Check::warning("crossing-lines");
const OVERLAPPING: Check = Check::warning("overlapping-lines");
const TWO_SIDED_FLAG: Check = Check::warning("two-sided-flag");

/// A vertex this near to a line is on it.
const ON_LINE: f64 = 1.0 / 256.0;

pub(super) fn zero_length(world: &World) -> Vec<Problem> {
    let problem = |line: LineId| {
        let [start, end] = world.map().ends(line, Face::Front);
        // A line with a bad vertex has lost its sides, and is reported as such.
        let is_flawed = start == end && world.map().lines[line].facings().next().is_some();
        is_flawed.then(|| ZERO_LENGTH.found(format!("line {line} has no length")).remedy("delete it").lines([line]))
    };
    world.map().lines.ids().filter_map(problem).collect()
}

pub(super) fn crossing_and_overlapping(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut steps = 0;
    for line in world.map().lines.ids() {
        let ends = world.map().ends(line, Face::Front);
        if steps > limits::SEARCH_STEPS / 4 || problems.len() > limits::PROBLEMS_PER_CHECK {
            problems.push(
                LIMIT.found(format!("too many lines lie across each other; those from {line} on were not checked")),
            );
            break;
        }
        if ends[0] == ends[1] {
            continue;
        }
        let near = world.layout().lines_near(world.map(), ends, ON_LINE).inspect(|_| steps += 1);
        problems.extend(
            near.filter(|other| *other > line)
                .filter_map(|other| clash(world, line, other))
                .map(|problem| noted_if_trigger(world, problem)),
        );
    }
    problems
}

/// Mappers lay triggers across other lines. With one sector on both sides and no texture, they bound and show nothing.
fn noted_if_trigger(world: &World, problem: Problem) -> Problem {
    let map = world.map();
    let is_trigger = |id: &&LineId| {
        let line = &map.lines[**id];
        let is_bare = line.facings().all(|(_, facing)| map.sides[facing.side].texture(Slot::Middle).is_none());
        line.sector(Face::Front) == line.sector(Face::Back) && is_bare
    };
    match problem.lines.iter().find(is_trigger).copied() {
        Some(trigger) => as_note(problem, &format!("nothing is drawn on line {trigger}")),
        None => problem,
    }
}

fn clash(world: &World, first: LineId, second: LineId) -> Option<Problem> {
    let [a, b] = [first, second].map(|line| world.map().ends(line, Face::Front));
    let offsets = |line: [glam::DVec2; 2], points: [glam::DVec2; 2]| {
        points.map(|point| turn(line, point) / line[0].distance(line[1]))
    };
    let straddles = |[start, end]: [f64; 2]| start * end < 0.0 && start.abs().min(end.abs()) > ON_LINE;
    let from_a = offsets(a, b);
    if straddles(from_a) && straddles(offsets(b, a)) {
        let at = b[0].lerp(b[1], from_a[0] / (from_a[0] - from_a[1]));
        let problem = CROSSING.found(format!("lines {first} and {second} cross without a vertex"));
        return Some(problem.remedy("split both where they cross, or move one").lines([first, second]).at(at));
    }
    let along = (a[1] - a[0]).normalize();
    let [start, end] = b.map(|point| along.dot(point - a[0]).clamp(0.0, a[0].distance(a[1])));
    (from_a.iter().all(|offset| offset.abs() <= ON_LINE) && (start - end).abs() > ON_LINE).then(|| {
        let problem = OVERLAPPING.found(format!("lines {first} and {second} lie on top of each other"));
        problem.remedy("merge them into one line").lines([first, second]).at(a[0] + along * start.midpoint(end))
    })
}

pub(super) fn two_sided_flags(world: &World) -> Vec<Problem> {
    let problem = |(id, line): (LineId, &wadscope_wad::Line)| {
        let (fault, remedy) = match (line.flags.contains(LineFlags::TWO_SIDED), line.facings().count()) {
            (true, 1) => ("is flagged two-sided but has one side", "clear the flag, or give it its other side"),
            (false, 2) => ("has two sides but is not flagged two-sided", "set the flag, or remove its back side"),
            _ => return None,
        };
        Some(TWO_SIDED_FLAG.found(format!("line {id} {fault}")).remedy(remedy).lines([id]))
    };
    world.map().lines.entries().filter(|_| world.rules().walls.trusts_two_sided_flag).filter_map(problem).collect()
}
