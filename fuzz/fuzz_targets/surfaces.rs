//! From a map to its surfaces, problems, picks and motion.

#![no_main]

use std::sync::Arc;

use glam::DVec3;
use wadscope_fuzz::{ArbitraryMap, stack};
use wadscope_geometry::{Context, Controls, Piece, Ray, Simulation, Walker, World, back_to_front};
use wadscope_wad::{LevelInfo, Textures};

libfuzzer_sys::fuzz_target!(
    // On one thread, the same input always gives the same coverage.
    init: rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap(),
    |input: ArbitraryMap| explore(&input)
);

fn explore(input: &ArbitraryMap) {
    let stack = stack(&input.lumps());
    let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(input.game())).unwrap();
    let context = Context { info: LevelInfo::read(&stack, &map), ..Context::default() };
    let mut world = World::new(map, Arc::new(Textures::new(&stack, input.game())), context);
    check_surfaces(&world);
    for problem in world.problems() {
        world.view_of_problem(&problem);
    }

    let view = world.start();
    let ray = Ray { origin: view.eye, direction: (view.forward() - DVec3::Z / 4.0).normalize() };
    assert!(world.pick(&ray, |_| true).is_none_or(|hit| hit.distance.is_finite()));
    back_to_front(world.all_surfaces().take(32).flat_map(|surface| Piece::of(surface, ())).collect(), view.eye);
    for thing in world.map().things.ids() {
        world.figure(thing, view.eye);
    }

    let mut simulation = Simulation::default();
    simulation.walker = Walker::new(&world, view.eye);
    simulation.fire(ray);
    for line in world.map().lines.ids() {
        simulation.activate(&world, line);
    }
    for _ in 0..4 {
        simulation.step(&mut world, &Controls { push: view.heading() * 2.0, jump: true });
    }
    check_surfaces(&world);
}

fn check_surfaces(world: &World) {
    for surface in world.all_surfaces() {
        let is_sound = |point: &DVec3| point.as_vec3().is_finite() && surface.uv(*point).is_finite();
        assert!(surface.normal.is_finite() && surface.points().iter().all(is_sound), "{surface:?}");
    }
}
