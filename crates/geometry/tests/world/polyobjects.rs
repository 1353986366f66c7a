//! Polyobjects in motion.

use glam::DVec2;
use wadscope_geometry::{Activator, Controls, Origin, Simulation, Viewpoint, Walker, World};
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::{Element, Face, LineId, SectorId, Value};

use crate::rig::*;

/// A hall of 512 x 128, and a pen to build polyobjects in.
fn hall(namespace: &str) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    sketch.room(&rectangle([0, 0], [512, 128]), 0, 128);
    sketch.room(&rectangle([0, 1000], [512, 1200]), 0, 128);
    sketch.thing(1, [32, 64], "");
    sketch
}

/// A slab 16 thick and 128 long, which spans the hall at `x` and turns about its south-west corner. Returns its west
/// side, which has `fields`.
fn slab(sketch: &mut Sketch, number: i32, x: i32, mirror: i32, fields: &str) -> LineId {
    sketch.outer_walls(SectorId(1), &rectangle([x, 1032], [x + 16, 1160]));
    sketch.line([[x + 16, 1032], [x + 16, 1160]], &format!("special = 1; arg0 = {number}; arg1 = {mirror};"));
    sketch.thing(9300, [x, 1032], &format!("angle = {number};"));
    sketch.thing(9301, [x, 0], &format!("angle = {number};"));
    sketch.line([[x, 1032], [x, 1160]], fields)
}

/// Where the end of a west side that is away from the pivot is drawn.
fn tip(world: &World, line: LineId) -> [f64; 2] {
    let [tip, _] = world.model().line_ends(line, Face::Front);
    let wall = &world.surfaces(world.line_chunk(line))[0];
    assert!(wall.points().iter().any(|point| point.truncate().distance(tip) < 1e-6));
    tip.to_array().map(|coordinate| (coordinate * 1e3).round() / 1e3)
}

#[test]
fn a_door_swings_about_its_spot_and_its_mirror_the_other_way() {
    let mut sketch = hall("zdoom");
    let sides = [slab(&mut sketch, 1, 200, 2, ""), slab(&mut sketch, 2, 300, 0, "")];
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    // A 256th of a turn each tic, through a quarter turn, and 10 tics open.
    assert_eq!(simulation.run_special(&mut world, 7, [1, 8, 64, 10, 0], Activator::MAP), Some(true));
    run(&mut simulation, &mut world, 74);
    assert_eq!(sides.map(|side| tip(&world, side)), [[72.0, 0.0], [428.0, 0.0]]);
    run(&mut simulation, &mut world, 63);
    assert!(simulation.is_polyobject_moving(&world, 2));
    run(&mut simulation, &mut world, 1);
    assert_eq!(sides.map(|side| tip(&world, side)), [[200.0, 128.0], [300.0, 128.0]]);
    assert!(!simulation.is_polyobject_moving(&world, 2));
}

#[test]
fn a_pose_is_drawn_between_tics_outlasts_an_edit_and_ends_with_a_reset() {
    let mut sketch = hall("zdoom");
    let side = slab(&mut sketch, 1, 200, 0, "");
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    let slide = [1, 32, 0, 100, 0];
    assert_eq!(
        [4, 4].map(|special| simulation.run_special(&mut world, special, slide, Activator::MAP)),
        [Some(true), Some(false)]
    );
    run(&mut simulation, &mut world, 10);
    simulation.present(&mut world, 0.25);
    assert_eq!(tip(&world, side), [237.0, 128.0]);
    run(&mut simulation, &mut world, 50);
    set(&mut world, Element::Sector(WEST), "id", Value::Integer(3));
    assert_eq!(tip(&world, side), [300.0, 128.0]);
    simulation.reset(&mut world);
    assert_eq!(tip(&world, side), [200.0, 128.0]);
}

#[test]
fn the_walker_opens_a_sliding_door_by_its_own_side_and_goes_through() {
    let mut sketch = hall("zdoom");
    let door = slab(
        &mut sketch,
        1,
        200,
        0,
        "special = 8; arg0 = 1; arg1 = 32; arg2 = 64; arg3 = 128; arg4 = 200; playeruse = true;",
    );
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    simulation.walker = Walker::new(&world, Viewpoint::at_start(&world).eye);
    let mut reached = Vec::new();
    for _ in 0..2 {
        (0..120).for_each(|_| simulation.step(&mut world, &Controls { push: DVec2::X, jump: false }));
        reached.push((simulation.walker.as_ref().unwrap().feet().x.round(), simulation.press(&world, DVec2::X)));
    }
    assert_eq!(reached, [(184.0, Some(door)), (496.0, None)]);
}

/// A platform of 64 x 64 with its top at 8, around (64, 64). It starts to move by `executor`.
fn srb2_platform(executor: &str) -> (Sketch, LineId) {
    let mut sketch = hall("srb2");
    let outline = rectangle([32, 1032], [96, 1096]);
    sketch.outer_walls(SectorId(1), &outline);
    sketch.room(&outline, 0, 8);
    let first = sketch.line([[32, 1032], [32, 1096]], "special = 20; arg0 = 1; arg1 = -1;");
    sketch.thing(760, [64, 1064], "id = 1;");
    sketch.thing(761, [64, 64], "id = 1;");
    sketch.thing(1, [48, 64], "");
    sketch.room(&rectangle([0, 2000], [64, 2064]), 0, 0);
    sketch.line([[0, 2000], [0, 2064]], "special = 399;");
    sketch.line([[0, 2064], [64, 2064]], executor);
    (sketch, first)
}

#[test]
fn a_platform_carries_the_walker_along_its_waypoints() {
    let (mut sketch, _) = srb2_platform("special = 488; arg0 = 1; arg1 = 16; arg2 = 3;");
    sketch.thing(753, [164, 64], "arg0 = 3; arg1 = 0; height = 4;");
    sketch.thing(753, [164, 64], "arg0 = 3; arg1 = 1; height = 44;");
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    simulation.walker = Walker::new(&world, Viewpoint::at_start(&world).eye);
    run(&mut simulation, &mut world, 99);
    let feet = simulation.walker.unwrap().feet();
    assert!(feet.distance([148.0, 64.0, 48.0].into()) < 1e-3, "{feet}");
}

#[test]
fn the_flat_of_a_turning_platform_turns_with_it() {
    let (sketch, first) = srb2_platform("special = 484; arg0 = 1; arg1 = 80; arg2 = 50;");
    let mut world = world(&sketch);
    let corners = |world: &World| {
        let surfaces = world.surfaces(world.line_chunk(first));
        let flat = surfaces.iter().find(|surface| matches!(surface.origin, Origin::Flat { .. })).unwrap();
        flat.points().iter().map(|point| (point.truncate(), flat.uv(*point))).collect::<Vec<_>>()
    };
    let before = corners(&world);
    run(&mut Simulation::default(), &mut world, 9);
    for ((from, old_uv), (to, uv)) in before.into_iter().zip(corners(&world)) {
        assert_near((from - 64.0).angle_to(to - 64.0).to_degrees(), 50.0);
        assert!(uv.distance(old_uv) < 1e-6);
    }
}
