//! ACS on a live map.

use glam::DVec3;
use wadscope_geometry::{Explanation, Links, Origin, ThingFilter};
use wadscope_sketch::{AcsFormat, Sketch, rectangle};
use wadscope_wad::{Face, LineFlags, PlaneKind, SectorId, Slot, ThingId};

use super::{
    resources::{Resources, Sources},
    *,
};

const ROOM: SectorId = SectorId(0);
const EAST_WALL: [[i32; 2]; 2] = [[256, 0], [256, 256]];

/// A room with tag 1, whose east wall has id 6 and starts script 2 with the argument 40. It holds map spot 7 and a
/// column with id 8.
fn start(source: &str, setup: &Setup) -> (Scene, LineId) {
    let mut sketch = Sketch::new("zdoom");
    sketch.room(&rectangle([0, 0], [256, 256]), 0, 128);
    sketch.sector(ROOM, "id = 1;");
    let switch = sketch.line(EAST_WALL, "id = 6; special = 80; arg0 = 2; arg2 = 40; playeruse = true;");
    sketch.thing(9001, [64, 96], "id = 7;");
    sketch.thing(30, [128, 128], "id = 8;");
    sketch.behavior(AcsFormat::Compact.assemble(source));
    let resources = Resources::new(sketch.stack(), Sources::default());
    let world = resources.load(&resources.stack.choose_map(None).unwrap(), |_| ()).unwrap().world;
    (Scene::start(world, &ScriptFiles::none_in(resources.stack.clone()), setup).unwrap().0, switch)
}

fn opened(body: &str) -> Scene {
    start(&format!("script 1 open; {body}"), &Setup::default()).0
}

fn floor_height(scene: &Scene) -> f64 {
    scene.world.map().sectors[ROOM].height(PlaneKind::Floor)
}

fn things_present(scene: &Scene) -> Vec<(String, DVec3)> {
    let things = scene.world.things();
    let present = scene.world.map().things.ids().filter(|id| things.is_admitted(*id, ThingFilter::default()));
    present.map(|id| (things.definition(id).unwrap().class.clone(), things.position(id))).collect()
}

const REDECORATE: &str = r#"do changefloor 1 "RED"; do setlinetexture 6 0 1 "BLUE"; do setlineblocking 6 0
    special 212 1 255 0 0; special 223 1 16 0 0; special 208 6 128; do setlinespecial 6 11 1 16 0 0 0
    do changesky "RED" "RED"; do spawnspot "TallRedColumn" 7 0 0; special 132 8"#;

#[test]
fn an_opening_script_changes_the_live_map_and_not_the_authored_one() {
    let scene = opened(REDECORATE);
    let untouched = opened("");
    let world = &scene.world;
    let wall = world.map().lines.entries().find(|(_, line)| line.id == 6).unwrap();
    assert_eq!(world.map().side(wall.0, Face::Front).unwrap().texture(Slot::Middle).unwrap().as_str(), "BLUE");
    assert_eq!((wall.1.special, wall.1.flags.contains(LineFlags::BLOCKING)), (11, false));
    let is_floor = |origin| origin == Origin::Flat { sector: ROOM, level: PlaneKind::Floor };
    let floor = world.all_surfaces().find(|surface| is_floor(surface.origin)).unwrap();
    assert_eq!(floor.name.as_deref(), Some("RED"));
    assert_eq!(world.model().tint(&floor.lighting).keep, Vec3::X);
    // Half a unit a tic to the east, on a flat of 64.
    assert_eq!(floor.scroll.to_array(), [-0.5 / 64.0, 0.0]);
    assert_eq!(world.textures().name(world.model().skies()[0].texture.unwrap()).as_str(), "RED");
    let spot = DVec3::new(64.0, 96.0, 0.0);
    assert_eq!(things_present(&scene), [("MapSpot".into(), spot), ("TallRedColumn".into(), spot)]);

    let authored = world.authored().to_map();
    let original = untouched.world.map();
    assert!(authored.lines.iter().eq(original.lines.iter()) && authored.sides.iter().eq(original.sides.iter()));
    assert!(authored.sectors.iter().eq(original.sectors.iter()) && authored.things.iter().eq(original.things.iter()));
}

