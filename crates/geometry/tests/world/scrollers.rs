//! Scrolling by special, sector type and field.

use glam::{DVec2, DVec3};
use wadscope_geometry::{Origin, Part, Simulation, Surface, World};
use wadscope_sketch::Sketch;
use wadscope_wad::{Element, Game, Journal, LineId, PlaneKind, SectorId, Slot, Textures, Value};

use crate::rig::*;

/// The side of every picture of a sketch.
const SIZE: f64 = 64.0;

fn floor(world: &World, sector: SectorId) -> &Surface {
    &world.surfaces(world.sector_chunk(sector))[0]
}

/// East and north, in units a tic, for a flat that is neither scaled nor turned.
fn velocity(flat: &Surface) -> [f64; 2] {
    (flat.scroll.as_dvec2() * DVec2::new(-SIZE, SIZE)).into()
}

/// What each tic adds to the offsets of the joint's upper, middle and lower textures.
fn part_velocities(world: &World, joint: LineId) -> [[f64; 2]; 3] {
    Slot::ALL.map(|slot| {
        let is_part = |wall: &&Surface| matches!(wall.origin, Origin::Wall { part, .. } if part == Part::Wall(slot));
        (walls(world, joint, WEST).into_iter().find(is_part).unwrap().scroll.as_dvec2() * SIZE).into()
    })
}

fn window(line_fields: &str, side_fields: &str) -> (World, LineId) {
    let mut sketch = pair("zdoom", [0, 128], [32, 96]);
    sketch.side(JOINT, WEST, &format!(r#"texturemiddle = "RED"; wrapmidtex = true; {side_fields}"#));
    let joint = sketch.line(JOINT, line_fields);
    (world(&sketch), joint)
}

fn floor_velocity(fields: &str) -> [f64; 2] {
    let mut sketch = pair("zdoom", [0, 64], [0, 64]);
    sketch.sector(WEST, fields);
    velocity(floor(&world(&sketch), WEST))
}

#[test]
fn a_sector_type_scrolls_its_floor() {
    for (special, expected) in [
        (201, [0.0, 0.5]),
        (206, [2.0, 0.0]),
        (208, [0.0, -1.0]),
        (210, [-0.5, 0.0]),
        (213, [-0.5, 0.5]),
        (218, [2.0, 2.0]),
        (220, [1.0, -1.0]),
        (224 + 1024, [-2.0, -2.0]),
        (229, [8.0, 0.0]),
        (230, [0.0, 0.0]),
        (84, [4.0, 0.0]),
    ] {
        assert_eq!(floor_velocity(&format!("special = {special};")), expected, "{special}");
    }
}

#[test]
fn heretics_currents_scroll_only_eastward() {
    for (special, speed) in [(4, 4.0), (20, 0.5), (24, 8.0), (25, 0.0)] {
        let mut sketch = pair("heretic", [0, 64], [0, 64]);
        sketch.sector(WEST, &format!("special = {special};"));
        let stack = sketch.stack();
        let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Heretic)).unwrap();
        let world = World::new(map, Textures::new(&stack, Game::Heretic).into(), Default::default());
        assert_eq!(velocity(floor(&world, WEST)), [speed, 0.0], "{special}");
    }
}

