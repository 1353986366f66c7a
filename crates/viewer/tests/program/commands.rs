//! Flags, JSON fields and exit statuses. Scripts rely on these, so they are only ever added to.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::rig::*;

/// `actual` may have more fields than `expected`.
#[track_caller]
fn assert_holds(actual: &Value, expected: Value) {
    match expected {
        Value::Object(fields) => fields.into_iter().for_each(|(key, field)| {
            assert_holds(actual.get(&key).unwrap_or_else(|| panic!("no {key} in {actual}")), field)
        }),
        Value::Array(items) => {
            assert_eq!(actual.as_array().map(Vec::len), Some(items.len()), "{actual}");
            items.into_iter().enumerate().for_each(|(index, item)| assert_holds(&actual[index], item));
        }
        plain => assert_eq!(*actual, plain),
    }
}

#[test]
fn maps_counts_the_tables() {
    let counts =
        json!({"name": "MAP01", "format": "udmf", "vertices": 6, "lines": 7, "sides": 8, "sectors": 2, "things": 2});
    assert_holds(&Home::with(&ramp()).json("maps map.wad", 0), json!([counts]));
}

#[test]
fn inspect_describes_places_sectors_and_lines() {
    let home = Home::with(&ramp());
    assert_holds(
        &home.json("inspect map.wad --map map01 --at 32,10 --at -5,0", 0),
        json!([{"sector": 0, "floor": 12.0, "ceiling": 256.0}, {"sector": null, "floor": null, "ceiling": null}]),
    );
    let floor = json!({"height": 0.0, "texture": "FLOOR", "slope": {"source": "risen3d", "line": 2, "amount": 48.0}});
    assert_holds(
        &home.json("inspect map.wad --sector 0", 0),
        json!([{"sector": 0, "area": 8192.0, "floor": floor, "ceiling": {"slope": null}}]),
    );
    let edge = json!({"texture": "TRIM", "offsetx": 0.0, "offsety": 0.0, "scalex": 1.0, "scaley": 1.0, "alpha": 1.0,
                      "renderstyle": "translucent", "noskew": false, "noclip": false, "wrap": false});
    let walls = json!([{"part": "middle", "texture": "WALL", "area": 64.0 * 208.0},
                       {"part": "edge_top_upper", "texture": "TRIM", "area": 64.0 * 16.0}]);
    let front =
        json!({"sector": 1, "clipmidtex": false, "wrapmidtex": false, "edges": {"top_upper": edge}, "walls": walls});
    assert_holds(&home.json("inspect map.wad --line 5", 0), json!([{"line": 5, "front": front, "back": null}]));
}

