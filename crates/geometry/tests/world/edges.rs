use glam::DVec3;
use wadscope_geometry::{Blend, Finish, Origin, Part, World, edge_differs_in_game, edge_unseen};
use wadscope_wad::{EdgeSlot, Face, LineId, RenderStyle};

use crate::{
    rig::*,
    slopes::{FLANK, flanked, ramp},
};

/// `settings` are written without their `edge_<slot>_`.
pub(crate) fn trim(slot: EdgeSlot, settings: &str) -> String {
    let settings = format!(r#"texture = "TRIM"; {settings}"#);
    settings
        .split_terminator(';')
        .filter(|field| !field.trim().is_empty())
        .map(|field| format!("edge_{}_{};", slot.name(), field.trim()))
        .collect()
}

/// A wall with a lower step from 0 to 40 and an upper one from 100 to 160.
fn stepped(slot: EdgeSlot, settings: &str) -> (World, LineId) {
    let mut sketch = pair("srb2", [0, 160], [40, 100]);
    let joint = sketch.side(JOINT, WEST, &trim(slot, settings));
    (world(&sketch), joint)
}

fn edge_spans(world: &World, line: LineId) -> Vec<[f64; 2]> {
    walls(world, line, WEST).into_iter().filter(|wall| wall.name.as_deref() == Some("TRIM")).map(span).collect()
}

#[test]
fn each_edge_snaps_to_its_own_border() {
    for (slot, expected) in EdgeSlot::ALL.into_iter().zip([[144.0, 160.0], [100.0, 116.0], [24.0, 40.0], [0.0, 16.0]]) {
        let (world, line) = stepped(slot, "");
        assert_eq!(edge_spans(&world, line), [expected], "{slot:?}");
    }
}

#[test]
fn settings_move_scale_repeat_and_clip_an_edge() {
    let cases = [
        ("offsety = -4.0;", [20.0, 36.0]),
        ("offsety = 4.0;", [28.0, 40.0]),
        ("offsety = 4.0; noclip = true;", [28.0, 44.0]),
        ("scaley = 2.0;", [32.0, 40.0]),
        ("wrap = true;", [0.0, 40.0]),
        ("wrap = true; repeatcnt = 2;", [8.0, 40.0]),
        ("wrap = true; scaley = 0.00001;", [0.0, 40.0]),
    ];
    for (settings, expected) in cases {
        let (world, line) = stepped(EdgeSlot::BottomUpper, settings);
        assert_eq!(edge_spans(&world, line), [expected], "{settings}");
    }
}

#[test]
fn an_edge_follows_a_risen3d_slope_unless_it_is_told_not_to() {
    // The side wall is a triangle of 128 x 48. A skewed band of 16 loses the triangle that sinks under the floor.
    for (slot, settings, area) in [
        (EdgeSlot::BottomUpper, "", 3072.0 * (1.0 - 4.0 / 9.0)),
        (EdgeSlot::BottomUpper, "noskew = true; offsety = 48.0;", 3072.0 / 9.0),
    ] {
        let (mut sketch, north) = flanked(ramp("$B000000", 48));
        let flank = sketch.side(FLANK, north, &format!(r#"texturemiddle = "WALL"; {}"#, trim(slot, settings)));
        let world = world(&sketch);
        assert_near(walls(&world, flank, north)[1].area(), area);
    }
}

#[test]
fn a_click_picks_the_edge_itself() {
    let (world, line) = stepped(EdgeSlot::BottomUpper, "");
    let origin = pick(&world, ray([8.0, 32.0, 30.0], DVec3::X)).surface.origin;
    assert_eq!(origin, Origin::Wall { line, face: Face::Front, part: Part::Edge(EdgeSlot::BottomUpper) });
}

#[test]
fn a_blended_3d_floor_imposes_its_alpha_on_the_edges_of_its_control_line() {
    let mut sketch = pair("srb2", [0, 256], [0, 256]);
    sketch.sector(EAST, "id = 5;");
    let (control, line) = sketch.control(64, 128, "special = 100; arg0 = 5; arg1 = 51;");
    sketch.side([[-8256, 0], [-8256, 16]], control, &trim(EdgeSlot::TopUpper, r#"renderstyle = "add";"#));
    let joint = sketch.line(JOINT, "");
    let world = world(&sketch);
    let edge = walls(&world, joint, WEST)[1];
    assert_eq!(
        (span(edge), edge.finish),
        ([112.0, 128.0], Finish::Blended(Blend { style: RenderStyle::Translucent, alpha: 0.2 }))
    );
    assert_eq!((edge.control, world.model().floor_3d_texture_line(line, joint)), (Some(line), Some(line)));
}

#[test]
fn an_unseen_edge_says_why() {
    let why = |heights, ends, slot, settings| {
        let mut sketch = pair("srb2", heights, [40, 100]);
        let line = sketch.side(ends, WEST, &trim(slot, settings));
        edge_unseen(&world(&sketch), line, Face::Front, slot).unwrap_or("seen")
    };
    assert_eq!(why([0, 160], JOINT, EdgeSlot::TopUpper, ""), "seen");
    assert!(why([0, 160], WEST_WALL, EdgeSlot::TopLower, "").starts_with("one-sided walls"));
    assert_eq!(why([40, 160], JOINT, EdgeSlot::BottomUpper, ""), "this side has no lower wall");
    assert_eq!(why([160, 160], JOINT, EdgeSlot::TopUpper, ""), "its sector has no height");
    assert!(why([0, 160], JOINT, EdgeSlot::TopUpper, "offsety = 99.0;").starts_with("its offset"));
    assert_eq!(why([0, 160], JOINT, EdgeSlot::TopUpper, "alpha = 0.0;"), "its alpha is 0");
}

#[test]
fn bad_values_are_reported_and_differences_from_the_game_are_told() {
    let (world, line) = stepped(EdgeSlot::BottomUpper, r#"scaley = 0.0; renderstyle = "shiny"; noclip = true;"#);
    assert_eq!((edge_spans(&world, line), codes(&world)), (vec![[24.0, 40.0]], vec!["edge-bad-value"]));
    assert_eq!(
        edge_differs_in_game(&world, line, Face::Front, EdgeSlot::BottomUpper),
        ["the game ignores noclip on an ordinary wall"]
    );
}
