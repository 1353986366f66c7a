//! Sectors inside each other, deep enough for the layout to use its other methods.

use glam::DVec2;
use wadscope_sketch::{Sketch, shapes::polygon};
use wadscope_wad::SectorId;

use crate::rig::*;

const RINGS: u32 = 120;
const RING_WIDTH: f64 = 8.0;

/// Slanted squares around the origin, from the inside out. `owner` gives each ring's sector.
fn rings(owner: impl Fn(u32) -> u32) -> Sketch {
    let mut sketch = Sketch::new("doom");
    for _ in 0..=(0..RINGS).map(&owner).max().unwrap() {
        sketch.add_sector(r#"heightceiling = 128; texturefloor = "FLOOR"; textureceiling = "CEIL";"#);
    }
    for ring in 0..RINGS {
        let square = polygon(DVec2::ZERO, RING_WIDTH * f64::from(ring + 1), 4);
        let outline: Vec<_> = square.into_iter().map(slanted).collect();
        sketch.inner_walls(SectorId(owner(ring)), &outline);
        if ring + 1 < RINGS {
            sketch.outer_walls(SectorId(owner(ring + 1)), &outline);
        }
    }
    sketch
}

fn slanted(point: DVec2) -> DVec2 {
    DVec2::from_angle(0.6).rotate(point)
}

fn middle_of(ring: u32) -> DVec2 {
    slanted(DVec2::new(RING_WIDTH * (f64::from(ring) + 0.5), 1.0))
}

#[test]
fn a_point_is_found_in_its_own_ring() {
    let world = world(&rings(|ring| ring));
    for ring in 0..RINGS {
        assert_eq!(world.layout().sector_at(middle_of(ring)), Some(SectorId(ring)));
    }
    assert_eq!(world.layout().sector_at(middle_of(RINGS)), None);
    assert!(!codes(&world).iter().any(|code| code.ends_with("-lines")));
}

#[test]
fn a_sector_of_many_rings_covers_just_those() {
    let world = world(&rings(|ring| ring % 2));
    // Ring n lies between squares whose sides are 2n and 2n + 2 ring widths.
    let area = |first: u32| (first..RINGS).step_by(2).map(|n| f64::from(8 * n + 4) * RING_WIDTH.powi(2)).sum::<f64>();
    for sector in [0, 1] {
        assert_near(world.layout().area(SectorId(sector)), area(sector));
    }
    assert!((0..RINGS).all(|ring| world.layout().sector_at(middle_of(ring)) == Some(SectorId(ring % 2))));
}
