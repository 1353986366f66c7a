//! Each check is a small function from the world to problems. Those that decide how a map is built, such as a
//! slope's shape, run in the dialect that needs them.

mod alignment;
mod codes;
mod edges;
mod holes;
mod lines;
mod progress;
mod sectors;
mod slope_fit;
mod slope_intent;
mod slopes;
mod specials;
mod textures;
mod things;
mod undrawn;

use rayon::prelude::*;
use wadscope_wad::{Check, Problem, Severity};

pub use self::{
    alignment::misaligned_textures,
    codes::problem_codes,
    edges::{edge_differs_in_game, edge_unseen},
};
use crate::{
    limits::{self, LIMIT},
    query::Reach,
    world::World,
};

/// These hold wherever in the map their flaws lie.
const CHECKS: &[fn(&World) -> Vec<Problem>] = &[
    holes::filled_pits,
    textures::unknown,
    slopes::holes,
    slopes::hidden_textures,
    slopes::headroom,
    edges::unused,
    things::outside,
    things::player_start,
    things::unknown,
    things::unreadable,
    undrawn::features,
];

/// Their flaws do no harm in a part of the map that is sealed from view.
const CHECKS_OF_STRUCTURE: &[fn(&World) -> Vec<Problem>] = &[
    sectors::unclosed,
    sectors::without_ground,
    sectors::wrong_references,
    lines::zero_length,
    lines::crossing_and_overlapping,
    lines::two_sided_flags,
];

/// These go by where a player can get to.
const CHECKS_OF_PLAY: &[fn(&World, &Reach) -> Vec<Problem>] =
    &[holes::missing_textures, specials::targets, progress::keys, progress::teleporters, progress::exit, things::stuck];

/// Everything that is wrong or worth knowing, worst first.
pub fn problems(world: &World) -> Vec<Problem> {
    world.build_surfaces(world.chunks());
    let run_all = |checks: &[fn(&World) -> Vec<Problem>]| -> Vec<Problem> {
        checks.par_iter().flat_map_iter(|check| check(world)).collect()
    };
    let (reach, (anywhere, of_structure)) =
        rayon::join(|| Reach::of(world), || (run_all(CHECKS), run_all(CHECKS_OF_STRUCTURE)));
    let mut problems = [&world.map().problems[..], &world.info().problems, &world.textures().problems()].concat();
    problems.extend(world.lowered.problems().map(|problem| slope_intent::with_likely_remedy(world, problem)));
    problems.extend(anywhere);
    problems.extend(of_structure.into_iter().map(|problem| noted_if_sealed(world, &reach, problem)));
    problems.par_extend(CHECKS_OF_PLAY.par_iter().flat_map_iter(|check| check(world, &reach)));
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

/// The same flaw where it does no harm. It keeps its code, and says why.
fn as_note(mut problem: Problem, why: &str) -> Problem {
    problem.check = Check::note(problem.check.code);
    problem.message = format!("{} ({why})", problem.message);
    problem
}

fn noted_if_sealed(world: &World, reach: &Reach, problem: Problem) -> Problem {
    let beside_lines = problem.lines.iter().flat_map(|line| reach.regions.beside(*line));
    let of_sectors = problem.sectors.iter().flat_map(|sector| reach.regions.of_sector(*sector));
    let mut regions = beside_lines.chain(of_sectors.filter(|_| problem.lines.is_empty()));
    let is_sealed = problem.check.severity == Severity::Warning
        && problem.check != LIMIT
        && !problem.lines.iter().any(|line| world.model.is_polyobject(*line))
        && !regions.any(|region| reach.is_exposed(region));
    if is_sealed { as_note(problem, "no player can see it") } else { problem }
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
