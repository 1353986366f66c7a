//! Two versions of a map, matched by place.

use wadscope_geometry::differences;
use wadscope_sketch::{Sketch, point, rectangle};
use wadscope_wad::{FieldChange, Format, Map, SectorId, Value};

const JOINT: [[i32; 2]; 2] = [[128, 0], [128, 64]];

fn map(sketch: &Sketch, format: Format) -> Map {
    let stack = sketch.stack_in(format);
    stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap()
}

/// Rooms in a row, by their places in it. Another order numbers everything anew, and turns the joints round.
fn rooms(order: &[i32]) -> Sketch {
    let mut sketch = Sketch::new("doom");
    for place in order {
        sketch.room(&rectangle([128 * place, 0], [128 * place + 128, 64]), 8 * place, 128);
        sketch.thing(3001 + place, [128 * place + 64, 32], "");
    }
    sketch
}

fn said(old: &Sketch, new: &Sketch) -> Vec<String> {
    let shown = |value: &Option<Value>| value.as_ref().map_or("none".into(), Value::to_string);
    let field = |field: &FieldChange| format!(" {} {}>{}", field.key, shown(&field.before), shown(&field.after));
    let found = differences(&map(old, Format::Udmf), &map(new, Format::Udmf));
    let describe = |difference: &wadscope_geometry::Difference| {
        let fields: String = difference.fields.iter().map(field).collect();
        format!("{} {}{fields}", difference.verb(), difference.element().kind())
    };
    found.iter().map(describe).collect()
}

#[test]
fn renumbering_is_no_change() {
    assert_eq!(said(&rooms(&[0, 2, 4]), &rooms(&[4, 0, 2])), [""; 0]);
}

#[test]
fn a_change_is_found_under_its_new_number() {
    let mut new = rooms(&[2, 0]);
    new.sector(SectorId(0), "heightfloor = 56;");
    assert_eq!(said(&rooms(&[0, 2]), &new), ["changed sector heightfloor 16>56"]);
    let found = &differences(&map(&rooms(&[0, 2]), Format::Doom), &map(&new, Format::Doom))[0];
    assert_eq!([found.old, found.new].map(|element| element.unwrap().number()), [1, 0]);
    assert!((256.0..384.0).contains(&found.at.x));
}

#[test]
fn the_sides_of_a_flipped_line_stay_with_their_rooms() {
    let mut old = rooms(&[0, 1]);
    old.side(JOINT, SectorId(0), "offsetx = 4;");
    let mut new = rooms(&[1, 0]);
    new.side(JOINT, SectorId(1), "offsetx = 4;");
    assert_eq!(said(&old, &new), ["changed line flipped false>true"]);
}

#[test]
fn a_new_room_brings_its_lines_vertices_and_the_back_of_the_joint() {
    let found = said(&rooms(&[0]), &rooms(&[0, 1]));
    let count = |start: &str| found.iter().filter(|line| line.starts_with(start)).count();
    let kinds = ["added sector", "added line", "added side", "added vertex", "added thing", "changed line", "removed"];
    assert_eq!(kinds.map(count), [1, 3, 1, 2, 1, 1, 0], "{found:#?}");
    assert_eq!(said(&rooms(&[0, 1]), &rooms(&[0])).iter().filter(|line| line.starts_with("removed")).count(), 8);
}

#[test]
fn a_moved_vertex_or_thing_is_one_change() {
    let version = |x| {
        let mut sketch = Sketch::new("doom");
        sketch.room(&[[0, 0], [0, 64], [x, 64], [64, 0]].map(point), 0, 128);
        sketch.thing(1, [x / 2, 8], "");
        sketch
    };
    assert_eq!(said(&version(64), &version(96)), ["changed thing x 32.0>48.0", "changed vertex x 64.0>96.0"]);
}

#[test]
fn flags_are_compared_by_name_across_formats() {
    let mut sketch = Sketch::new("doom");
    sketch.room(&rectangle([0, 0], [128, 64]), 0, 128);
    sketch.line(JOINT, "secret = true; ambush = false;");
    sketch.thing(1, [8, 8], "skill3 = true; single = true; coop = true; dm = true;");
    let mut binary = Sketch::new("doom");
    binary.room(&rectangle([0, 0], [128, 64]), 0, 128);
    binary.line(JOINT, "flags = 32;");
    binary.thing(1, [8, 8], "flags = 2;");
    assert_eq!(differences(&map(&binary, Format::Doom), &map(&sketch, Format::Udmf)), []);
}
