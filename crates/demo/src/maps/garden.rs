//! The garden of MAP01: a crater, ramps, a sloped lift and a pond, sunk into a terrace.

use glam::{DVec2, dvec2};
use wadscope_wad::{PlaneKind::Floor, Slot};

use super::{
    band,
    rotunda::{BAYS, GATES, OUTSIDE},
};
use crate::plan::{
    Fields, Plan, Sector, Slope, Wall, edge, field,
    shapes::{heading, point, polygon, rectangle, sides},
    wall,
};

const SKY: i32 = 288;
const TERRACE: i32 = 96;
/// Where the lawn ends: to the east and west, and to the north.
const SIDE: i32 = 640;
const BACK: i32 = 1408;
const TERRACE_WIDTH: i32 = 160;

const CYPRESS: i32 = 54;
const BUSH: i32 = 43;

const LIFT_TAG: i32 = 1;
const WATER_TAG: i32 = 2;
const PRESS_LIFT: i32 = 62;
const WALK_LIFT: i32 = 88;
const TRANSFER_HEIGHTS: i32 = 242;

pub(super) fn draw(plan: &mut Plan) {
    let facade = wall("ASHLAR").top(edge("FRIEZE")).bottom(edge("MOSS"));
    let lawn = Sector::default()
        .floor(0, "GRASS")
        .sky(SKY)
        .light(224)
        .walls(facade)
        .riser(turfed("SLATE"))
        .lintel(wall("ASHLAR"));
    grounds(plan, &lawn);
    crater(plan, &lawn, point(0, 880));
    twin_ramps(plan, &lawn);
    uneven_ramps(plan, &lawn);
    lift(plan, &lawn);
    pond(plan, &lawn);
    plants(plan);
}

/// A wall that holds up a lawn.
fn turfed(texture: &'static str) -> Wall {
    wall(texture).top(edge("GRASSLIP")).bottom(edge("GRIME"))
}

fn grounds(plan: &mut Plan, lawn: &Sector) {
    let rotunda = polygon(DVec2::ZERO, OUTSIDE.into(), BAYS);
    let front = &rotunda[GATES[0] as usize..][..=GATES.len()];
    let grown = |by: i32| {
        let side = f64::from(SIDE + by);
        let back = f64::from(BACK + by);
        let corners = [(-side, front[0].y), (-side, back), (side, back), (side, front[0].y)];
        front.iter().copied().chain(corners.map(DVec2::from))
    };
    let parapet = wall("BRICK").top(edge("COPING")).bottom(edge("MOSS"));
    plan.draw(
        lawn.at(grown(TERRACE_WIDTH + 16))
            .floor(TERRACE + 32, "PAVING")
            .sky(TERRACE + 32)
            .walls(wall("ASHLAR"))
            .riser(parapet),
    );
    plan.draw(lawn.at(grown(TERRACE_WIDTH)).floor(TERRACE, "GRASS"));
    plan.draw(lawn.at(grown(0)));
    let forecourt =
        front.iter().copied().chain([(-288, 416), (-160, 560), (160, 560), (288, 416)].map(|(x, y)| point(x, y)));
    plan.draw(lawn.at(forecourt).floor(0, "PAVING"));

    // One edge texture gives each wing its row of windows.
    let windows = wall("ASHLAR").bottom(edge("WINDOW").with("offsety", 48.0)).edges(Slot::Middle).with("offsetx", 0);
    let wing = f64::from(SIDE);
    for x in [[wing, front[0].x], [-front[0].x, -wing]] {
        plan.mark(x.map(|x| dvec2(x, front[0].y)), Fields::default(), windows.clone());
    }
}

fn plants(plan: &mut Plan) {
    let side = SIDE + 104;
    let back = BACK + 104;
    let rows = (0..5).flat_map(|row| [-side, side].map(|x| point(x, back - 256 * row)));
    for at in rows.chain([-500, -250, 0, 250, 500].map(|x| point(x, back))) {
        plan.place(CYPRESS, at);
    }
    for (x, y) in
        [(-350, 372), (350, 372), (590, 400), (560, 1330), (-560, 1330), (-590, 850), (-150, 1236), (190, 1240)]
    {
        plan.place(BUSH, point(x, y));
    }
}

/// Two bands of triangles that meet at a rim of a stated height.
fn crater(plan: &mut Plan, lawn: &Sector, centre: DVec2) {
    const RIM: i32 = 36;
    const PIT: i32 = -28;
    const WOBBLE: [f64; 14] = [0.0, 0.6, -0.4, 0.9, 0.1, -0.8, 0.5, -0.2, 1.0, -0.5, 0.3, -0.9, 0.7, -0.3];
    let circle = |radius: f64, turn: f64| -> Vec<_> {
        let corner = |(index, wobble): (u32, f64)| {
            let bearing = (f64::from(index) + turn) * 360.0 / WOBBLE.len() as f64;
            (centre + heading(bearing) * radius * (1.0 + 0.07 * wobble)).round()
        };
        (0..).zip(WOBBLE).map(corner).collect()
    };
    let foot = circle(248.0, 0.5);
    let rim = circle(168.0, 0.0);
    let pit = circle(80.0, 0.5);
    for (resting, height, flat) in [(&foot, 0, "ROCK"), (&pit, PIT, "BASALT")] {
        for (corners, slope) in band(&rim, resting, RIM - height).into_iter().flatten() {
            plan.draw(lawn.at(corners).floor(height, flat).riser(wall("BASALT")).sloped(Floor, slope).sunlit());
        }
    }
    plan.draw(lawn.at(pit).floor(PIT - 12, "LAVA").light(255));
}

