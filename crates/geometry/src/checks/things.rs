//! Things that the game cannot use: unknown, lost in the void, or stuck.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use wadscope_wad::{Check, Face, LineFlags, LineId, Problem, SectorId, ThingId};

use super::as_note;
use crate::{
    limits,
    math::{BoxTree, Rect, polygon::nearest_on_segment},
    query::{Reach, Spot},
    specials::things::{DEATHMATCH_START, PLAYER_1_START, ThingRole},
    world::{Mode, ThingFilter, World},
};

const OUTSIDE: Check = Check::warning("thing-outside");
const NO_START: Check = Check::warning("no-player-start");
const UNKNOWN: Check = Check::warning("unknown-thing");
const UNREADABLE: Check = Check::note("thing-definition");
const STUCK: Check = Check::warning("thing-stuck");

/// A torch that is sunk this far into a wall still shows, and mappers place them so.
const IN_THE_WALL: f64 = 16.0;
/// Bodies that only touch do not overlap.
const TOUCHING: f64 = 1.0 / 256.0;
/// Beyond this many, a stuck thing that is open to view is taken to be seen.
const MOST_LOOKS: usize = 2_000;

fn label(world: &World, thing: ThingId) -> String {
    match world.things().name(thing) {
        Some(name) => format!("thing {thing} ({name})"),
        None => format!("thing {thing} (type {})", world.map().things[thing].kind),
    }
}

pub(super) fn outside(world: &World) -> Vec<Problem> {
    let rules = &world.rules().things;
    let works_in_void = |thing| rules.table.get(rules.editor_number(thing)).is_some_and(|stock| stock.works_in_void);
    let is_lost = |thing: &ThingId| {
        let at = world.map().things[*thing].position;
        let is_near =
            |line: LineId| nearest_on_segment(world.map().ends(line, Face::Front), at).distance(at) < IN_THE_WALL;
        world.things().sector(*thing).is_none()
            && !works_in_void(&world.map().things[*thing])
            && !world.layout().lines_in(Rect::around([at]).grown(IN_THE_WALL)).any(is_near)
    };
    let problem = |thing: ThingId| {
        let problem = OUTSIDE.found(format!("{} is outside the map", label(world, thing)));
        problem.remedy("move it into a sector, or delete it").things([thing])
    };
    world.map().things.ids().filter(is_lost).map(problem).collect()
}

/// A map with only deathmatch or match starts is complete.
pub(super) fn player_start(world: &World) -> Vec<Problem> {
    let mut starts = [PLAYER_1_START].iter().chain(world.rules().things.other_starts);
    let has_none = starts.all(|kind| world.things().last_of(*kind).is_none());
    Vec::from_iter(has_none.then(|| NO_START.found("the map has no player start").remedy("place a thing of type 1")))
}

pub(super) fn unknown(world: &World) -> Vec<Problem> {
    let rules = &world.rules().things;
    let definitions = &world.info().definitions;
    let mut nameless = BTreeMap::<_, Vec<_>>::new();
    for (id, thing) in world.map().things.entries().filter(|(id, _)| world.things().name(*id).is_none()) {
        nameless.entry(rules.editor_number(thing)).or_default().push(id);
    }
    // The games pass over type 0 without a word.
    nameless
        .retain(|number, _| *number != 0 && rules.table.role(*number).is_none() && !definitions.defines_thing(*number));
    let problem = |(number, things): (i32, Vec<ThingId>)| {
        let problem = UNKNOWN.found(format!("nothing defines type {number}, which the map has {} of", things.len()));
        let problem = problem.remedy("correct the type, or open the file that defines it too").things(things);
        if definitions.is_complete() { problem } else { as_note(problem, "some definitions could not be read") }
    };
    nameless.into_iter().map(problem).collect()
}

