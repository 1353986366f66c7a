//! The commands, flags, values and JSON fields of commit ec23c3e, which people's scripts rely on.
//!
//! These lists were taken from that commit's program. Nothing is ever removed from them.

use std::{fs, process::Command};

use serde_json::Value;
use tempfile::TempDir;
use wadscope_sketch::{Sketch, point, rectangle};

/// Every command takes these, before or after its name.
const COMMON_FLAGS: &str = "--map map01 --iwad map.wad --game doom --json \
    --script empty.lua --script empty.lua --run-scripts --activate 0 --activate 1 --fire --tics 1 \
    --light -8,8,8,64 --light 8,8,8,64 --camera -8,8,41,90,-5 --size 32x24 --fov 80 --stretch 1.5 --fullbright \
    --no-things --skill 3 --mode coop --hide glow,edges --hide holes --view relief --filter fast --shot-dir shots";

const COMMANDS: &[&str] =
    &["maps", "check", "inspect --line 0", "shot -o out.png", "export -o out.glb", "bench --frames 1", "manual"];

/// A command line, and each word that may follow it.
const CHOICES: &[(&str, &str)] = &[
    ("", "-h --help -V --version help"),
    ("help", "maps check inspect shot export bench"),
    ("manual", "bash elvish fish powershell zsh"),
    ("maps --game", "doom heretic hexen srb2 SRB2"),
    ("maps --mode", "single coop dm DM"),
    ("maps --skill", "1 2 3 4 5"),
    ("maps --hide", "ceilings middles 3d-floors edges holes glow things"),
    ("maps --view", "textured relief steepness wireframe"),
    ("maps --filter", "nearest fast smooth"),
    ("maps --size", "1920x1080 640X480"),
    ("maps --tics", "0 126000"),
    ("maps --stretch", "0.1 10"),
    ("maps -iwad map.wad -file map.wad -nomonsters -skill 4 -warp", "1 01 MAP01"),
    ("maps -merge map.wad +map", "map01"),
    ("inspect map.wad --line", "0 all ALL"),
    ("inspect map.wad --sector", "0 all"),
    ("inspect map.wad --thing", "0 all"),
    ("inspect map.wad --at 1,2 --at", "-1.5,-2"),
    ("shot map.wad --size 32x24 --output out.png", "--top --iso --scale=0.5"),
    ("shot map.wad --size 32x24 --all -o", "pictures"),
    ("export map.wad --output", "out.glb"),
    ("bench map.wad --size 32x24 --frames 1 --bolts", "2"),
];

const PLANE: &str = "height:number texture:text slope:object";
const SLOPE: &str = "source:text why:text line:integer angle:number vertices:list definition:text amount:number";
const SIDE: &str =
    "side:integer sector:integer textures:object clipmidtex:flag wrapmidtex:flag edges:object walls:list fields:object";
const EDGE: &str = "texture:text offsetx:number offsety:number scalex:number scaley:number alpha:number \
    renderstyle:text noskew:flag noclip:flag wrap:flag repeatcnt:integer unseen:optional in_game:list";

/// A command, and for each path into its JSON the fields there. Without a file, a command works on the demo.
const JSON: &[(&str, &[(&str, &str)])] = &[
    (
        "maps",
        &[
            ("*", "name:text format:text game:text title:text"),
            ("*", "vertices:integer lines:integer sides:integer sectors:integer things:integer"),
        ],
    ),
    (
        "check flawed.wad",
        &[
            ("maps *", "name:text problems:list"),
            ("maps * problems *", "code:text severity:text message:text remedy:text"),
            ("maps * problems *", "lines:list sectors:list things:list at:list"),
        ],
    ),
    (
        "inspect --sector all",
        &[
            ("*", "sector:integer area:number light:integer type:optional 3d_floors:list fields:object"),
            ("* floor", PLANE),
            ("* ceiling", PLANE),
            ("* floor slope", SLOPE),
            ("* ceiling slope", SLOPE),
            ("* floor slope vertices *", "vertex:integer height:number"),
        ],
    ),
    (
        "inspect --line all --map MAP02",
        &[
            ("*", "line:integer ends:list special:integer action:text flags:list fields:object"),
            ("* front", SIDE),
            ("* back", SIDE),
            ("* front textures", "upper:text middle:text lower:text"),
            ("* front walls *", "part:text texture:text area:number why:text control:integer"),
            ("* front edges top_upper", EDGE),
            ("* front edges top_lower", EDGE),
            ("* front edges bottom_upper", EDGE),
            ("* front edges bottom_lower", EDGE),
        ],
    ),
    (
        "inspect --thing all",
        &[("*", "thing:integer type:integer name:text position:list sector:integer fields:object")],
    ),
    ("inspect --at 0,0", &[("*", "at:list sector:integer floor:number ceiling:number")]),
    ("shot map.wad --size 32x24 -o out.png", &[("*", "map:text file:text")]),
    ("export map.wad -o out.glb", &[("*", "map:text file:text")]),
    (
        "bench map.wad --size 32x24 --frames 2",
        &[
            ("", "adapter:text map:text filter:text frames:integer triangles:integer draw_calls:integer"),
            ("", "load_ms:number first_frame_ms:number"),
            ("frame_ms", "median:number mean:number p99:number"),
        ],
    ),
];

