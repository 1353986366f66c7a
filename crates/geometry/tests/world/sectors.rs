use glam::DVec2;
use wadscope_sketch::{Sketch, point, rectangle};
use wadscope_wad::{SectorId, ThingId};

use crate::rig::*;

#[test]
fn islands_nest_and_holes_may_touch() {
    let mut sketch = Sketch::new("doom");
    let hall = sketch.room(&rectangle([0, 0], [512, 512]), 0, 128);
    let island = sketch.island(hall, &rectangle([64, 64], [256, 256]), 8, 128);
    let inner = sketch.island(island, &rectangle([128, 128], [192, 192]), 16, 128);
    // One pillar touches the island at a corner, and another the outline.
    sketch.enclose(hall, &rectangle([256, 256], [320, 320]), false);
    sketch.enclose(hall, &[[512, 0], [448, 16], [496, 64]].map(point), false);
    let world = world(&sketch);
    assert_near(world.layout().area(hall), 512.0 * 512.0 - 192.0 * 192.0 - 64.0 * 64.0 - 1920.0);
    assert_near(world.layout().area(island), 192.0 * 192.0 - 64.0 * 64.0);
    assert_eq!(
        [[160, 160], [100, 100], [300, 300]].map(|at| world.layout().sector_at(point(at))),
        [Some(inner), Some(island), None]
    );
}

#[test]
fn an_unclosed_sector_keeps_its_floor() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    let open = sketch.room(&[], 0, 128);
    let corners = rectangle([512, 0], [640, 64]);
    corners.windows(2).for_each(|ends| _ = sketch.wall(open, [ends[0], ends[1]]));
    let world = world(&sketch);
    assert_near(world.layout().area(open), 128.0 * 64.0);
    assert_eq!(codes(&world), ["unclosed-sector"]);
}

#[test]
fn a_self_referencing_sector_is_unseen_but_can_be_stood_on() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    let outline = rectangle([48, 16], [112, 48]);
    let bridge = sketch.room(&outline, 20, 128);
    sketch.enclose(bridge, &outline, false);
    sketch.thing(2035, [80, 32], "");
    let world = world(&sketch);
    assert_eq!((world.layout().area(WEST), world.layout().area(bridge)), (128.0 * 64.0, 0.0));
    assert_eq!([0, 1].map(|thing| world.things().position(ThingId(thing)).z), [0.0, 20.0]);
    assert_eq!(codes(&world), ["self-referencing-sector"]);
}

#[test]
fn sectors_without_ground_are_listed_and_skipped() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    sketch.room(&[], 0, 128);
    let sliver = sketch.room(&[], 0, 128);
    sketch.wall(sliver, [[512, 0], [512, 64]].map(point));
    sketch.wall(WEST, [[16, 16], [16, 16]].map(point));
    let world = world(&sketch);
    assert_near(world.layout().area(WEST), 128.0 * 64.0);
    assert_eq!(codes(&world), ["degenerate-sector", "unclosed-sector", "unused-sector", "zero-length-line"]);
}

#[test]
fn random_outlines_with_holes_are_filled_exactly() {
    let mut random = fastrand::Rng::with_seed(11);
    let shoelace = |points: &[DVec2]| {
        (2..points.len()).map(|i| (points[i - 1] - points[0]).perp_dot(points[i] - points[0]) / 2.0).sum::<f64>()
    };
    for _ in 0..100 {
        let centre = DVec2::new(random.f64(), random.f64()) * 60_000.0 - 30_000.0;
        let mut star = |radii: std::ops::Range<u32>| -> Vec<_> {
            let corners = random.u32(8..40);
            let turn = |corner| DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / f64::from(corners));
            (0..corners).map(|corner| centre + turn(corner) * f64::from(random.u32(radii.clone()))).collect()
        };
        let outline = star(300..2000);
        let hole = star(20..200);
        let mut sketch = Sketch::new("doom");
        let sector = sketch.room(&outline, 0, 128);
        sketch.enclose(sector, &hole, false);
        let world = world(&sketch);
        let floor = &world.surfaces(world.sector_chunk(SectorId(0)))[0];
        assert!(floor.corners().all(|[a, b, c]| (b - a).cross(c - a).z > 0.0), "a triangle is reversed");
        assert_near(floor.area(), shoelace(&outline) - shoelace(&hole));
    }
}
