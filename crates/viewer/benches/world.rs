//! What a large map costs on the CPU. `cargo xtask bench` runs this.

use std::{hint::black_box, sync::Arc, time::Instant};

use wadscope_geometry::{Context, Controls, Simulation, World};
use wadscope_script::Scripts;
use wadscope_sketch::{Sketch, landscape};
use wadscope_wad::{LineId, Map, ScriptFile, Textures};

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CELLS: i32 = 160;
const THINGS: i32 = 74_000;
const SCROLL_1000_EDGES: &str = "
    local edges = {}
    addHook('MapLoad', do
        for side in sides.iterate do
            local edge = side.edge_bottom_upper
            if edge and edge.texture and #edges < 1000 then edges[#edges + 1] = edge end
        end
        assert(#edges == 1000)
    end)
    addHook('ThinkFrame', do
        for _, edge in ipairs(edges) do edge.offsetx = $ + FRACUNIT end
    end)";

fn report(what: &str, rounds: usize, mut work: impl FnMut()) {
    let time = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..rounds).map(time).collect();
    times.sort_by(f64::total_cmp);
    println!("{:9.3} ms  {what} (median of {rounds})", times[rounds / 2]);
}

fn load(stack: &wadscope_wad::Stack) -> World {
    let map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
    let textures = Arc::new(Textures::new(stack, map.game));
    World::new(map, textures, Context::default())
}

fn loading(what: &str, sketch: &Sketch) {
    let stack = sketch.stack();
    report(what, 9, || _ = black_box(load(&stack)));
}

fn slopes(world: &mut World) {
    report("resolve every slope and special again", 21, || world.revise(|_| Default::default()));
}

fn lift(world: &mut World) {
    let mut simulation = Simulation::default();
    assert!(simulation.activate(world, LineId(0)));
    report("a tic of one lift, with its rebuild", 13, || {
        simulation.step(world, &Controls::default());
        assert!(!world.take_rebuilt().is_empty());
    });
}

fn script(world: &mut World) {
    let mut scripts = Scripts::new(world.textures().clone(), 1);
    let mut run = |event: &dyn Fn(&mut Scripts, &mut Map)| {
        world.alter(|map| {
            event(&mut scripts, map);
            let touched = scripts.take_touched();
            (touched.sides, touched.sectors)
        });
        assert_eq!(scripts.take_messages(), []);
        world.take_rebuilt().len()
    };
    let file = ScriptFile { path: "scroll.lua".into(), source: SCROLL_1000_EDGES.into() };
    run(&|scripts, map| scripts.load(map, &file));
    run(&Scripts::start);
    report("a tic of a script that moves 1,000 edges, with their rebuild", 201, || assert!(run(&Scripts::tic) >= 1000));
}

fn main() {
    let mut sketch = landscape("doom", CELLS);
    let mut world = load(&sketch.stack());
    let slope_count = world.map().sectors.ids().filter(|id| world.slope(*id, wadscope_wad::PlaneKind::Floor).is_some());
    println!("A landscape of {} lines and {} slopes", world.map().lines.len(), slope_count.count());
    slopes(&mut world);
    lift(&mut world);
    script(&mut world);

    loading("read and build it", &sketch);
    let mut random = fastrand::Rng::with_seed(1);
    (0..THINGS).for_each(|_| sketch.thing(2014, [(); 2].map(|()| random.i32(0..64 * CELLS)), ""));
    loading("read and build it with 74,000 things", &sketch);
}
