//! What a large map costs on the CPU. `cargo xtask bench` runs this.

use std::{hint::black_box, sync::Arc, time::Instant};

use wadscope_geometry::{Context, Controls, Simulation, World};
use wadscope_script::Scripts;
use wadscope_sketch::{Sketch, landscape};
use wadscope_wad::{Element, LineId, Map, PlaneKind, ScriptFile, SectorId, Textures, Value};

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CELLS: i32 = 160;
/// In the middle of the landscape. The ramp west of it takes its height from it.
const RAMP_TOP: SectorId = SectorId((CELLS * CELLS / 2 + 82) as u32);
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

fn retag(world: &mut World) {
    let mut tag = 100;
    report("a new tag, which resolves every slope and special again", 21, || {
        tag += 1;
        let changes = world.set_field(Element::Sector(RAMP_TOP), "id", Some(&Value::Integer(tag)));
        assert!(!changes.unwrap().is_empty());
    });
}

fn edit_height(world: &mut World) {
    let mut height = world.map().sectors[RAMP_TOP].height(PlaneKind::Floor);
    report("an edit of one sector's height, with the ramp that leads to it", 201, || {
        height += 1.0;
        world.set_field(Element::Sector(RAMP_TOP), "heightfloor", Some(&Value::Number(height))).unwrap();
        assert!(!world.take_rebuilt().is_empty());
    });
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
        world.play(|map| {
            event(&mut scripts, map);
            scripts.take_journal()
        });
        assert_eq!(scripts.take_log(), []);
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
    let slope_count = world.map().sectors.ids().filter(|id| world.model().slope(*id, PlaneKind::Floor).is_some());
    println!("A landscape of {} lines and {} slopes", world.map().lines.len(), slope_count.count());
    retag(&mut world);
    edit_height(&mut world);
    lift(&mut world);
    script(&mut world);

    loading("read and build it", &sketch);
    let mut random = fastrand::Rng::with_seed(1);
    (0..THINGS).for_each(|_| sketch.thing(2014, [(); 2].map(|()| random.i32(0..64 * CELLS)), ""));
    loading("read and build it with 74,000 things", &sketch);
}
