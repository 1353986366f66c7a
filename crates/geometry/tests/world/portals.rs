//! Where portals lead, for sight and for what moves.

use glam::DVec3;
use wadscope_geometry::{Controls, Leg, Picker, PortalKind, PortalView, Simulation, Viewpoint, Walker, World};
use wadscope_sketch::{Sketch, rectangle};

use crate::rig::*;

const EAST_WALL: [[i32; 2]; 2] = [[128, 0], [128, 128]];

fn sight(world: &World, origin: [f64; 3], direction: DVec3) -> Vec<Leg<'_>> {
    Picker::new(world.appearance(0)).sight_line(ray(origin, direction), |_| true, |_| true)
}

/// The kinds of portal that a line of sight goes through, and where it ends.
fn way_and_end(legs: &[Leg]) -> (Vec<PortalKind>, [f64; 3]) {
    let last = legs.last().unwrap();
    let kinds = legs.iter().filter_map(|leg| Some(leg.through?.0)).collect();
    (kinds, last.ray.at(last.hit.unwrap().distance).round().into())
}

/// The line between two rooms leads out of a line that faces north, far away and 64 higher.
fn turning_portal(portal_type: i32) -> Sketch {
    let mut sketch = row("zdoom", &[[0, 128], [0, 128]]);
    sketch.room(&rectangle([1000, 0], [1128, 500]), 64, 192);
    sketch.room(&rectangle([1000, -64], [1128, 0]), 64, 192);
    sketch.line(EAST_WALL, &format!("special = 156; id = 1; arg0 = 2; arg2 = {portal_type}; arg3 = 1;"));
    sketch.line([[1000, 0], [1128, 0]], &format!("special = 156; id = 2; arg0 = 1; arg2 = {portal_type}; arg3 = 1;"));
    sketch
}

#[test]
fn sight_turns_and_rises_with_a_line_portal() {
    // It goes in 32 left of the middle, and so comes out 32 to the west of the other's.
    let world = world(&turning_portal(0));
    assert_eq!(
        way_and_end(&sight(&world, [10.0, 96.0, 40.0], DVec3::X)),
        (vec![PortalKind::Line], [1032.0, 500.0, 104.0])
    );
}

#[test]
fn a_bolt_passes_only_a_portal_that_is_more_than_a_picture() {
    for (portal_type, end) in [(0, [246.0, 96.0, 40.0]), (1, [1032.0, 490.0, 104.0])] {
        let mut world = world(&turning_portal(portal_type));
        let mut simulation = Simulation::default();
        simulation.fire(ray([10.0, 96.0, 40.0], DVec3::X));
        while simulation.bolts()[0].burst(1.0).is_none() {
            run(&mut simulation, &mut world, 1);
        }
        assert_eq!(simulation.bolts()[0].position(1.0).round().to_array(), end);
    }
}

/// Where the walker is after pushing east for some tics, and by how much the view has been turned.
fn walk_east(mut world: World, start: [f64; 3], tics: u32) -> (DVec3, f64) {
    let mut simulation = Simulation::default();
    let mut viewpoint = Viewpoint { eye: start.into(), yaw: 0.0, pitch: 0.0 };
    simulation.walker = Walker::new(&world, viewpoint.eye);
    for _ in 0..tics {
        simulation.step(&mut world, &Controls { push: viewpoint.heading(), jump: false });
        simulation.follow_teleports(&world, &mut viewpoint);
    }
    (simulation.walker.unwrap().feet().round(), viewpoint.yaw.round())
}

#[test]
fn the_walker_passes_only_a_portal_that_is_more_than_a_picture() {
    let walk = |portal_type| walk_east(world(&turning_portal(portal_type)), [32.0, 96.0, 41.0], 140);
    assert_eq!(walk(0), (DVec3::new(240.0, 96.0, 0.0), 0.0));
    assert_eq!(walk(1), (DVec3::new(1032.0, 484.0, 64.0), 90.0));
}

#[test]
fn the_walker_falls_through_a_linked_floor() {
    let mut sketch = row("zdoom", &[[0, 128], [0, 128]]);
    sketch.sector(EAST, "id = 1;");
    sketch.room(&rectangle([1000, 0], [1256, 128]), -200, 0);
    sketch.line(west_of(0), "special = 57; arg0 = 1; arg1 = 6;");
    sketch.line([[1000, 0], [1000, 128]], "special = 57; arg0 = 1; arg1 = 6; arg3 = 1;");
    assert_eq!(walk_east(world(&sketch), [32.0, 64.0, 41.0], 100), (DVec3::new(1240.0, 64.0, -200.0), 0.0));
}

#[test]
fn the_camera_flies_through_and_is_turned() {
    let world = world(&turning_portal(0));
    let start = Viewpoint { eye: DVec3::new(120.0, 96.0, 40.0), yaw: 10.0, pitch: 5.0 };
    let target = start.eye.with_x(140.0);
    let end = start.flown_to(&world, target, |_| true);
    assert_eq!((end.eye.round().to_array(), end.yaw.round(), end.pitch), ([1032.0, 12.0, 104.0], 100.0, 5.0));
    assert_eq!(start.flown_to(&world, target, |_| false).eye, target);
}

