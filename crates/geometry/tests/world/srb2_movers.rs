//! SRB2's movers and linedef executors.

use glam::DVec2;
use wadscope_geometry::{Controls, Links, Simulation, Viewpoint, Walker, World};
use wadscope_sketch::Sketch;
use wadscope_wad::{LineId, PlaneKind, SectorId};

use crate::rig::*;

const TAGGED: SectorId = SectorId(2);

/// Rooms with floors at 100, 20 and 60. The last has tag 1.
fn rooms() -> Sketch {
    let mut sketch = row("srb2", &[[100, 400], [20, 400], [60, 400]]);
    sketch.sector(TAGGED, "id = 1;");
    sketch
}

fn heights<const N: usize>(mut world: World, plane: (SectorId, PlaneKind), tics: [u32; N]) -> [f64; N] {
    let mut simulation = Simulation::default();
    simulation.settle(&mut world);
    tics.map(|until| {
        let tics = until - simulation.tic();
        run(&mut simulation, &mut world, tics);
        world.map().sectors[plane.0].height(plane.1)
    })
}

fn floors<const N: usize>(sketch: &Sketch, tics: [u32; N]) -> [f64; N] {
    heights(world(sketch), (TAGGED, PlaneKind::Floor), tics)
}

/// A control sector at `x`, with a trigger on its first line and specials on the next. Returns those lines.
fn executors(sketch: &mut Sketch, x: i32, trigger: &str, specials: &[&str]) -> Vec<LineId> {
    let outline = wadscope_sketch::rectangle([x, 1000], [x + 64, 1064]);
    sketch.room(&outline, 8, 50);
    let fields = std::iter::once(&trigger).chain(specials).enumerate();
    fields
        .map(|(index, fields)| sketch.line([index, (index + 1) % 4].map(|at| outline[at].to_array()), fields))
        .collect()
}

fn walking(sketch: &Sketch) -> (World, Simulation) {
    let world = world(sketch);
    let mut simulation = Simulation::default();
    simulation.walker = Walker::new(&world, Viewpoint::at_start(&world).eye);
    (world, simulation)
}

fn walk((world, simulation): &mut (World, Simulation), push: DVec2, tics: u32) {
    (0..tics).for_each(|_| simulation.step(world, &Controls { push, jump: false }));
}

#[test]
fn a_steady_mover_waits_goes_to_the_front_and_then_to_the_back() {
    let mut sketch = rooms();
    sketch.line(west_of(1), "special = 56; arg0 = 1; arg2 = 16; arg3 = 8; arg4 = 5; arg5 = 3;");
    // It is at the front's height at tic 15, and knows that it has arrived at tic 16.
    assert_eq!(floors(&sketch, [5, 10, 15, 19, 29]), [60.0, 80.0, 100.0, 100.0, 80.0]);
}

#[test]
fn an_eased_mover_is_slower_near_its_ends() {
    let mut sketch = rooms();
    sketch.line(west_of(1), "special = 53; arg0 = 1; arg2 = 16; arg3 = 16;");
    // The first step is 4. Then it is 36 from the front, so the next is (36 / 25 + 1 / 4) x 4 / 2.
    let [first, second] = floors(&sketch, [1, 2]);
    assert_near(first, 64.0);
    assert_near(second, 67.38);
}

#[test]
fn a_binary_mover_takes_its_speed_from_its_length() {
    let mut sketch = rooms();
    sketch.line(west_of(1), "special = 54; id = 1;");
    assert_eq!(heights(binary_srb2_world(&sketch), (TAGGED, PlaneKind::Floor), [1]), [60.0 + 128.0 / 4.0]);
}

#[test]
fn a_crusher_stops_one_over_the_floor_and_goes_back_at_its_other_speed() {
    let mut sketch = rooms();
    sketch.line(west_of(1), "special = 61; arg0 = 1; arg2 = 400; arg3 = 4;");
    assert_eq!(heights(world(&sketch), (TAGGED, PlaneKind::Ceiling), [3, 4, 14]), [100.0, 61.0, 71.0]);
}

#[test]
fn a_mover_that_the_map_starts_lets_the_window_rest() {
    let mut sketch = rooms();
    sketch.line(west_of(1), "special = 56; arg0 = 1; arg2 = 16; arg3 = 8;");
    let mut simulation = Simulation::default();
    run(&mut simulation, &mut world(&sketch), 3);
    assert!(simulation.is_in_motion() && !simulation.is_busy());
}

