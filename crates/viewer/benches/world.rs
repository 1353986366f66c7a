//! What a large map costs on the CPU. `cargo xtask bench` runs this.

use std::{hint::black_box, sync::Arc, time::Instant};

use wadscope_geometry::{Activator, Context, Controls, Simulation, World};
use wadscope_script::Scripts;
use wadscope_sketch::{Sketch, landscape, rectangle};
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

/// A hundred crushers and twenty spinning polyobjects in one hall.
fn machinery() {
    const CEILING_CRUSH_AND_RAISE: i32 = 42;
    const POLYOBJ_ROTATE_LEFT: i32 = 2;
    let mut sketch = Sketch::new("zdoom");
    let hall = sketch.room(&rectangle([0, 0], [1400, 1800]), 0, 512);
    let pen = sketch.room(&rectangle([0, -400], [1400, -200]), 0, 512);
    for index in 0..100 {
        let [x, y] = [64 + index % 10 * 128, 64 + index / 10 * 128];
        let crusher = sketch.island(hall, &rectangle([x, y], [x + 64, y + 64]), 8, 500);
        sketch.sector(crusher, "id = 1;");
    }
    for number in 1..=20 {
        let x = 64 * number;
        sketch.outer_walls(pen, &rectangle([x, -320], [x + 32, -288]));
        sketch.line([[x, -320], [x, -288]], &format!("special = 1; arg0 = {number};"));
        sketch.thing(9300, [x + 16, -304], &format!("angle = {number};"));
        sketch.thing(9301, [x, 1600], &format!("angle = {number};"));
    }
    let mut world = load(&sketch.stack());
    let mut simulation = Simulation::default();
    let turns = (1..=20).map(|number| (POLYOBJ_ROTATE_LEFT, [number, 8, 255, 0, 0]));
    for (special, args) in turns.chain([(CEILING_CRUSH_AND_RAISE, [1, 8, 0, 0, 0])]) {
        assert_eq!(simulation.run_special(&mut world, special, args, Activator::MAP), Some(true));
    }
    report("a tic of 100 movers and 20 polyobjects, with their rebuild", 201, || {
        simulation.step(&mut world, &Controls::default());
        assert!(world.take_rebuilt().len() >= 100 * 5 + 20 * 4);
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
    machinery();

    loading("read and build it", &sketch);
    let mut random = fastrand::Rng::with_seed(1);
    (0..THINGS).for_each(|_| sketch.thing(2014, [(); 2].map(|()| random.i32(0..64 * CELLS)), ""));
    loading("read and build it with 74,000 things", &sketch);
}