#[test]
fn a_reset_undoes_all_that_a_script_did() {
    let (mut scene, switch) = start(&format!("script 2 closed 1; {REDECORATE}"), &Setup::default());
    let surfaces = |scene: &Scene| format!("{:?}", Vec::from_iter(scene.world.all_surfaces()));
    let before = (surfaces(&scene), things_present(&scene));
    for _ in 0..2 {
        assert!(scene.activate(switch));
        scene.step(&Controls::default());
        assert_ne!(surfaces(&scene), before.0);
        scene.reset();
        assert_eq!((surfaces(&scene), things_present(&scene)), before);
    }
    assert_eq!(scene.world.map().things.len(), 3, "the second spawned thing takes the place of the first");
}

const RAISE_TWICE: &str = "script 2 closed 1; push 1; push 16; pushscriptvar 0; lspec3 23; do tagwait 1
    push 1; push 16; pushscriptvar 0; lspec3 23";

#[test]
fn a_line_starts_a_script_that_waits_for_its_mover() {
    let (mut scene, switch) = start(RAISE_TWICE, &Setup::default());
    scene.activate(switch);
    assert!(scene.is_busy());
    (0..45).for_each(|_| scene.step(&Controls::default()));
    assert_eq!((floor_height(&scene), scene.is_busy()), (80.0, false));
}

#[test]
fn with_acs_switched_off_no_script_runs_and_none_is_missed() {
    let (mut scene, switch) = start(RAISE_TWICE, &Setup { skips_acs: true, ..Setup::default() });
    scene.activate(switch);
    (0..45).for_each(|_| scene.step(&Controls::default()));
    assert_eq!((floor_height(&scene), scene.take_log()), (0.0, Vec::new()));
}

#[test]
fn a_line_is_explained_through_its_script_and_its_sector_knows_it() {
    let (scene, switch) = start(RAISE_TWICE, &Setup::default());
    let explanation = Explanation::of_line(&scene.world, switch).unwrap();
    assert!(
        explanation.text.starts_with("When used, once: script 2 runs. It may do this: the floor"),
        "{explanation:?}"
    );
    assert!(explanation.text.contains("by 40"), "{explanation:?}");
    assert_eq!(explanation.targets.sectors, [ROOM]);
    assert_eq!(Links::through_scripts_to(&scene.world, ROOM), [switch]);
}

#[test]
fn scripts_are_told_of_the_map_and_of_one_player() {
    let calls = ["do getactorx 7", "do thingcount 0 8", r#"do thingcountname "TallGreenColumn" 0"#, "do gameskill"];
    let prints = calls.map(|call| format!("beginprint; {call}; printnumber; do 89 32")).join("; endprint; ");
    let mut scene = opened(&format!("{}; endprint; do giveinventory 0 0", prints.replacen("do 89 32", "do 89 33", 2)));
    let log: Vec<_> = scene.take_log().into_iter().map(|entry| entry.text).collect();
    let note = "ACS: these need a game, and do nothing here: GiveInventory";
    assert_eq!(log, [&format!("{}!", 64 << 16), "1!", "1 ", "2 ", note]);
}

#[test]
fn a_script_that_spawns_without_end_fills_a_bounded_room() {
    let mut scene = opened(r#"again:; do spawnspot "TallRedColumn" 7 7 0; drop; delaydirect 1; goto again"#);
    (0..40).for_each(|_| scene.step(&Controls::default()));
    assert!(scene.world.map().things.get(ThingId(1000)).is_some());
    assert!(scene.world.map().things.len() <= 2 + 16_384);
}
