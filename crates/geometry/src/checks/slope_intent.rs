//! What the author of a faulty Risen3D slope most likely meant.
//!
//! A name in the wrong place shows as some other fault, and curing that fault would give a sound map that nobody
//! wanted. The heights around the name tell where it belongs, and then every problem that it causes has that remedy.

use wadscope_wad::{Face, LineId, Name, PlaneKind, Problem, SectorId, Slot, VertexId};

use super::slope_fit::{self, Proposal, step_behind};
use crate::{
    math::polygon::turn,
    model::SlopeSource,
    specials::risen3d::{Definition, NameMeaning, Place, raise_or_lower},
    world::World,
};

/// One remedy mends at most this many names: a trapezium can have three too many.
const NAMES_PER_REMEDY: usize = 3;

/// A definition that the map holds, spelt rightly or not.
#[derive(Clone, Copy)]
struct Written<'a> {
    place: Place,
    sector: SectorId,
    name: &'a Name,
}

/// A problem that lowering found, with a better remedy if it is a slope's and the intent is plain.
pub(super) fn with_likely_remedy(world: &World, problem: &Problem) -> Problem {
    let is_slope_problem = problem.check.code.starts_with("slope-") && world.model.effects.risen3d.has_marker;
    let Some(&sector) = problem.sectors.first().filter(|_| is_slope_problem) else { return problem.clone() };
    let names = problem.lines.iter().flat_map(|line| names_on(world, *line));
    let idle = names.filter(|name| name.sector == sector && !makes_slope(world, name));
    let is_its_doing = |vertex: &VertexId| match problem.check.code {
        "slope-shape" | "slope-a-on-trapezium" | "slope-not-parallel" => true,
        // Both halves of a split line keep its textures.
        "slope-duplicate" => problem.lines == world.layout().lines_at(*vertex),
        _ => false,
    };
    let remedy = match needless_vertex(world, sector).filter(is_its_doing) {
        Some(vertex) => format!("delete vertex {vertex}, since it cuts a straight side of sector {sector} in two"),
        None => {
            let remedies: Vec<_> = idle.filter_map(|name| remedy_for(world, name)).take(NAMES_PER_REMEDY).collect();
            remedies.join("; ")
        }
    };
    if remedy.is_empty() { problem.clone() } else { problem.clone().remedy(remedy) }
}

/// The remedy for a hole that the slope of `far` leaves towards `near`, if a name is misplaced, faulty or forgotten.
pub(super) fn remedy_for_hole(world: &World, near: SectorId, far: SectorId, kind: PlaneKind) -> Option<String> {
    let mut names = [far, near].into_iter().flat_map(|sector| names_of(world, sector, kind.slot()));
    let remedy = names.find_map(|name| remedy_for(world, name));
    if remedy.is_some() || world.model.slope(near, kind).is_some() {
        return remedy;
    }
    remedy_for_flat(world, near, kind, slope_fit::to_match_neighbours(world, near, kind))
}

/// Whether some definition of a sector has no effect, or seems misplaced.
pub(super) fn has_faulty_name(world: &World, sector: SectorId) -> bool {
    let mut names = Slot::ALL.into_iter().flat_map(|slot| names_of(world, sector, slot));
    names.any(|name| !makes_slope(world, &name) || remedy_for(world, name).is_some())
}

/// For a plane that ought to slope, and would if it had the `wanted` name.
fn remedy_for_flat(world: &World, sector: SectorId, kind: PlaneKind, wanted: Option<Proposal>) -> Option<String> {
    if names_of(world, sector, kind.slot()).next().is_some() {
        return Some(format!("mend the error that leaves the {} of sector {sector} flat", kind.name()));
    }
    let Proposal { place, definition } = wanted?;
    let astray = names_on(world, place.line).find(|name| destination(world, *name).is_some_and(|to| to.place == place));
    astray.and_then(|name| remedy_for(world, name)).or_else(|| {
        let plane = kind.name();
        Some(format!("put {definition} in {place}, since the {plane} of sector {sector} seems meant to slope too"))
    })
}

fn remedy_for(world: &World, written: Written) -> Option<String> {
    let Written { place: from, name, .. } = written;
    let Some(Proposal { place: to, definition }) = destination(world, written) else {
        return remedy_for_unpaired(world, written).or_else(|| remedy_for_wrong_height(world, written));
    };
    let sector = world.map().lines[to.line].sector(to.face)?;
    let plane = to.plane_kind()?.name();
    let why = format!("since it seems meant for the {plane} of sector {sector}");
    Some(if to == from {
        format!("replace {name} with {definition} in {from}, since that meets the {plane}s around it")
    } else if name_at(world, to).is_some() {
        format!("clear {from}, since the {plane} of sector {sector} has its definition on line {} already", to.line)
    } else if Definition::parse(name) == Some(definition) {
        format!("move {name} from {from} to {to}, {why}")
    } else {
        format!("clear {from}; put {definition} in {to}, {why}")
    })
}

