use glam::DVec3;
use wadscope_geometry::Rule;
use wadscope_sketch::{Sketch, point, rectangle};
use wadscope_wad::{PlaneKind, SectorId};

use crate::rig::*;

/// The west room of a pair is a ramp up to the joint, by `name`.
pub(crate) fn ramp(name: &str, east_floor: i32) -> Sketch {
    let mut sketch = pair("doom", [0, 256], [east_floor, 256]);
    sketch.side(JOINT, WEST, &format!(r#"texturebottom = "{name}";"#));
    sketch.thing(15503, [8, 8], "");
    sketch
}

pub(crate) const FLANK: [[i32; 2]; 2] = [[0, 64], [128, 64]];

/// Adds a room along the ramp's north side.
pub(crate) fn flanked(mut sketch: Sketch) -> (Sketch, SectorId) {
    let north = sketch.room(&[[0, 64], [0, 128], [100, 128], [128, 64]].map(point), 0, 256);
    (sketch, north)
}

#[test]
fn a_lifts_the_opposite_vertex_and_b_the_line() {
    for (slot, kind, nominal, way) in
        [("texturebottom", PlaneKind::Floor, 0.0, 1.0), ("texturetop", PlaneKind::Ceiling, 256.0, -1.0)]
    {
        for (name, rises) in [("$A000064", [0.0, 0.0, 64.0]), ("$b000064", [64.0, 64.0, 0.0])] {
            let mut sketch = Sketch::new("doom");
            let corners = [[0, 0], [0, 128], [96, 40]];
            let sector = sketch.room(&corners.map(point), 0, 256);
            sketch.side([corners[0], corners[1]], sector, &format!(r#"{slot} = "{name}";"#));
            sketch.thing(15501, [-500, 0], "");
            let plane = world(&sketch).model().plane(sector, kind);
            assert_eq!(corners.map(|corner| plane.height_at(point(corner))), rises.map(|rise| nominal + way * rise));
        }
    }
}

#[test]
fn an_automatic_b_meets_the_sector_behind_and_says_so() {
    let mut sketch = ramp("$B000000", 48);
    sketch.side(JOINT, WEST, r#"texturetop = "-";"#);
    sketch.side(JOINT, EAST, r#"texturetop = "-"; texturebottom = "-";"#);
    let world = world(&sketch);
    assert_eq!((height(&world, PlaneKind::Floor, [64, 10]), codes(&world)), (24.0, vec![]));
    let why = world.model().slope(WEST, PlaneKind::Floor).unwrap().source.explain(PlaneKind::Floor);
    assert_eq!(why, "floor rises 48 at line 2: $B000000, taken from sector 1");
}

#[test]
fn an_automatic_a_takes_the_height_of_its_pair() {
    let mut sketch = Sketch::new("doom");
    let lifted = sketch.room(&[[0, 0], [128, 0], [128, 64]].map(point), 0, 256);
    let paired = sketch.room(&[[0, 0], [128, 64], [0, 64]].map(point), 0, 256);
    sketch.side(JOINT, lifted, r#"texturebottom = "$B000040";"#);
    sketch.side(WEST_WALL, paired, r#"texturebottom = "$A000000";"#);
    sketch.thing(15503, [8, 8], "");
    assert_eq!(height(&world(&sketch), PlaneKind::Floor, [64, 60]), 20.0);
}

#[test]
fn a_middle_texture_switches_the_side_wall_on_and_is_not_drawn() {
    for (own, flag, expected) in
        [("RED", "BLUE", "lower RED 3072"), ("-", "BLUE", "lower BLUE 3072"), ("RED", "-", "lower hole 3072")]
    {
        let (mut sketch, north) = flanked(ramp("$B000000", 48));
        sketch.side(FLANK, WEST, &format!(r#"texturebottom = "-"; texturemiddle = "{flag}";"#));
        let flank = sketch.side(FLANK, north, &format!(r#"texturebottom = "{own}";"#));
        let world = world(&sketch);
        assert_eq!([north, WEST].map(|from| describe(&world, flank, from)), [vec![expected], vec![]]);
    }
}

#[test]
fn a_step_above_a_definition_borrows_a_picture() {
    let cases = [
        ("RED", "-", "RED", Rule::OtherSideForDefinition),
        ("-", "BLUE", "BLUE", Rule::MiddleForDefinition),
        ("-", "-", "FLOOR", Rule::FlatForDefinition),
    ];
    for (lower, middle, name, rule) in cases {
        let mut sketch = ramp("$B000032", 48);
        let joint = sketch.side(JOINT, EAST, &format!(r#"texturebottom = "{lower}"; texturemiddle = "{middle}";"#));
        let world = world(&sketch);
        let wall = walls(&world, joint, WEST)[0];
        assert_eq!((wall.name.as_deref(), wall.rule, span(wall)), (Some(name), rule, [32.0, 48.0]));
    }
}

/// Two ramps side by side, of which the southern is 32 higher at its top.
pub(crate) fn twin_ramps() -> (Sketch, SectorId) {
    let mut sketch = ramp("$B000000", 48);
    let north = sketch.room(&rectangle([0, 64], [128, 128]), 0, 256);
    sketch.room(&rectangle([128, 64], [256, 128]), 16, 256);
    sketch.side([[128, 64], [128, 128]], north, r#"texturebottom = "$B000000";"#);
    [WEST, north]
        .into_iter()
        .for_each(|sector| _ = sketch.side(FLANK, sector, r#"texturebottom = "-"; texturetop = "-";"#));
    (sketch, north)
}

#[test]
fn infill_comes_from_the_front_middle_texture() {
    let (mut sketch, north) = twin_ramps();
    let flank = sketch.side(FLANK, WEST, r#"texturemiddle = "RED";"#);
    assert_eq!(describe(&world(&sketch), flank, north), ["lower RED 2048"]);
}

#[test]
fn a_slope_runs_through_a_fake_floor() {
    let mut sketch = ramp("$B000000", 64);
    sketch.sector(WEST, "id = 7;");
    sketch.control(32, 256, "special = 242; id = 7;");
    let world = world(&sketch);
    let drop = |x, from: f64, way| pick(&world, ray([x, 32.0, from], DVec3::Z * way)).distance;
    // The water, the dry ramp, the sunken ramp, and the water from below.
    let distances = [drop(32.0, 100.0, -1.0), drop(96.0, 100.0, -1.0), drop(32.0, 30.0, -1.0), drop(32.0, 20.0, 1.0)];
    distances.into_iter().zip([68.0, 52.0, 14.0, 12.0]).for_each(|(actual, expected)| assert_near(actual, expected));
}

#[test]
fn a_liquid_glows_on_walls_and_never_on_a_sloped_floor() {
    let mut sketch = ramp("$B000000", 48);
    [WEST, EAST].into_iter().for_each(|sector| sketch.sector(sector, r#"texturefloor = "NUKAGE1";"#));
    let world = world(&sketch);
    let glowing: Vec<_> = world.all_surfaces().filter(|surface| surface.glow.is_some()).collect();
    assert!(glowing.len() >= 3 && glowing.iter().all(|surface| surface.normal.z == 0.0));
}
