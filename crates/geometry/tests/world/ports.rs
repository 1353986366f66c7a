//! What Boom, ZDoom and SRB2 add to a map.

use glam::DVec3;
use wadscope_geometry::{Finish, Origin, Piece, back_to_front};
use wadscope_sketch::{Sketch, point, rectangle};
use wadscope_wad::PlaneKind;

use crate::rig::*;

#[test]
fn a_line_slopes_its_sector_and_a_copy_comes_after_its_source() {
    for (namespace, align, copy) in [("zdoom", 181, 118), ("srb2", 700, 720)] {
        let mut sketch = Sketch::new(namespace);
        // The copying line has the lower number.
        sketch.room(&rectangle([0, 100], [128, 164]), 0, 256);
        sketch.line([[0, 100], [0, 164]], &format!("special = {copy}; arg0 = 9;"));
        let source = sketch.room(&rectangle([0, 0], [128, 64]), 0, 256);
        sketch.room(&rectangle([128, 0], [256, 64]), 64, 256);
        sketch.sector(source, "id = 9;");
        sketch.line(JOINT, &format!("special = {align}; arg0 = 1;"));
        let world = world(&sketch);
        assert_eq!([[32, 32], [96, 130]].map(|at| height(&world, PlaneKind::Floor, at)), [16.0, 48.0], "{namespace}");
    }
}

#[test]
fn vertex_heights_and_slope_things_tilt_a_triangle() {
    let triangle = |namespace| {
        let mut sketch = Sketch::new(namespace);
        sketch.room(&[[0, 0], [0, 128], [128, 0]].map(point), 0, 256);
        sketch
    };
    let [mut by_field, mut by_thing, mut by_three] = ["srb2", "zdoom", "srb2"].map(triangle);
    by_field.vertex([128, 0], "zfloor = 64.0;");
    by_thing.thing(1504, [128, 0], "height = 64.0;");
    for (tag, at, height) in [(1, [0, 0], 0), (2, [0, 128], 0), (3, [128, 0], 64)] {
        by_three.thing(750, at, &format!("id = {tag}; height = {height}.0; arg0 = 1;"));
    }
    by_three.line([[0, 0], [0, 128]], "special = 704; arg1 = 1; arg2 = 2; arg3 = 3;");
    for sketch in [by_field, by_thing, by_three] {
        assert_eq!(height(&world(&sketch), PlaneKind::Floor, [32, 32]), 16.0);
    }
}

#[test]
fn a_3d_floor_has_sides_a_top_and_a_shadow() {
    for (namespace, special) in
        [("zdoom", "special = 160; arg0 = 5; arg1 = 1; arg3 = 255;"), ("srb2", "special = 100; arg0 = 5; arg1 = 255;")]
    {
        let mut sketch = pair(namespace, [0, 256], [0, 256]);
        sketch.sector(EAST, "id = 5;");
        let (control, _) = sketch.control(64, 96, special);
        let joint = sketch.line(JOINT, "");
        let world = world(&sketch);
        assert_eq!(describe(&world, joint, WEST), ["3d_floor WALL 2048"]);
        let below = |height| pick(&world, ray([192.0, 32.0, height], DVec3::NEG_Z));
        assert_eq!((below(200.0).distance, below(200.0).surface.lighting.level.source), (104.0, Some(EAST)));
        assert_eq!(below(32.0).surface.lighting.level.source, Some(control));
    }
}

#[test]
fn a_polyobject_stands_at_its_spawn_spot() {
    let mut sketch = pair("zdoom", [0, 128], [0, 128]);
    let workshop = sketch.room(&rectangle([1000, 0], [1200, 200]), 0, 128);
    sketch.enclose(workshop, &rectangle([1090, 90], [1110, 110]), false);
    sketch.line([[1090, 90], [1090, 110]], "special = 1; arg0 = 1;");
    sketch.thing(9300, [1100, 100], "angle = 1;");
    sketch.thing(9301, [192, 32], "angle = 1;");
    assert_near(pick(&world(&sketch), ray([0.5, 32.0, 40.0], DVec3::X)).distance, 181.5);
}

#[test]
fn boom_transfers_light_and_makes_lines_translucent() {
    let mut sketch = pair("doom", [0, 64], [0, 64]);
    sketch.sector(WEST, "id = 4;");
    let (control, _) = sketch.control(0, 8, "special = 213; id = 4;");
    sketch.side(JOINT, WEST, r#"texturemiddle = "RED";"#);
    let joint = sketch.line(JOINT, "special = 260;");
    let world = world(&sketch);
    let lights: Vec<_> =
        world.surfaces(world.sector_chunk(WEST)).iter().map(|flat| flat.lighting.level.source).collect();
    assert_eq!(lights, [Some(control), Some(WEST)]);
    assert!(matches!(walls(&world, joint, WEST)[0].finish, Finish::Blended(blend) if blend.alpha == 0.66));
}

#[test]
fn translucent_surfaces_are_ordered_far_to_near_along_every_ray() {
    let mut sketch = pair("srb2", [0, 256], [0, 256]);
    [WEST, EAST].into_iter().for_each(|sector| sketch.sector(sector, "id = 5;"));
    [(20, 60), (100, 140)]
        .into_iter()
        .for_each(|(bottom, top)| _ = sketch.control(bottom, top, "special = 120; arg0 = 5; arg1 = 128;"));
    [WEST, EAST]
        .into_iter()
        .for_each(|sector| _ = sketch.side(JOINT, sector, r#"texturemiddle = "RED"; wrapmidtex = true;"#));
    sketch.line(JOINT, "alpha = 0.5;");
    let world = world(&sketch);
    let mut random = fastrand::Rng::with_seed(2);
    let mut layered = 0;
    let mut anywhere = || DVec3::new(random.f64() * 256.0, random.f64() * 64.0, random.f64() * 256.0);
    for _ in 0..300 {
        let eye = anywhere();
        let target = anywhere();
        let seen = world
            .all_surfaces()
            .filter(|surface| matches!(surface.finish, Finish::Blended(_)) && surface.is_seen_from(eye));
        let pieces =
            back_to_front(seen.flat_map(|surface| Piece::of(surface, (surface.normal, surface.origin))).collect(), eye);
        let met = |piece: &Piece<(DVec3, Origin)>| {
            let normal = piece.tag.0;
            let points = piece.points();
            let distance = normal.dot(points[0] - eye) / normal.dot(target - eye);
            let is_inside = |index: usize| {
                (points[(index + 1) % points.len()] - points[index])
                    .cross(eye.lerp(target, distance) - points[index])
                    .dot(normal)
                    > 0.0
            };
            (distance > 0.0 && (0..points.len()).all(is_inside)).then_some(distance)
        };
        let distances: Vec<_> = pieces.iter().filter_map(met).collect();
        assert!(distances.is_sorted_by(|a, b| a >= b), "{distances:?}");
        layered += usize::from(distances.len() > 2);
    }
    assert!(layered > 20);
}
