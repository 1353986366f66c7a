//! The pictures and models that the program writes.

use std::io::Cursor;

use crate::rig::*;

fn picture(bytes: &[u8]) -> image::RgbImage {
    image::load_from_memory(bytes).unwrap().into_rgb8()
}

/// One of a PNG's texts.
fn note(bytes: &[u8], key: &str) -> String {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    reader.info().utf8_text.iter().find(|note| note.keyword == key).unwrap().get_text().unwrap()
}

#[test]
fn a_picture_records_the_command_that_draws_it_again() {
    let home = Home::with(&ramp());
    home.run(
        "shot map.wad -o a.png --size 96x64 --camera 20,30,90,10,-5 --fov 70 --view relief --as-game --light 90,30,60,80",
        0,
    );
    let note = |key| note(&home.read("a.png"), key);
    assert_eq!([note("Map"), note("Camera")], ["MAP01", "20,30,90,10,-5"]);
    home.run(note("Comment").strip_prefix("wadscope ").unwrap(), 0);
    assert!(home.read("view.png") == home.read("a.png"));
}

#[test]
fn a_view_from_above_is_to_scale() {
    let home = Home::with(&ramp());
    home.run("shot map.wad --top --scale 2 --fullbright --no-things -o top.png", 0);
    let floor = wadscope_sketch::COLOURS.into_iter().find(|(name, _)| *name == "FLOOR").unwrap().1;
    assert_eq!(picture(&home.read("top.png")).pixels().filter(|pixel| pixel.0 == floor).count(), 512 * 128);
}

#[test]
fn every_map_gets_a_picture() {
    let home = Home::with(&ramp());
    home.run("shot --all --size 64x40 -o maps", 0);
    let [first, second] = ["maps/MAP01.png", "maps/MAP02.png"].map(|name| picture(&home.read(name)));
    assert!(first.dimensions() == (64, 40) && first != second);
}

#[test]
fn a_model_holds_the_map_and_its_pictures() {
    let home = Home::with(&ramp());
    home.run("export map.wad -o map.glb", 0);
    let model = gltf::Gltf::from_slice(&home.read("map.glb")).unwrap();
    let mut names: Vec<_> = model.materials().filter_map(|material| material.name()).collect();
    names.sort_unstable();
    names.dedup();
    assert_eq!((names, model.images().len()), (vec!["CEIL", "FLOOR", "TRIM", "WALL"], 4));
}

