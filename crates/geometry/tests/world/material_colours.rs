//! Colours, glows and skews of single planes and walls.

use glam::{DVec3, Vec3};
use wadscope_geometry::{GameRenderer, Surface, World};
use wadscope_sketch::Sketch;
use wadscope_wad::{Element, LineId, Value};

use crate::rig::*;

const RED_TO_BLUE: &str = "color_walltop = 16711680; color_wallbottom = 255;";

fn colour_at(surface: &Surface, height: f64) -> Vec3 {
    surface.colours.as_ref().map_or(Vec3::ONE, |colours| colours.colour(Vec3::ONE, DVec3::Z * height))
}

/// A step from 0 to 64, in a room 128 high.
fn step(sector_fields: &str, side_fields: &str) -> (Sketch, LineId) {
    let mut sketch = pair("zdoom", [0, 128], [64, 128]);
    sketch.sector(WEST, sector_fields);
    let joint = sketch.side(JOINT, WEST, side_fields);
    (sketch, joint)
}

#[test]
fn a_walls_colour_runs_from_its_sectors_ceiling_to_its_floor() {
    let purple = Vec3::new(0.5, 0.0, 0.5);
    for (side, expected) in [
        ("", [purple, Vec3::Z]),
        ("clampgradient_bottom = true;", [Vec3::X, Vec3::Z]),
        ("flipgradient_bottom = true;", [purple, Vec3::X]),
        ("nogradient_bottom = true;", [Vec3::X, Vec3::X]),
        ("nogradient_bottom = true; flipgradient_bottom = true;", [Vec3::Z, Vec3::Z]),
        ("lowercolor_bottom = 65280;", [Vec3::new(0.5, 1.0, 0.5), Vec3::Y]),
        ("lowercolor_bottom = 65280; useowncolors_bottom = false;", [purple, Vec3::Z]),
        ("lowercolor_top = 65280;", [purple, Vec3::Z]),
    ] {
        let (sketch, joint) = step(RED_TO_BLUE, side);
        let world = world(&sketch);
        assert_eq!([64.0, 0.0].map(|height| colour_at(walls(&world, joint, WEST)[0], height)), expected, "{side}");
    }
}

#[test]
fn a_colour_is_added_before_the_other_multiplies() {
    let own = "coloradd_bottom = 255; useowncoloradd_bottom = true;";
    let (sketch, joint) = step("color_floor = 65535; coloradd_floor = 16776960; coloradd_walls = 65280;", own);
    let world = world(&sketch);
    let black = |surface: &Surface| world.appearance(0).shade(surface, Vec3::ZERO, 64.0);
    let flats: Vec<_> = world.surfaces(world.sector_chunk(WEST)).iter().map(black).collect();
    assert_eq!((flats, black(walls(&world, joint, WEST)[0])), (vec![Vec3::Y, Vec3::ZERO], Vec3::Z));
}

/// The colour and reach of the floor's glow and of the ceiling's, on the step.
fn glows(world: &World, joint: LineId) -> [Option<(Vec3, f64)>; 2] {
    let Some(colours) = &walls(world, joint, WEST)[0].colours else { return [None; 2] };
    [colours.floor_glow, colours.ceiling_glow].map(|glow| glow.map(|(glow, _)| (glow.colour, glow.reach)))
}

#[test]
fn a_plane_glows_by_its_fields_or_else_by_its_flat() {
    let nukage = Some((Vec3::Y * 0.6, 128.0));
    for (fields, expected) in [
        ("", [nukage, None]),
        ("floorglowcolor = -1;", [None, None]),
        ("floorglowcolor = 255; floorglowheight = 20.0;", [Some((Vec3::Z, 20.0)), None]),
        ("floorglowheight = 20.0; ceilingglowcolor = 255; ceilingglowheight = 64.0;", [nukage, None]),
        (r#"textureceiling = "RED";"#, [nukage, Some((Vec3::ONE, 100.0))]),
    ] {
        let (mut sketch, joint) = step(&format!(r#"texturefloor = "NUKAGE1"; {fields}"#), "");
        sketch.lump("GLDEFS", r#"glow { flats { NUKAGE1 } texture "RED", "white", 100 }"#);
        assert_eq!(glows(&world(&sketch), joint), expected, "{fields}");
    }
}

#[test]
fn a_glowing_flat_is_never_dark_but_in_a_software_renderer() {
    let (mut sketch, joint) = step(&format!("lightlevel = 32; {RED_TO_BLUE}"), "");
    sketch.lump("GLDEFS", "glow { flats { NUKAGE1 } }");
    let mut world = world(&sketch);
    let floor_level =
        |world: &World| world.appearance(0).light_level(world.surfaces(world.sector_chunk(WEST))[0].lighting.level);
    set(&mut world, Element::Sector(WEST), "texturefloor", Value::text("NUKAGE1"));
    assert_eq!((floor_level(&world), glows(&world, joint)[0].is_some()), (255, true));
    world.draw_as(Some(GameRenderer::Software));
    assert_eq!((floor_level(&world), glows(&world, joint)), (32, [None; 2]));
    assert_eq!(colour_at(walls(&world, joint, WEST)[0], 0.0), Vec3::X);
}

#[test]
fn a_liquid_glows_by_itself_only_in_risen3d() {
    let mut sketch = pair("doom", [0, 64], [0, 64]);
    sketch.sector(WEST, r#"texturefloor = "NUKAGE1";"#);
    let glows =
        |sketch: &Sketch| world(sketch).all_surfaces().any(|wall| wall.glow.is_some() || wall.colours.is_some());
    assert!(!glows(&sketch));
    sketch.thing(15503, [8, 8], "");
    assert!(glows(&sketch));
}

#[test]
fn a_texture_is_skewed_to_the_plane_that_its_side_names() {
    // The east floor rises 16 along the joint toward the south, which is the right end as seen from the west.
    let slope = "floorplane_a = 0.0; floorplane_b = 0.25; floorplane_c = 1.0; floorplane_d = -80.0;";
    for (choice, rise) in [(0, 0.0), (1, 0.0), (3, 16.0), (4, 0.0)] {
        let (mut sketch, joint) = step("", &format!("skew_bottom = {choice};"));
        sketch.sector(EAST, slope);
        let world = world(&sketch);
        let row = |y: f64, z: f64| walls(&world, joint, WEST)[0].uv(DVec3::new(128.0, y, z)).y;
        assert_near(row(64.0, 64.0), 0.0);
        assert_near(row(0.0, 64.0 + rise), 0.0);
    }
}
