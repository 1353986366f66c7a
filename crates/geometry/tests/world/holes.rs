//! A missing texture is a warning only where a player sees a hole.

use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::{SectorId, Severity};

use crate::rig::*;

const OPEN: [i32; 2] = [0, 256];
const NO_MIDDLE: &str = r#"texturemiddle = "-";"#;
const NO_LOWER: &str = r#"texturebottom = "-";"#;
const NO_UPPER: &str = r#"texturetop = "-";"#;

#[track_caller]
fn assert_hole(sketch: &Sketch) {
    assert_eq!(warnings(sketch), ["missing-texture"]);
}

#[track_caller]
fn assert_note(sketch: &Sketch, why: &str) {
    let problem = problem(sketch, "missing-texture");
    assert!(problem.check.severity == Severity::Note && problem.message.contains(why), "{problem:?}");
}

/// A hole in the far wall of a third room, behind a second one.
fn behind(second: [i32; 2]) -> Sketch {
    let mut sketch = row("doom", &[OPEN, second, OPEN]);
    sketch.side(west_of(3), SectorId(2), NO_MIDDLE);
    sketch
}

#[test]
fn a_hole_counts_behind_a_window_or_a_door_that_opens() {
    assert_hole(&behind([32, 64]));
    let mut door = behind([0, 0]);
    assert_note(&door, "no player can see it");
    door.line(west_of(1), "special = 1;");
    assert_hole(&door);
}

#[test]
fn sight_does_not_go_round_the_corners_of_a_sound_tunnel() {
    let mut sketch = row("doom", &[OPEN, [200, 208], [-300, 208], [-300, -292], [-300, 0]]);
    sketch.side(west_of(5), SectorId(4), NO_MIDDLE);
    assert_note(&sketch, "no player can see it");
}

#[test]
fn one_bare_solid_wall_counts_in_every_part_of_a_reached_sector() {
    let mut sketch = row("doom", &[OPEN]);
    sketch.inner_walls(WEST, &rectangle([0, 512], [64, 576]));
    sketch.side([[0, 512], [0, 576]], WEST, NO_MIDDLE);
    assert_hole(&sketch);
    sketch.side([[64, 512], [64, 576]], WEST, NO_MIDDLE);
    assert_eq!(warnings(&sketch), [""; 0]);
}

#[test]
fn no_flat_hides_that_a_tall_block_lacks_one_face() {
    for (ceiling, is_hole) in [(200, true), (208, false)] {
        let mut sketch = row("doom", &[OPEN]);
        sketch.island(WEST, &rectangle([90, 40], [110, 80]), 0, ceiling);
        sketch.side([[90, 40], [90, 80]], WEST, NO_UPPER);
        if is_hole { assert_hole(&sketch) } else { assert_note(&sketch, "bleeds") }
    }
}

#[test]
fn a_false_wall_hides_a_gap() {
    let mut sketch = row("doom", &[OPEN, [32, 64], [32, 64], [56, 64]]);
    sketch.side(west_of(3), SectorId(2), NO_LOWER);
    assert_hole(&sketch);
    sketch.side(west_of(1), WEST, r#"texturemiddle = "WALL";"#);
    assert_eq!(warnings(&sketch), [""; 0]);
}

#[test]
fn a_skybox_is_in_sight() {
    let mut sketch = row("zdoom", &[OPEN, [0, 0], OPEN]);
    sketch.side(west_of(3), SectorId(2), NO_MIDDLE);
    sketch.thing(9080, middle_of(2), "");
    assert_hole(&sketch);
}

#[test]
fn a_flat_bleeds_over_a_gap_only_for_an_eye_on_its_side() {
    // The eyes are at 41.
    for (heights, slot, is_hole) in [
        ([40, 256], NO_LOWER, false),
        ([48, 256], NO_LOWER, true),
        ([0, 48], NO_UPPER, false),
        ([0, 32], NO_UPPER, true),
    ] {
        let mut sketch = row("doom", &[OPEN, heights]);
        sketch.side(west_of(1), WEST, slot);
        if is_hole { assert_hole(&sketch) } else { assert_note(&sketch, "bleeds") }
    }
}

#[test]
fn a_lift_uncovers_the_wall_of_its_landing() {
    let mut sketch = row("doom", &[OPEN, [64, 256], [64, 256]]);
    sketch.sector(EAST, "id = 1;");
    let landing = sketch.side(west_of(2), EAST, NO_LOWER);
    assert_eq!(warnings(&sketch), [""; 0]);
    let switch = sketch.line(west_of(1), "special = 62; id = 1;");
    let problem = problem(&sketch, "missing-texture");
    assert_eq!((problem.check.severity, problem.lines), (Severity::Warning, vec![landing]));
    assert!(problem.message.ends_with(&format!("once line {switch} has been set off")));
}

#[test]
fn two_sectors_of_one_lift_uncover_nothing_between_them() {
    let mut sketch = row("doom", &[OPEN, [64, 256], [64, 256], OPEN]);
    for sector in [SectorId(1), SectorId(2)] {
        sketch.sector(sector, "id = 1;");
        sketch.side(west_of(2), sector, NO_LOWER);
    }
    sketch.line(west_of(1), "special = 62; id = 1;");
    assert_eq!(warnings(&sketch), [""; 0]);
}

#[test]
fn the_inside_of_a_closets_wall_is_gone_before_it_can_be_seen() {
    for (special, stays_down) in [(23, true), (62, false)] {
        let mut sketch = row("doom", &[OPEN, [256, 256], OPEN]);
        sketch.sector(EAST, "id = 1;");
        sketch.side(west_of(2), SectorId(2), NO_LOWER);
        sketch.line(west_of(0), &format!("special = {special}; id = 1;"));
        if stays_down { assert_note(&sketch, "has closed") } else { assert_hole(&sketch) }
    }
}

#[test]
fn a_bare_pit_is_a_hole_only_if_a_player_can_get_down_into_it() {
    let pit = |width: i32| {
        let mut sketch = row("doom", &[OPEN]);
        let outline = rectangle([56, 40], [56 + width, 100]);
        let pit = sketch.island(WEST, &outline, -100, 256);
        (0..4).for_each(|corner| {
            _ = sketch.side([corner, (corner + 1) % 4].map(|corner| outline[corner].to_array()), pit, NO_LOWER)
        });
        sketch
    };
    assert_hole(&pit(64));
    assert_eq!(warnings(&pit(8)), [""; 0]);
}

#[test]
fn a_control_line_is_seen_on_the_sides_of_its_3d_floor() {
    for (top, is_hole) in [(96, true), (-8, false)] {
        let mut sketch = row("zdoom", &[OPEN, [-64, 256]]);
        sketch.sector(EAST, "id = 1;");
        let (control, _) = sketch.control(-64, top, "special = 160; arg0 = 1; arg1 = 1; arg3 = 255;");
        sketch.side([[-8256, 0], [-8256, 16]], control, NO_MIDDLE);
        if is_hole { assert_hole(&sketch) } else { assert_note(&sketch, "no player can see it") }
    }
}