/// Each class and file that could not be read, with the things that show the worse for it.
pub(super) fn unreadable(world: &World) -> Vec<Problem> {
    let things = world.things();
    let mut flaws: BTreeMap<_, _> = things.actors().flaws().into_iter().map(|flaw| (flaw, Vec::new())).collect();
    for (id, flaw) in world.map().things.ids().filter_map(|id| Some((id, things.flaw(id)?))) {
        flaws.entry(flaw.into()).or_default().push(id);
    }
    flaws.into_iter().map(|(flaw, things)| UNREADABLE.found(flaw).things(things)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum BodyKind {
    Start,
    Monster,
    Obstacle,
}

/// A solid thing.
#[derive(Clone, Copy)]
struct Body {
    thing: ThingId,
    kind: BodyKind,
    sector: SectorId,
    bounds: Rect,
    height: f64,
    speed: f64,
    /// A bit for each pair of a skill and a mode that it appears in.
    games: u16,
}

pub(super) fn stuck(world: &World, reach: &Reach) -> Vec<Problem> {
    let bodies = bodies(world);
    let tree = BoxTree::new(bodies.iter().map(|body| body.bounds));
    let mut problems = Vec::new();
    for body in bodies.iter().filter(|body| body.kind != BodyKind::Obstacle) {
        if problems.len() > limits::PROBLEMS_PER_CHECK {
            break;
        }
        let around = body.bounds.grown(body.speed);
        let neighbours: Vec<_> =
            tree.find(|rect| rect.touches(&around)).take(limits::LINES_NEARBY).map(|index| &bodies[index]).collect();
        let found = |fault: String, remedy: &str| {
            STUCK.found(format!("{} {fault}", label(world, body.thing))).remedy(remedy).things([body.thing])
        };
        let problem = if let Some(line) = line_through(world, body) {
            found(format!("is stuck in line {line}"), "move it clear of the line").lines([line])
        } else if let Some(other) =
            neighbours.iter().find(|other| is_reported_with(body, other) && collide(world, body, other))
        {
            found(format!("is stuck in {}", label(world, other.thing)), "move them apart").things([other.thing])
        } else if let Some(headroom) = reach.most_headroom(&world.model, body.sector, body.bounds.centre())
            && headroom < body.height
        {
            let fault = format!("is {} high, and its sector never has more than {headroom}", body.height);
            found(fault, "give the sector more height, or move it").sectors([body.sector])
        } else {
            continue;
        };
        let problem = problem.at(body.bounds.centre());
        let middle = world.things().position(body.thing) + DVec3::Z * body.height / 2.0;
        let region = reach.regions.at(&world.model, body.sector, middle.truncate());
        let spot = Spot { region, position: middle, normal: None };
        let is_seen = || problems.len() > MOST_LOOKS || reach.eyes(&world.model, &reach.flood).may_see(spot);
        problems.push(match body.kind {
            _ if world.info().definitions.alters_stock_things() => {
                as_note(problem, "the project may have changed its size")
            }
            BodyKind::Monster if !(reach.is_exposed(region) && is_seen()) => as_note(problem, "no player can see it"),
            BodyKind::Monster if problem.sectors.is_empty() && can_walk_free(world, body, &neighbours) => {
                as_note(problem, "it can walk free")
            }
            _ => problem,
        });
    }
    problems
}

fn bodies(world: &World) -> Vec<Body> {
    let rules = world.rules();
    let mut stock = FxHashMap::default();
    // Only the last start of a player is used. The others are voodoo dolls, which are put in harm's way on purpose.
    let mut last_starts = FxHashMap::default();
    let mut bodies = Vec::new();
    for (id, thing) in world.map().things.entries().rev() {
        let number = rules.things.editor_number(thing);
        let Some(sector) = world.things().sector(id) else { continue };
        let is_start = rules.things.table.role(number) == Some(ThingRole::Start);
        let solid =
            *stock.entry(number).or_insert_with(|| rules.things.table.get(number).and_then(|stock| stock.solid));
        let kind = match solid {
            _ if is_start && (number == DEATHMATCH_START || last_starts.insert(number, id).is_none()) => {
                BodyKind::Start
            }
            Some(solid) if solid.is_monster => BodyKind::Monster,
            Some(_) => BodyKind::Obstacle,
            None => continue,
        };
        let is_in_game = |skill: u8, mode: Mode| match number {
            _ if !is_start => ThingFilter { skill: Some(skill), mode: Some(mode) }.admits_under(rules, thing),
            DEATHMATCH_START => mode == Mode::Deathmatch,
            PLAYER_1_START => mode != Mode::Deathmatch,
            _ => mode == Mode::Cooperative,
        };
        let games = (1..=5).flat_map(|skill| Mode::ALL.map(|mode| is_in_game(skill, mode)));
        let radius = solid.map_or(rules.player.radius, |solid| solid.radius);
        bodies.push(Body {
            thing: id,
            kind,
            sector: world.layout().self_referencing_sector_at(thing.position).unwrap_or(sector),
            bounds: Rect::around([thing.position]).grown(radius - TOUCHING),
            height: if is_start { rules.player.least_height } else { world.things().kind(id).actor.height },
            speed: solid.map_or(0.0, |solid| solid.speed),
            games: games.fold(0, |bits, appears| bits << 1 | u16::from(appears)),
        });
    }
    bodies.reverse();
    bodies
}

fn line_through(world: &World, body: &Body) -> Option<LineId> {
    let blocking = match body.kind {
        BodyKind::Monster => LineFlags::BLOCKING | LineFlags::BLOCK_MONSTERS,
        _ => LineFlags::BLOCKING,
    };
    let blocks = |id: &LineId| {
        let line = &world.map().lines[*id];
        (line.facings().count() == 1 || line.flags.intersects(blocking))
            && !world.model.is_polyobject(*id)
            && body.bounds.touches_segment(world.map().ends(*id, Face::Front))
    };
    world.layout().lines_in(body.bounds).take(limits::LINES_NEARBY).filter(blocks).min()
}

/// A pair that are both able to move is reported once, under the first of them.
fn is_reported_with(body: &Body, other: &Body) -> bool {
    other.kind == BodyKind::Obstacle || body.thing < other.thing
}

fn collide(world: &World, body: &Body, other: &Body) -> bool {
    if body.thing == other.thing || body.games & other.games == 0 || !body.bounds.touches(&other.bounds) {
        return false;
    }
    let kinds = [body.kind, other.kind];
    // A deathmatch takes whichever start is free, and SRB2's players pass through each other.
    let is_deathmatch = [body, other].iter().any(|body| world.map().things[body.thing].kind == DEATHMATCH_START);
    let gives_way = (is_deathmatch && !kinds.contains(&BodyKind::Obstacle))
        || (kinds == [BodyKind::Start; 2] && !world.rules().has_skills);
    let is_over = |upper: &Body, lower: &Body| {
        world.things().position(upper.thing).z >= world.things().position(lower.thing).z + lower.height
    };
    let pass_each_other = world.rules().player.has_finite_things && (is_over(body, other) || is_over(other, body));
    !gives_way && !pass_each_other
}

/// Whether one step, in one of a monster's eight directions, takes it clear of everything. Other monsters walk too, so
/// one that it does not yet overlap is no obstacle, and nor is one that can step clear of it.
fn can_walk_free(world: &World, monster: &Body, neighbours: &[&Body]) -> bool {
    let holds_it = |other: &&&Body| {
        let steps_clear = || steps_of(world, other).any(|moved| !collide(world, &moved, monster));
        other.kind == BodyKind::Obstacle
            || (collide(world, monster, other) && !(other.kind == BodyKind::Monster && steps_clear()))
    };
    let holders: Vec<_> = neighbours.iter().filter(holds_it).collect();
    steps_of(world, monster).any(|moved| !holders.iter().any(|other| collide(world, &moved, other)))
}

/// The places, clear of lines, that a monster can get to in one step.
fn steps_of(world: &World, monster: &Body) -> impl Iterator<Item = Body> {
    let after = |step: DVec2| Body {
        bounds: Rect { min: monster.bounds.min + step, max: monster.bounds.max + step },
        ..*monster
    };
    (0..8).filter_map(move |eighth| {
        let direction = DVec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4);
        let moved = after(direction * monster.speed);
        // One that stands a whole step deep in a solid wall is seen to be in it, so that does not count as free.
        let nearly_moved = after(direction * (monster.speed - 4.0 * TOUCHING));
        let is_in_wall = line_through(world, &nearly_moved).is_some_and(|line| !world.map().lines[line].is_two_sided());
        (!is_in_wall && line_through(world, &moved).is_none()).then_some(moved)
    })
}
