//! What `inspect --thing` says of a thing's definition.

use serde_json::json;
use wadscope_sketch::{Sketch, rectangle};

use crate::rig::{Home, ramp};

#[test]
fn a_thing_has_its_class_its_place_its_size_and_its_flags() {
    let mut sketch = ramp();
    sketch.lump("DECORATE", "// Lamps\nactor Lamp : RedTorch replaces BlueTorch\n{\nHeight 70\n}");
    sketch.thing(44, [200, 32], "skill4 = true; skill5 = true; coop = true;");
    let thing = &Home::with(&sketch).json("inspect map.wad --thing 2", 0)[0];
    let facts = ["class", "replaces", "defined", "radius", "height", "skills", "modes"].map(|key| &thing[key]);
    let place = json!({ "file": "DECORATE", "line": 2 });
    assert_eq!(json!(facts), json!(["Lamp", "BlueTorch", place, 16.0, 70.0, [4, 5], ["coop"]]));
}

#[test]
fn lua_defines_a_thing_once_it_is_allowed_to_run() {
    let mut sketch = Sketch::new("srb2");
    sketch.room(&rectangle([0, 0], [128, 64]), 0, 256);
    sketch.thing(4000, [64, 32], "");
    let script = "freeslot('MT_POST', 'S_POST', 'SPR_POST')\nstates[S_POST] = {SPR_POST, B}\n\
                  mobjinfo[MT_POST] = {doomednum = 2000 * 2, spawnstate = S_POST, height = 40*FU}";
    sketch.lump("LUA_POST", script);
    let home = Home::with(&sketch);
    let facts = |flags: &str| {
        let thing = &home.json(&format!("inspect map.wad --thing 0 {flags}"), 0)[0];
        json!(
            ["class", "height", "has_sprite"]
                .map(|key| &thing[key])
                .into_iter()
                .chain([&thing["defined"]["line"]])
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(facts(""), json!([null, null, null, null]));
    assert_eq!(facts("--run-scripts"), json!(["MT_POST", 40.0, true, 3]));
}
