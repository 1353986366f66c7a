//! Risen3D's slopes: `$A` and `$B` names in the upper and lower texture slots. `docs/slopes.md` has the rules.

mod names;
mod outline;
mod resolve;
mod walls;

use rustc_hash::FxHashSet;
use wadscope_wad::{Check, Face, LineId, Name, PlaneKind, SectorId, Slot, Table};

pub use self::names::Definition;
pub(crate) use self::names::Reading;
pub(super) use self::walls::{middle_is_flag, past_nominal, peg, stand_in};
use super::Lowering;
use crate::motion;

const NO_MARKER: Check = Check::warning("slope-no-marker");
const BAD_NAME: Check = Check::error("slope-bad-name");
const MIXED_3D: Check = Check::error("slope-mixed-3d");
const THREE_D_LINE: Check = Check::note("risen3d-3d-line");

const WATER_DYNAMICS: i32 = 15500;
const EVERYTHING: i32 = 15501;
const SLOPES: i32 = 15503;

/// What a map's Risen3D things and names ask for.
#[derive(Default)]
pub(crate) struct Survey {
    has_3d_lines: bool,
    /// The map has a thing that only Risen3D knows.
    pub(super) is_marked: bool,
    pub(crate) has_water_dynamics: bool,
    /// Empty if the map has no slopes.
    roles: Table<SectorId, Role>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Role {
    /// It has a definition, sound or not.
    pub(crate) is_defined: bool,
    /// Some special can move it.
    pub(crate) moves: bool,
}

impl Survey {
    pub(crate) fn read(&self, name: &Name) -> Reading {
        Reading::of(name, self.has_3d_lines)
    }

    pub(crate) fn role(&self, sector: SectorId) -> Role {
        self.roles.get(sector).copied().unwrap_or_default()
    }
}

/// A definition, where it was found.
#[derive(Clone, Copy)]
struct Claim {
    sector: SectorId,
    level: PlaneKind,
    line: LineId,
    face: Face,
    definition: Definition,
}

pub(super) fn lower(lowering: &mut Lowering) {
    let map = lowering.map;
    let has = |kind| map.things.iter().any(|thing| thing.kind == kind);
    let has_3d_lines = has(EVERYTHING);
    lowering.scenery.risen3d = Survey {
        has_3d_lines,
        is_marked: (WATER_DYNAMICS..=SLOPES).any(has),
        has_water_dynamics: has_3d_lines || has(WATER_DYNAMICS),
        roles: Table::default(),
    };

    let Found { mut claims, spoilt, three_d_lines } = find_names(lowering);
    if let Some(first) = three_d_lines.first() {
        let problem = THREE_D_LINE
            .found(format!("{} lines describe Risen3D's 3D lines, which wadscope does not draw", three_d_lines.len()));
        lowering.report(problem.lines(three_d_lines.iter().copied()).at(map.midpoint(*first)));
    }
    let Some(first) = claims.first() else { return };
    if !has_3d_lines && !has(SLOPES) {
        let mut lines: Vec<_> = claims.iter().map(|claim| claim.line).collect();
        lines.dedup();
        let mut sectors: Vec<_> = claims.iter().map(|claim| claim.sector).collect();
        sectors.sort_unstable();
        sectors.dedup();
        let problem = NO_MARKER.found("the map has slope definitions but no marker thing, so every slope stays flat");
        let problem = problem.remedy("place a thing of type 15503 anywhere in the map").at(map.midpoint(first.line));
        return lowering.report(problem.lines(lines).sectors(sectors));
    }

    let mut roles = map.sectors.parallel(|_| Role::default());
    claims.iter().for_each(|claim| roles[claim.sector].is_defined = true);
    motion::movable_sectors(map, lowering.layout, &lowering.scenery.tags)
        .into_iter()
        .for_each(|sector| roles[sector].moves = true);
    lowering.scenery.risen3d.roles = roles;

    claims.sort_by_key(|claim| (claim.sector, claim.level));
    let mut sound = Vec::with_capacity(claims.len());
    for claims in claims.chunk_by(|a, b| a.sector == b.sector) {
        let sector = claims[0].sector;
        let lines = lowering.layout.sides(sector).iter().map(|(line, _)| *line);
        let mixed: Vec<_> = lines.filter(|line| three_d_lines.binary_search(line).is_ok()).collect();
        if let Some(line) = mixed.first() {
            let problem = MIXED_3D.found(format!("sloped sector {sector} has a 3D-line name on line {line}"));
            let problem = problem.remedy("keep 3D lines and slopes in separate sectors").at(map.midpoint(*line));
            lowering.report(problem.sectors([sector]).lines(mixed.iter().copied()));
        }
        let ramps = outline::ramps(lowering, claims);
        sound
            .extend(ramps.into_iter().filter(|ramp| mixed.is_empty() && !spoilt.contains(&(sector, ramp.claim.level))));
    }
    resolve::raise_all(lowering, &sound);
}

#[derive(Default)]
struct Found {
    claims: Vec<Claim>,
    /// Planes with a misspelt definition.
    spoilt: FxHashSet<(SectorId, PlaneKind)>,
    three_d_lines: Vec<LineId>,
}

fn find_names(lowering: &mut Lowering) -> Found {
    let (map, mut found) = (lowering.map, Found::default());
    for (line, data) in map.lines.entries() {
        for (face, facing) in data.facings() {
            let (sector, side) = (facing.sector, &map.sides[facing.side]);
            for (slot, name) in Slot::ALL.into_iter().filter_map(|slot| Some((slot, side.texture(slot)?))) {
                let level = PlaneKind::BOTH.into_iter().find(|level| level.slot() == slot);
                let remedy = match (lowering.scenery.risen3d.read(name), level) {
                    (Reading::Texture, _) => continue,
                    (Reading::Definition(definition), Some(level)) => {
                        found.claims.push(Claim { sector, level, line, face, definition });
                        continue;
                    }
                    (Reading::ThreeDLine, _) => {
                        found.three_d_lines.push(line);
                        lowering.room(sector).leaks = true;
                        continue;
                    }
                    (_, None) => "move it to the lower slot for a floor, or the upper slot for a ceiling".into(),
                    (Reading::Misspelt, Some(_)) => names::respell(name),
                };
                found.spoilt.extend(level.map(|level| (sector, level)));
                let message = format!(
                    "{name} in the {} {} slot of line {line} is no valid slope definition",
                    face.name(),
                    slot.name()
                );
                lowering.report(
                    BAD_NAME.found(message).remedy(remedy).lines([line]).sectors([sector]).at(map.midpoint(line)),
                );
            }
        }
    }
    found.three_d_lines.dedup();
    found
}
