//! The demo's two maps.

mod exhibits;
mod gallery;
mod garden;
mod rotunda;
mod skybox;

use glam::DVec2;

pub(super) use self::{exhibits::signs, gallery::gallery};
use super::plan::{
    Engine, Plan, Slope,
    shapes::{point, sides},
};

const PLAYER_START: i32 = 1;
const SLOPES_AND_WATER_DYNAMICS: i32 = 15501;

/// MAP01: a domed rotunda that opens on a garden.
pub(super) fn slope_hall() -> Plan {
    let mut plan = Plan::new(Engine::Risen3d);
    plan.place(PLAYER_START, point(0, -392)).set("angle", 90);
    plan.place(SLOPES_AND_WATER_DYNAMICS, point(0, -528));
    rotunda::draw(&mut plan);
    garden::draw(&mut plan);
    plan
}

/// The triangles that fill the space between two loops of as many corners, each with the slope that lifts its
/// corners on the `raised` loop. Each `$B` triangle is followed by the `$A` that takes its height from it.
fn band(raised: &[DVec2], resting: &[DVec2], amount: i32) -> Vec<[([DVec2; 3], Slope); 2]> {
    let pair = |([a, b], [c, d]): ([DVec2; 2], [DVec2; 2])| {
        [([a, b, c], Slope::of_line([a, b], amount)), ([c, d, b], Slope::of_apex([c, d], amount).automatic())]
    };
    sides(raised).zip(sides(resting)).map(pair).collect()
}
