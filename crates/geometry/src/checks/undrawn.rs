//! What a map uses and wadscope does not draw. No difference from the game should be a silent one.

use wadscope_wad::{Check, Fields, Line, Problem};

use crate::{model::rules::Feature, world::World};

pub(super) fn features(world: &World) -> Vec<Problem> {
    let mut problems: Vec<_> = world.rules().undrawn.iter().filter_map(|feature| uses_of(world, feature)).collect();
    if world.info().gldefs.has_shaders() {
        problems.push(Check::NOT_DRAWN.found("the files define shaders in GLDEFS, which wadscope does not run"));
    }
    problems
}

fn uses_of(world: &World, feature: &Feature) -> Option<Problem> {
    let map = world.map();
    let has_field =
        |fields: &Fields| feature.fields.iter().any(|start| fields.iter().any(|(key, _)| key.starts_with(start)));
    let line_uses = |line: &Line| {
        let specials = world.rules().specials;
        // The features of a port that translates its numbers are listed under ZDoom's.
        let special = match specials.translation {
            Some(_) => specials.as_zdoom(line).map_or(0, |line| line.special),
            None => line.special,
        };
        feature.specials.contains(&special)
            || line.facings().any(|(_, facing)| has_field(&map.sides[facing.side].fields))
    };
    let thing_uses = |thing| feature.things.contains(&world.rules().things.editor_number(thing));
    let problem = Check::NOT_DRAWN
        .found(format!("the map uses {}, which wadscope does not draw", feature.name))
        .lines(map.lines.ids().filter(|id| line_uses(&map.lines[*id])))
        .sectors(map.sectors.ids().filter(|id| has_field(&map.sectors[*id].fields)))
        .things(map.things.ids().filter(|id| thing_uses(&map.things[*id])));
    (problem.lines.len() + problem.sectors.len() + problem.things.len() > 0).then_some(problem)
}