#[test]
fn a_bobbing_platform_sinks_under_the_walker_and_comes_back() {
    let mut sketch = row("srb2", &[[0, 400]]);
    sketch.sector(WEST, "id = 1;");
    let (control, _) = sketch.control(0, 20, "special = 150; arg0 = 1; arg1 = 16;");
    let mut scene = walking(&sketch);
    walk(&mut scene, DVec2::ZERO, 60);
    assert_eq!(scene.1.walker.take().unwrap().feet().z, 4.0);
    walk(&mut scene, DVec2::ZERO, 60);
    assert_eq!(scene.0.map().sectors[control].height(PlaneKind::Ceiling), 20.0);
}

#[test]
fn executors_at_the_start_act_before_the_first_tic_or_after_their_delay() {
    let mut sketch = rooms();
    let set_floor = "special = 400; arg0 = 1;";
    let raise_later = "special = 405; arg0 = 1; arg2 = 10; arg3 = 8; executordelay = 20;";
    executors(&mut sketch, 0, "special = 399;", &[set_floor, raise_later]);
    assert_eq!(floors(&sketch, [0, 20, 25, 99]), [8.0, 8.0, 13.0, 18.0]);
}

#[test]
fn a_trigger_sector_fires_once_or_on_each_entry() {
    for (firing, expected) in [(1, 70), (2, 80), (3, 100)] {
        let mut sketch = row("srb2", &[[0, 200]; 3]);
        sketch.sector(TAGGED, "id = 1; lightlevel = 60;");
        sketch.sector(EAST, "triggertag = 7;");
        let trigger = format!("special = 300; id = 7; arg0 = {firing};");
        let lines = executors(&mut sketch, 0, &trigger, &["special = 467; arg0 = 1; arg1 = 10; arg3 = 1;"]);
        let mut scene = walking(&sketch);
        walk(&mut scene, DVec2::X, 80);
        walk(&mut scene, DVec2::NEG_X, 80);
        assert_eq!(scene.0.map().sectors[TAGGED].light, expected, "firing {firing}");

        let model = scene.0.model();
        assert_eq!(Links::from_line(model, lines[0]).lines, [lines[1]]);
        assert_eq!(Links::to_line(model, lines[1]).lines, [lines[0]]);
        assert_eq!(Links::to_line(model, lines[0]).sectors, [EAST]);
    }
}

#[test]
fn an_executor_teleports_the_walker() {
    let mut sketch = rooms();
    sketch.sector(WEST, "triggertag = 7;");
    sketch.thing(751, middle_of(2), "id = 4;");
    executors(&mut sketch, 0, "special = 300; id = 7;", &["special = 412; arg0 = 4;"]);
    let mut scene = walking(&sketch);
    walk(&mut scene, DVec2::ZERO, 2);
    assert_eq!(scene.1.walker.unwrap().feet().to_array(), [320.0, 64.0, 60.0]);
}

#[test]
fn a_3d_floor_vanishes_and_a_reset_brings_it_back() {
    let mut sketch = rooms();
    let (control, _) = sketch.control(100, 120, "special = 100; arg0 = 1; arg1 = 255;");
    sketch.sector(control, "id = 2;");
    executors(&mut sketch, 0, "special = 399;", &["special = 445; arg0 = 1; arg1 = 2;"]);
    let mut world = world(&sketch);
    let flats = |world: &World| world.surfaces(world.sector_chunk(TAGGED)).len();
    let mut simulation = Simulation::default();
    simulation.settle(&mut world);
    assert_eq!(flats(&world), 2);
    simulation.reset(&mut world);
    assert_eq!(flats(&world), 4);
}

#[test]
fn executors_that_call_each_other_for_ever_do_not_hang() {
    let mut sketch = rooms();
    let call = "special = 450; arg0 = 7;";
    executors(&mut sketch, 0, "special = 399;", &[call]);
    executors(&mut sketch, 100, "special = 300; id = 7;", &["special = 400; arg0 = 1;", call, call]);
    assert_eq!(floors(&sketch, [0]), [8.0]);
}

#[test]
fn a_dynamic_slope_follows_its_sectors_and_a_plain_one_stays() {
    // The east room slopes from 100 at its west side down to its own floor at 20, which then rises by 40.
    for (flags, expected) in [(0, 60.0), (2, 80.0)] {
        let mut sketch = rooms();
        sketch.sector(EAST, "id = 2;");
        sketch.line(west_of(1), &format!("special = 700; arg0 = 2; arg2 = {flags};"));
        executors(&mut sketch, 0, "special = 399;", &["special = 405; arg0 = 2; arg2 = 40; arg3 = 80;"]);
        let mut world = world(&sketch);
        let mut simulation = Simulation::default();
        run(&mut simulation, &mut world, 9);
        assert_eq!(world.map().sectors[EAST].height(PlaneKind::Floor), 60.0);
        assert_near(height(&world, PlaneKind::Floor, middle_of(1)), expected);
        simulation.reset(&mut world);
        assert_near(height(&world, PlaneKind::Floor, middle_of(1)), 60.0);
    }
}
