//! What keeps a player from getting on: locks without keys, teleporters to nowhere, and maps without an end.

use std::collections::BTreeMap;

use wadscope_wad::{Check, Face, LineId, Problem, SectorId};

use super::{as_note, count};
use crate::{
    query::{Effect, Mechanism, PlacedKey, Reach, ReachRules},
    specials::{Arrival, Keys, LineRole, things::PLAYER_1_START},
    world::{Mode, ThingFilter, World},
};

const KEY_MISSING: Check = Check::warning("key-missing");
const KEY_UNREACHABLE: Check = Check::warning("key-unreachable");
const NO_DESTINATION: Check = Check::warning("teleport-no-destination");
const NO_EXIT: Check = Check::note("no-exit");

const SKILLS: [u8; 5] = [1, 2, 3, 4, 5];

fn is_for_one_player(world: &World) -> bool {
    world.things().last_of(PLAYER_1_START).is_some()
}

/// The locks that wait in vain for one set of keys.
#[derive(Default)]
struct Shut {
    lines: Vec<LineId>,
    skills: Vec<u8>,
}

pub(super) fn keys(world: &World, reach: &Reach) -> Vec<Problem> {
    let mechanisms = &reach.mechanisms;
    if !is_for_one_player(world) || mechanisms.all.iter().all(|mechanism| mechanism.lock.0.is_empty()) {
        return Vec::new();
    }
    let filter = |skill| ThingFilter { skill: Some(skill), mode: Some(Mode::Single) };
    let placed_on = |skill| {
        let is_there = move |thing| filter(skill).admits_under(world.rules(), &world.map().things[thing]);
        mechanisms.keys.iter().filter(move |key| is_there(key.thing))
    };
    let mut shut = BTreeMap::<(Check, Keys), Shut>::new();
    for skills in SKILLS.chunk_by(|a, b| placed_on(*a).map(|key| key.thing).eq(placed_on(*b).map(|key| key.thing))) {
        let placed = placed_on(skills[0]).fold(Keys::NONE, |keys, key| keys.with(key.key));
        let flood = reach.flood_under(world, &ReachRules { finds_keys: Some(filter(skills[0])), left_alone: &[] });
        let within_reach = mechanisms.all.iter().zip(&flood.is_within_reach).filter(|(_, is_near)| **is_near);
        for (mechanism, _) in within_reach.filter(|(mechanism, _)| does_something(reach, mechanism)) {
            for &wanted in mechanism.lock.0.iter().filter(|wanted| !wanted.overlaps(flood.keys)) {
                let check = if wanted.overlaps(placed) { KEY_UNREACHABLE } else { KEY_MISSING };
                let shut = shut.entry((check, wanted)).or_default();
                shut.lines.push(mechanism.line);
                shut.skills.extend(skills);
            }
        }
    }
    shut.into_iter().map(|((check, wanted), shut)| describe_lock(world, reach, check, wanted, shut)).collect()
}

/// Mappers put a lock that opens nothing on a wall, for the sake of its message.
fn does_something(reach: &Reach, mechanism: &Mechanism) -> bool {
    match &reach.mechanisms.effects[mechanism.effect] {
        Effect::Moves(moves) => !moves.is_empty(),
        Effect::Opens(sectors) => !sectors.is_empty(),
        _ => true,
    }
}

fn describe_lock(
    world: &World,
    reach: &Reach,
    check: Check,
    wanted: Keys,
    Shut { mut lines, mut skills }: Shut,
) -> Problem {
    lines.sort_unstable();
    lines.dedup();
    skills.sort_unstable();
    skills.dedup();
    let table = world.rules().things.table;
    let key = wanted.describe(table);
    let numbers: Vec<_> = skills.iter().map(u8::to_string).collect();
    let on_skills = match numbers.as_slice() {
        _ if skills == SKILLS => "on any skill".into(),
        [one] => format!("on skill {one}"),
        several => format!("on skills {}", several.join(", ")),
    };
    let lock = match lines.as_slice() {
        [line] => format!("line {line} needs {key}"),
        _ => format!("line {} and {} need {key}", lines[0], count(lines.len() - 1, "other")),
    };
    let placed: Vec<_> = reach.mechanisms.keys.iter().filter(|key| key.key.overlaps(wanted)).collect();
    let is_behind_locks =
        placed.iter().any(|key| key.regions.iter().any(|region| reach.flood.routes[*region].is_some()));
    let problem = if check == KEY_MISSING {
        let types: Vec<_> = wanted.members(table).map(|(number, _)| number.to_string()).collect();
        let remedy = format!(
            "place a thing of type {} for those skills in single player, or remove the lock",
            types.join(" or ")
        );
        check.found(format!("{lock}, and a single player gets none {on_skills}")).remedy(remedy)
    } else {
        let place =
            if is_behind_locks { "behind a lock that cannot be opened first" } else { "where no player can get to" };
        let when = if skills == SKILLS { String::new() } else { format!(" {on_skills}") };
        let problem = check.found(format!("{lock}, but{when} every such key lies {place}"));
        problem.remedy("move the key to where a player can get without it, or open another way to it")
    };
    let problem = problem.at(world.map().midpoint(lines[0])).lines(lines);
    let is_carried = |key: &&PlacedKey| {
        world.things().sector(key.thing).is_some_and(|sector| is_conveyor_or_teleporter(world, reach, sector))
    };
    if reach.mechanisms.is_scripted || world.info().definitions.alters_locks() {
        as_note(problem, "a script or a definition may give the key")
    } else if check == KEY_UNREACHABLE && !is_behind_locks && placed.iter().any(is_carried) {
        as_note(problem, "a conveyor or a teleporter may deliver it")
    } else {
        problem
    }
}