#[test]
fn sight_is_reflected_and_ends_between_two_mirrors() {
    let mut sketch = row("zdoom", &[[0, 128]]);
    sketch.line(EAST_WALL, "special = 182;");
    let glancing = DVec3::new(1.0, 1.0, 0.0);
    assert_eq!(
        way_and_end(&sight(&world(&sketch), [100.0, 50.0, 40.0], glancing)),
        (vec![PortalKind::Mirror], [78.0, 128.0, 40.0])
    );
    sketch.line(west_of(0), "special = 182;");
    assert_eq!(sight(&world(&sketch), [100.0, 50.0, 40.0], DVec3::X).len(), 1 + PortalView::DEEPEST);
}

#[test]
fn a_horizon_meets_the_floor_where_it_would_be() {
    for (namespace, special) in [("zdoom", 9), ("srb2", 41)] {
        let mut sketch = row(namespace, &[[0, 128]]);
        sketch.line(EAST_WALL, &format!("special = {special};"));
        let world = world(&sketch);
        let legs = sight(&world, [0.5, 64.0, 40.0], DVec3::new(999.5, 0.0, -40.0));
        assert_eq!(way_and_end(&legs), (vec![PortalKind::Horizon], [1000.0, 64.0, 0.0]));
    }
}

#[test]
fn srb2s_skybox_moves_with_the_camera_by_its_scales() {
    let mut sketch = row("srb2", &[[0, 128]]);
    sketch.sector(WEST, r#"textureceiling = "F_SKY1";"#);
    sketch.room(&rectangle([1000, 0], [1400, 400]), 0, 300);
    sketch.thing(780, [1200, 200], "angle = 90;");
    sketch.thing(780, [20, 20], "arg0 = 1;");
    sketch.lump("SOC_A", "Level 1\nSkyboxScale = 4\nSkyboxScaleZ = -2");
    let world = world(&sketch);
    let legs = sight(&world, [100.0, 60.0, 40.0], DVec3::Z);
    // 20 east and 10 north, turned a quarter to the left.
    assert_eq!(legs[1].ray.origin.round().to_array(), [1190.0, 220.0, 80.0]);
}

#[test]
fn a_picker_gives_its_sector_another_skybox_or_the_plain_sky() {
    let mut sketch = row("zdoom", &[[0, 128]; 3]);
    (0..3).for_each(|room| sketch.sector(wadscope_wad::SectorId(room), r#"textureceiling = "F_SKY1";"#));
    sketch.room(&rectangle([1000, 0], [1400, 400]), 0, 300);
    sketch.thing(9080, [1100, 200], "");
    sketch.thing(9080, [1300, 200], "id = 7;");
    sketch.thing(9081, middle_of(1), "arg0 = 7;");
    sketch.thing(9081, middle_of(2), "");
    let world = world(&sketch);
    let seen_from = |x| sight(&world, [x, 64.0, 40.0], DVec3::Z).get(1).map(|leg| leg.ray.origin.x.round());
    assert_eq!([64.0, 192.0, 320.0].map(seen_from), [Some(1100.0), Some(1300.0), None]);
}

#[test]
fn every_broken_link_is_a_problem_with_a_remedy() {
    let lines = [
        ("zdoom", "special = 156; arg0 = 9;"),
        ("zdoom", "special = 57; arg0 = 9;"),
        ("zdoom", "special = 57; arg1 = 2;"),
        ("zdoom", "special = 57; arg1 = 1; arg3 = 9;"),
        ("srb2", "special = 40; id = 9;"),
    ];
    let with_line = lines.map(|(namespace, fields)| {
        let mut sketch = row(namespace, &[[0, 128]]);
        sketch.line(EAST_WALL, fields);
        sketch
    });
    let with_thing = [(9077, "id = 9;"), (9081, "arg0 = 9;")].map(|(kind, fields)| {
        let mut sketch = row("zdoom", &[[0, 128]]);
        sketch.thing(kind, [64, 64], fields);
        sketch
    });
    for sketch in with_line.iter().chain(&with_thing) {
        assert!(problem(sketch, "portal-broken").remedy.is_some());
    }
    assert!(!codes(&world(&turning_portal(1))).contains(&"portal-broken"));
}

#[test]
fn srb2s_sector_portals_show_an_anchor_a_sector_or_a_thing() {
    const FAR_WEST_WALL: [[i32; 2]; 2] = [[1000, 0], [1000, 400]];
    const ANCHORED: i32 = 0;
    const TO_SECTOR: i32 = 7;
    const TO_THING: i32 = 8;
    // The middle of the near anchor or sector stands for the middle of the far one, or for the thing.
    for (portal_type, operand, seen_under) in
        [(ANCHORED, 4, [1100.0, 196.0]), (TO_SECTOR, 2, [1236.0, 196.0]), (TO_THING, 3, [1336.0, 96.0])]
    {
        let mut sketch = row("srb2", &[[0, 128]]);
        sketch.sector(WEST, "id = 1;");
        let far_room = sketch.room(&rectangle([1000, 0], [1400, 400]), -300, 0);
        sketch.sector(far_room, "id = 2;");
        sketch.thing(754, [1300, 100], "id = 3; height = 300.0;");
        let arguments = format!("special = 6; arg0 = 1; arg1 = {portal_type};");
        sketch.line(west_of(0), &format!("{arguments} arg3 = {operand};"));
        if portal_type == ANCHORED {
            sketch.line(FAR_WEST_WALL, &format!("{arguments} arg3 = 1; id = 4;"));
        }
        let world = world(&sketch);
        let (_, [x, y, z]) = way_and_end(&sight(&world, [100.0, 60.0, 40.0], DVec3::NEG_Z));
        assert_eq!(([x, y], z), (seen_under, -300.0), "type {portal_type}");
    }
}
