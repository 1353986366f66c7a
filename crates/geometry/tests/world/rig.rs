use std::sync::Arc;

use glam::DVec3;
use wadscope_geometry::{
    Change, Context, Controls, Hit, Origin, Part, Picker, Ray, Simulation, Surface, World, problems,
};
use wadscope_sketch::{Sketch, point, rectangle};
use wadscope_wad::{
    Archive, Element, Format, Game, LevelInfo, LineId, Map, MapEntry, PlaneKind, Problem, SectorId, Severity, Stack,
    Textures, Value,
};

fn load(stack: &Stack, entry: &MapEntry) -> World {
    let map = stack.read_map(entry, None).unwrap();
    let textures = Textures::new(stack, map.game);
    let info = LevelInfo::read(stack, &map);
    World::new(map, Arc::new(textures), Context { info, ..Context::default() })
}

pub(crate) fn world(sketch: &Sketch) -> World {
    let stack = sketch.stack();
    load(&stack, &stack.choose_map(None).unwrap())
}

/// The sketch as a binary map of SRB2's.
pub(crate) fn binary_srb2_world(sketch: &Sketch) -> World {
    let stack = sketch.stack_in(Format::Doom);
    let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Srb2)).unwrap();
    World::new(map, Arc::new(Textures::new(&stack, Game::Srb2)), Context::default())
}

pub(crate) fn freedoom() -> impl Iterator<Item = World> {
    wadscope_sketch::freedoom().into_iter().flat_map(|path| {
        let stack = Stack::new(Archive::open(&path).unwrap());
        stack.maps().into_iter().map(move |entry| load(&stack, &entry))
    })
}

/// The line between the two rooms of [`pair`].
pub(crate) const JOINT: [[i32; 2]; 2] = [[128, 0], [128, 64]];
pub(crate) const WEST_WALL: [[i32; 2]; 2] = [[0, 0], [0, 64]];
pub(crate) const WEST: SectorId = SectorId(0);
pub(crate) const EAST: SectorId = SectorId(1);

/// Two rooms of 128 x 64 side by side, each with its floor and ceiling. The joint's front faces west.
pub(crate) fn pair(namespace: &str, west: [i32; 2], east: [i32; 2]) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    sketch.room(&rectangle([0, 0], [128, 64]), west[0], west[1]);
    sketch.room(&rectangle([128, 0], [256, 64]), east[0], east[1]);
    sketch.thing(1, [32, 32], "");
    sketch
}

pub(crate) fn height(world: &World, kind: PlaneKind, at: [i32; 2]) -> f64 {
    world.model().plane(world.layout().sector_at(point(at)).unwrap(), kind).height_at(point(at))
}

/// What is drawn on a line as seen from a sector, less the sky.
pub(crate) fn walls(world: &World, line: LineId, from: SectorId) -> Vec<&Surface> {
    let is_seen = |surface: &&Surface| match surface.origin {
        Origin::Wall { face, part, .. } => part != Part::Sky && world.map().lines[line].sector(face) == Some(from),
        Origin::Flat { .. } => false,
    };
    world.surfaces(world.line_chunk(line)).iter().filter(is_seen).collect()
}

/// Each as "part texture area", sorted.
pub(crate) fn describe(world: &World, line: LineId, from: SectorId) -> Vec<String> {
    let text = |wall: &Surface| {
        let Origin::Wall { part, .. } = wall.origin else { unreachable!() };
        format!("{} {} {:.0}", part.name(), wall.name.as_deref().unwrap_or("hole"), wall.area())
    };
    let mut texts: Vec<_> = walls(world, line, from).into_iter().map(text).collect();
    texts.sort();
    texts
}

/// Its lowest and highest points.
pub(crate) fn span(surface: &Surface) -> [f64; 2] {
    let heights = || surface.points().iter().map(|point| point.z);
    [heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max)]
}

/// A sketch seldom has an exit, so that note is left out.
pub(crate) fn codes(world: &World) -> Vec<&'static str> {
    let mut codes: Vec<_> = problems(world).iter().map(|problem| problem.check.code).collect();
    codes.retain(|code| *code != "no-exit");
    codes.sort_unstable();
    codes.dedup();
    codes
}

pub(crate) fn ray(origin: [f64; 3], direction: DVec3) -> Ray {
    Ray { origin: origin.into(), direction: direction.normalize() }
}

pub(crate) fn run(simulation: &mut Simulation, world: &mut World, tics: u32) {
    (0..tics).for_each(|_| simulation.step(world, &Controls::default()));
}

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

/// A world that is built from nothing but another's map.
pub(crate) fn rebuilt(world: &World, map: Map) -> World {
    World::new(map, world.textures().clone(), Context { info: world.info().clone(), ..Context::default() })
}

pub(crate) fn set(world: &mut World, element: Element, key: &str, value: Value) -> Vec<Change> {
    world.set_field(element, key, Some(&value)).unwrap().iter().collect()
}

/// What a ray meets before any tic has passed.
pub(crate) fn pick(world: &World, ray: Ray) -> Hit<'_> {
    Picker::new(world.appearance(0)).surface(&ray, |_| true).unwrap()
}

/// The codes of the errors and warnings, sorted, each once.
pub(crate) fn warnings(sketch: &Sketch) -> Vec<&'static str> {
    let checks = problems(&world(sketch)).into_iter().map(|problem| problem.check);
    let mut codes: Vec<_> = checks.filter(|check| check.severity != Severity::Note).map(|check| check.code).collect();
    codes.sort_unstable();
    codes.dedup();
    codes
}

#[track_caller]
pub(crate) fn problem(sketch: &Sketch, code: &str) -> Problem {
    problems(&world(sketch)).into_iter().find(|problem| problem.check.code == code).expect(code)
}

/// Rooms of 128 x 128 in a row from west to east, each with its floor and ceiling. The start is in the first.
pub(crate) fn row(namespace: &str, rooms: &[[i32; 2]]) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    for ([floor, ceiling], index) in rooms.iter().zip(0..) {
        sketch.room(&rectangle([128 * index, 0], [128 * index + 128, 128]), *floor, *ceiling);
    }
    sketch.thing(1, [32, 32], "");
    sketch
}

/// The west side of a room of a [`row`]. Between two rooms, its front faces west.
pub(crate) fn west_of(room: i32) -> [[i32; 2]; 2] {
    [[128 * room, 0], [128 * room, 128]]
}

pub(crate) fn middle_of(room: i32) -> [i32; 2] {
    [128 * room + 64, 64]
}

/// The UDMF flags of a thing that is there on every skill, for a single player.
pub(crate) const ALWAYS: &str =
    "skill1 = true; skill2 = true; skill3 = true; skill4 = true; skill5 = true; single = true;";
