//! Textures that jump where a straight wall is made of two lines.

use glam::DVec2;
use wadscope_wad::{Check, Face, LineId, Problem};

use crate::{
    limits,
    model::{Origin, Paint, Part, Surface},
    world::World,
};

const MISALIGNED: Check = Check::note("misaligned-texture");

/// The cosine of the greatest bend in a straight wall, one degree. An editor rounds the points where it splits a line.
const STRAIGHT: f64 = 0.999_85;
/// Whole offsets leave up to half a unit of error on each of two slanted lines.
const LEAST_JUMP: f64 = 1.0;
/// Two walls must share more height than this for a seam to show.
const LEAST_SEAM: f64 = 1.0;
const SAME_PLACE: f64 = 1.0 / 256.0;
/// Lines are compared in pairs, so a vertex with more of them is passed over.
const MOST_LINES_AT_VERTEX: usize = 32;

/// A note for each side whose texture does not carry on from the side to its left.
///
/// Released maps have these by the hundred, so they are not among the [`problems`](super::problems).
pub fn misaligned_textures(world: &World) -> Vec<Problem> {
    let sides = world.map().lines.entries().flat_map(|(id, line)| line.facings().map(move |(face, _)| (id, face)));
    sides.filter_map(|(line, face)| seam_at_left_end(world, line, face)).take(limits::PROBLEMS_PER_CHECK).collect()
}

fn seam_at_left_end(world: &World, line: LineId, face: Face) -> Option<Problem> {
    let map = world.map();
    let vertex = map.lines[line].vertices_from(face)[0];
    let at = map.vertices[vertex].position;
    let lines = Some(world.layout().lines_at(vertex)).filter(|lines| lines.len() <= MOST_LINES_AT_VERTEX)?;
    let mut others = lines.iter().filter(|other| **other != line);
    others.find_map(|&other| {
        let other_face = if map.lines[other].vertices[1] == vertex { Face::Front } else { Face::Back };
        let mut pairs =
            walls(world, line, face).flat_map(|right| walls(world, other, other_face).map(move |left| (left, right)));
        let (name, offset) =
            pairs.find_map(|(left, right)| Some((right.name.as_ref()?, jump(world, left, right, at)?)))?;
        let changes = [("X", offset.x), ("Y", offset.y)].into_iter().filter(|(_, amount)| *amount != 0.0);
        let changes: Vec<_> = changes.map(|(axis, amount)| format!("the {axis} offset by {amount:+}")).collect();
        let problem = MISALIGNED
            .found(format!("{name} jumps between lines {other} and {line}, where the wall goes straight on"))
            .remedy(format!("on the {} of line {line}, change {}", face.name(), changes.join(" and ")));
        Some(problem.lines([line, other]).at(at))
    })
}

/// A side's own walls, less those that scroll.
fn walls(world: &World, line: LineId, face: Face) -> impl Iterator<Item = &Surface> {
    world.surfaces(world.line_chunk(line)).iter().filter(move |surface| {
        let is_own = matches!(surface.origin, Origin::Wall { face: own, part: Part::Wall(_), .. } if own == face);
        is_own && surface.control.is_none() && surface.scroll == glam::Vec2::ZERO
    })
}

/// What the offsets of `right` lack for its picture to carry on from that of `left`, where the two meet `at` a vertex.
fn jump(world: &World, left: &Surface, right: &Surface, at: DVec2) -> Option<DVec2> {
    let Paint::Texture(id) = right.paint else { return None };
    if left.paint != right.paint || left.normal.dot(right.normal) < STRAIGHT {
        return None;
    }
    let [left_bottom, left_top] = span_at(left, at)?;
    let [right_bottom, right_top] = span_at(right, at)?;
    let bottom = left_bottom.max(right_bottom);
    let top = left_top.min(right_top);
    if top - bottom <= LEAST_SEAM {
        return None;
    }
    let texture = world.textures().get(id)?;
    let point = at.extend(bottom.midpoint(top));
    let copies = left.uv(point) - right.uv(point);
    let units = (copies - copies.round()) * texture.size;
    let seen = DVec2::select(units.abs().cmpgt(DVec2::splat(LEAST_JUMP + SAME_PLACE)), units, DVec2::ZERO);
    Some((seen / texture.offset_unit).round()).filter(|offset| *offset != DVec2::ZERO)
}

/// The lowest and highest points of a wall's edge at one of its ends.
fn span_at(wall: &Surface, end: DVec2) -> Option<[f64; 2]> {
    let points = wall.points().iter().filter(|point| point.truncate().distance(end) < SAME_PLACE);
    let heights = points.map(|point| point.z);
    Some([heights.clone().reduce(f64::min)?, heights.reduce(f64::max)?])
}
