//! Risen3D's slopes: `$A` and `$B` names in the upper and lower texture slots. `docs/slopes.md` has the rules.

mod outline;
mod resolve;

use rustc_hash::FxHashSet;
use wadscope_wad::{Check, Face, LineId, Map, Name, PlaneKind, Problem, SectorId, Slot};

use super::Lowering;
use crate::{
    model::Risen3dUse,
    specials::{
        Destination, MovePlanner, PlaneAction, StairPath,
        risen3d::{self, Definition, NameMeaning, Place, thing},
    },
};

const NO_MARKER: Check = Check::warning("slope-no-marker");
const BAD_NAME: Check = Check::error("slope-bad-name");
const MIXED_3D: Check = Check::error("slope-mixed-3d");
const LINE_3D: Check = Check::note("risen3d-3d-line");

/// A definition, and where it was found.
#[derive(Clone, Copy)]
struct Placed {
    sector: SectorId,
    kind: PlaneKind,
    line: LineId,
    face: Face,
    definition: Definition,
}

impl Placed {
    fn place(&self) -> Place {
        Place { line: self.line, face: self.face, slot: self.kind.slot() }
    }
}

#[derive(Default)]
struct Names {
    definitions: Vec<Placed>,
    /// Planes with a misspelt definition.
    misspelt: FxHashSet<(SectorId, PlaneKind)>,
    lines_3d: Vec<LineId>,
}

pub(super) fn lower(lowering: &mut Lowering) {
    let map = lowering.map;
    let markers: FxHashSet<_> =
        map.things.iter().map(|thing| thing.kind).filter(|kind| thing::MARKERS.contains(kind)).collect();
    let has_everything = markers.contains(&thing::ALL_FEATURES);
    lowering.effects.risen3d = Risen3dUse {
        has_marker: !markers.is_empty(),
        has_3d_lines: has_everything,
        has_water_dynamics: has_everything || markers.contains(&thing::WATER_DYNAMICS),
    };

    let names = find_names(lowering);
    if !names.lines_3d.is_empty() {
        lowering.report(note_3d_lines(map, &names.lines_3d));
    }
    if names.definitions.is_empty() {
        return;
    }
    if has_everything || markers.contains(&thing::SLOPES) {
        assign_roles(lowering, &names.definitions);
        make_slopes(lowering, names);
    } else {
        report_no_marker(lowering, &names.definitions);
    }
}

fn find_names(lowering: &mut Lowering) -> Names {
    let map = lowering.map;
    let mut names = Names::default();
    for (line, data) in map.lines.entries() {
        for (face, facing) in data.facings() {
            let sector = facing.sector;
            for slot in Slot::ALL {
                let Some(name) = map.sides[facing.side].texture(slot) else { continue };
                let place = Place { line, face, slot };
                let kind = place.plane_kind();
                let problem = match (lowering.effects.risen3d.meaning_of(name), kind) {
                    (NameMeaning::Texture, _) => continue,
                    (NameMeaning::Definition(definition), Some(kind)) => {
                        names.definitions.push(Placed { sector, kind, line, face, definition });
                        continue;
                    }
                    (NameMeaning::Line3d, _) => {
                        names.lines_3d.push(line);
                        lowering.sector(sector).leaks = true;
                        continue;
                    }
                    (_, None) => BAD_NAME
                        .found(format!("{name} is in {place}, where it slopes nothing"))
                        .remedy("move it to the lower slot for a floor, or the upper slot for a ceiling"),
                    (NameMeaning::Misspelt, Some(_)) => misspelt(name, place),
                };
                names.misspelt.extend(kind.map(|kind| (sector, kind)));
                let plane = (sector, kind.unwrap_or(PlaneKind::Floor));
                lowering.report(problem.lines([line]).planes([plane]).at(map.midpoint(line)));
            }
        }
    }
    names.lines_3d.dedup();
    names
}

fn misspelt(name: &Name, place: Place) -> Problem {
    let prefix = &name[..2];
    let problem = BAD_NAME.found(format!("{name}, in {place}, is not {prefix} and exactly six digits"));
    problem.remedy(match risen3d::respell(name) {
        Some(definition) => format!("replace {name} with {definition} in {place}"),
        None => format!("write the amount as in {prefix}000064"),
    })
}

