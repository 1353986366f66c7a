//! Walls that need a texture and have none, where they are or where a mover will put them.

mod gap;
mod movers;
mod tricks;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use wadscope_wad::{Check, Face, LineId, Map, PlaneKind, Problem, SectorId, Slot};

use self::{
    gap::{Gap, gap_at_rest, kind_of},
    movers::{Movers, Position, Stops},
    tricks::{is_bare_pit, is_forgotten_face, is_invisible_platform, is_worn_in_sight},
};
use super::{as_note, count};
use crate::{
    math::PerPlane,
    query::{Flood, Reach, ReachRules},
    world::World,
};

const MISSING: Check = Check::warning("missing-texture");
const BLEED: Check = Check::note("flat-bleed");

/// Beyond these counts, a hole is taken to be seen without a closer look.
const MOST_LOOKS: usize = 2_000;
const MOST_FLOODS: usize = 32;

enum Verdict {
    Seen,
    /// It is seen only by eyes for which the flat behind it covers it.
    Bleeds,
    /// No player can be there until a mover has closed it.
    ClosedOnArrival,
    /// The sector behind it shows no wall from any side, which is how mappers build bridges.
    InvisiblePlatform,
    /// Mappers hide monsters in a pit with bare walls, and raise its floor before a player can fall in.
    AmbushPit,
    Unseen,
}

struct Search<'a> {
    world: &'a World,
    reach: &'a Reach,
    movers: Movers,
    /// How many one-sided lines of each sector have no texture.
    bare_walls: FxHashMap<SectorId, usize>,
    looks: usize,
    /// By the effects that each leaves alone.
    floods: FxHashMap<Vec<usize>, Flood>,
}

pub(super) fn missing_textures(world: &World, reach: &Reach) -> Vec<Problem> {
    let movers = Movers::new(reach);
    let bare_walls = count_bare_walls(world.map());
    let mut search = Search { world, reach, movers, bare_walls, looks: 0, floods: FxHashMap::default() };
    let mut problems = Vec::new();
    // The holes that one mover uncovers are one problem.
    let mut uncovered = BTreeMap::<_, Vec<Gap>>::new();
    for (line, data) in world.map().lines.entries() {
        for (face, facing) in data.facings() {
            let slots = if data.is_two_sided() { &[Slot::Upper, Slot::Lower][..] } else { &[Slot::Middle] };
            for &slot in slots {
                let mut gaps = Vec::from_iter(gap_at_rest(world, line, face, slot));
                if world.map().sides[facing.side].texture(slot).is_none() {
                    gaps.extend(search.gaps_in_motion(line, face, slot));
                }
                match search.first_seen(&gaps) {
                    Ok(gap @ Gap { uncovered_by: Some(position), .. }) => {
                        uncovered.entry((position.effect, slot)).or_default().push(gap);
                    }
                    Ok(gap) => problems.push(describe(&[gap])),
                    Err(why) => problems.extend(why.map(|why| as_note(describe(&gaps[..1]), why))),
                }
            }
        }
    }
    problems.extend(uncovered.values().map(|gaps| describe(gaps)));
    problems
}

fn count_bare_walls(map: &Map) -> FxHashMap<SectorId, usize> {
    let mut counts = FxHashMap::default();
    let solid_walls = map.lines.iter().filter(|line| !line.is_two_sided()).flat_map(|line| line.facings());
    for (_, facing) in solid_walls.filter(|(_, facing)| map.sides[facing.side].texture(Slot::Middle).is_none()) {
        *counts.entry(facing.sector).or_default() += 1;
    }
    counts
}

pub(super) fn filled_pits(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (sector, effects) in world.model.effects.sectors.entries() {
        for kind in PlaneKind::BOTH {
            if let Some(rim) = effects.bleeds_from[kind] {
                let slot = kind.slot().name();
                let message =
                    format!("sector {sector} has no {slot} textures, so the {} of sector {rim} covers it", kind.name());
                problems.push(BLEED.found(message).planes([(sector, kind), (rim, kind)]));
            }
        }
    }
    problems
}

