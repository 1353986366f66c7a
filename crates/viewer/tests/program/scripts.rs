//! What scripts are given by the rest of the program.

use wadscope_sketch::{Sketch, rectangle};

use crate::rig::{Home, ramp, text};

/// What `body` prints when the level has loaded.
#[track_caller]
fn printed(sketch: &Sketch, body: &str) -> String {
    let home = Home::with(sketch);
    home.write("a.lua", format!("addHook('MapLoad', function() {body} end)"));
    let output = home.run("inspect map.wad --sector 0 --script a.lua --as-game", 0);
    let lines = text(&output.stderr).lines().filter(|line| !line.starts_with("wadscope:"));
    lines.collect::<Vec<_>>().join(" ")
}

#[test]
fn slopes_of_every_game_reach_scripts() {
    let body = "print(P_GetZAt(sectors[0].f_slope, 64*FU, 9*FU) / FU, sectors[1].f_slope)";
    assert_eq!(printed(&ramp(), body), "24 nil");
}

#[test]
fn floors_3d_reach_scripts_whether_or_not_they_show() {
    let mut sketch = Sketch::new("srb2");
    let room = sketch.room(&rectangle([0, 0], [128, 128]), 0, 256);
    sketch.sector(room, "id = 4;");
    sketch.control(8, 16, "special = 223; arg0 = 4;");
    sketch.control(32, 48, "special = 120; arg0 = 4; arg1 = 100;");
    let body =
        "for floor in sectors[0].ffloors() print(floor.topheight/FU, floor.alpha, floor.fofflags & FOF_SWIMMABLE) end";
    assert_eq!(printed(&sketch, body), "16 255 0 48 100 32");
}

#[test]
fn a_polyobject_reaches_scripts_where_it_stands() {
    let mut sketch = Sketch::new("srb2");
    sketch.room(&rectangle([0, 0], [256, 256]), 0, 256);
    let workshop = sketch.room(&rectangle([512, 0], [768, 256]), 0, 256);
    sketch.island(workshop, &rectangle([600, 100], [632, 132]), 0, 64);
    sketch.line([[600, 100], [632, 100]], "special = 20; arg0 = 7; arg2 = 4;");
    sketch.thing(760, [616, 116], "id = 7;");
    sketch.thing(761, [116, 116], "id = 7;");
    let body =
        "local door = polyobjects.GetForNum(7) print(#door.lines, door.translucency, door.vertices[0].x < 256*FU)";
    assert_eq!(printed(&sketch, body), "4 4 true");
}

#[test]
fn level_headers_reach_scripts() {
    let mut sketch = Sketch::new("srb2");
    sketch.room(&rectangle([0, 0], [128, 128]), 0, 256);
    sketch.lump("SOC_LVL", "Level 1\nLevelName = Meadow\n");
    assert_eq!(printed(&sketch, "print(mapheaderinfo[gamemap].lvlttl)"), "Meadow");
}

#[test]
fn what_the_game_refuses_is_a_warning_unless_as_game() {
    let home = Home::with(&ramp());
    home.write("a.lua", "addHook('MapLoad', do\nlines[5].frontside.edge_top_upper.blendmode = AST_TRANSLUCENT end)");
    assert!(
        text(&home.run("inspect map.wad --line 5 --script a.lua", 0).stderr).contains("wadscope: warning: a.lua:2: ")
    );
    assert!(text(&home.run("inspect map.wad --line 5 --script a.lua --as-game", 1).stderr).contains("a.lua:2: AST_"));
}
