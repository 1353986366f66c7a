//! TEXTURE1, and which picture a name stands for.

use glam::{DVec2, UVec2};
use wadscope_wad::{Game, LevelInfo, Name, Textures, Usage};

use crate::{build::*, open::*};

/// A WAD with `entries` as its TEXTURE1. Patch 0 is solid, 1 has holes, 2 has no lump and 3 is a tall strip.
fn doom_wad(entries: &[Vec<u8>]) -> Vec<u8> {
    let patches = between("P", lumps!["SOLID" => patch("ab/cd"), "HOLES" => patch("x./.y"), "STRIP" => patch("1/2/3")]);
    let names = patch_names(&["solid", "HOLES", "ABSENT", "STRIP"]);
    wad([lumps!["TEXTURE1" => texture_table(entries), "PNAMES" => names], patches].concat())
}

fn composed(size: [i32; 2], patches: &[[i32; 3]]) -> String {
    drawing(&textures([doom_wad(&[texture("A", size, patches)])]), "A")
}

fn inks(textures: &Textures, name: &str) -> [Option<u8>; 2] {
    [Usage::Wall, Usage::Flat].map(|usage| ink(textures, usage, name))
}

#[test]
fn patches_are_painted_in_order_and_cut_to_the_texture() {
    assert_eq!(composed([3, 3], &[[0, 0, 0], [2, 2, 0], [1, 0, 1]]), "ax./cdy/..a");
}

#[test]
fn a_negative_x_offset_is_honoured_and_uncovered_columns_are_holes() {
    assert_eq!(composed([3, 2], &[[-1, 0, 0]]), "b../d..");
}

#[test]
fn a_solid_patch_with_a_negative_y_offset_starts_at_the_top() {
    assert_eq!(composed([2, 2], &[[0, -1, 0]]), "ab/cd");
    assert_eq!(composed([3, 2], &[[0, -1, 0], [2, 0, 3]]), "ab1/cd2");
    // Over another patch, Doom takes the offset off its length.
    assert_eq!(composed([1, 3], &[[0, 0, 3], [0, -1, 0]]), "a/2/3");
    assert_eq!(composed([2, 2], &[[0, -1, 1]]), ".y/..");
}

#[test]
fn a_patch_without_a_lump_costs_only_itself() {
    let textures = textures([doom_wad(&[
        texture("PART", [3, 1], &[[0, 0, 0], [2, 0, 2]]),
        texture("NONE", [1, 1], &[[0, 0, 99]]),
        texture("WHOLE", [1, 1], &[[0, 0, 0]]),
    ])]);
    assert_eq!((drawing(&textures, "PART"), has_wall(&textures, "NONE")), ("ab.".into(), false));
    assert_eq!(
        ["PART", "NONE", "WHOLE", "OTHER"].map(|name| textures.lacks(Usage::Wall, &Name::new(name))),
        [true, true, false, true]
    );
    assert_problems(
        &textures.problems(),
        &[
            "texture PART is incomplete: its patch ABSENT cannot be used, since it is in none of the files",
            "picture NONE cannot be shown",
        ],
    );
}

#[test]
fn zdoom_keeps_scales_and_panning_in_the_unused_bytes() {
    let scaled = |name, flags| {
        let mut entry = texture(name, [64, 64], &[[0, 0, 0]]);
        entry[8..12].copy_from_slice(&[0, flags, 16, 4]);
        entry
    };
    let textures = textures([doom_wad(&[scaled("TEXELS", 0), scaled("WORLD", 0x80)])]);
    let measures = ["TEXELS", "WORLD"].map(|name| (wall(&textures, name).size, wall(&textures, name).offset_unit));
    assert_eq!(measures, [(DVec2::new(32.0, 128.0), DVec2::new(0.5, 2.0)), (DVec2::new(32.0, 128.0), DVec2::ONE)]);
}

#[test]
fn the_first_of_a_name_wins_within_a_file_and_the_last_file_among_files() {
    let entry = |name, patch| texture(name, [1, 1], &[[0, 0, patch]]);
    let base = doom_wad(&[entry("A", 0), entry("a", 1), entry("B", 0), entry("C", 3)]);
    // It has no PNAMES of its own.
    let addon = wad(lumps!["TEXTURE2" => texture_table(&[entry("B", 1)]), "strip" => patch("z")]);
    let textures = textures([base, addon]);
    assert_eq!(["A", "B", "C"].map(|name| drawing(&textures, name)), ["a", "x", "z"]);
}

#[test]
fn each_file_numbers_its_own_patches() {
    let table = texture_table(&[texture("B", [1, 1], &[[0, 0, 0]])]);
    let addon = wad(lumps!["TEXTURE1" => table, "PNAMES" => patch_names(&["STRIP"])]);
    let textures = textures([doom_wad(&[texture("A", [1, 1], &[[0, 0, 0]])]), addon]);
    assert_eq!(["A", "B"].map(|name| drawing(&textures, name)), ["a", "1"]);
}

