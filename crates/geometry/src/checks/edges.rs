//! Why an edge texture is not seen, or would look different in the game.

use wadscope_wad::{Check, EdgeSlot, Face, LineId, PlaneKind, Problem, RenderStyle};

use crate::{
    model::{Origin, Part, SideTexture},
    world::World,
};

const UNUSED: Check = Check::note("edge-unused");

pub(super) fn unused(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (line, data) in world.map().lines.entries() {
        for (face, facing) in data.facings() {
            for (slot, _, name) in world.map().sides[facing.side].edges() {
                if let Some(why) = without_wall(world, line, face, slot) {
                    let problem = UNUSED.found(format!(
                        "edge_{} ({name}) on the {} of line {line} is not shown: {why}",
                        slot.name(),
                        face.name()
                    ));
                    problems.push(problem.lines([line]).sectors([facing.sector]));
                }
            }
        }
    }
    problems
}

/// Whether the sides of some 3D floor show this face's textures.
fn textures_floor_3d(world: &World, line: LineId, face: Face) -> bool {
    let control = world.map().lines[line].sector(face).filter(|_| face == Face::Front);
    let targets = control.into_iter().flat_map(|control| world.model.effects.controlled_by(control));
    targets.take(1).flat_map(|target| world.model.floors_3d(*target)).any(|floor| {
        floor.line == line || (floor.side_texture == SideTexture::MatchingLine && Some(floor.control) == control)
    })
}

fn is_drawn(world: &World, line: LineId, face: Face, slot: EdgeSlot) -> bool {
    let origin = Origin::Wall { line, face, part: Part::Edge(slot) };
    let is_own = |control: Option<LineId>| control.is_none() || world.model.is_polyobject(line);
    world.surfaces(world.line_chunk(line)).iter().any(|surface| surface.origin == origin && is_own(surface.control))
}

fn without_wall(world: &World, line: LineId, face: Face, slot: EdgeSlot) -> Option<&'static str> {
    if is_drawn(world, line, face, slot) || (slot.is_outer() && textures_floor_3d(world, line, face)) {
        return None;
    }
    let data = &world.map().lines[line];
    let kind =
        if matches!(slot, EdgeSlot::TopUpper | EdgeSlot::TopLower) { PlaneKind::Ceiling } else { PlaneKind::Floor };
    let near = data.sector(face)?;
    let bound = |sector, kind| world.model.bounds_along(sector, world.map().ends(line, face))[kind];
    Some(match data.sector(face.other()).filter(|_| !world.model.is_polyobject(line)) {
        None if !slot.is_outer() => "one-sided walls, 3D floors and polyobjects have only top_upper and bottom_lower",
        _ if bound(near, PlaneKind::Floor).is_nowhere_below(bound(near, PlaneKind::Ceiling)) => {
            "its sector has no height"
        }
        Some(far) if world.model.share_open_sky(near, far, kind) => {
            "there is sky on both sides, so the wall is not drawn"
        }
        Some(far) if kind == PlaneKind::Floor && bound(near, kind).is_nowhere_below(bound(far, kind)) => {
            "this side has no lower wall"
        }
        Some(far) if kind == PlaneKind::Ceiling && bound(far, kind).is_nowhere_below(bound(near, kind)) => {
            "this side has no upper wall"
        }
        _ => "its offset moves it off its wall, and noclip is not set",
    })
}

/// Why an edge that has a texture cannot be seen; `None` if it can.
pub fn edge_unseen(world: &World, line: LineId, face: Face, slot: EdgeSlot) -> Option<&'static str> {
    let edge = world.map().side(line, face)?.edge(slot);
    edge.texture.as_ref()?;
    let is_clear = edge.alpha == 0.0
        && matches!(edge.style, RenderStyle::Translucent | RenderStyle::Add | RenderStyle::ReverseSubtract);
    without_wall(world, line, face, slot).or(is_clear.then_some("its alpha is 0"))
}

/// The settings of an edge that wadscope draws as documented, but the game does not.
pub fn edge_differs_in_game(world: &World, line: LineId, face: Face, slot: EdgeSlot) -> Vec<&'static str> {
    let Some(edge) = world.map().side(line, face).map(|side| side.edge(slot)).filter(|edge| edge.texture.is_some())
    else {
        return Vec::new();
    };
    let is_polyobject = world.model.is_polyobject(line);
    let is_ordinary = !is_polyobject && !textures_floor_3d(world, line, face);
    let is_lower = is_ordinary
        && world.map().lines[line].is_two_sided()
        && matches!(slot, EdgeSlot::BottomUpper | EdgeSlot::BottomLower);
    let wraps = edge.wrap && edge.repeat_count <= 0;
    [
        (edge.no_clip && is_ordinary, "the game ignores noclip on an ordinary wall"),
        (wraps && (is_lower || is_polyobject), "the game draws one copy here despite wrap; set repeatcnt instead"),
        (((edge.alpha * 10.0).round() - edge.alpha * 10.0).abs() > 1e-3, "the game rounds alpha to tenths"),
        (edge.style == RenderStyle::Fog, "the game's OpenGL renderer draws fog as translucent"),
    ]
    .into_iter()
    .filter_map(|(applies, note)| applies.then_some(note))
    .collect()
}
