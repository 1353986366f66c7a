//! The picker sees what is drawn at a moment.

use glam::{DVec3, Vec3};
use wadscope_geometry::{Picker, World};
use wadscope_sketch::Sketch;

use crate::rig::*;

/// A grating across the joint, 64 wide, whose right half is clear. Seen from the west, its left is at y = 64.
fn grating(line_fields: &str) -> Sketch {
    let mut sketch = pair("doom", [0, 64], [0, 64]);
    sketch.side(JOINT, WEST, r#"texturemiddle = "GRATE";"#);
    sketch.line(JOINT, line_fields);
    sketch
}

fn stops_at_grating(world: &World, tic: u32, y: f64) -> bool {
    let hit = Picker::new(world.appearance(tic)).surface(&ray([64.0, y, 32.0], DVec3::X), |_| true);
    hit.unwrap().distance == 64.0
}

#[test]
fn the_gaps_of_a_scrolling_grating_move() {
    // Special 48 scrolls one texel to the left each tic.
    let world = world(&grating("special = 48;"));
    let halves = |tic| [48.0, 16.0].map(|y| stops_at_grating(&world, tic, y));
    assert_eq!([0, 32, 64].map(halves), [[true, false], [false, true], [true, false]]);
}

#[test]
fn an_animated_grating_has_the_gaps_of_its_frame() {
    let mut sketch = grating("");
    sketch.lump("ANIMDEFS", "texture GRATE pic GRATE tics 8 pic RED tics 8");
    let world = world(&sketch);
    assert_eq!([0, 7, 8, 16].map(|tic| stops_at_grating(&world, tic, 16.0)), [false, false, true, false]);
}

#[test]
fn light_falls_by_dooms_rows() {
    let mut sketch = pair("doom", [0, 64], [0, 64]);
    sketch.sector(WEST, "lightlevel = 170;");
    let world = world(&sketch);
    let floor = pick(&world, ray([64.0, 32.0, 32.0], DVec3::NEG_Z)).surface;
    // 170 counts as 160, which starts at row 20. At a distance of 320, it is 4 rows brighter.
    assert_eq!(world.appearance(0).shade(floor, Vec3::ONE, 320.0), Vec3::splat(0.5));
}