fn is_conveyor_or_teleporter(world: &World, reach: &Reach, sector: SectorId) -> bool {
    let teleports = |(line, _): &(LineId, Face)| matches!(reach.mechanisms.effect_of(*line), Some(Effect::LeadsTo(_)));
    world.map().sectors[sector].id != 0 || world.layout().sides(sector).iter().any(teleports)
}

pub(super) fn teleporters(world: &World, reach: &Reach) -> Vec<Problem> {
    let problem = |mechanism: &Mechanism| {
        let id = mechanism.line;
        let LineRole::Teleports { to, .. } = world.rules().specials.role(world.map(), &world.map().lines[id]) else {
            return None;
        };
        let (lack, remedy) = match (to, &reach.mechanisms.effects[mechanism.effect]) {
            (Arrival::Line { id: tag, .. }, _)
                if world.model.effects.tags.lines(tag).iter().all(|other| *other == id) =>
            {
                (format!("no other line has tag {tag}"), "give that tag to the line that it should lead to".into())
            }
            (_, Effect::LeadsTo(sectors)) if !sectors.is_empty() => return None,
            (Arrival::Thing { id: 0, sector_tag: 0 }, _) => {
                ("it has no tag".into(), "give it the tag of a sector that holds a teleport destination".into())
            }
            (Arrival::Thing { id: 0, sector_tag }, _) => (
                format!("no sector with tag {sector_tag} holds a teleport destination"),
                format!("place a thing of type 14 in a sector with tag {sector_tag}"),
            ),
            (Arrival::Thing { id, sector_tag }, _) => {
                let place = if sector_tag == 0 { String::new() } else { format!(" in a sector with tag {sector_tag}") };
                (format!("no thing{place} has id {id}"), format!("give a teleport destination{place} the id {id}"))
            }
            (Arrival::Line { .. } | Arrival::Offset(_), _) => return None,
        };
        let problem = NO_DESTINATION.found(format!("the teleporter of line {id} leads nowhere: {lack}"));
        let problem = problem.remedy(remedy).lines([id]);
        Some(match reach.can_activate(id) {
            false => as_note(problem, "no player can get to it"),
            true if reach.mechanisms.is_scripted => as_note(problem, "a script may make the destination"),
            true => problem,
        })
    };
    reach.mechanisms.all.iter().filter_map(problem).collect()
}

pub(super) fn exit(world: &World, reach: &Reach) -> Vec<Problem> {
    let mechanisms = &reach.mechanisms;
    let is_exit = |mechanism: &&Mechanism| matches!(mechanisms.effects[mechanism.effect], Effect::Exits);
    let exits: Vec<_> = mechanisms.all.iter().filter(is_exit).map(|mechanism| mechanism.line).collect();
    let may_end =
        mechanisms.is_scripted || mechanisms.ends_without_a_line || exits.iter().any(|line| reach.can_activate(*line));
    let Some(start) = world.things().last_of(PLAYER_1_START).filter(|_| !may_end) else { return Vec::new() };
    vec![match exits.first() {
        Some(line) => NO_EXIT
            .found(format!("no player can get to the exit on line {line}"))
            .remedy("open a way to it; the overhead map can shade what is reached")
            .lines(exits),
        None => NO_EXIT.found("the map has no exit").remedy("give a line an exit special").things([start]),
    }]
}
