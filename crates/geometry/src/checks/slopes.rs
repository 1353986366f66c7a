//! What goes wrong around Risen3D slopes that are themselves sound.

use wadscope_wad::{Check, Face, LineId, PlaneKind, Problem, SectorId, Slot};

use crate::{
    limits,
    math::PerPlane,
    model::{Origin, Part, Rule, SlopeSource, Surface},
    specials::risen3d::NameMeaning,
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
    let problem = match surface.rule {
        Rule::OpenEnd => {
            let end = world.model.plane(far, kind).height_at(world.map().ends(line, face)[0]);
            let verb = if kind == PlaneKind::Floor { "raise" } else { "lower" };
            let problem = OPEN_END.found(format!(
                "the {plane} slope of sector {far} ends in the air at line {line}, which leaves a hole"
            ));
            problem.remedy(format!(
                "{verb} the {plane} of sector {near} to {end}, or add a sector of that height behind the line"
            ))
        }
        Rule::OpenSide => OPEN_SIDE
            .found(format!("the side of the {plane} slope of sector {far} is open along line {line}"))
            .remedy(format!(
                "give the line any middle texture, and put the wall's texture in the {} slot",
                kind.slot().name()
            )),
        Rule::Gap => GAP
            .found(format!("the {plane} slopes of sectors {far} and {near} leave a gap along line {line}"))
            .remedy("put the infill texture in the middle slot of the line's front side"),
        _ => INFILL_SIDE
            .found(format!(
                "the infill between sectors {far} and {near} fails, since the back of line {line} has a middle texture"
            ))
            .remedy("keep a middle texture on the front side only, or flip the line"),
    };
    Some(problem.lines([line]).sectors([far, near]))
}

pub(super) fn hidden_textures(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (id, line) in world.map().lines.entries() {
        let Some((_, slope)) = line.facings().find(|(_, facing)| is_sloped(world, facing.sector)) else { continue };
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
                let message =
                    format!("{name}, in the {} {} slot of line {id}, is never seen", face.name(), slot.name());
                let problem =
                    HIDDEN_TEXTURE.found(message).remedy("remove it: in Risen3D it can upset lighting and movement");
                problems.push(problem.lines([id]).sectors([slope.sector]));
            }
        }
    }
    problems
}

/// Whether an editor, which knows only the nominal heights, would ask for a texture here.
fn is_required(world: &World, line: LineId, face: Face, slot: Slot) -> bool {
    let [Some(near), Some(far)] = [face, face.other()].map(|face| world.map().lines[line].sector(face)) else {
        return slot == Slot::Middle;
    };
    let step = |kind: PlaneKind| {
        (world.map().sectors[far].height(kind) - world.map().sectors[near].height(kind)) * kind.inward()
    };
    PlaneKind::BOTH.into_iter().any(|kind| kind.slot() == slot && step(kind) > 0.0)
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

pub(super) fn headroom(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    let sloped: Vec<_> = world.map().sectors.ids().filter(|sector| is_sloped(world, *sector)).collect();
    for &sector in &sloped {
        if let Some((at, by)) = overlap(world, sector, PerPlane::default()) {
            let problem =
                NO_HEADROOM.found(format!("the floor of sloped sector {sector} passes through its ceiling by {by}"));
            problems.push(
                problem
                    .remedy(format!("raise the ceiling by {by}, or lessen the slope"))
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
        let moves = world.model.move_planner().moves(line);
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
                let special = world.map().lines[line].special;
                let problem = NO_HEADROOM.found(format!("special {special} on line {line} would drive the floor of sloped sector {sector} {by} through its ceiling"));
                let problem = problem.remedy(format!(
                    "give the sector {by} more height, lessen the slope, or use a special that stops short"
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
