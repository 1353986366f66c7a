//! Why an edge texture is not seen, or would look different in the game.

use wadscope_wad::{Check, EdgeSlot, Face, LineId, PlaneKind, Problem, RenderStyle, Slot, Usage};

use crate::{
    build::step_of,
    model::{EdgeCase, EdgeQuirk, EdgeWall, GameRenderer, Origin, Part, SideTexture, rules::EdgeRule},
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
    let kind = step_of(slot);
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
        _ if world.rules().walls.edges == EdgeRule::Absent => "this game has no edge textures",
        _ => undrawn_by_quirk(world, line, face, slot)
            .unwrap_or("its offset moves it off its wall, and noclip is not set"),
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

/// `None` if the edge has no texture.
fn case_of(world: &World, line: LineId, face: Face, slot: EdgeSlot) -> Option<EdgeCase<'_>> {
    let side = world.map().side(line, face)?;
    let edge = side.edge(slot);
    let texture = world.textures().find(Usage::Wall, edge.texture.as_ref()?);
    let data = &world.map().lines[line];
    let wall = if world.model.is_polyobject(line) {
        EdgeWall::Polyobject { has_middle: side.texture(Slot::Middle).is_some() }
    } else if textures_floor_3d(world, line, face) {
        // The sides that it lies on are many, and most have no offset.
        EdgeWall::Floor3d { offsets_differ: side.offset.x != 0.0 }
    } else if data.is_two_sided() {
        EdgeWall::Step { kind: step_of(slot), has_texture: side.texture(step_of(slot).slot()).is_some() }
    } else {
        EdgeWall::one_sided(&world.model, data.sector(face)?)
    };
    Some(EdgeCase { edge, slot, texture, offset: side.offset + edge.offset, wall })
}

fn undrawn_by_quirk(world: &World, line: LineId, face: Face, slot: EdgeSlot) -> Option<&'static str> {
    let EdgeRule::AsGame(renderer) = world.rules().walls.edges else { return None };
    let case = case_of(world, line, face, slot)?;
    EdgeQuirk::HIDING.into_iter().find(|quirk| quirk.applies(&case, renderer)).map(EdgeQuirk::explain)
}

/// How either of the game's renderers draws an edge otherwise than its documentation says.
pub fn edge_differs_in_game(world: &World, line: LineId, face: Face, slot: EdgeSlot) -> Vec<&'static str> {
    let Some(case) = case_of(world, line, face, slot) else { return Vec::new() };
    let applies = |quirk: &EdgeQuirk| {
        [GameRenderer::OpenGl, GameRenderer::Software].into_iter().any(|renderer| quirk.applies(&case, renderer))
    };
    EdgeQuirk::ALL.into_iter().filter(applies).map(EdgeQuirk::explain).collect()
}
