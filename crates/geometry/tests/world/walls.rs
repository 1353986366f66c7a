use glam::DVec3;
use wadscope_geometry::{Origin, Paint, Part, Rule, World};
use wadscope_sketch::rectangle;
use wadscope_wad::{LineId, Slot};

use crate::rig::*;

/// The row of its picture, from 0 to 63, that a wall part shows at a height.
fn row_at(world: &World, line: LineId, slot: Slot, height: f64) -> f64 {
    let wall = walls(world, line, WEST)
        .into_iter()
        .find(|wall| matches!(wall.origin, Origin::Wall { part, .. } if part == Part::Wall(slot)));
    (wall.unwrap().uv(wall.unwrap().points()[0].with_z(height)).y * 64.0).rem_euclid(64.0)
}

#[test]
fn walls_are_pegged_as_in_doom() {
    // The height of each picture's first row: of the solid wall, the upper step and the lower step.
    for (flags, pegs) in [("", [150.0, 100.0, 20.0]), ("dontpegtop = true; dontpegbottom = true;", [0.0, 150.0, 150.0])]
    {
        let mut sketch = pair("doom", [0, 150], [20, 100]);
        let solid = sketch.line(WEST_WALL, flags);
        let joint = sketch.line(JOINT, flags);
        let world = world(&sketch);
        for ((line, slot), peg) in
            [(solid, Slot::Middle), (joint, Slot::Upper), (joint, Slot::Lower)].into_iter().zip(pegs)
        {
            assert_near(row_at(&world, line, slot, peg - 5.0), 5.0);
        }
    }
}

#[test]
fn a_scaled_upper_texture_grows_from_its_peg_and_offsets_wrap() {
    let mut sketch = pair("zdoom", [0, 150], [0, 100]);
    let joint = sketch.side(JOINT, WEST, "scaley_top = 2.0; offsety = 131;");
    assert_near(row_at(&world(&sketch), joint, Slot::Upper, 110.0), 64.0 - 20.0 + 3.0);
}

#[test]
fn a_middle_texture_is_drawn_once_from_the_top_or_bottom_of_its_opening() {
    for (line, side, expected) in [
        ("", "", [116.0, 180.0]),
        ("dontpegbottom = true;", "", [20.0, 84.0]),
        ("", "scaley_mid = 2.0;", [148.0, 180.0]),
    ] {
        let mut sketch = pair("zdoom", [20, 180], [0, 200]);
        sketch.line(JOINT, line);
        let joint = sketch.side(JOINT, WEST, &format!(r#"texturemiddle = "GRATE"; {side}"#));
        let world = world(&sketch);
        assert_eq!(walls(&world, joint, WEST).into_iter().map(span).collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn a_pick_passes_through_a_grating_but_not_through_a_wall() {
    let mut sketch = pair("doom", [0, 64], [0, 64]);
    sketch.side(JOINT, WEST, r#"texturemiddle = "GRATE";"#);
    let world = world(&sketch);
    let distance = |y| pick(&world, ray([0.5, y, 32.0], DVec3::X)).distance;
    // Seen from the west, the solid left half of the grating lies to the north.
    assert_eq!([distance(48.0), distance(16.0)], [127.5, 255.5]);
}

#[test]
fn no_wall_stands_between_two_skies() {
    let mut sketch = pair("doom", [0, 256], [0, 128]);
    [WEST, EAST].into_iter().for_each(|sector| sketch.sector(sector, r#"textureceiling = "F_SKY1";"#));
    let joint = sketch.side(JOINT, WEST, r#"texturetop = "-";"#);
    let world = world(&sketch);
    assert_eq!((describe(&world, joint, WEST), codes(&world)), (vec![], vec![]));
    // The tall room's walls show above the low room's sky.
    let hit = pick(&world, ray([200.0, 32.0, 40.0], DVec3::new(-1.0, 0.0, 1.0)));
    assert_eq!(hit.surface.name.as_deref(), Some("WALL"));
}

#[test]
fn a_sky_sector_of_no_height_shows_sky() {
    let mut sketch = pair("doom", [0, 256], [32, 32]);
    [WEST, EAST].into_iter().for_each(|sector| sketch.sector(sector, r#"textureceiling = "F_SKY1";"#));
    let world = world(&sketch);
    let seen = |height| pick(&world, ray([8.0, 32.0, height], DVec3::X)).surface.paint;
    assert!(matches!([seen(16.0), seen(100.0)], [Paint::Texture(_), Paint::Sky(_)]));
}

#[test]
fn a_pit_without_textures_is_covered_by_the_floor_around_it() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    let outline = rectangle([48, 16], [112, 48]);
    let pit = sketch.island(WEST, &outline, -32, 128);
    (0..4).for_each(|corner| {
        _ = sketch.side([outline[corner].into(), outline[(corner + 1) % 4].into()], pit, r#"texturebottom = "-";"#)
    });
    let world = world(&sketch);
    let hit = pick(&world, ray([80.0, 32.0, 50.0], DVec3::NEG_Z));
    assert_eq!((hit.distance, hit.surface.rule, codes(&world)), (50.0, Rule::Bleed, vec!["flat-bleed"]));
}

#[test]
fn a_wall_is_split_where_two_slopes_cross() {
    let mut sketch = pair("zdoom", [0, 256], [0, 256]);
    // z = y - 32, against a level floor at 0.
    sketch.sector(EAST, "floorplane_a = 0.0; floorplane_b = -1.0; floorplane_c = 1.0; floorplane_d = 32.0;");
    let joint = sketch.line(JOINT, "");
    let world = world(&sketch);
    assert_eq!([WEST, EAST].map(|from| describe(&world, joint, from)), [["lower WALL 512"], ["lower WALL 512"]]);
}

#[test]
fn without_its_flag_a_line_with_two_sides_is_a_solid_wall() {
    let mut sketch = pair("zdoom", [0, 128], [64, 96]);
    sketch.side(JOINT, WEST, r#"texturemiddle = "RED";"#);
    let flagged = world(&sketch);
    let line = flagged.map().lines.entries().find(|(_, line)| line.is_two_sided()).map(|(id, _)| id).unwrap();
    let mut map = flagged.map().clone();
    map.lines[line].flags.remove(wadscope_wad::LineFlags::TWO_SIDED);
    let unflagged = rebuilt(&flagged, map);
    assert_eq!(walls(&unflagged, line, WEST).into_iter().map(span).collect::<Vec<_>>(), [[0.0, 128.0]]);
}

#[test]
fn a_3d_floor_that_borrows_the_lower_texture_has_the_middles_offset() {
    let column_with = |offset: &str| {
        let mut sketch = pair("zdoom", [0, 128], [0, 128]);
        sketch.sector(EAST, "id = 3;");
        let line = sketch.side(JOINT, WEST, &format!(r#"texturebottom = "RED"; {offset}"#));
        sketch.control(32, 64, "special = 160; arg0 = 3; arg1 = 1; arg2 = 32; arg3 = 255;");
        walls(&world(&sketch), line, WEST)[0].uv(glam::DVec3::ZERO).x
    };
    assert_near(column_with("offsetx_bottom = 16.0;"), column_with(""));
    assert_near(column_with("offsetx_mid = 16.0;"), column_with("") + 16.0 / 64.0);
}