#[test]
fn check_fails_on_errors_but_not_on_warnings() {
    let mut sketch = ramp();
    sketch.side(FAR_WALL, LEDGE, r#"texturemiddle = "NOSUCH";"#);
    let problem = json!({"code": "unknown-texture", "severity": "warning", "lines": [5], "at": [256.0, 32.0]});
    assert_holds(
        &Home::with(&sketch).json("check map.wad", 0),
        json!({"maps": [{"name": "MAP01", "problems": [problem, {"code": "no-exit", "severity": "note"}]}]}),
    );
    sketch.side(JOINT, RAMP, r#"texturebottom = "$B000300";"#);
    Home::with(&sketch).run("check map.wad", 1);
}

#[test]
fn the_demo_has_no_problems() {
    assert_eq!(text(&Home::with(&ramp()).run("check", 0).stdout), "MAP01: no problems\nMAP02: no problems\n");
}

#[test]
fn a_lift_and_a_script_run_for_their_tics() {
    let mut sketch = ramp();
    sketch.sector(LEDGE, "id = 3;");
    sketch.line(FAR_WALL, "special = 62; id = 3;");
    let home = Home::with(&sketch);
    // A lift moves 4 units a tic.
    assert_holds(&home.json("inspect map.wad --at 200,10 --activate 5 --tics 3", 0), json!([{"floor": 36.0}]));

    home.write("a.lua", "addHook('ThinkFrame', do lines[5].frontside.edge_top_upper.offsetx = $ + FRACUNIT / 2 end)");
    let line = home.json("inspect map.wad --line 5 --script a.lua --tics 7", 0);
    assert_eq!(line[0]["front"]["edges"]["top_upper"]["offsetx"], 3.5);
    home.write("b.lua", "\nlines[5].frontside.edge_top_upper.colour = 1");
    assert!(text(&home.run("check map.wad --script b.lua", 1).stderr).contains("b.lua:2:"));
}

#[test]
fn bench_reports_its_figures() {
    let figures = Home::with(&ramp()).json("bench map.wad --frames 4 --size 64x48", 0);
    for path in ["/load_ms", "/first_frame_ms", "/frame_ms/median", "/frame_ms/p99", "/triangles", "/draw_calls"] {
        assert!(figures.pointer(path).and_then(Value::as_f64) > Some(0.0), "{path} in {figures}");
    }
    assert!(figures["adapter"].is_string());
}

#[test]
fn what_cannot_be_used_gets_one_message_that_names_it() {
    let home = Home::with(&ramp());
    home.write("empty.wad", "");
    home.write("cut.wad", &ramp().wad()[..300]);
    home.write("notes.txt", "This is no WAD at all.");
    for (line, named) in [
        ("maps empty.wad", "empty.wad"),
        ("check cut.wad", "cut.wad"),
        ("shot notes.txt -o a.png", "notes.txt"),
        ("absent.wad", "absent.wad"),
        ("check map.wad --map E9M9", "E9M9"),
        ("inspect map.wad --line 7", "line 7"),
        ("export map.wad -o absent/a.glb", "a.glb"),
        ("check map.wad --script absent.lua", "absent.lua"),
    ] {
        let output = home.run(line, 2);
        let message = text(&output.stderr);
        assert!(message.contains(named) && message.lines().count() == 1 && output.stdout.is_empty(), "{message}");
    }
}

#[test]
fn missing_pictures_bring_advice_even_if_some_base_game_is_found() {
    let mut sketch = ramp();
    sketch.side(FAR_WALL, LEDGE, r#"texturemiddle = "NOSUCH";"#);
    let home = Home::with(&sketch);
    home.write("doom2.wad", ramp().wad());
    let output = home.run("check map.wad", 0);
    assert!(text(&output.stderr).contains("doom2.wad is not this map's base game, name the game's IWAD with --iwad"));
    assert_eq!(text(&home.run("check map.wad --iwad doom2.wad", 0).stderr), "");
}

#[test]
fn each_picture_that_is_shown_as_a_placeholder_counts_once() {
    let mut sketch = ramp();
    sketch.side(FAR_WALL, LEDGE, r#"texturemiddle = "BOTH"; texturetop = "UNDRAWN";"#);
    sketch.sector(LEDGE, r#"texturefloor = "BOTH"; textureceiling = "NOFLAT";"#);
    let output = Home::with(&sketch).run("check map.wad", 0);
    assert!(text(&output.stderr).contains("2 pictures of MAP01 are shown as placeholders"));
}

#[test]
fn a_heretic_map_is_not_read_as_dooms_in_silence() {
    let mut sketch = ramp();
    sketch.sector(LEDGE, r#"texturefloor = "FLTWAWA1";"#);
    let home = Home::with(&sketch);
    home.write("doom2.wad", ramp().wad());
    let speaks_of_heretic = |line| text(&home.run(line, 0).stderr).contains("a map for Heretic");
    assert!(speaks_of_heretic("check map.wad --iwad doom2.wad"));
    assert!(!speaks_of_heretic("check map.wad --game doom"));
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let mut sketch = ramp();
    sketch.side(FAR_WALL, LEDGE, "texturemiddle = \"\x1b[2J\";");
    let output = Home::with(&sketch).run("check map.wad", 0);
    assert!(text(&output.stdout).contains("[2J") && !output.stdout.contains(&0x1b));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let home = Home::with(&ramp());
    let mut child = home.command("inspect --line all").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}