/// For an `$A000000` whose `$B` triangle is faulty or was forgotten.
fn remedy_for_unpaired(world: &World, written: Written) -> Option<String> {
    let is_automatic_a = Definition::parse(written.name)? == Definition { lifts_line: false, amount: 0 };
    let kind = written.place.plane_kind().filter(|_| is_automatic_a && !makes_slope(world, &written))?;
    let map = world.map();
    let sides = slope_fit::triangle(world, written.sector)?;
    let base = map.lines[written.place.line].vertices;
    let apex = sides.iter().flat_map(|(line, _)| map.lines[*line].vertices).find(|vertex| !base.contains(vertex))?;
    sides.iter().filter(|(line, _)| *line != written.place.line).find_map(|&(shared, face)| {
        let partner =
            map.lines[shared].sector(face.other()).filter(|other| world.model.slope(*other, kind).is_none())?;
        let mut at_apex = slope_fit::triangle(world, partner)?
            .into_iter()
            .filter(|(line, _)| *line != shared && map.lines[*line].vertices.contains(&apex))
            .map(|(line, face)| Place { line, face, slot: kind.slot() });
        let place = at_apex.find(|place| step_behind(world, *place).is_some_and(|step| step > 0.0))?;
        let wanted = Proposal { place, definition: Definition { lifts_line: true, amount: 0 } };
        remedy_for_flat(world, partner, kind, Some(wanted))
    })
}

/// For a ramp that was given the height of its top, where it needs that of its foot.
fn remedy_for_wrong_height(world: &World, written: Written) -> Option<String> {
    let Written { place, sector, name } = written;
    let map = world.map();
    let kind = place.plane_kind()?;
    let definition = Definition::parse(name).filter(|definition| definition.lifts_line)?;
    if step_behind(world, place) != Some(0.0) || is_backed(world, written) {
        return None;
    }
    let is_apart =
        |line: LineId| !map.lines[line].vertices.iter().any(|end| map.lines[place.line].vertices.contains(end));
    let &(line, face) = small_sides(world, sector).iter().find(|(line, _)| is_apart(*line))?;
    let drop = -step_behind(world, Place { line, face, ..place })?;
    let foot = map.sectors[sector].height(kind) - drop * kind.inward();
    (drop > 0.0 && [0.0, drop].contains(&definition.amount.into())).then(|| {
        let verb = raise_or_lower(kind.other());
        format!("{verb} the {} of sector {sector} to {foot}, since a ramp has the height of its foot", kind.name())
    })
}

/// What should stand where in place of a name. `None` if it seems right, or nothing else seems better.
fn destination(world: &World, written: Written) -> Option<Proposal> {
    let definition = Definition::parse(written.name)?;
    let place = written.place;
    if definition.lifts_line && is_backed(world, written) {
        return None;
    }
    let matching = |place: Place| {
        let sector = world.map().lines[place.line].sector(place.face)?;
        slope_fit::to_match_neighbours(world, sector, place.plane_kind()?)
    };
    let is_alike = |proposal: &Proposal, place: Place| {
        proposal.place == place && proposal.definition.lifts_line == definition.lifts_line
    };
    if let Some(proposal) = matching(place) {
        return (!is_alike(&proposal, place)).then_some(proposal);
    }

    let has_no_rival = |to: &Place| {
        let sector = world.map().lines[to.line].sector(to.face);
        let mut names = sector.into_iter().flat_map(|sector| names_of(world, sector, to.slot));
        names.all(|name| name.place == *to)
    };
    let is_on_trapezium = world.layout().sides(written.sector).len() == 4;
    let as_b = Definition { lifts_line: true, ..definition };
    let fits = |to: &Place| {
        let is_other_side = *to == Place { face: place.face.other(), ..place };
        if matching(*to).is_some_and(|proposal| is_alike(&proposal, *to)) {
            true
        } else if definition.lifts_line {
            // A ramp may stop short of its ledge, but that is too weak a sign of the wrong slot.
            slope_fit::shortfall(world, *to, definition).is_some_and(|short| short == 0.0 || is_other_side)
        } else {
            let sector = world.map().lines[to.line].sector(to.face);
            let is_triangle = sector.is_some_and(|sector| slope_fit::triangle(world, sector).is_some());
            is_other_side && is_triangle && world.layout().sides(written.sector).len() > 4
        }
    };
    if let Some(to) = on_same_line(place).filter(has_no_rival).find(fits) {
        return Some(Proposal { place: to, definition });
    }

    // On another line of the sector, or as the `$B` that a trapezium needs.
    let sides = small_sides(world, written.sector).iter().filter(|_| definition.lifts_line || is_on_trapezium);
    let places = sides.map(|&(line, face)| Place { line, face, ..place });
    let mut ledges = places.filter(|to| slope_fit::shortfall(world, *to, as_b) == Some(0.0));
    let ledge = ledges.clone().find(|to| *to == place || name_at(world, *to).is_some());
    let ledge = ledge.or_else(|| ledges.next().filter(|_| ledges.next().is_none()))?;
    Some(Proposal { place: ledge, definition: as_b })
}

