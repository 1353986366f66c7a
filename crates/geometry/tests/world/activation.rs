//! What the walker sets off, and where teleporters take it.

use glam::{DVec2, DVec3};
use wadscope_geometry::{Activator, Controls, Explanation, Links, Simulation, ThingFilter, Viewpoint, Walker, World};
use wadscope_sketch::Sketch;
use wadscope_wad::{Face, Format, LineFlags, PlaneKind, SectorId, Slot, acs::Engine};

use crate::rig::*;

const FAR: SectorId = SectorId(3);
/// `Floor_RaiseInstant` by 8, on the sector with tag 1.
const RAISE: &str = "special = 67; arg0 = 1; arg2 = 1;";

struct Visit {
    world: World,
    simulation: Simulation,
    view: Viewpoint,
}

impl Visit {
    fn of(sketch: &Sketch) -> Self {
        Self::within(world(sketch))
    }

    fn within(world: World) -> Self {
        let view = Viewpoint::at_start(&world);
        let mut simulation = Simulation::default();
        simulation.walker = Walker::new(&world, view.eye);
        Self { world, simulation, view }
    }

    /// It stops early at a teleport.
    fn walk(&mut self, push: DVec2, tics: u32) -> DVec3 {
        let before = self.view;
        for _ in 0..tics {
            self.simulation.step(&mut self.world, &Controls { push, jump: false });
            self.simulation.follow_teleports(&self.world, &mut self.view);
            if self.view != before {
                break;
            }
        }
        self.simulation.walker.as_ref().unwrap().feet()
    }

    /// Runs a special as a script would.
    fn script(&mut self, special: i32, args: [i32; 5]) {
        let result = self.simulation.with_acs_engine(&mut self.world, ThingFilter::default(), |engine| {
            engine.special(special, args, Activator::MAP)
        });
        assert_eq!(result, Some(true));
    }

    fn far_floor(&mut self) -> f64 {
        self.walk(DVec2::ZERO, 2);
        self.world.map().sectors[FAR].height(PlaneKind::Floor)
    }
}

/// Two rooms, a wall, and two more. The last has tag 1.
fn rooms(namespace: &str) -> Sketch {
    let mut sketch = row(namespace, &[[0, 128], [0, 128], [0, 0], [0, 128], [16, 128]]);
    sketch.sector(FAR, "id = 1;");
    sketch
}

#[test]
fn a_line_answers_only_to_its_own_activation() {
    for (flags, expected) in [
        ("", 0.0),
        ("monstercross = true; impact = true;", 0.0),
        ("playercross = true;", 8.0),
        ("playercross = true; repeatspecial = true;", 16.0),
        ("playercross = true; repeatspecial = true; firstsideonly = true;", 8.0),
    ] {
        let mut sketch = rooms("zdoom");
        sketch.line(west_of(1), &format!("{RAISE} {flags}"));
        let mut visit = Visit::of(&sketch);
        visit.walk(DVec2::X, 60);
        visit.walk(DVec2::NEG_X, 60);
        assert_eq!(visit.far_floor(), expected, "{flags}");
    }
}

#[test]
fn a_wall_is_bumped_used_or_shot() {
    for (flag, expected) in [("playerpush", [8.0; 3]), ("playeruse", [0.0, 8.0, 8.0]), ("impact", [0.0, 0.0, 8.0])] {
        let mut sketch = rooms("zdoom");
        sketch.line(west_of(2), &format!("{RAISE} {flag} = true;"));
        let mut visit = Visit::of(&sketch);
        visit.walk(DVec2::X, 80);
        let bumped = visit.far_floor();
        visit.simulation.press(&visit.world, DVec2::X);
        let used = visit.far_floor();
        visit.simulation.fire(ray([240.0, 64.0, 40.0], DVec3::X));
        assert_eq!([bumped, used, visit.far_floor()], expected, "{flag}");
    }
}

