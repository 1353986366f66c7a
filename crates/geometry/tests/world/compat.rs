//! A program written against the first release still does what it did.

#![allow(deprecated)]

use glam::DVec3;
use wadscope_geometry::{Figure, Simulation};
use wadscope_sketch::point;
use wadscope_wad::Level::{Ceiling, Floor};

use crate::{rig::*, slopes::ramp};

#[test]
fn the_released_questions_get_their_answers() {
    let world = world(&ramp("$B000000", 48));
    assert_eq!(world.sector_at(point([64, 32])), Some(WEST));
    assert_eq!(world.plane(WEST, Floor).height_at(world.heart(WEST)), 24.0);
    assert_near(world.pick(&ray([64.0, 32.0, 100.0], DVec3::NEG_Z), |_| true).unwrap().distance, 76.0);
    let figure: Figure = world.figure(0.into(), DVec3::ZERO);
    assert_eq!(figure.foot, DVec3::new(32.0, 32.0, 12.0));
    assert_eq!(world.start().eye.z, 12.0 + 41.0);
}

#[test]
fn alter_lets_slopes_ride_and_revise_works_them_out_again() {
    let mut world = world(&ramp("$B000000", 48));
    world.alter(|map| {
        map.sectors[EAST].set_height(Floor, 100.0);
        (Vec::new(), vec![EAST])
    });
    assert_eq!(height(&world, Floor, [64, 32]), 24.0);
    world.revise(|_| Default::default());
    assert_eq!(height(&world, Floor, [64, 32]), 50.0);
    assert!(world.all_surfaces().eq(&world.rebuilt_whole()));
}

#[test]
fn what_alter_changed_outlasts_a_reset() {
    let mut sketch = pair("doom", [0, 132], [0, 0]);
    let door = sketch.line(JOINT, "special = 1;");
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    simulation.activate(&world, door);
    run(&mut simulation, &mut world, 10);
    world.alter(|map| {
        map.sectors[EAST].light = 96;
        (Vec::new(), vec![EAST])
    });
    simulation.reset(&mut world);
    assert_eq!((world.map().sectors[EAST].light, world.map().sectors[EAST].height(Ceiling)), (96, 0.0));
}

/// The check is the compiler's: the release's types had these traits, and a caller may rely on them.
const _: () = {
    const fn can_cross_threads_and_panics<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    can_cross_threads_and_panics::<wadscope_geometry::World>();
    can_cross_threads_and_panics::<wadscope_geometry::Simulation>();
};
