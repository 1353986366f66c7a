//! Edges as SRB2's renderers draw them, and what the inspector says of that.

use glam::DVec3;
use wadscope_geometry::{
    Blend, Finish,
    GameRenderer::{self, OpenGl, Software},
    Surface, World, edge_differs_in_game, edge_unseen,
};
use wadscope_sketch::Sketch;
use wadscope_wad::{EdgeSlot, EdgeSlot::*, Face, LineId, RenderStyle};

use crate::{edges::trim, rig::*};

const RULES: [Option<GameRenderer>; 3] = [None, Some(OpenGl), Some(Software)];

/// What `measure` makes of the edges on a line: as documented, as in OpenGL, and as in software.
fn by_each_rule<T>(sketch: &Sketch, line: LineId, measure: impl Fn(&Surface) -> T) -> [Vec<T>; 3] {
    let mut world = world(sketch);
    RULES.map(|renderer| {
        world.draw_as(renderer);
        edges_on(&world, line).into_iter().map(&measure).collect()
    })
}

fn edges_on(world: &World, line: LineId) -> Vec<&Surface> {
    walls(world, line, WEST).into_iter().filter(|wall| wall.name.as_deref() == Some("TRIM")).collect()
}

/// A lower step from 0 to 40 and an upper one from 100 to 160. The trim is 16 high.
fn stepped(slot: EdgeSlot, settings: &str) -> (Sketch, LineId) {
    let mut sketch = pair("srb2", [0, 160], [40, 100]);
    let joint = sketch.side(JOINT, WEST, &trim(slot, settings));
    (sketch, joint)
}

#[test]
fn the_game_clips_and_wraps_in_its_own_way() {
    for (slot, settings, documented, in_game) in [
        (BottomUpper, "offsety = 4.0; noclip = true;", [28.0, 44.0], [28.0, 40.0]),
        (BottomUpper, "wrap = true;", [0.0, 40.0], [24.0, 40.0]),
        (TopUpper, "wrap = true; offsety = 20.0;", [100.0, 160.0], [116.0, 160.0]),
        (TopUpper, "wrap = true;", [100.0, 160.0], [100.0, 160.0]),
    ] {
        let (sketch, line) = stepped(slot, settings);
        assert_eq!(by_each_rule(&sketch, line, span), [[documented], [in_game], [in_game]], "{settings}");
        let differences = edge_differs_in_game(&world(&sketch), line, Face::Front, slot);
        assert_eq!(differences.len(), usize::from(documented != in_game), "{differences:?}");
    }
}

#[test]
fn the_game_blends_in_its_own_way() {
    use RenderStyle::{Add, Fog, Translucent};
    let blend = |style, alpha| vec![Finish::Decal(Blend { style, alpha })];
    for (settings, expected) in [
        ("alpha = 0.62;", [blend(Translucent, 0.62), blend(Translucent, 0.6), blend(Translucent, 0.6)]),
        ("alpha = 0.97;", [blend(Translucent, 0.97), blend(Translucent, 1.0), blend(Translucent, 1.0)]),
        ("alpha = 0.0;", [blend(Translucent, 0.0), blend(Translucent, 0.1), blend(Translucent, 0.0)]),
        (r#"renderstyle = "Add";"#, [blend(Add, 1.0), blend(Translucent, 1.0), blend(Translucent, 1.0)]),
        (r#"renderstyle = "fog";"#, [blend(Fog, 1.0), blend(Translucent, 1.0), vec![]]),
    ] {
        let (sketch, line) = stepped(TopUpper, settings);
        assert_eq!(by_each_rule(&sketch, line, |edge| edge.finish), expected, "{settings}");
        assert!(!edge_differs_in_game(&world(&sketch), line, Face::Front, TopUpper).is_empty());
    }
}

#[test]
fn the_software_renderer_mirrors_an_offset_and_does_not_light_what_blends() {
    let (sketch, line) = stepped(TopUpper, "scalex = -1.0; offsetx = 16.0; alpha = 0.5;");
    let u_at_left = |edge: &Surface| edge.uv(DVec3::new(128.0, 64.0, 150.0)).x;
    assert_eq!(by_each_rule(&sketch, line, u_at_left), [[0.25], [0.25], [-0.25]]);
    assert_eq!(by_each_rule(&sketch, line, |edge| edge.lighting.level.source), [[Some(WEST)], [Some(WEST)], [None]]);
}

#[test]
fn opengl_lets_an_edge_overhang_the_sky() {
    let mut sketch = pair("srb2", [0, 160], [0, 160]);
    sketch.sector(WEST, r#"textureceiling = "F_SKY1";"#);
    let line = sketch.side(WEST_WALL, WEST, &trim(TopUpper, "offsety = 8.0;"));
    assert_eq!(by_each_rule(&sketch, line, span), [[[152.0, 160.0]], [[152.0, 168.0]], [[152.0, 160.0]]]);
}

#[test]
fn an_edge_that_the_game_leaves_out_says_why() {
    for (namespace, why) in [("srb2", "the game draws no edge on a wall"), ("zdoom", "this game has no edge")] {
        let mut sketch = pair(namespace, [0, 160], [40, 100]);
        let line = sketch.side(JOINT, WEST, &format!(r#"texturetop = "-"; {}"#, trim(TopUpper, "")));
        let mut world = world(&sketch);
        assert_eq!(edges_on(&world, line).len(), 1);
        world.draw_as(Some(OpenGl));
        assert!(edges_on(&world, line).is_empty());
        assert!(edge_unseen(&world, line, Face::Front, TopUpper).unwrap().starts_with(why));
    }
}
