use wadscope_geometry::{Viewpoint, problem_codes, problems};
use wadscope_sketch::{Sketch, point, rectangle};

use crate::rig::*;

#[track_caller]
fn assert_codes(change: impl FnOnce(&mut Sketch), expected: &[&str]) {
    let mut sketch = pair("doom", [0, 128], [16, 128]);
    change(&mut sketch);
    assert_eq!(codes(&world(&sketch)), expected);
}

#[test]
fn a_sound_map_has_no_problems() {
    assert_codes(|_| (), &[]);
}

#[test]
fn each_fault_is_found_by_itself() {
    assert_codes(|sketch| _ = sketch.side(JOINT, WEST, r#"texturebottom = "-";"#), &["missing-texture"]);
    assert_codes(|sketch| _ = sketch.side(JOINT, WEST, r#"texturebottom = "NONE";"#), &["unknown-texture"]);
    assert_codes(|sketch| sketch.sector(WEST, r#"texturefloor = "NONE";"#), &["unknown-flat"]);
    assert_codes(|sketch| _ = sketch.line(JOINT, "twosided = false;"), &["two-sided-flag"]);
    assert_codes(|sketch| _ = sketch.line(JOINT, "special = 62;"), &["missing-tag"]);
    assert_codes(|sketch| _ = sketch.line(JOINT, "special = 62; id = 9;"), &["unmatched-tag"]);
    assert_codes(|sketch| sketch.thing(3001, [900, 900], ""), &["thing-outside"]);
    assert_codes(|sketch| sketch.thing(12345, [64, 32], ""), &["unknown-thing"]);
    assert_codes(|sketch| _ = sketch.line(WEST_WALL, "special = 1;"), &["door-one-sided"]);
    assert_codes(|sketch| _ = sketch.room(&rectangle([240, 16], [300, 48]), 0, 128), &["crossing-lines"]);
    assert_codes(|sketch| _ = sketch.room(&rectangle([256, 16], [300, 48]), 0, 128), &["overlapping-lines"]);
}

#[test]
fn a_side_that_names_the_wrong_sector_is_told_the_right_one() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    let line = sketch.side(WEST_WALL, WEST, "sector = 1;");
    let problems = problems(&world(&sketch));
    assert_eq!(problems.iter().find(|problem| problem.check.code == "wrong-sector").unwrap().lines, [line]);
}

#[test]
fn a_manual_door_needs_no_tag_and_a_colormap_is_no_texture() {
    assert_codes(|sketch| _ = sketch.line(JOINT, "special = 1;"), &[]);
    let flood = |sketch: &mut Sketch| {
        sketch.sector(EAST, "id = 2;");
        let (control, _) = sketch.control(32, 128, "special = 242; id = 2;");
        sketch.side([[-8256, 0], [-8256, 16]], control, r#"texturebottom = "WATERMAP";"#);
    };
    assert_codes(flood, &[]);
}

#[test]
fn what_is_not_drawn_is_a_note() {
    let mut sketch = Sketch::new("zdoom");
    sketch.room(&rectangle([0, 0], [64, 64]), 0, 128);
    sketch.line(WEST_WALL, "special = 182;");
    sketch.lump("GLDEFS", "glow { flats { RED } }");
    assert_eq!(codes(&world(&sketch)), ["no-player-start"]);
    sketch.lump("GLDEFS", r#"hardwareshader texture RED { shader "ripple.fp" }"#);
    assert!(problem(&sketch, "not-drawn").message.contains("shaders"));
    sketch.side(WEST_WALL, WEST, r#"colorization_mid = "RUST";"#);
    let notes = wadscope_geometry::problems(&world(&sketch));
    assert!(notes.iter().any(|note| note.message.contains("colorization")));
}

#[test]
fn a_camera_texture_is_not_an_unknown_name() {
    let monitor = |sketch: &mut Sketch| _ = sketch.side(WEST_WALL, WEST, r#"texturemiddle = "MONITOR";"#);
    assert_codes(monitor, &["unknown-texture"]);
    let defined = |sketch: &mut Sketch| {
        monitor(sketch);
        sketch.lump("ANIMDEFS", "CameraTexture Monitor 128 128 fit 64 64\ncameratexture UNUSED 8 8");
    };
    assert_codes(defined, &[]);
}

#[test]
fn a_problem_is_viewed_from_inside_the_map_with_nothing_in_between() {
    let mut sketch = pair("doom", [0, 128], [64, 128]);
    sketch.side(JOINT, WEST, r#"texturebottom = "-";"#);
    let world = world(&sketch);
    let view = Viewpoint::of_problem(&world, &problems(&world)[0]).unwrap();
    assert_eq!(world.model().sector_around(view.eye), Some(WEST));
    let hit = pick(&world, ray(view.eye.into(), view.forward()));
    assert!(
        hit.surface.name.is_none()
            && (view.eye + view.forward() * hit.distance).truncate().distance(point([128, 32])) < 2.0
    );
}

#[test]
fn a_trigger_may_cross_other_lines_and_a_sealed_room_may_be_broken() {
    let mut sketch = pair("doom", [0, 128], [16, 128]);
    for ends in [[[100, 20], [160, 40]], [[160, 40], [100, 20]]] {
        sketch.wall(WEST, ends.map(point));
    }
    sketch.room(&rectangle([1000, 0], [1064, 64]), 0, 128);
    sketch.room(&rectangle([1032, 32], [1100, 100]), 0, 128);
    assert!(codes(&world(&sketch)).contains(&"crossing-lines"));
    assert_eq!(warnings(&sketch), [""; 0]);
}

#[test]
fn the_specials_of_every_game_need_their_targets() {
    let cases = [
        ("zdoom", JOINT, "special = 11; arg0 = 7;", &["unmatched-tag"][..]),
        ("zdoom", JOINT, "special = 11;", &[]),
        ("zdoom", WEST_WALL, "special = 11;", &["door-one-sided"]),
        ("zdoom", WEST_WALL, "special = 21;", &["missing-tag"]),
        ("srb2", WEST_WALL, "special = 403; arg0 = 7;", &["unmatched-tag"]),
    ];
    for (namespace, line, fields, expected) in cases {
        let mut sketch = pair(namespace, [0, 128], [0, 128]);
        sketch.line(line, fields);
        assert_eq!(warnings(&sketch), expected, "{namespace}: {fields}");
    }
}

#[test]
fn a_thing_is_known_if_the_project_defines_it() {
    let mut sketch = pair("zdoom", [0, 128], [0, 128]);
    sketch.thing(12345, [64, 32], "");
    sketch.lump("DECORATE", "actor Mine 12345 {}");
    assert_eq!(warnings(&sketch), [""; 0]);
}

#[test]
fn every_code_is_in_the_manual_and_the_list() {
    let manual = [
        include_str!("../../../../docs/problems.md"),
        include_str!("../../../../docs/slopes.md"),
        include_str!("../../../../docs/edge-textures.md"),
    ]
    .concat();
    for code in problem_codes() {
        assert!(manual.contains(&format!("`{code}`")), "{code} is not in the manual");
    }
    let rows = include_str!("../../../../docs/problems.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    for code in rows.flat_map(|codes| codes.split(['`', ',', ' '])).filter(|code| !code.is_empty()) {
        assert!(problem_codes().contains(&code), "{code} is not in the list");
    }
}
