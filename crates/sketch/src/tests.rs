use wadscope_wad::Format;

use crate::{Sketch, point, rectangle};

fn table(sketch: &Sketch, format: Format, name: &str) -> Vec<u8> {
    sketch.map_lumps("MAP01", format).into_iter().find(|(own, _)| own == name).unwrap().1
}

#[test]
fn binary_records_are_laid_out_as_the_formats_say() {
    let mut sketch = Sketch::new("doom");
    let room = sketch.room(&rectangle([-1, 2], [64, 64]), -8, 128);
    let west = [[-1, 2], [-1, 64]];
    sketch.line(west, "special = 9; id = 3; arg1 = 5; dontpegtop = true; flags = 256;");
    sketch.side(west, room, r#"offsetx = 7; texturebottom = "LOW";"#);
    sketch.thing(300, [4, 5], "angle = 90; height = 6; id = 2; special = 80; arg4 = 1;");

    let doom = |name| table(&sketch, Format::Doom, name);
    assert_eq!(doom("VERTEXES")[..4], [255, 255, 2, 0]);
    assert_eq!(doom("LINEDEFS")[..14], [0, 0, 1, 0, 8, 1, 9, 0, 3, 0, 0, 0, 255, 255]);
    assert_eq!(doom("SIDEDEFS")[..30], *b"\x07\0\0\0-\0\0\0\0\0\0\0LOW\0\0\0\0\0WALL\0\0\0\0\0\0");
    assert_eq!(doom("SECTORS"), b"\xF8\xFF\x80\0FLOOR\0\0\0CEIL\0\0\0\0\xFF\0\0\0\0\0");
    assert_eq!(doom("THINGS"), [4, 0, 5, 0, 90, 0, 44, 1, 7, 0]);
    let hexen = |name| table(&sketch, Format::Hexen, name);
    assert_eq!(hexen("LINEDEFS")[..16], [0, 0, 1, 0, 8, 1, 9, 0, 5, 0, 0, 0, 0, 0, 255, 255]);
    assert_eq!(hexen("THINGS"), [2, 0, 4, 0, 5, 0, 6, 0, 90, 0, 44, 1, 7, 7, 80, 0, 0, 0, 0, 1]);
}

#[test]
fn a_later_outline_splits_the_lines_that_it_touches() {
    let mut sketch = Sketch::new("doom");
    let hall = sketch.add_sector("");
    let dais = sketch.add_sector("");
    let guide = [[32, 48], [32, 16]].map(point);
    let boundaries =
        sketch.overlay(&[(hall, &rectangle([0, 0], [64, 64])), (dais, &rectangle([0, 16], [32, 48]))], &[guide]);

    // The hall's west wall is cut in three, and the dais adds three sides of its own.
    assert_eq!(boundaries.len(), 9);
    assert_eq!(boundaries.iter().filter(|boundary| boundary.back.is_some()).count(), 3);
    assert_eq!(boundaries.iter().filter(|boundary| boundary.front == dais && boundary.back.is_none()).count(), 1);
    assert_eq!((boundaries[0].ends, boundaries[0].front, boundaries[0].back), (guide, dais, Some(hall)));
}
