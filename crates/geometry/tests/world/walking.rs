use glam::{DVec2, DVec3};
use wadscope_geometry::{Controls, Simulation, Viewpoint, Walker, World};
use wadscope_sketch::Sketch;

use crate::{rig::*, slopes::ramp};

fn standing(sketch: &Sketch) -> (World, Simulation) {
    let world = world(sketch);
    let mut simulation = Simulation::default();
    simulation.walker = Walker::new(&world, Viewpoint::at_start(&world).eye);
    (world, simulation)
}

fn walk((world, simulation): &mut (World, Simulation), push: DVec2, tics: u32) -> DVec3 {
    (0..tics).for_each(|_| simulation.step(world, &Controls { push, jump: false }));
    simulation.walker.as_ref().unwrap().feet()
}

#[test]
fn a_body_climbs_24_and_needs_56_of_headroom() {
    for (east, passes) in
        [([24, 128], true), ([25, 128], false), ([0, 56], true), ([0, 55], false), ([-100, 128], true)]
    {
        let feet = walk(&mut standing(&pair("doom", [0, 128], east)), DVec2::X, 100);
        let expected = if passes { DVec3::new(240.0, 32.0, east[0].into()) } else { DVec3::new(112.0, 32.0, 0.0) };
        assert!(feet.distance(expected) < 0.1, "{east:?}: {feet}");
    }
}

#[test]
fn a_body_slides_along_a_wall() {
    let feet = walk(&mut standing(&pair("doom", [0, 128], [0, 128])), DVec2::new(0.7, 0.7), 120);
    assert!(feet.distance(DVec3::new(240.0, 48.0, 0.0)) < 0.1, "{feet}");
}

#[test]
fn climbing_is_slower_and_less_so_in_water_with_water_dynamics() {
    let flooded = |marker: Option<i32>| {
        let mut sketch = ramp("$B000000", 96);
        sketch.sector(WEST, "id = 7;");
        sketch.control(200, 256, "special = 242; id = 7;");
        marker.into_iter().for_each(|kind| sketch.thing(kind, [8, 8], ""));
        sketch
    };
    let [level, wet, dry] = [pair("doom", [0, 256], [0, 256]), flooded(Some(15500)), flooded(None)]
        .map(|sketch| walk(&mut standing(&sketch), DVec2::X, 16));
    assert!(level.x > wet.x + 5.0 && wet.x > dry.x + 5.0, "{level} {wet} {dry}");
    assert_near(dry.z, dry.x * 0.75);
}

#[test]
fn a_body_walks_over_a_3d_floor() {
    let mut sketch = pair("srb2", [0, 256], [-200, 256]);
    sketch.sector(EAST, "id = 5;");
    sketch.control(-16, 8, "special = 100; arg0 = 5; arg1 = 255;");
    assert_eq!(walk(&mut standing(&sketch), DVec2::X, 100).z, 8.0);
}

#[test]
fn a_body_calls_a_lift_and_rides_it_up() {
    let mut sketch = pair("doom", [0, 256], [96, 256]);
    sketch.sector(EAST, "id = 1;");
    let line = sketch.line(JOINT, "special = 62; id = 1;");
    let mut scene = standing(&sketch);
    walk(&mut scene, DVec2::X, 40);
    assert_eq!(scene.1.press(&scene.0, DVec2::X), Some(line));
    assert_eq!([walk(&mut scene, DVec2::X, 80).z, walk(&mut scene, DVec2::ZERO, 120).z], [0.0, 96.0]);
}

#[test]
fn crossing_a_line_triggers_it() {
    let mut sketch = pair("doom", [0, 256], [0, 256]);
    sketch.sector(EAST, "id = 1;");
    sketch.line(JOINT, "special = 58; id = 1;");
    assert_eq!(walk(&mut standing(&sketch), DVec2::X, 100).z, 24.0);
}
