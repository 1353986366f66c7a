//! SRB2's light and colormaps. The expected rows are worked out as the game's two renderers work them out.

use glam::Vec3;
use wadscope_geometry::{GameRenderer, World};
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::SectorId;

use crate::rig::*;

fn drawn_as(sketch: &Sketch, renderer: GameRenderer) -> World {
    let mut world = world(sketch);
    world.draw_as(Some(renderer));
    world
}

/// Levels and distances, none of them on the border of two rows.
fn samples() -> impl Iterator<Item = (i32, f32)> {
    let distances = [7.3, 41.7, 73.1, 169.9, 411.3, 1001.7, 5003.1];
    [0, 61, 100, 131, 160, 203, 254].into_iter().flat_map(move |level| distances.map(|distance| (level, distance)))
}

#[test]
fn opengl_rows_follow_its_shaders() {
    let curve = world(&pair("srb2", [0, 64], [0, 64])).rules().light;
    for (level, distance) in samples() {
        let start = 60.0 - 4.0 * level as f32 / 17.0;
        let table_index = (distance / 16.0).min(127.0) + 1.0;
        let finish = |row: f32| (row.max(0.26 * (155 - level) as f32).floor() + 0.5).clamp(0.0, 31.0);
        assert_eq!(curve.row(&curve.walls, level, distance), finish(1.05 * start - 176.0 / table_index));
        assert_eq!(curve.row(&curve.flats, level, distance), finish(1.06 * start - 92.0 / table_index));
    }
}

#[test]
fn software_rows_follow_its_tables() {
    let curve = drawn_as(&pair("srb2", [0, 64], [0, 64]), GameRenderer::Software).rules().light;
    for (level, distance) in samples() {
        let start = 2 * (31 - level / 8);
        let wall = start - (2560 / distance as i32).min(23);
        let flat = start - 80 / ((distance as i32 / 16).min(127) + 1);
        assert_eq!(curve.row(&curve.walls, level, distance), wall.clamp(0, 31) as f32, "{level} at {distance}");
        assert_eq!(curve.row(&curve.flats, level, distance), flat.clamp(0, 31) as f32, "{level} at {distance}");
    }
}

#[test]
fn each_renderer_has_its_own_fake_contrast() {
    let contrasts = |size: i32, fields: &str, renderer| {
        let mut sketch = Sketch::new("srb2");
        let room = sketch.room(&rectangle([0, 0], [size, size]), 0, 128);
        sketch.sector(room, fields);
        let lines = [[[0, 0], [size, 0]], [[0, 0], [0, size]]].map(|ends| sketch.line(ends, ""));
        let world = drawn_as(&sketch, renderer);
        lines.map(|line| walls(&world, line, room)[0].lighting.level.offset)
    };
    assert_eq!(contrasts(1024, "", GameRenderer::OpenGl), [-8, 8]);
    assert_eq!(contrasts(256, "", GameRenderer::OpenGl), [0, 0]);
    assert_eq!(contrasts(1024, "lightalpha = 5;", GameRenderer::OpenGl), [0, 0]);
    assert_eq!(contrasts(256, "lightalpha = 5;", GameRenderer::Software), [-8, 8]);
}

fn kept_colour(world: &World, sector: SectorId) -> Vec3 {
    world.model().tint(&world.surfaces(world.sector_chunk(sector))[0].lighting).keep
}

#[test]
fn opengl_tints_by_the_root_of_the_alpha() {
    let mut sketch = pair("srb2", [0, 64], [0, 64]);
    sketch.sector(WEST, "lightcolor = 255; lightalpha = 4;");
    assert_near(kept_colour(&world(&sketch), WEST).x.into(), 0.6);
    assert_near(kept_colour(&drawn_as(&sketch, GameRenderer::Software), WEST).x.into(), 0.84);
}

#[test]
fn tag_0_reaches_the_untagged_and_tag_minus_1_all() {
    for (tag, expected) in [(0, [true, false]), (-1, [true, true]), (5, [false, true]), (6, [false, false])] {
        let mut sketch = pair("srb2", [0, 256], [0, 256]);
        sketch.sector(EAST, "id = 5;");
        let (control, _) = sketch.control(0, 8, &format!("special = 606; arg0 = {tag};"));
        sketch.sector(control, "lightcolor = 255;");
        sketch.control(64, 128, &format!("special = 100; arg0 = {tag}; arg1 = 255; arg3 = 16;"));
        let world = world(&sketch);
        assert_eq!([WEST, EAST].map(|sector| kept_colour(&world, sector) != Vec3::ONE), expected, "{tag}");
        assert_eq!([WEST, EAST].map(|sector| world.model().floors_3d_in(sector).count() == 1), expected, "{tag}");
    }
}

fn light_over_time(world: &World, tics: u32) -> Vec<i32> {
    (0..tics).map(|tic| world.appearance(tic).sector_light(EAST)).collect()
}

#[test]
fn lines_make_light_pulse_and_blink() {
    let levels = |fields: &str| {
        let mut sketch = pair("srb2", [0, 64], [0, 64]);
        sketch.sector(EAST, "id = 5; lightlevel = 100;");
        sketch.control(0, 8, &format!("arg0 = 5; {fields}"));
        light_over_time(&world(&sketch), 8)
    };
    assert_eq!(levels("special = 602; arg1 = 80; arg2 = 170; arg3 = 1;"), [100, 120, 140, 160, 160, 140, 120, 120]);
    let blink = "special = 604; arg1 = 2; arg2 = 1; arg3 = 40; arg4 = 2; arg5 = 200;";
    assert_eq!(levels(blink), [100, 40, 40, 200, 40, 40, 200, 40]);
}

#[test]
fn a_binary_light_takes_its_speed_from_its_line_and_its_level_from_its_sector() {
    let mut sketch = pair("srb2", [0, 64], [0, 64]);
    sketch.sector(EAST, "id = 5; lightlevel = 100;");
    // The line is 16 long.
    let (control, _) = sketch.control(0, 8, "special = 602; id = 5;");
    sketch.sector(control, "lightlevel = 110;");
    let mut world = binary_srb2_world(&sketch);
    assert_eq!(light_over_time(&world, 5), [100, 104, 108, 108, 104]);
    set(&mut world, wadscope_wad::Element::Sector(control), "lightlevel", wadscope_wad::Value::Integer(200));
    assert_eq!(light_over_time(&world, 5), [100, 104, 108, 112, 116]);
}

#[test]
fn a_slanted_binary_line_is_as_long_as_its_longer_side_and_half_its_shorter() {
    let mut sketch = pair("srb2", [0, 64], [0, 64]);
    sketch.sector(EAST, "id = 5; lightlevel = 100;");
    let control = sketch.room(&[[-100, 0], [-97, 30], [-50, 0]].map(wadscope_sketch::point), 0, 8);
    sketch.sector(control, "lightlevel = 200;");
    // 30 + 3 / 2 is cut to 31, and a quarter of that to 7.
    sketch.line([[-100, 0], [-97, 30]], "special = 602; id = 5;");
    assert_eq!(light_over_time(&binary_srb2_world(&sketch), 3), [100, 107, 114]);
}
