//! `check` in a project's CI.

use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::SectorId;

use crate::rig::*;

const WIDTH: i32 = 128;

/// A row of rooms from west to east, built and so numbered in the order given. Each has the middle texture beside it
/// on its south wall.
fn rooms(textures: &[(i32, &str)]) -> Sketch {
    let mut sketch = Sketch::new("doom");
    for (place, texture) in textures {
        let west = place * WIDTH;
        let east = west + WIDTH;
        let room = sketch.room(&rectangle([west, 0], [east, 128]), 0, 128);
        sketch.side([[west, 0], [east, 0]], room, &format!(r#"texturemiddle = "{texture}";"#));
    }
    sketch.thing(1, [64, 64], "");
    sketch
}

/// The codes and the X of the warnings that are reported.
fn warnings(home: &Home, flags: &str) -> Vec<(String, f64)> {
    let report = home.json(&format!("check map.wad {flags}"), 0);
    let problems = report["maps"][0]["problems"].as_array().unwrap().iter();
    problems
        .filter(|problem| problem["severity"] == "warning")
        .map(|problem| (problem["code"].as_str().unwrap().into(), problem["at"][0].as_f64().unwrap()))
        .collect()
}

#[test]
fn a_denied_problem_fails_unless_it_is_ignored() {
    let home = Home::with(&rooms(&[(0, "-")]));
    for (flags, status) in [
        ("", 0),
        ("--deny warnings", 1),
        ("--deny unknown-flat", 0),
        ("--deny unknown-flat,missing-texture", 1),
        ("--deny warnings --deny missing-texture --ignore missing-texture", 0),
    ] {
        home.run(&format!("check map.wad {flags}"), status);
    }
    assert_eq!(warnings(&home, "--ignore missing-texture"), []);
    for flag in ["--deny", "--ignore"] {
        let output = home.run(&format!("check map.wad {flag} missing-textur"), 2);
        assert!(text(&output.stderr).contains("similar value exists: 'missing-texture'"));
    }
}

#[test]
fn a_baseline_outlasts_renumbering_and_hides_nothing_new() {
    let home = Home::with(&rooms(&[(0, "NOSUCH"), (1, "-"), (2, "NOSUCH"), (3, "WALL")]));
    let known = home.run("check map.wad --json", 0).stdout;
    let utf_16: Vec<_> = format!("\u{feff}{}", text(&known)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [known, utf_16] {
        home.write("known.json", bytes);
        home.write("map.wad", rooms(&[(3, "WALL"), (2, "NOSUCH"), (1, "-"), (0, "NOSUCH")]).wad());
        assert_eq!(warnings(&home, "--baseline known.json --deny warnings"), []);
        home.write("map.wad", rooms(&[(3, "-"), (2, "NOSUCH"), (1, "WALL"), (0, "NOSUCH")]).wad());
        assert_eq!(warnings(&home, "--baseline known.json"), [("missing-texture".into(), 448.0)]);
    }
    for unusable in ["absent.json", "map.wad", "."] {
        let output = home.run(&format!("check map.wad --baseline {unusable}"), 2);
        assert!(text(&output.stderr).contains(&format!("--baseline {unusable}")));
    }
}

#[test]
fn a_note_that_has_become_a_warning_is_not_known() {
    let home = Home::with(&rooms(&[(0, "-")]));
    let known = home.run("check map.wad --json", 0).stdout;
    home.write("known.json", text(&known).replace(r#""warning""#, r#""note""#));
    home.run("check map.wad --baseline known.json --deny warnings", 1);
}

#[test]
fn the_text_folds_a_long_run_and_ends_with_counts() {
    let holes: Vec<_> = (0..12).map(|place| (place, "-")).collect();
    let home = Home::with(&rooms(&holes));
    let folded = home.run("check map.wad", 0).stdout;
    let listed = |output: &[u8]| text(output).matches("warning missing-texture at").count();
    assert_eq!(listed(&folded), 5);
    assert!(text(&folded).contains("and 7 more warnings of missing-texture"));
    let (_, counts) = text(&folded).split_once("\nIn all: 12 warnings").unwrap();
    assert_eq!(counts.lines().nth(1), Some("     12 warning missing-texture"));
    assert_eq!(listed(&home.run("check map.wad --all", 0).stdout), 12);
}

#[test]
fn a_map_that_cannot_be_started_ends_the_check() {
    Home::with(&ramp()).run("check --activate 99999", 2);
}

#[test]
fn misaligned_textures_are_noted_only_on_request() {
    let mut sketch = rooms(&[(0, "WALL"), (1, "WALL")]);
    sketch.side([[0, 0], [WIDTH, 0]], SectorId(0), "offsetx = 5;");
    let home = Home::with(&sketch);
    for (flags, status, is_noted) in [("", 0, false), ("--alignment", 0, true), ("--deny misaligned-texture", 1, true)]
    {
        let output = home.run(&format!("check map.wad {flags}"), status);
        assert_eq!(text(&output.stdout).contains("misaligned-texture"), is_noted);
    }
}

#[test]
fn inspect_says_which_sectors_are_reached() {
    let sectors = Home::with(&rooms(&[(0, "WALL"), (1, "WALL"), (3, "WALL")])).json("inspect map.wad --sector all", 0);
    assert_eq!([0, 1, 2].map(|sector| sectors[sector]["reached"].as_bool().unwrap()), [true, true, false]);
}