#[test]
fn walls_prefer_a_texture_and_floors_a_flat_and_each_falls_back() {
    let walls = doom_wad(&["BOTH", "WALL"].map(|name| texture(name, [1, 1], &[[0, 0, 0]])));
    let flats = wad(between("F", lumps!["BOTH" => flat(b'f'), "FLAT" => flat(b'f')]));
    for textures in [textures([walls.clone(), flats.clone()]), textures([flats, walls])] {
        let expected = [b"af", b"aa", b"ff"].map(|pair| pair.map(Some));
        assert_eq!(["both", "wall", "flat"].map(|name| inks(&textures, name)), expected);
    }
}

#[test]
fn a_tx_picture_overrides_walls_and_floors_alike_but_in_srb2_floors_keep_their_flat() {
    let files = || [wad(between("F", lumps!["A" => flat(b'f')])), wad(between("TX", lumps!["A" => patch("t")]))];
    assert_eq!(inks(&textures(files()), "A"), b"tt".map(Some));
    assert_eq!(inks(&textures_for(Game::Srb2, files()), "A"), b"tf".map(Some));
}

#[test]
fn srb2_never_reads_texture1() {
    assert!(!has_wall(&textures_for(Game::Srb2, [doom_wad(&[texture("A", [1, 1], &[[0, 0, 0]])])]), "A"));
}

#[test]
fn markers_may_be_unbalanced_or_doubled() {
    for layout in [
        "FF_START A F_END B",
        "F_START FF_START A FF_END F_END B",
        "F_START F1_START F1_END F2_START A F2_END F_END B",
        "S_END F_START P_END A F_END F_END P_END B",
        "P_START FF_START A FF_END B",
        "B OTHER A F_END",
    ] {
        let lump = |name: &str| (name.into(), if name.len() == 1 { flat(1) } else { Vec::new() });
        let textures = textures([wad(layout.split(' ').map(lump).collect())]);
        assert_eq!(["A", "B"].map(|name| ink(&textures, Usage::Flat, name)), [Some(1), None], "{layout}");
    }
}

#[test]
fn a_file_answers_to_its_short_name_its_long_name_and_its_path() {
    let textures = textures([zip(lumps![
        "Textures/old/LongBrickwall.png" => patch("a"),
        "Textures/recent/LongBrickwork.png" => patch("b"),
        "graphics/title.png" => patch("c"),
    ])]);
    let names = ["longbric", "LongBrickwall", "textures/old/longbrickwall.png", "graphics/title.png"];
    assert_eq!(names.map(|name| drawing(&textures, name)), ["b", "a", "a", "c"]);
}

#[test]
fn a_picture_may_be_called_texture1() {
    let textures = textures([zip(lumps!["textures/texture1.png" => png([1, 1], colour(b'a')), "flats/b" => flat(0)])]);
    assert_eq!(drawing(&textures, "TEXTURE1"), "a");
    assert_problems(&textures.problems(), &[]);
}

#[test]
fn a_hires_picture_keeps_the_world_size_of_what_was_loaded_before_it() {
    let base = doom_wad(&["A", "B", "C"].map(|name| texture(name, [2, 1], &[[0, 0, 0]])));
    let fine = png([8, 8], colour(b'h'));
    let pack = zip(lumps!["hires/a.png" => fine.clone(), "hires/b.png" => fine, "hires/c.png" => "damaged"]);
    let textures = textures([base, pack, wad(between("TX", lumps!["B" => patch("new")]))]);
    let texture = wall(&textures, "A");
    assert_eq!(
        (texture.picture.size(), texture.size, texture.offset_unit),
        (UVec2::splat(8), DVec2::new(2.0, 1.0), DVec2::ONE)
    );
    assert_eq!(["B", "C"].map(|name| drawing(&textures, name)), ["new", "ab"]);
    assert_problems(&textures.problems(), &["the replacement of C cannot be shown"]);
}

#[test]
fn the_skies_of_heretic_are_as_tall_as_their_patch() {
    let sky = |game| drawing(&textures_for(game, [doom_wad(&[texture("SKY1", [1, 2], &[[0, 0, 3]])])]), "SKY1");
    assert_eq!([Game::Doom, Game::Heretic].map(sky), ["1/2", "1/2/3"]);
}

#[test]
fn only_pictures_that_are_asked_for_are_read() {
    let textures = textures([zip(lumps!["textures/used" => patch("a"), "textures/unused" => "damaged"])]);
    assert_eq!(drawing(&textures, "USED"), "a");
    assert_problems(&textures.problems(), &[]);
}

