//! Where the camera goes to look at something.

use glam::DVec3;
use wadscope_geometry::{Origin, Viewpoint, World, problems};
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::{LineId, PlaneKind};

use crate::rig::*;

/// What is in the middle of the picture, and how far away.
fn centre_of(world: &World, view: Viewpoint) -> (Origin, f64) {
    let hit = pick(world, ray(view.eye.into(), view.forward()));
    (hit.surface.origin, hit.distance)
}

#[test]
fn a_low_room_keeps_the_camera_at_a_distance() {
    let mut sketch = Sketch::new("doom");
    let room = sketch.room(&rectangle([0, 0], [1024, 1024]), 0, 32);
    sketch.sector(room, r#"textureceiling = "NOSUCH";"#);
    let world = world(&sketch);
    let view = Viewpoint::of_problem(&world, &problem(&sketch, "unknown-flat")).unwrap();
    let (origin, distance) = centre_of(&world, view);
    assert_eq!(origin, Origin::Flat { sector: room, level: PlaneKind::Ceiling });
    assert!(distance > 128.0 && world.model().sector_around(view.eye).is_some(), "{view:?}");
}

#[test]
fn a_wall_is_never_looked_at_through_its_back() {
    // The grate faces a niche, and has a hall behind it.
    let mut sketch = Sketch::new("doom");
    let niche = sketch.room(&rectangle([96, 0], [128, 64]), 0, 128);
    sketch.room(&rectangle([128, 0], [1024, 64]), 0, 128);
    sketch.side(JOINT, niche, r#"texturemiddle = "NOSUCH";"#);
    let view = Viewpoint::of_problem(&world(&sketch), &problem(&sketch, "unknown-texture")).unwrap();
    assert!(view.eye.x < 128.0, "{view:?}");
}

#[test]
fn the_wall_that_lacks_its_picture_is_preferred_to_a_larger_one() {
    let mut sketch = pair("doom", [0, 512], [16, 128]);
    sketch.side(JOINT, WEST, r#"texturebottom = "NOSUCH";"#);
    let world = world(&sketch);
    let unknown = problems(&world).into_iter().find(|problem| problem.check.code == "unknown-texture").unwrap();
    let view = Viewpoint::of_problem(&world, &unknown).unwrap();
    let (_, distance) = centre_of(&world, view);
    assert!((view.eye + view.forward() * distance).distance(DVec3::new(128.0, 32.0, 8.0)) < 2.0, "{view:?}");
}

#[test]
fn the_walls_of_a_real_map_are_seen_from_a_distance_with_nothing_in_between() {
    let world = freedoom().next().unwrap();
    let lines = world.map().lines.entries().filter(|(_, line)| !line.is_two_sided()).map(|(id, _)| id);
    let is_drawn = |line: &LineId| world.surfaces(world.line_chunk(*line)).iter().any(|wall| wall.name.is_some());
    let lines: Vec<_> = lines.filter(is_drawn).step_by(5).collect();
    assert!(lines.len() > 50);
    for line in lines {
        let (origin, distance) = centre_of(&world, Viewpoint::of_line(&world, line));
        assert!(matches!(origin, Origin::Wall { line: seen, .. } if seen == line), "line {line}: {origin:?}");
        assert!(distance > 40.0, "line {line}: {distance}");
    }
}
