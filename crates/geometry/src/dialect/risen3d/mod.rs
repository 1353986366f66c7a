//! Risen3D's slopes: `$A` and `$B` names in the upper and lower texture slots. `docs/slopes.md` has the rules.

mod outline;
mod resolve;

use rustc_hash::FxHashSet;
use wadscope_wad::{Check, Face, LineId, PlaneKind, SectorId, Slot};

use super::Lowering;
use crate::{
    model::Risen3dUse,
    specials::{
        Destination, MovePlanner,
        risen3d::{self, Definition, NameMeaning, thing},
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
    if let Some(first) = names.lines_3d.first() {
        let message =
            format!("{} lines describe Risen3D's 3D lines, which wadscope does not draw", names.lines_3d.len());
        lowering.report(LINE_3D.found(message).lines(names.lines_3d.iter().copied()).at(map.midpoint(*first)));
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
                let kind = PlaneKind::BOTH.into_iter().find(|kind| kind.slot() == slot);
                let remedy = match (lowering.effects.risen3d.meaning_of(name), kind) {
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
                    (_, None) => "move it to the lower slot for a floor, or the upper slot for a ceiling".into(),
                    (NameMeaning::Misspelt, Some(_)) => risen3d::respell(name),
                };
                names.misspelt.extend(kind.map(|kind| (sector, kind)));
                let place = format!("the {} {} slot of line {line}", face.name(), slot.name());
                let problem = BAD_NAME.found(format!("{name} in {place} is no valid slope definition")).remedy(remedy);
                lowering.report(problem.lines([line]).sectors([sector]).at(map.midpoint(line)));
            }
        }
    }
    names.lines_3d.dedup();
    names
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
    let mut actions = source.map.lines.iter().filter_map(|line| specials.action(line.special));
    lowering.inputs.reads_flats |= actions.any(|action| action.destination == Destination::Stairs { any_flat: false });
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
            let problem = problem.remedy("keep 3D lines and slopes in separate sectors");
            lowering.report(problem.sectors([sector]).lines(mixed.iter().copied()).at(lowering.map.midpoint(*line)));
        }
        let ramps = outline::ramps(lowering, definitions).into_iter();
        sound.extend(ramps.filter(|ramp| mixed.is_empty() && !misspelt.contains(&(sector, ramp.placed.kind))));
    }
    resolve::add_slopes(lowering, sound);
}
