//! Which sky a plane shows, and where its picture lies.

use glam::{DVec2, DVec3};
use wadscope_geometry::{Paint, Sky, World};
use wadscope_sketch::Sketch;
use wadscope_wad::SectorId;

use crate::rig::*;

fn outdoors(namespace: &str, rooms: u32) -> Sketch {
    let mut sketch = row(namespace, &vec![[0, 128]; rooms as usize]);
    (0..rooms).for_each(|room| sketch.sector(SectorId(room), r#"textureceiling = "F_SKY1";"#));
    sketch
}

fn sky_over(world: &World, room: u32) -> Option<Sky> {
    let paint = pick(world, ray([f64::from(128 * room + 64), 64.0, 40.0], DVec3::Z)).surface.paint;
    if let Paint::Sky(index) = paint { Some(world.model().skies()[index]) } else { None }
}

fn names_of_skies(world: &World) -> Vec<&str> {
    let name = |room| Some(world.textures().name(sky_over(world, room)?.texture?).as_str());
    (0..world.map().sectors.len() as u32).map(|room| name(room).unwrap_or("-")).collect()
}

#[test]
fn each_size_has_its_row_on_the_horizon_and_its_copies_in_a_turn() {
    for (namespace, [width, height], row, copies) in [
        ("zdoom", [256, 64], 64.0, 4.0),
        ("zdoom", [256, 128], 100.0, 4.0),
        ("zdoom", [384, 168], 140.0, 2.0),
        ("zdoom", [1024, 200], 199.0, 1.0),
        ("zdoom", [2048, 512], 200.0, 1.0),
        ("doom", [256, 168], 100.0, 4.0),
    ] {
        let mut sketch = outdoors(namespace, 1);
        sketch.lump("TEXTURES", format!("Texture SIZED, {width}, {height} {{ Patch RED, 0, 0 }}"));
        sketch.lump("UMAPINFO", r#"map MAP01 { skytexture = "SIZED" }"#);
        let sky = sky_over(&world(&sketch), 0).unwrap();
        assert_eq!(((sky.east.y * f64::from(height)).round(), sky.copies), (row, copies), "{width} x {height}");
    }
}

#[test]
fn a_sector_asks_for_a_sky_by_its_type_or_by_a_field() {
    let mut sketch = outdoors("zdoom", 3);
    sketch.sector(SectorId(1), "special = 200;");
    sketch.sector(SectorId(2), r#"skyceiling = "TRIM";"#);
    sketch.lump("MAPINFO", r#"map MAP01 "One" { sky1 = "RED" sky2 = "BLUE" }"#);
    assert_eq!(names_of_skies(&world(&sketch)), ["RED", "BLUE", "TRIM"]);
}

#[test]
fn a_renamed_sky_flat_takes_the_place_of_the_games() {
    let mut sketch = outdoors("zdoom", 2);
    sketch.sector(EAST, r#"textureceiling = "HEAVEN";"#);
    sketch.lump("MAPINFO", r#"gameinfo { SkyFlatName = "heaven" }"#);
    assert_eq!(names_of_skies(&world(&sketch)), ["-", "SKY1"]);
}

#[test]
fn skydefs_maps_flats_to_skies_and_places_them() {
    let mut sketch = outdoors("doom", 2);
    sketch.sector(EAST, r#"textureceiling = "F_RED";"#);
    sketch.lump(
        "SKYDEFS",
        r#"{"data": {"flatmapping": [{"flat": "f_red", "sky": "red"}], "skies": [{"type": 2, "name": "RED", "mid": 16,
            "scrollx": 70, "scalex": 2, "foregroundtex": {"name": "GRATE"}}]}}"#,
    );
    let world = world(&sketch);
    assert_eq!(names_of_skies(&world), ["SKY1", "RED"]);
    let sky = sky_over(&world, 1).unwrap();
    // The picture is 64 wide, and scrolls two of its columns a tic.
    assert_eq!((sky.copies, sky.scroll, sky.has_front_layer), (8.0, DVec2::X / 32.0, true));
    assert!(!codes(&world).contains(&"unknown-flat"));
}
