//! Where SRB2's things start, and its rows and circles of items.

use glam::DVec3;
use wadscope_geometry::Look;
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::ThingId;

use crate::rig::*;

const THING: ThingId = ThingId(0);

/// The floor is at 10, and the ceiling at 1010.
fn with_thing(kind: i32, fields: &str) -> Sketch {
    let mut sketch = Sketch::new("srb2");
    sketch.room(&rectangle([-1000, -1000], [1000, 1000]), 10, 1010);
    sketch.thing(kind, [0, 0], fields);
    sketch
}

#[test]
fn items_float_and_flying_enemies_start_in_the_air() {
    for (kind, fields, feet) in [
        (300, "", 34.0),
        (300, "height = 100.0;", 134.0),
        (300, "arg0 = 1;", 10.0),
        (300, "mobjscale = 2.0;", 58.0),
        (300, "flip = true;", 962.0),
        (322, "arg0 = 1;", 34.0),
        (322, "arg1 = 1;", 10.0),
        (558, "", 26.0),
        (103, "", 298.0),
        (103, "height = 5.0;", 15.0),
        (100, "", 10.0),
    ] {
        assert_eq!(world(&with_thing(kind, fields)).things().position(THING).z, feet, "{kind} {fields}");
    }
}

#[test]
fn in_a_binary_map_an_item_floats_only_with_the_ambush_flag() {
    let feet =
        |flags: u16| binary_srb2_world(&with_thing(300, &format!("flags = {flags};"))).things().position(THING).z;
    assert_eq!([0, 8, 8 | 5 << 4].map(feet), [10.0, 34.0, 39.0]);
}

/// The sketch has no sprites, so each item is a marker, whose foot is its own place.
fn items(kind: i32, fields: &str) -> Vec<[i32; 3]> {
    let world = world(&with_thing(kind, fields));
    world.things().billboards(THING, DVec3::splat(900.0)).map(|item| item.foot.round().as_ivec3().into()).collect()
}

#[test]
fn a_row_starts_one_step_from_its_thing() {
    assert_eq!(items(600, ""), [74, 138, 202, 266, 330].map(|z| [0, 0, z]));
    assert_eq!(items(602, "angle = 90;")[4], [0, 320, 330]);
    assert_eq!(items(601, "flip = true;")[0], [0, 0, 1010 - 24 - 128]);
    let custom = r#"arg0 = 3; arg1 = 10; arg2 = 5; stringarg0 = "MT_COIN MT_NULL";"#;
    assert_eq!(items(610, custom), [[10, 0, 15], [30, 0, 25]]);
    assert_eq!(items(610, "arg0 = 2000000000;").len(), 256);
}

#[test]
fn a_circle_stands_upright_around_its_thing() {
    let circle = items(604, "height = 200.0; angle = 90;");
    assert_eq!((circle.len(), circle[0], circle[2], circle[4]), (8, [0, 96, 198], [0, 0, 294], [0, -96, 198]));
    assert_eq!(items(609, "").len(), 16);
}

#[test]
fn an_item_of_an_unknown_type_is_an_unknown_marker() {
    let world = world(&with_thing(611, r#"arg0 = 2; arg1 = 64; stringarg0 = "MT_RING MT_OWN";"#));
    let looks: Vec<_> = world.things().billboards(THING, DVec3::ZERO).map(|item| item.look).collect();
    assert_eq!(looks, [Look::Marker { known: true }, Look::Marker { known: false }]);
}
