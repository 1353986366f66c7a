//! The pictures are 64 units square, and the first of the two walls is 80 long.

use wadscope_geometry::misaligned_textures;
use wadscope_sketch::{Sketch, point, rectangle};

use crate::rig::*;

/// The north walls of two rooms side by side, the west one of which is 128 high.
fn remedies(east_ceiling: i32, east_fields: &str) -> Vec<String> {
    let mut sketch = Sketch::new("doom");
    sketch.room(&rectangle([0, 0], [80, 64]), 0, 128);
    sketch.room(&rectangle([80, 0], [208, 64]), 0, east_ceiling);
    sketch.side([[80, 0], [208, 0]], EAST, r#"texturemiddle = "RED";"#);
    sketch.side([[80, 64], [208, 64]], EAST, east_fields);
    misaligned_textures(&world(&sketch)).into_iter().filter_map(|problem| problem.remedy).collect()
}

#[test]
fn the_remedy_names_the_offsets_that_close_the_seam() {
    assert_eq!(remedies(128, ""), ["on the front of line 4, change the X offset by +16"]);
    assert_eq!(remedies(120, ""), ["on the front of line 4, change the X offset by +16 and the Y offset by +8"]);
    assert_eq!(remedies(128, "offsetx = 20;"), ["on the front of line 4, change the X offset by -4"]);
    assert_eq!(remedies(120, "offsetx = 16; offsety = 8;"), [""; 0]);
}

#[test]
fn whole_copies_one_unit_and_another_texture_are_no_jump() {
    for fields in ["offsetx = -112; offsety = 64;", "offsetx = 17;", r#"texturemiddle = "BLUE";"#] {
        assert_eq!(remedies(128, fields), [""; 0], "{fields}");
    }
}

#[test]
fn a_corner_is_no_seam() {
    let mut sketch = Sketch::new("doom");
    sketch.room(&[[0, 0], [0, 80], [80, 90], [160, 80], [160, 0]].map(point), 0, 128);
    assert_eq!(misaligned_textures(&world(&sketch)), []);
}

#[test]
fn freedoom_has_too_many_to_list_unasked() {
    let counts: Vec<_> = freedoom().map(|world| misaligned_textures(&world).len()).collect();
    assert!(counts.iter().sum::<usize>() > 10 * counts.len(), "{counts:?}");
}
