//! `--set`, `save` and `diff`.

use serde_json::json;
use wadscope_wad::Format;

use crate::rig::*;

#[test]
fn a_copy_holds_what_was_set_and_scripted_but_no_play() {
    let mut sketch = ramp();
    sketch.sector(LEDGE, "id = 3;");
    sketch.line(FAR_WALL, "special = 62; id = 3;");
    let home = Home::with(&sketch);
    home.write("dim.lua", "sectors[0].lightlevel = 96");
    home.run("save map.wad --set thing:0:angle=90 --script dim.lua --activate 5 --tics 4 -o copy.wad", 0);
    let changes = &home.json("diff map.wad copy.wad", 1)["maps"][0]["changes"];
    assert_eq!(changes.as_array().unwrap().len(), 2);
    assert_eq!(changes[0]["fields"]["lightlevel"][1], 96);
    let thing = json!({"kind": "thing", "change": "changed", "old": 0, "new": 0, "at": [16.0, 32.0], "fields": {"angle": [0, 90]}});
    assert_eq!(changes[1], thing);
    assert!(text(&home.run("diff map.wad copy.wad", 1).stdout).contains("changed thing 0 at (16, 32): angle 0 -> 90"));
    assert!(home.run("diff map.wad map.wad", 0).stdout.is_empty());
}

#[test]
fn set_works_with_any_command() {
    let home = Home::with(&ramp());
    assert_eq!(home.json("inspect map.wad --at 64,32 --set sector:1:heightfloor=100", 0)[0]["floor"], 50.0);
    let refusal = home.run("check map.wad --set sector:9:heightfloor=1", 2);
    assert!(text(&refusal.stderr).contains("MAP01 has no sector 9; it has 2"));
}

#[test]
fn nothing_is_written_after_a_refusal_or_a_failed_script() {
    let home = Home::with(&ramp());
    home.write("doom.wad", ramp().wad_in(Format::Doom));
    home.write("bad.lua", "sectors[0].lightlevel = 96 error('half done')");
    home.write("notes", "not a WAD");
    home.run("save doom.wad --set side:0:edge_top_upper_texture=RED -o copy.wad", 2);
    home.run("save map.wad --script bad.lua -o copy.wad", 1);
    for output in ["map.wad", "./map.wad", "notes", "copy.pk3"] {
        home.run(&format!("save map.wad --set sector:0:lightlevel=1 -o {output}"), 2);
    }
    assert!(!home.path("copy.wad").exists() && !home.path("copy.pk3").exists());
    assert!(home.read("map.wad") == ramp().wad() && home.read("notes") == b"not a WAD");
}

#[test]
fn a_map_in_a_folder_is_saved_as_its_wad() {
    let home = Home::with(&ramp());
    std::fs::create_dir_all(home.path("project/maps")).unwrap();
    home.write("project/maps/MAP01.wad", ramp().wad());
    home.run("save project -o copy.wad", 0);
    assert!(home.read("copy.wad") == ramp().wad());
    home.run("save project -o project/maps/MAP01.wad", 2);
}

#[test]
fn a_commands_help_leaves_out_what_means_nothing_to_it() {
    let home = Home::with(&ramp());
    let help = home.run("save --help", 0).stdout;
    assert!(text(&help).contains("--set") && text(&help).contains("--script") && !text(&help).contains("--fov"));
    assert!(text(&home.run("shot --help", 0).stdout).contains("--fov"));
}

#[test]
fn a_picture_of_the_whole_map_takes_its_shape_and_leaves_out_a_far_control_sector() {
    let mut sketch = ramp();
    sketch.control(0, 64, "");
    let home = Home::with(&sketch);
    home.run("shot map.wad --top --fullbright -o top.png", 0);
    let picture = image::open(home.path("top.png")).unwrap().into_rgb8();
    // The rooms are 256 x 64, with a margin of 32.
    assert_eq!(picture.dimensions(), (1280, 512));
    let void = picture[(0, 0)];
    assert!(picture[(130, 130)] != void && picture[(1150, 382)] != void && picture[(1154, 382)] == void);
}

#[test]
fn a_converted_map_keeps_its_slope_and_the_files_other_lumps() {
    let mut sketch = ramp();
    sketch.lump("README", "kept");
    let home = Home::with(&sketch);
    home.write("doom.wad", sketch.wad_in(Format::Doom));
    home.run("convert doom.wad --to zdoom -o doom.wad", 2);
    home.run("convert doom.wad --to zdoom -o out.wad", 0);
    let floors = ["doom", "out"]
        .map(|name| home.json(&format!("inspect {name}.wad --at 64,32"), 0)[0]["floor"].as_f64().unwrap());
    assert!(floors[0] > 0.0 && (floors[0] - floors[1]).abs() < 1e-6, "{floors:?}");
    assert!(String::from_utf8_lossy(&home.read("out.wad")).contains("kept"));
    assert!(
        text(&home.run("convert out.wad --to zdoom -o again.wad", 2).stderr).contains("only those can be converted")
    );
}

#[test]
fn stats_count_what_a_single_player_meets_at_each_skill() {
    let mut sketch = ramp();
    let at_skills =
        |skills: &[u8]| skills.iter().map(|skill| format!("skill{skill} = true;")).collect::<Vec<_>>().concat();
    sketch.thing(3001, [24, 24], &(at_skills(&[3, 4, 5]) + "single = true;"));
    sketch.thing(3002, [24, 40], &(at_skills(&[1, 2, 4, 5]) + "single = true;"));
    sketch.thing(3003, [24, 48], &(at_skills(&[1, 2, 3, 4, 5]) + "coop = true;"));
    sketch.thing(2001, [32, 24], &(at_skills(&[1, 2, 3, 4, 5]) + "single = true;"));
    sketch.sector(LEDGE, "special = 9;");
    let stats = &Home::with(&sketch).json("stats map.wad", 0)[0];
    let row =
        |key: &str| json!(stats["skills"].as_array().unwrap().iter().map(|skill| &skill[key]).collect::<Vec<_>>());
    assert_eq!(row("monsters"), json!([1, 1, 1, 2, 2]));
    assert_eq!(row("health"), json!([150, 150, 60, 210, 210]));
    assert_eq!((row("weapons"), &stats["secrets"]), (json!([1, 1, 1, 1, 1]), &json!(1)));
}

#[test]
fn a_report_pictures_its_problems_and_keeps_text_as_text() {
    let mut sketch = ramp();
    sketch.lump("MAPINFO", r#"map MAP01 "<b>Old & Mill" { }"#);
    sketch.sector(LEDGE, r#"texturefloor = "<I>";"#);
    let home = Home::with(&sketch);
    home.write("notes.html", "<!DOCTYPE html><p>My own notes");
    home.run("report map.wad -o notes.html", 2);
    assert_eq!(home.read("notes.html"), b"<!DOCTYPE html><p>My own notes");
    home.run("report map.wad -o report.html", 0);
    home.run("report map.wad -o report.html", 0);
    let page = text(&home.read("report.html")).to_string();
    assert!(page.contains("&lt;b&gt;Old &amp; Mill") && page.contains("&lt;I&gt;") && !page.contains("<I>"));
    assert!(page.matches("src=\"data:image/jpeg").count() >= 3 && page.contains("unknown-flat"));
}
