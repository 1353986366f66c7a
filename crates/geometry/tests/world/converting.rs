//! A map that is converted for ZDoom, written and opened again, looks and moves as it did.

use std::sync::Arc;

use glam::DVec3;
use wadscope_geometry::{Context, Conversion, Origin, Paint, Simulation, Surface, World};
use wadscope_sketch::Sketch;
use wadscope_wad::{Archive, Format, LineId, PlaneKind, Stack, Textures, write_wad};

use crate::rig::*;

fn open(wad: Vec<u8>, name: Option<&str>) -> (Stack, World) {
    let stack = Stack::new(Archive::from_bytes("map.wad", wad).unwrap());
    let map = stack.read_map(&stack.choose_map(name).unwrap(), None).unwrap();
    let textures = Arc::new(Textures::new(&stack, map.game));
    (stack, World::new(map, textures, Context::default()))
}

/// The map before and after, and the losses.
fn converted(wad: Vec<u8>, name: Option<&str>) -> (World, World, Vec<String>) {
    let (stack, original) = open(wad, name);
    let conversion = Conversion::to_zdoom(&original).unwrap();
    let copy = stack.copy_with_udmf(&stack.choose_map(name).unwrap(), &conversion.map).unwrap();
    (original, open(copy, name).1, conversion.losses)
}

#[test]
fn the_demos_slopes_keep_their_planes_textures_and_alignment() {
    let (old, new, losses) = converted(include_bytes!("../../../../assets/demo.wad").to_vec(), Some("MAP01"));
    assert_eq!(new.map().namespace, "zdoom");
    assert!(losses.iter().any(|loss| loss.contains("edge textures")));
    let mut sloped_points = 0;
    for surface in old.all_surfaces().filter(|surface| matches!(surface.paint, Paint::Texture(_))) {
        let centre = surface.points().iter().sum::<DVec3>() / surface.points().len() as f64;
        match surface.origin {
            Origin::Flat { sector, level } => {
                let [before, after] = [&old, &new].map(|world| world.model().plane(sector, level));
                assert_near(after.height_at(centre.truncate()), before.height_at(centre.truncate()));
                sloped_points += usize::from(!after.is_level());
            }
            Origin::Wall { line, .. } if losses.iter().any(|loss| loss.contains(&format!("line {line} "))) => {}
            Origin::Wall { line, .. } => {
                let is_same_wall = |other: &&Surface| other.origin == surface.origin;
                let wall = new.surfaces(new.line_chunk(line)).iter().find(is_same_wall).unwrap();
                let slip = wall.uv(centre) - surface.uv(centre);
                assert_eq!(wall.name, surface.name, "line {line}");
                assert!((slip - slip.round()).length() < 1e-4, "line {line} slips by {slip}");
            }
        }
    }
    assert!(sloped_points > 20 && losses.len() < 10, "{sloped_points} {losses:?}");
}