#[test]
fn a_special_that_is_not_the_simulations_is_handed_on_once() {
    let mut sketch = rooms("zdoom");
    let line = sketch.line(west_of(1), "special = 80; arg0 = 7; playercross = true;");
    let mut visit = Visit::of(&sketch);
    visit.walk(DVec2::X, 60);
    visit.walk(DVec2::NEG_X, 60);
    let [triggered] = visit.simulation.take_triggered()[..] else { panic!("one crossing should count") };
    assert_eq!((triggered.special, triggered.args[0], triggered.activator.line), (80, 7, Some(line)));
    visit.simulation.rearm(line);
    visit.walk(DVec2::X, 60);
    assert_eq!(visit.simulation.take_triggered().len(), 1);
}

#[test]
fn entering_a_sector_runs_its_sector_action() {
    let mut sketch = rooms("zdoom");
    sketch.thing(9998, middle_of(1), RAISE);
    let mut visit = Visit::of(&sketch);
    assert_eq!(visit.far_floor(), 0.0);
    visit.walk(DVec2::X, 60);
    assert_eq!(visit.far_floor(), 8.0);
}

#[test]
fn a_sector_action_or_a_destination_that_a_script_has_removed_does_nothing() {
    const THING_REMOVE: i32 = 132;
    let mut sketch = rooms("zdoom");
    sketch.thing(9998, middle_of(1), &format!("{RAISE} id = 5;"));
    sketch.thing(14, middle_of(3), "id = 6;");
    sketch.line(west_of(1), "special = 70; arg0 = 6; playercross = true;");
    let mut visit = Visit::of(&sketch);
    visit.script(THING_REMOVE, [5, 0, 0, 0, 0]);
    visit.script(THING_REMOVE, [6, 0, 0, 0, 0]);
    assert_near(visit.walk(DVec2::X, 60).x, 256.0 - 16.0);
    assert_eq!(visit.far_floor(), 0.0);
}

#[test]
fn a_line_that_blocks_players_stops_the_walker_until_a_script_clears_it() {
    const LINE_SET_BLOCKING: i32 = 55;
    for (flag, blocking_bit) in [("blocking", 1), ("blockplayers", 4), ("blockeverything", 32)] {
        let mut sketch = rooms("zdoom");
        sketch.line(west_of(1), &format!("{flag} = true; id = 7;"));
        let mut visit = Visit::of(&sketch);
        assert_near(visit.walk(DVec2::X, 60).x, 128.0 - 16.0);
        visit.script(LINE_SET_BLOCKING, [7, 0, blocking_bit, 0, 0]);
        assert_near(visit.walk(DVec2::X, 60).x, 256.0 - 16.0);
    }
}

#[test]
fn binary_maps_have_bits_that_block_players() {
    const MBF21_BLOCK_PLAYERS: u16 = 1 << 13;
    const RESERVED: u16 = 1 << 11;
    for (namespace, format, bits, wall) in [
        ("doom", Format::Doom, MBF21_BLOCK_PLAYERS, 128.0),
        ("doom", Format::Doom, MBF21_BLOCK_PLAYERS | RESERVED, 256.0),
        // In Hexen's format, that bit lets monsters set the line off.
        ("zdoom", Format::Hexen, 1 << 13, 256.0),
        ("zdoom", Format::Hexen, 1 << 14, 128.0),
        ("zdoom", Format::Hexen, 1 << 15, 128.0),
    ] {
        let mut sketch = rooms(namespace);
        let line = sketch.line(west_of(1), "");
        let stack = sketch.stack_in(format);
        let mut map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
        map.lines[line].flags |= LineFlags::from_bits_retain(bits);
        let mut visit = Visit::within(rebuilt(&world(&sketch), map));
        assert_near(visit.walk(DVec2::X, 60).x, wall - 16.0);
    }
}

