//! Tags that lead nowhere, and things that the game cannot use.

use wadscope_wad::{Check, LineId, Problem, ThingId};

use crate::{
    math::{Rect, polygon::nearest_on_segment},
    specials::{Target, things::PLAYER_1_START},
    world::World,
};

const MISSING_TAG: Check = Check::warning("missing-tag");
const UNMATCHED_TAG: Check = Check::warning("unmatched-tag");
const THING_OUTSIDE: Check = Check::warning("thing-outside");
const NO_START: Check = Check::warning("no-player-start");

/// A torch that is sunk this far into a wall still shows, and mappers place them so.
const IN_THE_WALL: f64 = 16.0;

pub(super) fn tags(world: &World) -> Vec<Problem> {
    let map = world.map();
    let tags = &world.model.effects.tags;
    let specials = world.rules().specials;
    let problem = |id: LineId| {
        let special = map.lines[id].special;
        let tag = specials.tag(&map.lines[id]);
        let (kind, matches) = match specials.target(special) {
            Target::Sectors { required: true } => ("sector", !tags.sectors(tag).is_empty()),
            Target::Lines { required: true } => ("other line", tags.lines(tag).iter().any(|other| *other != id)),
            _ => return None,
        };
        let problem = match tag {
            0 => MISSING_TAG
                .found(format!("special {special} on line {id} needs a tag"))
                .remedy(format!("give it the tag of the {kind} that it should act on")),
            _ if !matches => UNMATCHED_TAG
                .found(format!("special {special} on line {id} names tag {tag}, which no {kind} has"))
                .remedy(format!("tag the {kind} that it should act on, or remove the special")),
            _ => return None,
        };
        Some(problem.lines([id]))
    };
    map.lines.ids().filter(|id| map.lines[*id].special != 0).filter_map(problem).collect()
}

pub(super) fn things_outside(world: &World) -> Vec<Problem> {
    let is_lost = |thing: &ThingId| {
        let at = world.map().things[*thing].position;
        let is_near = |line: LineId| {
            nearest_on_segment(world.map().ends(line, wadscope_wad::Face::Front), at).distance(at) < IN_THE_WALL
        };
        world.things().sector(*thing).is_none()
            && !world.things().kind(*thing).works_in_void
            && !world.layout().lines_in(Rect::around([at]).grown(IN_THE_WALL)).any(is_near)
    };
    let problem = |thing: ThingId| {
        let name =
            world.things().name(thing).map_or_else(|| format!("type {}", world.map().things[thing].kind), String::from);
        THING_OUTSIDE
            .found(format!("thing {thing} ({name}) is outside the map"))
            .remedy("move it into a sector, or delete it")
            .things([thing])
    };
    world.map().things.ids().filter(is_lost).map(problem).collect()
}

/// A map with only deathmatch or match starts is complete.
pub(super) fn player_start(world: &World) -> Vec<Problem> {
    let problem = || NO_START.found("the map has no player start").remedy("place a thing of type 1");
    let mut starts = [PLAYER_1_START].iter().chain(world.rules().things.other_starts);
    starts.all(|kind| world.things().last_of(*kind).is_none()).then(problem).into_iter().collect()
}
