//! Compiled ACS, run against a small live map.

#![no_main]

use std::sync::Arc;

use wadscope_geometry::{Activator, Context, Controls, Simulation, ThingFilter, World};
use wadscope_script::acs::Machine;
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::Textures;

const TICS: usize = 6;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut sketch = Sketch::new("zdoom");
    for tag in 0..3 {
        let room = sketch.room(&rectangle([128 * tag, 0], [128 * tag + 128, 128]), 16 * tag, 128);
        sketch.sector(room, &format!("id = {tag};"));
        sketch.line([[128 * tag, 0], [128 * tag, 128]], &format!("id = {tag};"));
        sketch.thing(
            [1, 14, 3001][tag as usize],
            [128 * tag + 64, 64],
            &format!("id = {tag}; skill3 = true; single = true;"),
        );
    }
    sketch.behavior(bytes.into());
    let stack = sketch.stack();
    let map = stack.choose_map(None).and_then(|entry| stack.read_map(&entry, None)).expect("scripts never fail a map");
    let Some(program) = map.acs.clone().filter(|program| !program.scripts.is_empty()) else { return };
    let textures = Arc::new(Textures::new(&stack, map.game));
    let mut world = World::new(map, textures, Context::default());
    let mut simulation = Simulation::default();
    let mut machine = Machine::new(program);
    let things = ThingFilter::default();

    simulation.with_acs_engine(&mut world, things, |engine| machine.open(engine, Activator::MAP, Activator::PLAYER));
    for _ in 0..TICS {
        simulation.with_acs_engine(&mut world, things, |engine| machine.tic(engine));
        simulation.step(&mut world, &Controls::default());
    }
    assert!(world.all_surfaces().flat_map(|surface| surface.points()).all(|point| point.is_finite()));
});