/// The command must fail, name `victim`, and leave it as it was.
#[track_caller]
fn assert_refused(home: &Home, command: &str, victim: &str) {
    let before = home.read(victim);
    let output = home.run(&format!("{command} --size 16x16 -o {victim}"), 2);
    assert!(text(&output.stderr).contains(victim), "{}", text(&output.stderr));
    assert!(home.read(victim) == before);
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind() {
    let home = Home::with(&ramp());
    for (command, name) in [("shot", "a.png"), ("shot", "a.jpg"), ("shot", "a"), ("export", "a.glb")] {
        let command = format!("{command} map.wad");
        assert_refused(&home, &command, "./map.wad");
        home.write(name, ramp().wad());
        assert_refused(&home, &command, name);
        home.write(name, "");
        for _ in 0..2 {
            home.run(&format!("{command} --size 16x16 -o {name}"), 0);
        }
    }
    assert_refused(&home, "export map.wad", "a");
}

#[test]
fn an_output_replaces_nothing_in_a_folder_that_is_read() {
    let home = Home::with(&ramp());
    std::fs::create_dir_all(home.path("mod/textures")).unwrap();
    home.run("shot mod map.wad --size 16x16 -o mod/textures/NEW.png", 0);
    assert_refused(&home, "shot mod map.wad", "mod/textures/NEW.png");
    assert_refused(&home, "shot --iwad mod map.wad", "mod/textures/NEW.png");

    #[cfg(unix)]
    {
        std::fs::rename(home.path("mod/textures"), home.path("art")).unwrap();
        std::os::unix::fs::symlink("../art", home.path("mod/textures")).unwrap();
        assert_refused(&home, "shot mod map.wad", "art/NEW.png");
    }
}

#[test]
fn an_output_replaces_nothing_in_a_base_game_that_was_found() {
    let mut sketch = ramp();
    sketch.side(FAR_WALL, LEDGE, r#"texturemiddle = "STOCK";"#);
    let home = Home::with(&sketch);
    std::fs::create_dir_all(home.path("doom2.wad/textures")).unwrap();
    home.run("shot --size 16x16 -o doom2.wad/textures/STOCK.png", 0);
    assert_refused(&home, "shot map.wad", "doom2.wad/textures/STOCK.png");
}

#[test]
fn an_output_is_what_its_extension_says() {
    let home = Home::with(&ramp());
    for (name, signature) in [("a.JPG", &b"\xff\xd8\xff"[..]), ("a.jpeg", b"\xff\xd8\xff"), ("a.out", b"\x89PNG")] {
        home.run(&format!("shot map.wad --size 16x16 -o {name}"), 0);
        assert!(home.read(name).starts_with(signature), "{name}");
    }
    for (command, name) in [("shot", "b.wad"), ("shot", "b.bmp"), ("export", "b.png")] {
        home.run(&format!("{command} map.wad -o {name}"), 2);
        assert!(!home.path(name).exists());
    }
}

#[test]
#[cfg(unix)]
fn an_output_keeps_the_older_files_mode() {
    use std::{fs::Permissions, os::unix::fs::PermissionsExt};

    let home = Home::with(&ramp());
    home.write("a.glb", "");
    std::fs::set_permissions(home.path("a.glb"), Permissions::from_mode(0o640)).unwrap();
    home.run("export map.wad -o a.glb", 0);
    assert_eq!(home.path("a.glb").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn odd_names_stay_text_in_a_picture() {
    let home = Home::with(&ramp());
    let mut wad = ramp().wad();
    let name = wad.windows(5).rposition(|bytes| bytes == b"MAP01").unwrap();
    wad[name..name + 5].copy_from_slice(b"M\x1b[2J");
    home.write("-file", wad);
    home.run("shot --size 16x16 -o a.png -- -file", 0);
    assert_eq!(note(&home.read("a.png"), "Map"), r"M\u{1b}[2J");
    let command = note(&home.read("a.png"), "Comment");
    assert!(!command.contains('\x1b') && !command.contains(" -file"), "{command}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let output = Home::with(&ramp()).run("export map.wad -o /dev/full", 2);
    assert!(text(&output.stderr).contains("No space left"));
}

#[test]
fn the_base_game_is_found_for_a_stock_sprite_alone() {
    let mut sketch = ramp();
    sketch.thing(3001, [64, 32], "");
    let home = Home::with(&sketch);
    std::fs::create_dir_all(home.path("doom2.wad/sprites")).unwrap();
    home.run("shot --size 16x16 -o doom2.wad/sprites/TROOA0.png", 0);
    assert_eq!(home.json("inspect map.wad --thing 2", 0)[0]["is_marker"], false);
}

/// Windows has its home folder from elsewhere.
#[cfg(unix)]
#[test]
fn a_base_game_that_gog_has_installed_is_found() {
    let mut sketch = ramp();
    sketch.side(FAR_WALL, LEDGE, r#"texturemiddle = "STOCK";"#);
    let home = Home::with(&sketch);
    let lacks_pictures = || text(&home.run("check map.wad", 0).stderr).contains("placeholder");
    assert!(lacks_pictures());
    std::fs::create_dir_all(home.path("GOG Games/DOOM 2/doom2/doom2.wad/textures")).unwrap();
    home.run("shot --size 16x16 -o stock.png", 0);
    home.write("GOG Games/DOOM 2/doom2/doom2.wad/textures/STOCK.png", home.read("stock.png"));
    assert!(!lacks_pictures());
}
