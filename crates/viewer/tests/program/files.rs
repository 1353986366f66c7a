//! The pictures and models that the program writes.

use std::io::Cursor;

use crate::rig::*;

fn picture(bytes: &[u8]) -> image::RgbImage {
    image::load_from_memory(bytes).unwrap().into_rgb8()
}

#[test]
fn a_picture_records_the_command_that_draws_it_again() {
    let home = Home::with(&ramp());
    home.run(
        "shot map.wad -o a.png --size 96x64 --camera 20,30,90,10,-5 --fov 70 --view relief --light 90,30,60,80",
        0,
    );
    let reader = png::Decoder::new(Cursor::new(home.read("a.png"))).read_info().unwrap();
    let note = |key| reader.info().utf8_text.iter().find(|note| note.keyword == key).unwrap().get_text().unwrap();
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

#[test]
fn an_input_is_never_written() {
    let home = Home::with(&ramp());
    for command in ["shot", "export"] {
        home.run(&format!("{command} map.wad -o ./map.wad"), 2);
    }
    assert!(home.read("map.wad") == ramp().wad());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let output = Home::with(&ramp()).run("export map.wad -o /dev/full", 2);
    assert!(text(&output.stderr).contains("No space left"));
}
