//! What goes wrong around Risen3D slopes that are themselves sound.

use wadscope_wad::{Check, Face, LineId, PlaneKind, Problem, SectorId, Slot};

use super::{slope_fit, slope_intent};
use crate::{
    limits,
    math::PerPlane,
    model::{Origin, Part, Rule, SlopeSource, Surface},
    specials::risen3d::{NameMeaning, Place, raise_or_lower},
    world::World,
};

const OPEN_END: Check = Check::error("slope-open-end");
const NO_HEADROOM: Check = Check::error("slope-no-headroom");
const OPEN_SIDE: Check = Check::warning("slope-open-side");
const GAP: Check = Check::warning("slope-gap");
const INFILL_SIDE: Check = Check::warning("slope-infill-side");
const HIDDEN_TEXTURE: Check = Check::note("slope-hidden-texture");

fn defining_lines(world: &World, sector: SectorId) -> impl Iterator<Item = LineId> {
    let slopes = PlaneKind::BOTH.into_iter().filter_map(move |kind| world.model.slope(sector, kind));
    slopes.filter(|slope| matches!(slope.source, SlopeSource::Risen3d { .. })).filter_map(|slope| slope.source.line())
}

fn is_sloped(world: &World, sector: SectorId) -> bool {
    defining_lines(world, sector).next().is_some()
}

pub(super) fn holes(world: &World) -> Vec<Problem> {
    let is_hole =
        |surface: &&Surface| matches!(surface.rule, Rule::OpenEnd | Rule::OpenSide | Rule::Gap | Rule::InfillOnBack);
    let mut holes: Vec<_> = world.all_surfaces().filter(is_hole).collect();
    holes.dedup_by_key(|surface| surface.origin);
    holes.into_iter().filter_map(|surface| hole(world, surface)).collect()
}

fn hole(world: &World, surface: &Surface) -> Option<Problem> {
    let Origin::Wall { line, face, part } = surface.origin else { return None };
    let near = world.map().lines[line].sector(face)?;
    let far = world.map().lines[line].sector(face.other())?;
    let kind = if part == Part::Wall(Slot::Lower) { PlaneKind::Floor } else { PlaneKind::Ceiling };
    let plane = kind.name();
    let front_middle = Place { line, face: Face::Front, slot: Slot::Middle };
    let problem = match surface.rule {
        Rule::OpenEnd => OPEN_END
            .found(format!("the {plane} slope of sector {far} ends in the air at line {line}, which leaves a hole"))
            .remedy(close_end(world, line, near, far, kind)),
        Rule::OpenSide => OPEN_SIDE
            .found(format!("the side of the {plane} slope of sector {far} is open along line {line}"))
            .remedy(format!("put any texture in {front_middle}, which switches the wall on")),
        Rule::Gap => GAP
            .found(format!("the {plane} slopes of sectors {far} and {near} leave a gap along line {line}"))
            .remedy(format!("put the infill texture in {front_middle}")),
        _ => {
            let middle = |face| world.map().side(line, face)?.texture(Slot::Middle);
            let back_middle = Place { face: Face::Back, ..front_middle };
            let problem = INFILL_SIDE.found(format!(
                "the infill between sectors {far} and {near} fails, since the back of line {line} has a middle texture"
            ));
            problem.remedy(match (middle(Face::Front), middle(Face::Back)) {
                (None, Some(name)) => format!("move {name} from {back_middle} to {front_middle}"),
                _ => format!("clear {back_middle}"),
            })
        }
    };
    let problem = problem.lines([line]).planes([(far, kind), (near, kind)]);
    Some(match slope_intent::remedy_for_hole(world, near, far, kind) {
        Some(remedy) => problem.remedy(remedy),
        None => problem,
    })
}

/// The remedy for the slope of `far`, which ends in the air at `line`.
fn close_end(world: &World, line: LineId, near: SectorId, far: SectorId, kind: PlaneKind) -> String {
    let plane = kind.name();
    let end = world.model.plane(far, kind).height_at(world.map().ends(line, Face::Front)[0]);
    let draw = format!("draw a sector behind line {line} with its {plane} at {end}");
    // Raising the room that a ramp stands in would bury the ramp.
    let surrounds_it = world.layout().borders_twice(world.map(), far, near);
    if surrounds_it {
        draw
    } else {
        format!("{} the {plane} of sector {near} to {end}, or {draw}", raise_or_lower(kind))
    }
}

