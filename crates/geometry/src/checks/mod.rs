//! Each check is a small function from the world to problems. Those that decide how a map is built, such as a
//! slope's shape, run in the dialect that needs them.

mod edges;
mod lines;
mod sectors;
mod slopes;
mod specials;
mod textures;
mod undrawn;

use rayon::prelude::*;
use wadscope_wad::Problem;

pub use self::edges::{edge_differs_in_game, edge_unseen};
use crate::{
    limits::{self, LIMIT},
    world::World,
};

const CHECKS: &[fn(&World) -> Vec<Problem>] = &[
    sectors::unclosed,
    sectors::without_ground,
    sectors::wrong_references,
    lines::zero_length,
    lines::crossing_and_overlapping,
    lines::two_sided_flags,
    textures::holes,
    textures::unknown,
    slopes::holes,
    slopes::hidden_textures,
    slopes::headroom,
    edges::unused,
    specials::tags,
    specials::things_outside,
    specials::player_start,
    undrawn::features,
];

/// Everything that is wrong or worth knowing, worst first.
pub fn problems(world: &World) -> Vec<Problem> {
    let mut problems = [&world.map().problems[..], &world.info().problems, &world.textures().problems()].concat();
    problems.extend(world.lowered.problems().cloned());
    problems.par_extend(CHECKS.par_iter().flat_map_iter(|check| check(world)));
    problems.sort_by_key(|problem| problem.check);

    let mut listed = Vec::new();
    for same in problems.chunk_by(|a, b| a.check == b.check) {
        listed.extend(same.iter().take(limits::PROBLEMS_PER_CHECK).map(|problem| located(world, problem.clone())));
        if let Some(more @ 1..) = same.len().checked_sub(limits::PROBLEMS_PER_CHECK) {
            listed.push(
                LIMIT.found(format!("at least {more} more problems of the kind {} are not listed", same[0].check.code)),
            );
        }
    }
    listed.sort_by_key(|problem| problem.check);
    listed
}

fn located(world: &World, mut problem: Problem) -> Problem {
    let of_line = || problem.lines.first().map(|line| world.map().midpoint(*line));
    let of_thing = || problem.things.first().map(|thing| world.map().things[*thing].position);
    problem.at = problem
        .at
        .or_else(of_line)
        .or_else(of_thing)
        .or_else(|| problem.sectors.first().map(|sector| world.layout().interior_point(*sector)));
    problem
}

/// "1 line" or "3 lines".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
