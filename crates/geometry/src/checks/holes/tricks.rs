//! Gaps that mappers leave on purpose, and gaps that show somewhere else than where they are.

use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::gap::{Gap, LEAST_HEIGHT};
use crate::{
    limits,
    math::{HeightLine, PerPlane},
    model::{Floor3d, Model, SideTexture},
    query::{Reach, RegionId},
};

pub(super) fn is_bare_pit(model: &Model, reach: &Reach, region: RegionId) -> bool {
    reach.regions.sides(model, region).iter().all(|&(line, face)| {
        model.map.lines[line].is_two_sided()
            && model.map.side(line, face).is_some_and(|side| side.texture(Slot::Lower).is_none())
    })
}

/// Through a bare step, Doom draws whatever lies beyond. With no wall anywhere around the step, that is the far side
/// of the room, and nothing looks amiss.
pub(super) fn is_invisible_platform(model: &Model, gap: &Gap) -> bool {
    let Some(platform) = model.map.lines[gap.line].sector(gap.face.other()) else { return false };
    let floor = |sector: SectorId| model.map.sectors[sector].height(PlaneKind::Floor);
    let is_bare = |&(line, face): &(LineId, Face)| {
        model.map.lines[line].facing(face.other()).is_some_and(|outside| {
            floor(outside.sector) >= floor(platform) || model.map.sides[outside.side].texture(Slot::Lower).is_none()
        })
    };
    gap.slot == Slot::Lower && model.rules.flats.bleeds && model.layout.sides(platform).iter().all(is_bare)
}

/// Whether the gap is the texture of a 3D floor whose sides show.
pub(super) fn is_worn_in_sight(model: &Model, reach: &Reach, gap: &Gap) -> bool {
    let wears = |floor: &Floor3d| {
        floor.line == gap.line && floor.side_texture == SideTexture::ControlLine && floor.sides.outer && !floor.is_fog
    };
    let shows_a_side = |holder: SectorId, floor: &Floor3d| {
        model.layout.sides(holder).iter().any(|&(line, face)| {
            let Some(outside) = model.map.lines[line].sector(face.other()) else { return false };
            let ends = model.map.ends(line, face);
            let [bottom, top] = model.floor_3d_planes(floor).map(|plane| HeightLine::along(&plane, ends));
            let own = PerPlane { floor: bottom, ceiling: top };
            let opening = model.opening(line, face, model.bounds_along(holder, ends)).map(|opening| opening.limits);
            let is_joined = |other: &Floor3d| model.floor_3d_planes(other)[1].height_at(ends[0]) >= top.left;
            reach.regions.of_side(line, face.other()).is_some_and(|region| reach.is_exposed(region))
                && !model.floors_3d(outside).any(is_joined)
                && opening.is_some_and(|opening| {
                    opening.floor.max(own.floor).lowest() + LEAST_HEIGHT <= opening.ceiling.min(own.ceiling).highest()
                })
        })
    };
    gap.slot == Slot::Middle
        && gap.face == Face::Front
        && model.is_floor_3d_control(gap.line)
        && model
            .effects
            .controlled_by(gap.near)
            .iter()
            .take(limits::LINES_NEARBY)
            .any(|holder| model.floors_3d(*holder).any(|floor| wears(floor) && shows_a_side(*holder, floor)))
}

/// Whether a gap as tall as a player is the one bare face of a block. The flat that bleeds over it then hides nothing:
/// the block is seen to lack a side.
pub(super) fn is_forgotten_face(model: &Model, gap: &Gap) -> bool {
    let Some(block) = model.map.lines[gap.line].sector(gap.face.other()) else { return false };
    let sides = model.layout.sides(block);
    let is_tall = gap.limits.ceiling.lowest() - gap.limits.floor.highest() >= model.rules.player.height;
    let is_textured_face = |(line, inner): &(LineId, Face)| {
        let outer = model.map.lines[*line].facing(inner.other());
        outer.is_some_and(|outer| outer.sector == gap.near && model.map.sides[outer.side].texture(gap.slot).is_some())
    };
    is_tall
        && sides.len() <= limits::LINES_NEARBY
        && sides.iter().filter(|(line, _)| *line != gap.line).all(is_textured_face)
}