#[test]
fn fields_scroll_a_flat_if_its_mode_says_so() {
    let moving = "xscrollfloor = 2.0; yscrollfloor = -1.0;";
    assert_eq!(floor_velocity(&format!("{moving} scrollfloormode = 3;")), [2.0, -1.0]);
    assert_eq!(floor_velocity(&format!("{moving} scrollfloormode = 2;")), [0.0, 0.0]);
    assert_eq!(floor_velocity(r#"scroll_floor_y = 6.4; scroll_floor_type = "Visual";"#), [0.0, 2.0]);
    // The speed is in map units, so a picture of half the size passes twice as many texels.
    assert_eq!(floor_velocity(&format!("{moving} scrollfloormode = 1; xscalefloor = 2.0;")), [4.0, -1.0]);
}

#[test]
fn a_wall_scroller_may_move_single_parts() {
    let left = [1.0, 0.0];
    let still = [0.0; 2];
    for (line, side, expected) in [
        ("special = 100; arg0 = 64;", "", [left; 3]),
        ("special = 100; arg0 = 64; arg1 = 5;", "", [left, still, left]),
        ("special = 100; arg0 = 64; arg1 = 8;", "", [left; 3]),
        ("special = 100; arg0 = 64; midtex3d = true;", "", [left, still, left]),
        ("special = 225; arg0 = 2; arg3 = 4;", "offsetx = -3; offsetx_mid = -1.0;", [still, left, still]),
        ("", "xscroll = 1.0; yscrollbottom = 3.0;", [left, left, [0.0, 3.0]]),
    ] {
        let (world, joint) = window(line, side);
        assert_eq!(part_velocities(&world, joint), expected, "{line} {side}");
        assert!(world.appearance(0).ever_changes());
    }
}

#[test]
fn a_side_starts_and_stops_as_its_field_is_edited() {
    let (mut world, joint) = window("", "");
    let side = Element::Side(world.map().lines[joint].facings().next().unwrap().1.side);
    set(&mut world, side, "yscrolltop", Value::Number(2.0));
    assert_eq!(part_velocities(&world, joint)[0], [0.0, 2.0]);
    world.set_field(side, "yscrolltop", None).unwrap();
    assert_eq!(part_velocities(&world, joint)[0], [0.0, 0.0]);
}

#[test]
fn a_sector_copies_the_scrollers_of_a_tag() {
    let mut sketch = pair("zdoom", [0, 64], [0, 64]);
    sketch.line(WEST_WALL, "special = 58; arg0 = 7; arg1 = 2;");
    sketch.control(0, 8, "special = 223; arg0 = 7; arg3 = 160; arg4 = 128;");
    sketch.control(0, 8, "special = 224; arg0 = 7; arg3 = 128; arg4 = 160;");
    let world = world(&sketch);
    let flats: Vec<_> = world.surfaces(world.sector_chunk(WEST)).iter().map(velocity).collect();
    assert_eq!(flats, [[1.0, 0.0], [0.0, 0.0]]);
}

/// The control line runs 16 units north, which is half a unit for each unit of rise.
fn driven(namespace: &str, special: &str) -> (World, SectorId) {
    let mut sketch: Sketch = pair(namespace, [0, 64], [0, 64]);
    sketch.sector(WEST, "id = 4;");
    let (control, _) = sketch.control(0, 64, special);
    (world(&sketch), control)
}

fn raise(world: &mut World, sector: SectorId, kind: PlaneKind, by: f64) {
    world.play(|map| {
        let mut journal = Journal::default();
        let height = map.sectors[sector].height(kind);
        journal.sector_mut(map, sector).set_height(kind, height + by);
        journal
    });
}

/// How far north the picture on the west floor has gone, less whole copies.
fn travel(world: &World, tic: u32) -> f64 {
    (world.appearance(tic).uv(floor(world, WEST), DVec3::ZERO).y * SIZE).rem_euclid(SIZE)
}

#[test]
fn a_displacement_scroller_follows_both_heights_of_its_sector() {
    for (namespace, special) in [
        ("doom", "special = 246; id = 4;"),
        ("zdoom", "special = 223; arg0 = 4; arg1 = 5;"),
        ("srb2", "special = 510; arg0 = 4; arg3 = 16; arg4 = 2;"),
    ] {
        let (mut world, control) = driven(namespace, special);
        assert_eq!(travel(&world, 9), 0.0, "{namespace}");
        raise(&mut world, control, PlaneKind::Floor, 20.0);
        raise(&mut world, control, PlaneKind::Ceiling, -4.0);
        assert_eq!([travel(&world, 9), travel(&world, 99)], [8.0; 2], "{namespace}");
    }
}

#[test]
fn an_accelerative_scroller_keeps_the_speed_that_its_sector_has_given_it() {
    for (namespace, special) in [("doom", "special = 215; id = 4;"), ("zdoom", "special = 223; arg0 = 4; arg1 = 6;")] {
        let (mut world, control) = driven(namespace, special);
        let mut simulation = Simulation::default();
        // Boom's own sums: each tic adds the speed, and then the rise changes the speed.
        let mut speed = 0.0;
        let mut expected: f64 = 0.0;
        for rise in [0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 3.0, 0.0, -5.0, 0.0, 0.0] {
            raise(&mut world, control, PlaneKind::Floor, rise);
            run(&mut simulation, &mut world, 1);
            expected += speed;
            speed += rise / 2.0;
            assert_near(travel(&world, simulation.tic()), expected);
        }
        world.take_rebuilt();
        run(&mut simulation, &mut world, 3);
        assert_eq!(world.take_rebuilt(), []);
        simulation.reset(&mut world);
        assert_eq!(travel(&world, 0), 0.0);
    }
}

#[test]
fn a_displacement_scroller_moves_walls() {
    let mut sketch = pair("doom", [0, 64], [0, 64]);
    let wall = sketch.line(WEST_WALL, "id = 4;");
    let (control, _) = sketch.control(0, 64, "special = 249; id = 4;");
    let mut world = world(&sketch);
    raise(&mut world, control, PlaneKind::Floor, 16.0);
    assert_eq!(walls(&world, wall, WEST)[0].uv(DVec3::new(0.0, 0.0, 64.0)) * SIZE, DVec2::new(-8.0, 0.0));
}