#[test]
fn a_picture_that_the_game_makes_is_not_lacking() {
    let textures = textures([wad(lumps!["ANIMDEFS" => "cameratexture MONITOR 8 8"])]);
    assert_eq!(["MONITOR", "OTHER"].map(|name| textures.lacks(Usage::Wall, &Name::new(name))), [false, true]);
}

#[test]
fn strifes_table_is_told_by_the_lengths_of_its_records() {
    let entry = |name, patches: &[[i32; 3]]| {
        [names(&[name]), shorts(&[0, 0, 3, 2, patches.len() as i32]), shorts(patches.as_flattened())].concat()
    };
    let textures = textures([doom_wad(&[entry("A", &[[0, 0, 0]]), entry("B", &[[0, 0, 3], [1, 0, 0]])])]);
    assert_eq!(["A", "B"].map(|name| drawing(&textures, name)), ["ab./cd.", "1ab/2cd"]);
    assert_problems(&textures.problems(), &[]);
}

/// The pictures of a map in `namespace`.
fn textures_in(namespace: &str, file: Vec<u8>) -> Textures {
    let map = udmf("MAP01", &format!("namespace = {namespace:?};"));
    let stack = stack([wad([lumps!["PLAYPAL" => palette()], map].concat()), file]);
    let map = first_map(&stack);
    Textures::of_map(&stack, &map, &LevelInfo::read(&stack, &map))
}

#[test]
fn zdoom_lets_a_patch_start_above_its_texture_but_not_in_dooms_own_sky() {
    let file = doom_wad(&[texture("A", [2, 1], &[[0, -1, 0]]), texture("SKY1", [2, 1], &[[0, -8, 0]])]);
    let drawings = |namespace| ["A", "SKY1"].map(|name| drawing(&textures_in(namespace, file.clone()), name));
    assert_eq!(["zdoom", "doom"].map(drawings), [["cd", "ab"], ["ab", "ab"]]);
}

#[test]
fn zdoom_shrinks_flats_of_two_sizes_unless_they_are_named_by_path() {
    let file = zip(lumps![
        "flats/raw" => vec![1; 128 * 128],
        "flats/large.png" => png([256, 256], colour(1)),
        "flats/long.png" => png([128, 256], colour(1)),
        "textures/wall.png" => png([128, 128], colour(1)),
    ]);
    let widths = |namespace| {
        let textures = textures_in(namespace, file.clone());
        ["RAW", "LARGE", "flats/large.png", "LONG", "WALL"].map(|name| wall(&textures, name).size.x as u32)
    };
    assert_eq!(["zdoom", "eternity"].map(widths), [[64, 64, 256, 128, 128], [128, 256, 256, 128, 128]]);
}

#[test]
fn mapinfo_may_force_world_panning_on_one_map() {
    let unit = |map: &str| {
        let file = zip(lumps![
            "MAPINFO" => format!("map {map} \"\" {{ ForceWorldPanning }}"),
            "TEXTURES" => "Texture A, 8, 8 { XScale 4 }",
        ]);
        wall(&textures_in("zdoom", file), "A").offset_unit.x
    };
    assert_eq!(["MAP01", "MAP02"].map(unit), [1.0, 0.25]);
}

#[test]
fn a_jpeg_may_be_grey_or_progressive_and_may_be_a_patch() {
    let jpeg = |kind, pixel: &[u8], is_progressive| {
        let mut bytes = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
        encoder.set_progressive(is_progressive);
        encoder.encode(&pixel.repeat(9 * 5), 9, 5, kind).unwrap();
        bytes
    };
    let textures = textures([zip(lumps![
        "textures/a.jpg" => jpeg(jpeg_encoder::ColorType::Rgb, &[200, 100, 40], false),
        "flats/b.jpg" => jpeg(jpeg_encoder::ColorType::Luma, &[90], false),
        "patches/p.jpg" => jpeg(jpeg_encoder::ColorType::Rgb, &[10, 220, 130], true),
        "TEXTURES" => "Texture C, 9, 5 { Patch P, 0, 0 }",
    ])]);
    for (name, expected) in [("A", [200, 100, 40, 255]), ("B", [90, 90, 90, 255]), ("C", [10, 220, 130, 255])] {
        let picture = &wall(&textures, name).picture;
        let is_near = |pixel: &[u8; 4]| pixel.iter().zip(expected).all(|(own, wanted)| own.abs_diff(wanted) <= 2);
        assert!(picture.size() == UVec2::new(9, 5) && picture.pixels().iter().all(is_near), "{name}: {picture:?}");
    }
}

#[test]
fn a_caret_in_a_sprites_file_name_is_a_backslash() {
    let textures = textures([zip(lumps!["sprites/VILE^0.png" => png([1, 1], colour(1))])]);
    assert!(textures.sprite(&Name::new("VILE\\")).is_some());
}