impl Search<'_> {
    /// The gap at each stop of each mover beside it. One line may move the sectors on both sides at once.
    fn gaps_in_motion(&self, line: LineId, face: Face, slot: Slot) -> Vec<Gap> {
        let model = &self.world.model;
        let Some(near) = model.map.lines[line].sector(face) else { return Vec::new() };
        let far = model.map.lines[line].sector(face.other());
        let kind = kind_of(slot);
        let shows_sky = kind.zip(far).is_some_and(|(kind, far)| model.is_sky(far, kind));
        let is_faked = |sector: SectorId| model.effects.sectors[sector].height_transfer.is_some();
        if shows_sky || far == Some(near) || is_faked(near) || far.is_some_and(is_faked) {
            return Vec::new();
        }
        let ends = model.map.ends(line, face);
        let gap_at = |mover: &Stops, stop: usize| {
            let position = Position { effect: mover.effect, line: mover.line, stop };
            let shifts_of = |sector: SectorId| self.movers.shifts_at(position, sector).unwrap_or_default();
            if [near].into_iter().chain(far).all(|sector| shifts_of(sector) == PerPlane::default()) {
                return None;
            }
            let bounds = |sector: SectorId| {
                let shifts = shifts_of(sector);
                let at_rest = model.bounds_along(sector, ends);
                PerPlane::from_fn(|kind| at_rest[kind].raised(shifts[kind]))
            };
            let mut limits = bounds(near);
            match kind.zip(far) {
                Some((PlaneKind::Floor, far)) => limits.ceiling = limits.ceiling.min(bounds(far).floor),
                Some((PlaneKind::Ceiling, far)) => limits.floor = limits.floor.max(bounds(far).ceiling),
                None => {}
            }
            Gap { line, face, slot, near, limits, uncovered_by: Some(position) }.if_open()
        };
        let movers = [near].into_iter().chain(far).flat_map(|sector| self.movers.stops_of(sector));
        movers.flat_map(|mover| [0, 1].map(|stop| gap_at(mover, stop))).flatten().collect()
    }

    /// The first position of a part at which its gap is seen. Failing that, why the gap that it has at rest is not.
    fn first_seen(&mut self, gaps: &[Gap]) -> Result<Gap, Option<&'static str>> {
        let mut excuse = None;
        for gap in gaps {
            let why = match self.judge(gap) {
                Verdict::Seen => return Ok(*gap),
                Verdict::Bleeds => "the flat behind it bleeds over the gap wherever a player looks from",
                Verdict::ClosedOnArrival => "the gap has closed by the time that a player can see it",
                Verdict::InvisiblePlatform => "the sector behind it is an invisible platform",
                Verdict::AmbushPit => "it is in a pit whose floor a special raises",
                Verdict::Unseen => "no player can see it",
            };
            // A filled pit has a note of its own.
            let is_filled = kind_of(gap.slot)
                .is_some_and(|kind| self.world.model.effects.sectors[gap.near].bleeds_from[kind].is_some());
            if gap.uncovered_by.is_none() && !is_filled {
                excuse = Some(why);
            }
        }
        Err(excuse)
    }

    fn judge(&mut self, gap: &Gap) -> Verdict {
        let Self { world, reach, .. } = *self;
        let model = &world.model;
        if model.is_polyobject(gap.line) || is_worn_in_sight(model, reach, gap) {
            return Verdict::Seen;
        }
        // One bare wall is an oversight in any part of a reached sector. Several may be a closet that is joined to it.
        if gap.slot == Slot::Middle && self.bare_walls.get(&gap.near) == Some(&1) && reach.is_reached(gap.near) {
            return Verdict::Seen;
        }
        let Some(region) = reach.regions.of_side(gap.line, gap.face).filter(|region| reach.is_exposed(*region)) else {
            return Verdict::Unseen;
        };
        self.looks += 1;
        if self.looks > MOST_LOOKS {
            return Verdict::Seen;
        }
        let left_alone = self.lasting_effects_beside(gap);
        let floor_shift = |sector: SectorId| Some(self.movers.shifts_at(gap.uncovered_by?, sector)?.floor);
        let unbled = gap.unbled_eye_heights(model);
        let eyes = reach.eyes(model, &reach.flood).on_floors(&floor_shift);
        if !gap.is_seen_by(model, region, &eyes.between(unbled.clone())) {
            let can_bleed = gap.uncovered_by.is_none() && unbled != (f64::MIN..f64::MAX);
            if !can_bleed || !gap.may_be_seen_by(model, region, &eyes) {
                return Verdict::Unseen;
            }
            let is_glaring = is_forgotten_face(model, gap) && gap.is_seen_by(model, region, &eyes);
            return if is_glaring { Verdict::Seen } else { Verdict::Bleeds };
        }
        if is_invisible_platform(model, gap) {
            return Verdict::InvisiblePlatform;
        }
        if gap.slot == Slot::Lower && self.movers.can_raise(gap.near) && is_bare_pit(model, reach, region) {
            return Verdict::AmbushPit;
        }
        // The wall that shuts a closet in has often sunk for good before anyone can look at its inside.
        if left_alone.is_empty() || self.floods.len() >= MOST_FLOODS {
            return Verdict::Seen;
        }
        let before = self.floods.entry(left_alone).or_insert_with_key(|left_alone| {
            reach.flood_under(world, &ReachRules { left_alone, ..ReachRules::WITH_EVERY_KEY })
        });
        let eyes_before = reach.eyes(model, before).on_floors(&floor_shift).between(unbled);
        if gap.is_seen_by(model, region, &eyes_before) { Verdict::Seen } else { Verdict::ClosedOnArrival }
    }

    /// The effects that move a sector beside a gap for good, other than the one that uncovers it.
    fn lasting_effects_beside(&self, gap: &Gap) -> Vec<usize> {
        let sectors = self.world.map().lines[gap.line].facings().map(|(_, facing)| facing.sector);
        let lasting = sectors.flat_map(|sector| self.movers.stops_of(sector)).filter(|stops| stops.is_for_good);
        let uncovering = gap.uncovered_by.map(|position| position.effect);
        lasting.map(|stops| stops.effect).filter(|effect| Some(*effect) != uncovering).collect()
    }
}

/// The gaps are in one slot, and have one cause.
fn describe(gaps: &[Gap]) -> Problem {
    let Gap { line, face, slot, near, uncovered_by, .. } = gaps[0];
    let mut message = format!("the {} of line {line} lacks its {} texture", face.name(), slot.name());
    if let Some(position) = uncovered_by {
        message += &format!(", which shows once line {} has been set off", position.line);
    }
    if gaps.len() > 1 {
        message += &format!(", and it is the same with {}", count(gaps.len() - 1, "other side"));
    }
    let remedy = if gaps.len() > 1 { "give each of them one" } else { "give it one" };
    let kind = if slot == Slot::Upper { PlaneKind::Ceiling } else { PlaneKind::Floor };
    MISSING.found(message).remedy(remedy).lines(gaps.iter().map(|gap| gap.line)).planes([(near, kind)])
}