pub(super) fn hidden_textures(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (id, line) in world.map().lines.entries() {
        let Some((_, slope)) = line.facings().find(|(_, facing)| is_sloped(world, facing.sector)) else { continue };
        // A texture may well be seen once a faulty slope beside it is mended.
        if line.facings().any(|(_, facing)| slope_intent::has_faulty_name(world, facing.sector)) {
            continue;
        }
        let surfaces = world.surfaces(world.line_chunk(id));
        for (face, slot) in line.facings().flat_map(|(face, _)| Slot::ALL.map(|slot| (face, slot))) {
            let Some(name) = world.map().side(id, face).and_then(|side| side.texture(slot)) else { continue };
            let is_flag =
                |surface: &Surface| slot == Slot::Middle && matches!(surface.rule, Rule::SideWall | Rule::InfillOnBack);
            let is_used = surfaces.iter().any(|surface| surface.named_by == Some((face, slot)) || is_flag(surface));
            if world.model.effects.risen3d.meaning_of(name) == NameMeaning::Texture
                && !is_used
                && !is_required(world, id, face, slot)
            {
                let place = Place { line: id, face, slot };
                let problem = HIDDEN_TEXTURE
                    .found(format!("{name} is never seen on line {id}, and in Risen3D can upset lighting and movement"))
                    .remedy(format!("clear {place}"));
                problems.push(problem.lines([id]).sectors([slope.sector]));
            }
        }
    }
    problems
}

/// Whether an editor, which knows only the nominal heights, would ask for a texture here.
fn is_required(world: &World, line: LineId, face: Face, slot: Slot) -> bool {
    let is_one_sided = world.map().lines[line].sector(face.other()).is_none();
    let steps_up = slope_fit::step_behind(world, Place { line, face, slot }).is_some_and(|step| step > 0.0);
    steps_up || (is_one_sided && slot == Slot::Middle)
}

/// The corner where a sector's floor is furthest above its ceiling, and by how much, once they have moved `by`.
fn overlap(world: &World, sector: SectorId, by: PerPlane<f64>) -> Option<(glam::DVec2, f64)> {
    let [floor, ceiling] = PlaneKind::BOTH.map(|kind| world.model.plane(sector, kind).raised(by[kind]));
    let overlaps = world.layout().shapes[sector]
        .points
        .iter()
        .map(|point| (*point, floor.height_at(*point) - ceiling.height_at(*point)));
    overlaps.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, overlap)| *overlap > 1.0 / 1024.0)
}

/// The remedy for planes that cross. The tip of an automatic slope stays put when its own sector's height changes.
fn make_room(world: &World, sector: SectorId, by: f64) -> String {
    let taken_from = |kind| match world.model.slope(sector, kind)?.source {
        SlopeSource::Risen3d { taken_from, .. } => taken_from,
        _ => None,
    };
    match (taken_from(PlaneKind::Floor), taken_from(PlaneKind::Ceiling)) {
        (_, None) => format!("raise the ceiling of sector {sector} by {by}, or lessen the slope"),
        (None, _) => format!("lower the floor of sector {sector} by {by}, or lessen the slope"),
        (_, Some(source)) => {
            format!("raise the ceiling of sectors {sector} and {source} by {by}, or lessen the slopes")
        }
    }
}

pub(super) fn headroom(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    let sloped: Vec<_> = world.map().sectors.ids().filter(|sector| is_sloped(world, *sector)).collect();
    for &sector in &sloped {
        if let Some((at, by)) = overlap(world, sector, PerPlane::default()) {
            let by = by.ceil();
            let problem =
                NO_HEADROOM.found(format!("the floor of sloped sector {sector} passes through its ceiling by {by}"));
            problems.push(
                problem
                    .remedy(make_room(world, sector, by))
                    .lines(defining_lines(world, sector))
                    .sectors([sector])
                    .at(at),
            );
        }
    }
    if !sloped.iter().any(|sector| world.model.effects.sectors[*sector].risen3d.can_move) {
        return problems;
    }
    let mut steps = 0;
    for line in world.map().lines.ids() {
        let Some(action) = world.model.action(line) else { continue };
        let moves = world.model.move_planner().moves(&action, Some(line));
        steps += moves.iter().map(|plan| 1 + world.layout().sides(plan.sector).len()).sum::<usize>();
        if steps > limits::SPECIAL_REACH || problems.len() > limits::PROBLEMS_PER_CHECK {
            break;
        }
        for plan in moves
            .iter()
            .filter(|plan| is_sloped(world, plan.sector) && overlap(world, plan.sector, PerPlane::default()).is_none())
        {
            let sector = plan.sector;
            let worst =
                plan.stops().into_iter().filter_map(|by| overlap(world, sector, by)).max_by(|a, b| a.1.total_cmp(&b.1));
            if let Some((at, by)) = worst {
                let by = by.ceil();
                let special = world.map().lines[line].special;
                let problem = NO_HEADROOM.found(format!("special {special} on line {line} would make the floor and ceiling of sloped sector {sector} cross by {by}"));
                // More height would not do: most such specials go by the plane across from the one that they move.
                let problem = problem.remedy(format!(
                    "give line {line} a special that stops at least {by} sooner, or lessen the slope by as much"
                ));
                problems.push(
                    problem
                        .lines([line])
                        .lines(defining_lines(world, sector).filter(|other| *other != line))
                        .sectors([sector])
                        .at(at),
                );
            }
        }
    }
    problems
}
