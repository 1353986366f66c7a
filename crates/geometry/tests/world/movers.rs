use glam::DVec3;
use wadscope_geometry::{Light, Simulation};
use wadscope_wad::PlaneKind;

use crate::{rig::*, slopes::ramp};

/// The east room's floor and ceiling after each count of tics.
fn heights_after<const N: usize>(east: [i32; 2], special: i32, tics: [u32; N]) -> [[f64; 2]; N] {
    let mut sketch = pair("doom", [0, 132], east);
    sketch.sector(EAST, "id = 1;");
    let line = sketch.line(JOINT, &format!("special = {special}; id = 1;"));
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    assert!(simulation.activate(&world, line));
    tics.map(|until| {
        let tics = until - simulation.tic();
        run(&mut simulation, &mut world, tics);
        PlaneKind::BOTH.map(|kind| world.map().sectors[EAST].height(kind))
    })
}

#[test]
fn a_door_opens_to_4_under_its_neighbour_waits_and_shuts() {
    // 2 units a tic, and 150 tics open.
    assert_eq!(
        heights_after([0, 0], 1, [10, 64, 214, 224, 300]).map(|[_, ceiling]| ceiling),
        [20.0, 128.0, 128.0, 108.0, 0.0]
    );
}

#[test]
fn a_lift_sinks_to_its_lowest_neighbour_and_returns() {
    // 4 units a tic, and 3 seconds down.
    assert_eq!(
        heights_after([64, 132], 62, [4, 16, 121, 125, 200]).map(|[floor, _]| floor),
        [48.0, 0.0, 0.0, 16.0, 64.0]
    );
}

#[test]
fn a_generalised_floor_reads_its_bits() {
    // Floors start at 0x6000. Switch repeatable (3), normal speed (1 << 3), up (1 << 6), by 24 (6 << 7).
    assert_eq!(
        heights_after([0, 132], 0x6000 | 3 | 1 << 3 | 1 << 6 | 6 << 7, [5, 50]).map(|[floor, _]| floor),
        [10.0, 24.0]
    );
}

#[test]
fn a_slope_rides_its_lift_and_a_reset_puts_it_back() {
    let mut sketch = ramp("$B000000", 48);
    sketch.sector(WEST, "id = 1;");
    let line = sketch.line(WEST_WALL, "special = 92; id = 1;");
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    simulation.activate(&world, line);
    run(&mut simulation, &mut world, 100);
    assert_eq!(height(&world, PlaneKind::Floor, [64, 32]), 24.0 + 24.0);
    simulation.reset(&mut world);
    assert_eq!(height(&world, PlaneKind::Floor, [64, 32]), 24.0);
}

#[test]
fn a_bolt_flies_25_a_tic_and_bursts_on_the_real_slope() {
    let mut world = world(&ramp("$B000000", 128));
    let mut simulation = Simulation::default();
    simulation.fire(ray([4.0, 32.0, 90.0], DVec3::X));
    run(&mut simulation, &mut world, 2);
    assert_eq!((simulation.bolts()[0].position(0.5).x, simulation.bolts()[0].burst(1.0)), (4.0 + 37.5, None));
    run(&mut simulation, &mut world, 3);
    // It met the slope at x = 90, and stands off it along its normal.
    let burst = simulation.bolts()[0].position(1.0) - DVec3::new(90.0, 32.0, 90.0);
    assert!(burst.normalize().distance(DVec3::new(-1.0, 0.0, 1.0).normalize()) < 0.01, "{burst}");
    run(&mut simulation, &mut world, 30);
    assert!(!simulation.is_busy());
}

#[test]
fn a_bolt_vanishes_into_the_sky() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    sketch.sector(WEST, r#"textureceiling = "F_SKY1";"#);
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    simulation.fire(ray([32.0, 32.0, 40.0], DVec3::Z));
    run(&mut simulation, &mut world, 4);
    assert_eq!(simulation.bolts(), []);
}

#[test]
fn light_does_not_leak_into_a_sealed_room() {
    let light = Light { position: DVec3::new(100.0, 32.0, 40.0), radius: 300.0, colour: glam::Vec3::ONE };
    for (east, reaches) in [([0, 128], true), ([128, 256], false)] {
        assert_eq!(light.sectors_reached(world(&pair("doom", [0, 128], east)).model()).contains(&EAST), reaches);
    }
}