/// The other slots that could hold a definition, the nearest first.
fn on_same_line(place: Place) -> impl Iterator<Item = Place> {
    let slots = if place.slot == Slot::Upper { [Slot::Upper, Slot::Lower] } else { [Slot::Lower, Slot::Upper] };
    let places = slots.map(|slot| [place.face, place.face.other()].map(|face| Place { face, slot, ..place }));
    places.into_iter().flatten().filter(move |other| *other != place)
}

/// Whether a `$B` line has a ledge behind it, or a second slope with which it makes a ridge.
fn is_backed(world: &World, written: Written) -> bool {
    let Place { line, face, .. } = written.place;
    let behind = world.map().lines[line].sector(face.other());
    let slopes_behind = behind.zip(written.place.plane_kind()).and_then(|(it, kind)| world.model.slope(it, kind));
    let is_ridge = slopes_behind.is_some() && makes_slope(world, &written);
    step_behind(world, written.place).is_some_and(|step| step > 0.0 || (step == 0.0 && is_ridge))
}

fn makes_slope(world: &World, written: &Written) -> bool {
    let slope = written.place.plane_kind().and_then(|kind| world.model.slope(written.sector, kind));
    slope.is_some_and(|slope| matches!(slope.source, SlopeSource::Risen3d { .. }))
}

/// A vertex in the middle of a straight side, without which the sector would be a triangle or a trapezium.
fn needless_vertex(world: &World, sector: SectorId) -> Option<VertexId> {
    let map = world.map();
    let sides = small_sides(world, sector);
    let mut corners =
        sides.iter().filter(|_| sides.len() > 3).map(|(line, face)| map.lines[*line].vertices_from(*face));
    corners.find_map(|[start, vertex]| {
        let &[first, second] = world.layout().lines_at(vertex) else { return None };
        let mut ends = [first, second].into_iter().flat_map(|line| map.lines[line].vertices);
        let end = ends.find(|end| ![start, vertex].contains(end))?;
        let [start, middle, end] = [start, vertex, end].map(|vertex| map.vertices[vertex].position);
        // An editor rounds the point at which it splits a line to whole units.
        (turn([start, end], middle).abs() < start.distance(end)).then_some(vertex)
    })
}

/// A sector's sides, or none if it has too many to be a slope with one mistake. This keeps every search here short.
fn small_sides(world: &World, sector: SectorId) -> &[(LineId, Face)] {
    const MOST_SIDES: usize = 5;
    let sides = world.layout().sides(sector);
    if sides.len() <= MOST_SIDES { sides } else { &[] }
}

fn name_at(world: &World, place: Place) -> Option<Written<'_>> {
    let facing = world.map().lines[place.line].facing(place.face)?;
    let name = world.map().sides[facing.side].texture(place.slot)?;
    let meaning = world.model.effects.risen3d.meaning_of(name);
    matches!(meaning, NameMeaning::Definition(_) | NameMeaning::Misspelt).then_some(Written {
        place,
        sector: facing.sector,
        name,
    })
}

fn names_on(world: &World, line: LineId) -> impl Iterator<Item = Written<'_>> {
    let places = Face::BOTH.into_iter().flat_map(move |face| Slot::ALL.map(|slot| Place { line, face, slot }));
    places.filter_map(|place| name_at(world, place))
}

fn names_of(world: &World, sector: SectorId, slot: Slot) -> impl Iterator<Item = Written<'_>> {
    small_sides(world, sector).iter().filter_map(move |&(line, face)| name_at(world, Place { line, face, slot }))
}
