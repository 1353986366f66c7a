//! From a map to its surfaces, edits, problems, picks and motion.

#![no_main]

use std::sync::Arc;

use glam::DVec3;
use wadscope_fuzz::{ArbitraryMap, stack};
use wadscope_geometry::{
    Context, Controls, Picker, Piece, Ray, Simulation, Viewpoint, Walker, World, back_to_front, problems,
};
use wadscope_wad::{LevelInfo, Map, Textures};

libfuzzer_sys::fuzz_target!(
    // On one thread, the same input always gives the same coverage.
    init: rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap(),
    |input: ArbitraryMap| explore(&input)
);

fn explore(input: &ArbitraryMap) {
    let stack = stack(&input.lumps());
    let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(input.game())).unwrap();
    let textures = Arc::new(Textures::new(&stack, input.game()));
    let load = |map: Map| {
        let context = Context { info: LevelInfo::read(&stack, &map), ..Context::default() };
        World::new(map, textures.clone(), context)
    };
    let mut world = load(map);
    check_surfaces(&world);
    for edit in input.edits() {
        world.set_field(edit.element, edit.key, Some(&edit.value)).unwrap();
    }
    let loaded = load(world.authored().to_map());
    for (edited, fresh) in world.all_surfaces().zip(loaded.all_surfaces()) {
        assert_eq!(edited, fresh, "the edits left a stale surface");
    }
    assert_eq!(world.all_surfaces().count(), loaded.all_surfaces().count());
    for problem in problems(&world) {
        Viewpoint::of_problem(&world, &problem);
    }

    let view = Viewpoint::at_start(&world);
    let ray = Ray { origin: view.eye, direction: (view.forward() - DVec3::Z / 4.0).normalize() };
    assert!(Picker::new(world.appearance(0)).surface(&ray, |_| true).is_none_or(|hit| hit.distance.is_finite()));
    back_to_front(world.all_surfaces().take(32).flat_map(|surface| Piece::of(surface, ())).collect(), view.eye);
    for thing in world.map().things.ids() {
        world.things().billboard(thing, view.eye);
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