/// A rectangle whose floor climbs along the x axis, from the first of `x` to the second.
fn ramp(like: &Sector, x: [i32; 2], y: [i32; 2], slope: impl Fn([DVec2; 2]) -> Slope) -> Sector {
    let corners = rectangle(x, y);
    like.at(corners).sloped(Floor, slope([corners[1], corners[2]])).sunlit()
}

/// They climb the north wall to a landing, and a grass lip follows their side walls.
fn twin_ramps(plan: &mut Plan, lawn: &Sector) {
    let bank = lawn.clone().riser(turfed("BRICK"));
    let y = [BACK - 128, BACK];
    plan.draw(bank.at(rectangle([-64, 64], y)).floor(TERRACE, "GRASS"));
    for mirror in [-1, 1] {
        plan.draw(ramp(&bank, [384 * mirror, 64 * mirror], y, |top| Slope::of_line(top, TERRACE).automatic()));
    }
}

/// Side by side, they climb to different heights, and an infill closes the gap between them.
fn uneven_ramps(plan: &mut Plan, lawn: &Sector) {
    for (y, height, side) in [([480, 592], TERRACE / 3, "SLATE"), ([592, 704], TERRACE, "BRICK")] {
        let paved = lawn.clone().floor(0, "PAVING").riser(wall(side).top(edge("BAND")).bottom(edge("GRIME")));
        plan.draw(paved.at(rectangle([-SIDE, 64 - SIDE], y)).floor(height, "PAVING"));
        plan.draw(ramp(&paved, [320 - SIDE, 64 - SIDE], y, |top| Slope::of_line(top, height)));
    }
}

/// It comes down when it is pressed, or when someone steps on the plate before it.
fn lift(plan: &mut Plan, lawn: &Sector) {
    let x = [128 - SIDE, -SIDE];
    let y = [1024, 1152];
    let deck =
        lawn.clone().floor(TERRACE - 40, "PLANKS").riser(wall("METAL").top(edge("CHEVRON"))).with("id", LIFT_TAG);
    plan.draw(ramp(&deck, x, y, |top| Slope::of_line(top, 24)));
    let plate = rectangle([x[0], x[0] + 64], y);
    plan.draw(lawn.at(plate).floor(0, "METAL"));

    // Doom's UDMF repeats a line's tag in its first argument.
    let trigger = |special| field("special", special).with("id", LIFT_TAG).with("arg0", LIFT_TAG);
    for side in sides(&rectangle([x[1], x[0]], y)).take(3) {
        plan.mark(side, trigger(PRESS_LIFT), Fields::default());
    }
    for side in sides(&plate).take(3) {
        plan.mark(side, trigger(WALK_LIFT), Fields::default());
    }
}

/// A slipway runs down through the surface of Boom's deep water.
fn pond(plan: &mut Plan, lawn: &Sector) {
    const SURFACE: i32 = -36;
    const SHORE: i32 = SURFACE + 4;
    const BED: i32 = -96;
    let x = [368, 592];
    let south = 560;
    let shore = 704;
    let deep = 896;
    let north = 1152;
    let kerb = wall("SLATE").top(edge("COPING"));
    plan.draw(lawn.at(rectangle([x[0] - 24, x[1] + 24], [south - 24, north + 24])).floor(0, "PAVING").riser(kerb));

    let descent = |y: [i32; 2], like: Sector, by: i32| {
        let corners = rectangle(x, y);
        like.at(corners).sloped(Floor, Slope::of_line([corners[0], corners[1]], by).automatic())
    };
    plan.draw(descent([south, shore], lawn.clone().floor(SHORE, "COBBLES"), -SHORE));
    let water = lawn.clone().floor(BED, "WATER").with("id", WATER_TAG);
    plan.draw(descent([shore, deep], water.clone(), SHORE - BED));
    plan.draw(water.at(rectangle(x, [deep, north])));

    // The control sector: its floor is the surface, and its flat and light are those below.
    let control = rectangle([560, 568], [288, 296]);
    plan.draw(lawn.at(control).floor(SURFACE, "WATER").light(192).walls(wall("SLATE")));
    let special = field("special", TRANSFER_HEIGHTS).with("id", WATER_TAG).with("arg0", WATER_TAG);
    plan.mark([control[1], control[0]], special, Fields::default());
}