fn note_3d_lines(map: &Map, lines: &[LineId]) -> Problem {
    let subject = match lines {
        [line] => format!("line {line} has a name"),
        _ => format!("{} lines have names", lines.len()),
    };
    let mut problem = LINE_3D.found(format!("{subject} for Risen3D's 3D lines, which wadscope does not draw"));
    // A real 3D line has a name on each side. One alone may be a slope's, with a digit missing.
    let lone_name = |&line: &LineId| {
        let places = Face::BOTH.into_iter().flat_map(|face| Slot::ALL.map(|slot| Place { line, face, slot }));
        let named = places.filter_map(|place| Some((place, map.side(line, place.face)?.texture(place.slot)?)));
        let mut names = named.filter(|(_, name)| NameMeaning::of(name, true) == NameMeaning::Line3d);
        let (place, name) = names.next().filter(|_| names.next().is_none())?;
        Some(format!("replace {name} with {} in {place}, if it is meant for a slope", risen3d::respell(name)?))
    };
    problem.remedy = lines.iter().find_map(lone_name);
    problem.lines(lines.iter().copied()).at(map.midpoint(lines[0]))
}

fn report_no_marker(lowering: &mut Lowering, definitions: &[Placed]) {
    let mut lines: Vec<_> = definitions.iter().map(|placed| placed.line).collect();
    lines.dedup();
    let mut sectors: Vec<_> = definitions.iter().map(|placed| placed.sector).collect();
    sectors.sort_unstable();
    sectors.dedup();
    let problem = NO_MARKER
        .found("the map has slope definitions but no marker thing, so every slope stays flat")
        .remedy(format!("place a thing of type {} anywhere in the map", thing::SLOPES));
    lowering.report(problem.at(lowering.map.midpoint(lines[0])).lines(lines).sectors(sectors));
}

fn assign_roles(lowering: &mut Lowering, definitions: &[Placed]) {
    let source = lowering.source;
    let specials = source.rules.specials;
    let planner = MovePlanner {
        map: source.map,
        layout: source.layout,
        textures: source.textures,
        specials,
        tags: &lowering.effects.tags,
    };
    for sector in planner.movable_sectors() {
        lowering.sector(sector).risen3d.can_move = true;
    }
    for placed in definitions {
        lowering.sector(placed.sector).risen3d.is_defined = true;
    }
    // Stairs spread through sectors of one flat.
    let mut actions = source.map.lines.iter().filter_map(|line| specials.action(source.map, line));
    let follows_flats = |action: &PlaneAction| matches!(action.destination, Destination::Stairs(stairs) if stairs.path == StairPath::SameFlat);
    lowering.inputs.reads_flats |= actions.any(|action| action.plane_actions().iter().any(follows_flats));
}

fn make_slopes(lowering: &mut Lowering, Names { mut definitions, misspelt, lines_3d }: Names) {
    definitions.sort_by_key(|placed| (placed.sector, placed.kind));
    let mut sound = Vec::with_capacity(definitions.len());
    for definitions in definitions.chunk_by(|a, b| a.sector == b.sector) {
        let sector = definitions[0].sector;
        let lines = lowering.source.layout.sides(sector).iter().map(|(line, _)| *line);
        let mixed: Vec<_> = lines.filter(|line| lines_3d.binary_search(line).is_ok()).collect();
        if let Some(line) = mixed.first() {
            let problem = MIXED_3D.found(format!("sloped sector {sector} has a 3D-line name on line {line}"));
            let problem = problem.remedy(format!(
                "remove the 3D-line names from line {line}, or move the 3D line to a sector that does not slope"
            ));
            let problem = problem.planes([(sector, definitions[0].kind)]);
            lowering.report(problem.lines(mixed.iter().copied()).at(lowering.map.midpoint(*line)));
        }
        let ramps = outline::ramps(lowering, definitions).into_iter();
        sound.extend(ramps.filter(|ramp| mixed.is_empty() && !misspelt.contains(&(sector, ramp.placed.kind))));
    }
    resolve::add_slopes(lowering, sound);
}
