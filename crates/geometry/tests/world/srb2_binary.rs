//! A special of a binary SRB2 map builds what its UDMF twin does.

use wadscope_geometry::World;
use wadscope_sketch::Sketch;
use wadscope_wad::PlaneKind;

use crate::rig::*;

const NO_CLIMB: u32 = 1 << 6;
const EFFECT_6: u32 = 1 << 13;
const TRANSFER: u32 = 1 << 15;
const TWO_SIDED: u32 = 1 << 2;

/// The east room has tag 5, and is lower than the west.
fn rooms() -> Sketch {
    let mut sketch = pair("srb2", [32, 256], [0, 192]);
    sketch.sector(EAST, "id = 5;");
    sketch
}

/// The rooms, and a control sector whose first line has `fields` and this upper texture.
fn controlled(fields: &str, upper: &str) -> Sketch {
    let mut sketch = rooms();
    let (control, _) = sketch.control(64, 96, fields);
    sketch.sector(control, "lightlevel = 100;");
    let x = -8192 - 32 * control.0 as i32;
    sketch.side([[x, 0], [x, 16]], control, &format!("texturetop = \"{upper}\";"));
    sketch
}

fn on_joint(fields: &str) -> Sketch {
    let mut sketch = rooms();
    sketch.line(JOINT, fields);
    sketch
}

#[track_caller]
fn assert_twins(binary: &Sketch, udmf: &Sketch, what: &str) {
    let udmf = world(udmf);
    let binary = rebuilt(&udmf, binary_srb2_world(binary).map().clone());
    let surfaces = |world: &World| world.all_surfaces().cloned().collect::<Vec<_>>();
    assert_eq!(surfaces(&binary), surfaces(&udmf), "{what}");
    let mut without_specials = udmf.map().clone();
    without_specials.lines.iter_mut().for_each(|line| line.special = 0);
    assert_ne!(surfaces(&udmf), surfaces(&rebuilt(&udmf, without_specials)), "{what} does nothing");
}

#[test]
fn each_kind_of_3d_floor() {
    // The binary special, its flags and its upper texture; then the UDMF special, alpha, blend mode and flags.
    let cases = [
        (100, 0, "-", [100, 255, 0, 0, 0]),
        (101, 0, "-", [100, 255, 0, 16, 0]),
        (102, NO_CLIMB, "#127", [100, 128, 0, 16 | 4, 0]),
        (102, 0, "#0631", [100, 64, 1, 16, 0]),
        (102, 0, "#255", [100, 255, 0, 16 | 32, 0]),
        (103, 0, "-", [100, 255, 0, 1 | 16, 0]),
        (104, NO_CLIMB, "-", [100, 255, 0, 2, 0]),
        (121, NO_CLIMB, "-", [120, 128, 0, 2, 0]),
        (122, 1 << 9, "-", [120, 255, 0, 1 | 4, 0]),
        (142, NO_CLIMB, "-", [100, 128, 0, 2 | 4 | 16, 0]),
        (146, 0, "-", [100, 255, 0, 1, 0]),
        (152, 0, "-", [150, 0, 0, 0, 0]),
        (172, NO_CLIMB, "-", [170, 255, 0, 2, 1]),
        (194, 0, "-", [190, 255, 0, 4, 0]),
        (200, 0, "-", [200, 0, 0, 0, 0]),
        (201, 0, "-", [200, 1, 0, 0, 0]),
        (221, 0, "-", [220, 128, 0, 4 | 16, 0]),
        (222, NO_CLIMB, "-", [220, 255, 0, 1, 0]),
        (253, EFFECT_6, "#191", [254, 192, 0, 0, 8]),
        (258, 0, "-", [258, 128, 0, 0, 0]),
    ];
    for (special, flags, upper, [twin, alpha, blend, looks, more]) in cases {
        let binary = controlled(&format!("special = {special}; id = 5; flags = {flags};"), upper);
        let udmf =
            format!("special = {twin}; arg0 = 5; arg1 = {alpha}; arg2 = {blend}; arg3 = {looks}; arg4 = {more};");
        assert_twins(&binary, &controlled(&udmf, "-"), &format!("special {special}"));
    }
}

#[test]
fn slopes_by_a_line() {
    for (special, floor, ceiling) in
        [(700, 1, 0), (701, 0, 1), (702, 1, 1), (703, 1, 2), (710, 2, 0), (711, 0, 2), (712, 2, 2), (713, 2, 1)]
    {
        let udmf = on_joint(&format!("special = 700; arg0 = {floor}; arg1 = {ceiling};"));
        assert_twins(&on_joint(&format!("special = {special};")), &udmf, &format!("special {special}"));
    }
    let copied = on_joint(&format!("special = 700; flags = {};", TRANSFER | TWO_SIDED));
    assert_twins(&copied, &on_joint("special = 700; arg0 = 1; arg2 = 4;"), "a slope that is copied across its line");
}

#[test]
fn a_slope_is_copied_from_the_tagged_sector() {
    let sloped_planes = |special: i32| {
        let mut sketch = on_joint("special = 712;");
        sketch.line(WEST_WALL, &format!("special = {special}; id = 5;"));
        let world = binary_srb2_world(&sketch);
        PlaneKind::BOTH.map(|kind| world.model().slope(WEST, kind).is_some())
    };
    assert_eq!([720, 721, 722, 723].map(sloped_planes), [[true, false], [false, true], [true, true], [false, false]]);
}

#[test]
fn scrollers_and_light() {
    let cases = [
        ("special = 500;", "special = 500; arg1 = -1;"),
        ("special = 501;", "special = 500; arg1 = 1;"),
        ("special = 510; id = 5;", "special = 510; arg0 = 5; arg3 = 16;"),
        ("special = 533; id = 5;", "special = 510; arg0 = 5; arg1 = 1; arg3 = 16;"),
        ("special = 601; id = 5;", "special = 600; arg0 = 5; arg1 = 1;"),
    ];
    for (binary, udmf) in cases {
        assert_twins(&controlled(binary, "-"), &controlled(udmf, "-"), binary);
    }
}

#[test]
fn a_line_gives_its_sector_another_tag() {
    let mut binary = controlled("special = 100; id = 8;", "-");
    binary.line(WEST_WALL, "special = 97; id = 8;");
    let mut udmf = controlled("special = 100; arg0 = 8; arg1 = 255;", "-");
    udmf.sector(WEST, r#"moreids = "8";"#);
    assert_twins(&binary, &udmf, "special 97");
}

#[test]
fn a_texture_slot_that_holds_a_specials_text_names_no_texture() {
    const CALL_LUA_FUNCTION: i32 = 443;
    for (special, is_unknown) in [(CALL_LUA_FUNCTION, false), (0, true)] {
        let mut sketch = on_joint(&format!("special = {special};"));
        sketch.side(JOINT, WEST, r#"texturetop = "OPENGATE";"#);
        assert_eq!(codes(&binary_srb2_world(&sketch)).contains(&"unknown-texture"), is_unknown, "{special}");
    }
}
