use wadscope_geometry::problems;
use wadscope_sketch::{Sketch, point};
use wadscope_wad::PlaneKind;

use crate::{
    rig::*,
    slopes::{FLANK, flanked, ramp, twin_ramps},
};

/// The sketch has this problem, with a place and a remedy, and its first sector slopes or stays flat.
#[track_caller]
fn assert_finds(sketch: &Sketch, code: &str, stays_sloped: bool) -> String {
    let world = world(sketch);
    let problem = problems(&world).into_iter().find(|problem| problem.check.code == code);
    let problem = problem.unwrap_or_else(|| panic!("{code} is not among {:?}", codes(&world)));
    assert!(problem.at.is_some() && !problem.lines.is_empty() && !problem.sectors.is_empty(), "{problem:?}");
    assert_eq!(world.model().slope(WEST, PlaneKind::Floor).is_some(), stays_sloped);
    problem.remedy.unwrap()
}

fn lone(corners: &[[i32; 2]], name: &str) -> Sketch {
    let mut sketch = Sketch::new("doom");
    sketch.room(&corners.iter().copied().map(point).collect::<Vec<_>>(), 0, 256);
    sketch.side([corners[0], corners[1]], WEST, &format!(r#"texturebottom = "{name}";"#));
    sketch.thing(15503, [8, 8], "");
    sketch
}

#[test]
fn faulty_names_leave_the_floor_flat() {
    let mut unmarked = pair("doom", [0, 256], [48, 256]);
    unmarked.side(JOINT, WEST, r#"texturebottom = "$B000000";"#);
    assert_finds(&unmarked, "slope-no-marker", false);
    assert!(assert_finds(&ramp("$B64", 64), "slope-bad-name", false).contains("$B000064"));
    assert_finds(&ramp("$A000064", 64), "slope-a-on-trapezium", false);
    assert_finds(&ramp("$B000000", 0), "slope-auto-height", false);
    let mut twice = ramp("$B000000", 48);
    twice.side(WEST_WALL, WEST, r#"texturebottom = "$B000016";"#);
    assert_finds(&twice, "slope-duplicate", false);
}

#[test]
fn faulty_shapes_leave_the_floor_flat() {
    assert_finds(&lone(&[[0, 0], [0, 64], [64, 96], [128, 64], [128, 0]], "$B000032"), "slope-shape", false);
    assert_finds(&lone(&[[0, 0], [0, 64], [64, 32]], "$A000000"), "slope-auto-height", false);
    let remedy = assert_finds(&lone(&[[0, 0], [0, 64], [131, 64], [128, 0]], "$B000032"), "slope-not-parallel", false);
    assert!(remedy.starts_with("move vertex 2 to (128, 64)"), "{remedy}");
}

#[test]
fn holes_around_a_slope_are_named_and_the_slope_is_kept() {
    assert_finds(&ramp("$B000064", 48), "slope-open-end", true);
    assert_finds(&lone(&[[0, 0], [0, 64], [64, 32]], "$B000032"), "slope-one-sided", true);
    assert_finds(&flanked(ramp("$B000000", 48)).0, "slope-open-side", true);
    let (mut twins, north) = twin_ramps();
    assert_finds(&twins, "slope-gap", true);
    twins.side(FLANK, north, r#"texturemiddle = "RED";"#);
    assert_finds(&twins, "slope-infill-side", true);
}

#[test]
fn a_ceiling_cannot_slope_under_fake_heights() {
    let mut sketch = ramp("$B000000", 48);
    sketch.side(JOINT, WEST, r#"texturetop = "$B000016";"#);
    sketch.sector(WEST, "id = 7;");
    sketch.control(32, 256, "special = 242; id = 7;");
    assert_finds(&sketch, "slope-fake-ceiling", true);
}

#[test]
fn three_d_lines_are_a_note_but_may_not_bound_a_slope() {
    let (mut sketch, north) = flanked(ramp("$B000000", 48));
    sketch.thing(15501, [8, 8], "");
    sketch.side(FLANK, north, r#"texturebottom = "$A00008";"#);
    assert_finds(&sketch, "slope-mixed-3d", false);
    assert_eq!(codes(&world(&sketch)), ["risen3d-3d-line", "slope-mixed-3d"]);
}

#[test]
fn headroom_is_checked_before_anything_moves() {
    assert_finds(&ramp("$B000000", 300), "slope-no-headroom", true);
    // The floor rises to the ceiling, which drives the ramp's top 48 through it.
    let mut sketch = ramp("$B000000", 48);
    sketch.sector(WEST, "id = 3;");
    sketch.line([[256, 0], [256, 64]], "special = 101; id = 3;");
    assert!(assert_finds(&sketch, "slope-no-headroom", true).contains("at least 48 sooner"));
}
