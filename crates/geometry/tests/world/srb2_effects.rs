//! SRB2's scrollers, fake floors and bare 3D floors.

use glam::{DVec3, Vec2};
use wadscope_geometry::{Rule, Simulation, World};
use wadscope_wad::{EdgeSlot, LineId};

use crate::{edges::trim, rig::*};

/// Every wall texture here is 64 x 64.
fn texels_per_tic(world: &World, line: LineId) -> Vec2 {
    walls(world, line, WEST)[0].scroll * 64.0
}

#[test]
fn line_502_scrolls_the_tagged_walls_by_32nds() {
    let speed = |fields: &str| {
        let mut sketch = pair("srb2", [0, 160], [40, 100]);
        let joint = sketch.line(JOINT, "id = 7;");
        sketch.control(0, 8, &format!("special = 502; arg0 = 7; arg2 = 64; arg3 = -16; {fields}"));
        texels_per_tic(&world(&sketch), joint)
    };
    assert_eq!(speed(""), Vec2::new(2.0, -0.5));
    assert_eq!(speed("arg1 = 1;"), Vec2::ZERO);
    assert_eq!(speed("arg4 = 2;"), Vec2::ZERO);
}

#[test]
fn binary_scrollers_take_their_speed_from_a_line_or_from_offsets() {
    let mut sketch = pair("srb2", [0, 160], [40, 100]);
    let joint = sketch.line(JOINT, "id = 7;");
    // It runs 16 units north.
    sketch.control(0, 8, "special = 502; id = 7;");
    let wall = sketch.side(WEST_WALL, WEST, "offsetx = 3; offsety = 2;");
    sketch.line(WEST_WALL, "special = 505;");
    let world = binary_srb2_world(&sketch);
    assert_eq!([joint, wall].map(|line| texels_per_tic(&world, line)), [Vec2::new(0.0, 0.5), Vec2::new(-3.0, 2.0)]);
}

#[test]
fn a_vertical_scroller_moves_edges_and_middles_bodily_and_a_reset_brings_them_back() {
    let mut sketch = pair("srb2", [0, 160], [40, 140]);
    sketch.side(JOINT, WEST, &format!(r#"texturemiddle = "GRATE"; {}"#, trim(EdgeSlot::BottomUpper, "")));
    let joint = sketch.line(JOINT, "special = 500; arg2 = -2;");
    let mut world = world(&sketch);
    let spans = |world: &World| {
        let moved = walls(world, joint, WEST).into_iter().filter(|wall| wall.copies > 0);
        moved.inspect(|wall| assert_eq!(wall.scroll, Vec2::ZERO)).map(span).collect::<Vec<_>>()
    };
    let mut simulation = Simulation::default();
    run(&mut simulation, &mut world, 5);
    assert_eq!(spans(&world), [[14.0, 30.0], [66.0, 130.0]]);
    simulation.reset(&mut world);
    assert_eq!(spans(&world), [[24.0, 40.0], [76.0, 140.0]]);
}

#[test]
fn the_side_of_a_3d_floor_scrolls_down_with_its_control_line_and_sideways_with_its_own() {
    let mut sketch = pair("srb2", [0, 256], [0, 256]);
    sketch.sector(EAST, "id = 5;");
    sketch.control(64, 128, "special = 100; arg0 = 5; arg1 = 255; id = 7;");
    sketch.control(0, 8, "special = 502; arg0 = 7; arg2 = 320; arg3 = -96;");
    let joint = sketch.line(JOINT, "special = 500; arg1 = -1; arg2 = 9;");
    assert_eq!(texels_per_tic(&world(&sketch), joint), Vec2::new(1.0, -3.0));
}

#[test]
fn a_rotated_flat_scrolls_along_the_map() {
    let mut sketch = pair("srb2", [0, 64], [0, 64]);
    sketch.sector(WEST, "id = 5; rotationfloor = 30.0;");
    // The line runs north.
    sketch.control(0, 8, "special = 510; arg0 = 5; arg3 = 64;");
    let world = world(&sketch);
    let floor = &world.surfaces(world.sector_chunk(WEST))[0];
    let start = DVec3::new(20.0, 20.0, 0.0);
    let drift = world.appearance(3).uv(floor, start + DVec3::Y * 6.0) - floor.uv(start);
    assert!(drift.distance(drift.round()) < 1e-6, "{drift}");
}

#[test]
fn a_3d_floor_with_no_middle_texture_shows_the_first_texture() {
    let mut sketch = pair("srb2", [0, 256], [0, 256]);
    sketch.sector(EAST, "id = 5;");
    let (control, _) = sketch.control(64, 128, "special = 100; arg0 = 5; arg1 = 255;");
    sketch.side([[-8256, 0], [-8256, 16]], control, r#"texturemiddle = "-";"#);
    let joint = sketch.line(JOINT, "");
    assert_eq!(describe(&world(&sketch), joint, WEST), ["3d_floor WALL 4096"]);
}

#[test]
fn a_fake_floor_is_drawn_unless_its_sector_has_a_colormap() {
    for (fields, expected) in [("", (40.0, Rule::FakeSurface)), ("lightalpha = 3;", (0.0, Rule::Own))] {
        let mut sketch = pair("srb2", [0, 256], [0, 256]);
        sketch.sector(EAST, &format!("id = 5; {fields}"));
        sketch.control(40, 256, "special = 63; arg0 = 5;");
        let world = world(&sketch);
        let floor = pick(&world, ray([200.0, 32.0, 100.0], DVec3::NEG_Z)).surface;
        assert_eq!((span(floor)[0], floor.rule), expected);
    }
}