#[test]
fn every_command_takes_the_common_flags() {
    let folder = Folder::new();
    for command in COMMANDS {
        folder.run(&format!("{command} {COMMON_FLAGS}"));
    }
    folder.run(&format!("{COMMON_FLAGS} maps map.wad"));
}

#[test]
fn every_flag_takes_its_values() {
    let folder = Folder::new();
    for (line, words) in CHOICES {
        for word in words.split(' ') {
            folder.run(&format!("{line} {word}"));
        }
    }
}

#[test]
fn every_json_field_keeps_its_name_and_type() {
    let folder = Folder::new();
    for (line, objects) in JSON {
        let json: Value = serde_json::from_slice(&folder.run(&format!("{line} --json"))).unwrap();
        for (path, fields) in *objects {
            let objects = find(&json, path);
            for (name, kind) in fields.split_whitespace().map(|field| field.split_once(':').unwrap()) {
                let values: Vec<_> = objects.iter().filter_map(|object| object.get(name)).collect();
                let is_kept = values.iter().any(|value| is_of_kind(value, kind))
                    && values.iter().all(|value| is_of_kind(value, kind) || value.is_null());
                assert!(is_kept, "`{line}` has no {kind} called {name} at `{path}`");
            }
        }
    }
}

/// The values at a path of keys, in which `*` is each item of a list.
fn find<'a>(json: &'a Value, path: &str) -> Vec<&'a Value> {
    let mut values = vec![json];
    for step in path.split_whitespace() {
        values = match step {
            "*" => values.into_iter().filter_map(Value::as_array).flatten().collect(),
            key => values.into_iter().filter_map(|value| value.get(key)).collect(),
        };
    }
    values
}

fn is_of_kind(value: &Value, kind: &str) -> bool {
    match kind {
        "flag" => value.is_boolean(),
        "integer" => value.is_i64(),
        "number" => value.is_number(),
        "text" => value.is_string(),
        "list" => value.is_array(),
        "object" => value.is_object(),
        "optional" => value.is_null() || value.is_string(),
        _ => panic!("{kind} is no kind of value"),
    }
}

/// A folder to run in, which is also the user's home.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        const PLAYER_START: i32 = 1;
        const LOWER_CEILING: i32 = 41;
        let folder = tempfile::tempdir().unwrap();
        let mut sketch = Sketch::new("doom");
        let room = sketch.room(&rectangle([-64, -64], [64, 64]), 0, 128);
        sketch.thing(PLAYER_START, [0, 0], "");
        let closet = sketch.room(&rectangle([128, 0], [192, 64]), 0, 128);
        for (tag, sector, line) in [(1, room, [[-64, -64], [-64, 64]]), (2, closet, [[-64, 64], [64, 64]])] {
            sketch.sector(sector, &format!("id = {tag};"));
            sketch.line(line, &format!("special = {LOWER_CEILING}; id = {tag};"));
        }
        fs::write(folder.path().join("map.wad"), sketch.wad()).unwrap();
        // A step with no texture is a warning that has a place and a remedy.
        sketch.island(room, &[[16, 16], [16, 32], [32, 32]].map(point), 16, 128);
        sketch.side([[16, 16], [16, 32]], room, r#"texturebottom = "-";"#);
        fs::write(folder.path().join("flawed.wad"), sketch.wad()).unwrap();
        fs::write(folder.path().join("empty.lua"), "").unwrap();
        Self(folder)
    }

    /// Returns what it printed.
    #[track_caller]
    fn run(&self, line: &str) -> Vec<u8> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wadscope"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.0.path())));
        let output = command.output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}
