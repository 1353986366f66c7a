//! What a project's own things cost on the CPU. `cargo xtask bench` runs this.

use std::{hint::black_box, sync::Arc, time::Instant};

use glam::DVec3;
use wadscope_geometry::{Context, Controls, Sight, Simulation, ThingFilter, Visibility, World};
use wadscope_sketch::{Sketch, landscape};
use wadscope_wad::{LevelInfo, Stack, Textures};

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CELLS: i32 = 40;
const DEFINITION_BYTES: usize = 5_000_000;
const FIRST_NUMBER: i32 = 10_000;
const USED_CLASSES: i32 = 200;
const THINGS: i32 = 74_000;

fn median_ms<T>(rounds: usize, mut prepare: impl FnMut() -> T, mut work: impl FnMut(T)) -> f64 {
    let time = |_| {
        let input = prepare();
        let started = Instant::now();
        work(input);
        started.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..rounds).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}

fn load(stack: &Stack) -> World {
    let map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
    let context = Context { info: LevelInfo::read(stack, &map), ..Context::default() };
    World::new(map.clone(), Arc::new(Textures::new(stack, map.game)), context)
}

fn sprite_of(index: i32) -> String {
    format!("{:04X}", index % 0x1000)
}

/// A monster of about 500 bytes.
fn class(index: i32) -> String {
    let number = FIRST_NUMBER + index;
    let sprite = sprite_of(index);
    let fighting = ["See", "Melee", "Missile", "Pain", "Death"].map(|label| {
        format!("  {label}:\n    {sprite} CD 4 A_JumpIf(health < 20 && random(0, 3), \"See\")\n    Loop\n")
    });
    format!(
        "// Number {index}\nactor Own{index} : DoomImp {number}\n{{\n  Radius 20\n  Scale 0.75\n  +FLOORCLIP\n  States\n  {{\n  \
         Spawn:\n    {sprite} AB 4\n    Loop\n{}  }}\n}}\n",
        fighting.concat()
    )
}

/// Each class has four frames, of which two are in its spawn loop.
fn project(things: i32) -> Sketch {
    let mut sketch = landscape("zdoom", CELLS);
    let frames = (0..2 * USED_CLASSES).flat_map(|index| ['A', 'B', 'C', 'D'].map(|letter| (sprite_of(index), letter)));
    let sprites = frames
        .map(|(sprite, letter)| format!("Sprite {sprite}{letter}0, 32, 56 {{ Offset 16, 52 Patch RED, 0, 0 }}\n"));
    sketch.lump("TEXTURES", sprites.collect::<String>());
    let mut random = fastrand::Rng::with_seed(1);
    for index in 0..things {
        sketch.thing(FIRST_NUMBER + index % USED_CLASSES, [(); 2].map(|()| random.i32(0..64 * CELLS)), "");
    }
    sketch
}

fn loading() {
    let time = |classes: usize| {
        let mut sketch = project(USED_CLASSES);
        sketch.lump("DECORATE", (0..classes as i32).map(class).collect::<String>());
        median_ms(9, || sketch.stack(), |stack| _ = black_box(load(&stack)))
    };
    let more = time(DEFINITION_BYTES.div_ceil(class(0).len())) - time(0);
    println!(
        "{more:9.3} ms  more to load a map with 5 MB of DECORATE, of which it uses {USED_CLASSES} classes (median of 9)"
    );
}

fn animating() {
    let mut sketch = project(THINGS);
    sketch.lump("DECORATE", (0..2 * USED_CLASSES).map(class).collect::<String>());
    let mut world = load(&sketch.stack());
    let sprites: std::collections::BTreeSet<_> = world.things().sprites().collect();
    assert_eq!(sprites.len() as i32, 2 * USED_CLASSES);
    println!("{:9}     sprites decoded, of the {} that the files have", sprites.len(), 8 * USED_CLASSES);

    let mut simulation = Simulation::default();
    let tic = median_ms(201, || (), |()| simulation.step(&mut world, &Controls::default()));
    assert_eq!(world.take_rebuilt(), []);
    println!("{tic:9.3} ms  a tic of 74,000 animated things, which rebuilds no surface (median of 201)");

    let eye = DVec3::new(0.0, 0.0, 4000.0);
    let mut visibility = Visibility::default();
    visibility.look(&world, eye, Sight::Everything);
    let list =
        |()| visibility.billboards(&world, eye, ThingFilter::default()).for_each(|billboard| _ = black_box(billboard));
    println!(
        "{:9.3} ms  the frames of all of them, as for a view of the whole map (median of 21)",
        median_ms(21, || (), list)
    );
}

fn main() {
    loading();
    animating();
}