#[test]
fn an_offset_of_the_maps_own_stays_beside_a_slope() {
    let mut sketch = row("zdoomtranslated", &[[0, 200], [0, 200], [40, 200]]);
    sketch.thing(15503, [8, 8], "");
    sketch.side(west_of(1), 1_usize.into(), r#"texturebottom = "$A024000";"#);
    sketch.side(west_of(2), 1_usize.into(), r#"texturebottom = "QUAD"; offsety_bottom = 5.0;"#);
    sketch.sector(2_usize.into(), "heightfloor = 60;");
    sketch.line(west_of(2), "dontpegbottom = true;");
    sketch.sector(2_usize.into(), "heightceiling = 190;");
    let (old, new, _) = converted(sketch.wad(), None);
    let point = DVec3::new(f64::from(west_of(2)[0][0]), 8.0, 50.0);
    let [before, after] = [&old, &new]
        .map(|world| world.all_surfaces().find(|surface| surface.name.as_deref() == Some("QUAD")).unwrap().uv(point).y);
    assert_near((after - before + 0.5).rem_euclid(1.0), 0.5);
}

#[test]
fn a_udmf_map_keeps_its_scripts_and_loses_its_nodes() {
    let textmap = mover(0).textmap();
    let contents = [("MAP01", ""), ("TEXTMAP", &textmap), ("ZNODES", "old"), ("SCRIPTS", "// mine"), ("ENDMAP", "")];
    let (stack, original) = open(write_wad(&contents), None);
    let map = Conversion::to_zdoom(&original).unwrap().map;
    let copy = stack.copy_with_udmf(&stack.choose_map(None).unwrap(), &map).unwrap();
    // A WAD's directory comes last, with each name in the second half of its 16 bytes.
    let (_, directory) = copy.as_rchunks::<16>();
    let names = directory[directory.len() - 4..].iter().map(|entry| String::from_utf8_lossy(&entry[8..]));
    assert_eq!(names.collect::<String>(), "MAP01\0\0\0TEXTMAP\0SCRIPTS\0ENDMAP\0\0");
    assert!(String::from_utf8_lossy(&copy).contains("// mine"));
}

/// A sector between a lower and a higher one, with the special on a line that has it behind.
fn mover(special: i32) -> Sketch {
    let mut sketch = row("doom", &[[0, 200], [40, 120], [96, 256]]);
    sketch.sector(1_usize.into(), "id = 7;");
    sketch.line(west_of(1), &format!("special = {special}; id = 7;"));
    sketch
}

#[test]
fn every_translated_special_takes_its_planes_to_the_same_heights() {
    let generalised = (0x2F80..0x8000).step_by(131);
    let mut moved = 0;
    let mut differing = Vec::new();
    for special in (1..=269).chain(generalised) {
        let (old, new, _) = converted(mover(special).wad_in(Format::Doom), None);
        let line = old.map().lines.entries().find(|(_, line)| line.special != 0).map(|(id, _)| id).unwrap();
        let [before, after] = [old, new].map(|world| extremes(world, line));
        moved += usize::from(before != [[40.0; 2], [120.0; 2]]);
        if before != after {
            differing.push((special, before, after));
        }
    }
    assert_eq!(differing, []);
    assert!(moved > 250, "{moved}");
}

/// The lowest and the highest that the middle sector's floor and ceiling get.
fn extremes(mut world: World, line: LineId) -> [[f64; 2]; 2] {
    let mut simulation = Simulation::default();
    simulation.activate(&world, line);
    let mut extremes = [[40.0_f64; 2], [120.0; 2]];
    for _ in 0..400 {
        run(&mut simulation, &mut world, 1);
        for ([low, high], kind) in extremes.iter_mut().zip(PlaneKind::BOTH) {
            let now = height(&world, kind, middle_of(1));
            *low = low.min(now);
            *high = high.max(now);
        }
    }
    extremes
}

#[test]
fn activation_and_sector_types_are_zdooms_and_the_unknown_is_listed() {
    let mut sketch = mover(1);
    sketch.line(west_of(2), "special = 999;");
    // Secret; and blinking with Boom's bits for 10 damage and a secret.
    sketch.sector(0_usize.into(), "special = 9;");
    sketch.sector(2_usize.into(), "special = 193;");
    let (old, new, losses) = converted(sketch.wad_in(Format::Doom), None);
    let door = new.map().lines.iter().find(|line| line.special != 0).unwrap();
    assert_eq!((door.special, door.args), (12, [0, 16, 150, 7, 0]));
    assert!(["playeruse", "repeatspecial", "monsteractivate"].iter().all(|flag| door.fields.flag(flag)));
    assert_eq!(new.map().sectors.iter().map(|sector| sector.special).collect::<Vec<_>>(), [1024, 0, 65 + 512 + 1024]);
    assert_eq!([&old, &new].map(wadscope_geometry::secrets), [2, 2]);
    assert!(losses.len() == 1 && losses[0].contains("special 999"), "{losses:?}");
    assert!(Conversion::to_zdoom(&new).is_none());
}

#[test]
fn a_generalised_door_answers_monsters_only_if_its_bit_says_so() {
    const WALK_OVER_DOOR: i32 = 0x3C00;
    const MONSTERS_TOO: i32 = 1 << 7;
    for (special, expected) in [(WALK_OVER_DOOR, false), (WALK_OVER_DOOR | MONSTERS_TOO, true)] {
        let mut sketch = pair("doom", [0, 128], [0, 0]);
        sketch.sector(EAST, "id = 1;");
        let line = sketch.line(JOINT, &format!("special = {special}; id = 1;"));
        let (_, new, _) = converted(sketch.wad(), None);
        let fields = &new.map().lines[line].fields;
        assert_eq!(fields.flag("monstercross") || fields.flag("monsteractivate"), expected, "{special:#x}");
    }
}
