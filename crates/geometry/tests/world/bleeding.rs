//! Which flat is drawn over a missing texture.

use std::sync::Arc;

use wadscope_geometry::{Origin, Paint, World};
use wadscope_wad::{Archive, LineId, PlaneKind, Stack, Textures};

use crate::rig::*;

fn flats_over(world: &World, line: LineId) -> Vec<Option<Origin>> {
    walls(world, line, WEST).into_iter().map(|wall| world.flat_bleeding_over(wall).map(|flat| flat.origin)).collect()
}

#[test]
fn the_flat_behind_a_missing_step_bleeds_in_every_game_but_srb2() {
    let behind = |level| Some(Origin::Flat { sector: EAST, level });
    for (namespace, fields, expected) in [
        ("doom", r#"texturetop = "-"; texturebottom = "-";"#, [behind(PlaneKind::Ceiling), behind(PlaneKind::Floor)]),
        ("zdoom", r#"texturebottom = "-";"#, [None, behind(PlaneKind::Floor)]),
        ("srb2", r#"texturetop = "-"; texturebottom = "-";"#, [None, None]),
    ] {
        let mut sketch = pair(namespace, [0, 160], [40, 100]);
        let joint = sketch.side(JOINT, WEST, fields);
        assert_eq!(flats_over(&world(&sketch), joint), expected, "{namespace}");
    }
}

#[test]
fn the_first_texture_of_texture1_means_none() {
    let mut sketch = pair("doom", [0, 160], [40, 100]);
    let fields = r#"texturetop = "BIGDOOR1"; texturemiddle = "AASHITTY"; texturebottom = "AASHITTY";"#;
    let joint = sketch.side(JOINT, WEST, fields);
    let stack = sketch.stack();
    let map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
    let game = Stack::new(Archive::open(&wadscope_sketch::freedoom()[1]).unwrap());
    let textures = Arc::new(Textures::new(&game, map.game));
    let world = World::new(map, textures, Default::default());
    let are_holes: Vec<_> = walls(&world, joint, WEST).iter().map(|wall| wall.paint == Paint::Hole).collect();
    assert_eq!(are_holes, [false, true]);
    assert!(flats_over(&world, joint)[1].is_some());
}
