use crate::{Sketch, rectangle};

/// Terraces of `cells` x `cells` sectors, with a Risen3D ramp in every fourth and an edge on every other riser.
/// Line 0 lowers sector 0 as a lift.
pub fn landscape(namespace: &str, cells: i32) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    let height = |x: i32, y: i32| 8 * (x % 16 + (y / 2) % 5);
    let corner = |x: i32, y: i32| [64 * x, 64 * y];
    let places = || (0..cells).flat_map(|y| (0..cells).map(move |x| (x, y)));
    let sectors: Vec<_> =
        places().map(|(x, y)| sketch.room(&rectangle(corner(x, y), corner(x + 1, y + 1)), height(x, y), 512)).collect();
    for ((x, y), sector) in
        places().zip(&sectors).filter(|((x, y), _)| x + 1 < cells && height(x + 1, *y) > height(*x, *y))
    {
        let east = [corner(x + 1, y), corner(x + 1, y + 1)];
        if x % 2 == 1 && y % 2 == 0 {
            sketch.side(east, *sector, r#"texturebottom = "$B000000";"#);
            for row in [y, y + 1].into_iter().filter(|row| (1..cells).contains(row)) {
                sketch.side([corner(x, row), corner(x + 1, row)], *sector, r#"texturemiddle = "WALL";"#);
            }
        } else {
            sketch.side(east, *sector, r#"edge_bottom_upper_texture = "TRIM";"#);
        }
    }
    sketch.sector(sectors[0], "id = 1; heightfloor = 64;");
    sketch.line([corner(0, 0), corner(0, 1)], "special = 62; id = 1;");
    sketch.thing(1, [96, 96], "");
    sketch.thing(15503, [32, 32], "");
    sketch
}