#[test]
fn a_button_changes_its_texture_for_a_second_and_a_switch_for_good() {
    // Doom's SR and S1 floors.
    for (special, later) in [(60, "SW1TEST"), (23, "SW2TEST")] {
        let mut sketch = rooms("doom");
        let line = sketch.line(west_of(2), &format!("special = {special}; id = 1;"));
        sketch.side(west_of(2), EAST, r#"texturetop = "SW1TEST";"#);
        sketch.lump("TEXTURES", r#"WallTexture SW1TEST, 64, 64 { } WallTexture SW2TEST, 64, 64 { }"#);
        let mut visit = Visit::of(&sketch);
        visit.walk(DVec2::X, 80);
        assert_eq!(visit.simulation.press(&visit.world, DVec2::X), Some(line));
        for (tics, expected) in [(34, "SW2TEST"), (1, later)] {
            visit.walk(DVec2::ZERO, tics);
            let shown = visit.world.map().side(line, Face::Front).unwrap().texture(Slot::Upper);
            assert_eq!(shown.unwrap().as_str(), expected);
        }
    }
}

#[test]
fn a_teleporter_sets_the_walker_down_facing_as_its_destination_does() {
    for (namespace, special) in [
        ("doom", "special = 97; id = 1;"),
        ("heretic", "special = 39; id = 1;"),
        ("zdoom", "special = 70; arg0 = 5; playercross = true;"),
        ("zdoom", "special = 70; arg1 = 1; playercross = true;"),
    ] {
        let mut sketch = rooms(namespace);
        sketch.line(west_of(1), special);
        sketch.thing(14, middle_of(3), "angle = 90; id = 5;");
        let mut visit = Visit::of(&sketch);
        let arrival = DVec3::new(448.0, 64.0, 0.0);
        assert_eq!((visit.walk(DVec2::X, 60), visit.view.yaw), (arrival, 90.0), "{special}");
        assert_eq!(visit.simulation.eye(0.0), visit.simulation.eye(1.0));
        assert_eq!(visit.walk(DVec2::X, 18), arrival);
        assert!(visit.walk(DVec2::X, 1).x > arrival.x);
    }
}

#[test]
fn neither_the_back_of_a_teleporter_nor_one_for_monsters_takes_the_walker() {
    for (special, start, push) in [(97, middle_of(1), DVec2::NEG_X), (126, middle_of(0), DVec2::X)] {
        let mut sketch = rooms("doom");
        sketch.line(west_of(1), &format!("special = {special}; id = 1;"));
        sketch.thing(14, middle_of(3), "");
        sketch.thing(1, start, "");
        let mut visit = Visit::of(&sketch);
        assert_near(visit.walk(push, 60).x, 128.0 + 112.0 * push.x);
    }
}

#[test]
fn a_line_teleporter_keeps_the_place_along_the_line_and_the_speed() {
    // The exit at x = 512 faces west, as the entry does. So 244 turns the walker round, and the reversed 263 does not.
    for (special, y, yaw, floor) in [(244, 96.0, 180.0, 0.0), (263, 32.0, 0.0, 16.0)] {
        let mut sketch = rooms("doom");
        sketch.line(west_of(1), &format!("special = {special}; id = 9;"));
        sketch.line(west_of(4), "id = 9;");
        let mut visit = Visit::of(&sketch);
        let feet = visit.walk(DVec2::X, 60);
        assert!((feet.x - 512.0).abs() < 9.0 && (feet.y - y).abs() < 1e-6, "{special}: {feet}");
        assert_eq!((visit.view.yaw, feet.z), (yaw, floor));
        assert!((visit.walk(DVec2::ZERO, 3) - feet).truncate().dot(visit.view.heading()) > 12.0);
    }
}

#[test]
fn a_line_is_explained_in_words_with_its_targets() {
    let mut sketch = rooms("zdoom");
    let lift = sketch.line(west_of(1), "special = 62; arg0 = 1; arg1 = 32; arg2 = 105; playeruse = true;");
    let door = sketch.line(west_of(2), "special = 11; arg1 = 16; playerpush = true; repeatspecial = true;");
    let world = world(&sketch);
    let explained = Explanation::of_line(&world, lift).unwrap();
    assert_eq!(
        explained.text,
        "When used, once: the floor moves down to 8 above the lowest neighbouring floor at speed 4, and back after \
         105 tics."
    );
    assert_eq!(explained.targets.sectors, [FAR]);
    assert_eq!(Links::to_sector(world.model(), FAR).lines, [lift]);
    assert_eq!(Links::to_sector(world.model(), SectorId(2)).lines, [door]);
}
