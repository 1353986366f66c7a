//! A large map for benchmarks.

use wadscope_wad::SectorId;

use crate::{Sketch, rectangle};

const CELL_SIZE: i32 = 64;
const CEILING: i32 = 512;
const PLAYER_START: i32 = 1;
/// The thing that turns on Risen3D's slopes, and nothing else.
const SLOPE_DYNAMICS: i32 = 15503;
const SWITCHED_LIFT: i32 = 62;

/// Terraces of `cells` x `cells` sectors, with a Risen3D ramp in every fourth and an edge on every other riser.
/// Line 0 lowers sector 0 as a lift.
pub fn landscape(namespace: &str, cells: i32) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    let places = || (0..cells).flat_map(|y| (0..cells).map(move |x| (x, y)));
    for (x, y) in places() {
        sketch.room(&rectangle(corner(x, y), corner(x + 1, y + 1)), floor_height(x, y), CEILING);
    }
    for (sector, (x, y)) in (0..).map(SectorId).zip(places()) {
        let steps_up_to_the_east = x + 1 < cells && floor_height(x + 1, y) > floor_height(x, y);
        if !steps_up_to_the_east {
            continue;
        }
        let east = [corner(x + 1, y), corner(x + 1, y + 1)];
        if x % 2 == 1 && y % 2 == 0 {
            sketch.side(east, sector, r#"texturebottom = "$B000000";"#);
            // Risen3D draws the walls beside a ramp with their middle textures.
            for row in [y, y + 1].into_iter().filter(|row| (1..cells).contains(row)) {
                sketch.side([corner(x, row), corner(x + 1, row)], sector, r#"texturemiddle = "WALL";"#);
            }
        } else {
            sketch.side(east, sector, r#"edge_bottom_upper_texture = "TRIM";"#);
        }
    }
    sketch.sector(SectorId(0), "id = 1; heightfloor = 64;");
    sketch.line([corner(0, 0), corner(0, 1)], &format!("special = {SWITCHED_LIFT}; id = 1;"));
    sketch.thing(PLAYER_START, [96, 96], "");
    sketch.thing(SLOPE_DYNAMICS, [32, 32], "");
    sketch
}

fn corner(x: i32, y: i32) -> [i32; 2] {
    [CELL_SIZE * x, CELL_SIZE * y]
}

/// Flights of sixteen steps to the east, and of five to the north.
fn floor_height(x: i32, y: i32) -> i32 {
    8 * (x % 16 + (y / 2) % 5)
}
