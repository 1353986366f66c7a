//! The TEXTURES lump.

use glam::DVec2;
use wadscope_wad::{Game, Name, Textures, Usage};

use crate::{build::*, open::*};

fn defined(text: &str) -> Textures {
    textures([zip(lumps![
        "TEXTURES.walls.txt" => text,
        "patches/p" => patch("abc/def"),
        "patches/placed" => posts(1, [-1, -1], &[&[(0, b"o")]]),
        "patches/glass" => png([1, 1], [0, 0, 240, 51]),
        "sprites/p" => patch("s"),
        "graphics/p" => patch("g"),
        "textures/p" => patch("t"),
        "patches/under" => png([1, 1], [200, 100, 40, 255]),
        "patches/over" => png([1, 1], [100, 200, 0, 255]),
    ])])
}

#[test]
fn every_spelling_reads_the_same() {
    let text = r#"Texture "A", 4, 2
{
    XScale 2.0
    YScale 0.5
    Patch "P", 1, 0
}
WallTexture optional B,2,1{WorldPanning XScale 2 NoDecals /* } */ Patch patches/p,-1,-1}
Sprite TROOA0, 1, 1 { Offset 0x3, -4 Graphic P, 0, 0 }"#;
    for text in spellings(text, "//") {
        let textures = defined(&text);
        assert_eq!(["A", "B"].map(|name| drawing(&textures, name)), [".abc/.def", "ef"]);
        let measures = ["A", "B"].map(|name| (wall(&textures, name).size, wall(&textures, name).offset_unit));
        assert_eq!(measures, [(DVec2::new(2.0, 4.0), DVec2::new(0.5, 2.0)), (DVec2::ONE, DVec2::ONE)]);
        let sprite = textures.sprite(&Name::new("TROOA")).unwrap()[0].texture;
        assert_eq!(textures.get(sprite).unwrap().origin, DVec2::new(3.0, -4.0));
        assert_problems(&textures.problems(), &[]);
    }
}

#[test]
fn patches_flip_and_then_turn_clockwise() {
    for (properties, expected) in [
        ("FlipX", "cba/fed/..."),
        ("FlipY", "def/abc/..."),
        ("Rotate 90", "da./eb./fc."),
        ("Rotate 180", "fed/cba/..."),
        ("Rotate -90", "cf./be./ad."),
        ("FlipX Rotate 90", "fc./eb./da."),
    ] {
        assert_eq!(
            drawing(&defined(&format!("Texture A, 3, 3 {{ Patch P, 0, 0 {{ {properties} }} }}")), "A"),
            expected
        );
    }
    assert_eq!(drawing(&defined("Texture A, 2, 2 { Patch P, -1, -1 { Rotate 90 } }"), "A"), "b./c.");
}

#[test]
fn a_patchs_own_offsets_count_only_when_asked_for() {
    assert_eq!(
        drawing(&defined("Texture A, 2, 2 { Patch PLACED, 0, 0 Patch PLACED, 0, 0 { UseOffsets } }"), "A"),
        "o./.o"
    );
}

#[test]
fn patches_blend_by_their_style() {
    // [100, 200, 0] at a quarter, over [200, 100, 40].
    for (style, expected) in [
        ("Copy", [100, 200, 0, 255]),
        ("Translucent", [175, 125, 30, 255]),
        ("Add", [225, 150, 40, 255]),
        ("Subtract", [175, 50, 40, 255]),
        ("ReverseSubtract", [0, 0, 0, 255]),
        ("Modulate", [78, 78, 0, 255]),
    ] {
        let text = format!("Texture A, 1, 1 {{ Patch UNDER, 0, 0 Patch OVER, 0, 0 {{ Alpha 0.25 Style {style} }} }}");
        assert_eq!(wall(&defined(&text), "A").picture.pixels(), [expected], "{style}");
    }
}

#[test]
fn each_style_has_its_own_way_with_a_patchs_alpha() {
    // A fifth of [0, 0, 240], over [200, 100, 40].
    for (style, expected) in [
        ("Copy", [0, 0, 240, 51]),
        ("CopyAlpha", [160, 80, 80, 51]),
        ("Overlay", [160, 80, 80, 255]),
        ("CopyNewAlpha", [0, 0, 240, 25]),
    ] {
        let text = format!("Texture A, 1, 1 {{ Patch UNDER, 0, 0 Patch GLASS, 0, 0 {{ Alpha 0.5 Style {style} }} }}");
        assert_eq!(wall(&defined(&text), "A").picture.pixels(), [expected], "{style}");
    }
    let alone = defined("Texture A, 1, 1 { Patch UNDER, 0, 0 { Alpha 0.5 Style Translucent } }");
    assert_eq!(wall(&alone, "A").picture.pixels(), [[100, 50, 20, 255]]);
}

#[test]
fn a_layers_keyword_chooses_among_pictures_of_one_name() {
    let textures = defined("Texture A, 3, 1 { Patch P, 0, 0 Sprite P, 1, 0 Graphic P, 2, 0 }");
    assert_eq!(drawing(&textures, "A"), "asg");
}

#[test]
fn what_the_game_passes_over_costs_nothing() {
    let textures = defined(
        r#"Texture A, 3, 1 { "Patch" P, 0, 0 { Offset 32, 0 Sparkle "FlipX" } Patch "", 0, 0 } NoTrim TROOA0
        Texture optional, 1, 1 { Patch P, 0, 0 }
        Texture optional 7, 2, 1 { Patch P, 0, 0 Patch ABSENT, 0, 0 }"#,
    );
    assert_eq!(["A", "OPTIONAL", "7"].map(|name| drawing(&textures, name)), ["cba", "a", "ab"]);
    assert_problems(&textures.problems(), &[]);
}

#[test]
fn a_negative_scale_mirrors_a_texture() {
    let mirrored = ["XScale -1", "YScale -2", "XScale -1 YScale -1"]
        .map(|scales| drawing(&defined(&format!("Texture A, 3, 2 {{ {scales} Patch P, 0, 0 }}")), "A"));
    assert_eq!(mirrored, ["cba/fed", "def/abc", "fed/cba"]);
}

#[test]
fn a_null_texture_means_none_until_it_is_defined_again() {
    let textures = defined("Texture A, 1, 1 { NullTexture } Texture B, 1, 1 { NullTexture } Texture B, 1, 1");
    assert_eq!(["A", "B"].map(|name| textures.means_none(&Name::new(name))), [true, false]);
}

#[test]
fn define_and_remap_keep_the_size_in_the_world_in_either_lump() {
    let text =
        "define patches/Fine.png force32bit 4 2\nremap flat A fine\nremap B \"graphics/other.png\"\nremap ABSENT fine";
    for (lump, text) in ["TEXTURES", "HIRESTEX"].into_iter().cycle().zip(spellings(text, "//")) {
        let base =
            "WallTexture A, 1, 1 { Patch P, 0, 0 } Flat A, 2, 1 { Patch P, 0, 0 } Texture B, 3, 1 { Patch P, 0, 0 }";
        let textures = textures([
            zip(lumps!["TEXTURES" => base, "patches/p" => patch("abc")]),
            zip(lumps![
                lump => text,
                "patches/fine.png" => png([8, 8], colour(b'f')),
                "graphics/other.png" => png([6, 6], colour(b'o')),
            ]),
        ]);
        let seen = |usage, name| {
            let texture = textures.find(usage, &Name::new(name)).unwrap();
            (texture.picture.pixels()[0][0], texture.size.to_array(), texture.has_world_panning)
        };
        assert_eq!(seen(Usage::Flat, "FINE"), (b'f', [4.0, 2.0], true));
        assert_eq!(
            [seen(Usage::Wall, "A"), seen(Usage::Flat, "A")],
            [(b'a', [1.0; 2], false), (b'f', [2.0, 1.0], true)]
        );
        assert_eq!(seen(Usage::Wall, "B"), (b'o', [3.0, 1.0], true));
        assert_problems(&textures.problems(), &[]);
    }
}

#[test]
fn an_included_file_counts_where_it_is_named() {
    let both = |x: i32| format!("Texture A, 1, 1 {{ Patch P, {x}, 0 }} Texture B, 1, 1 {{ Patch P, {x}, 0 }}");
    let textures = textures([zip(lumps![
        "TEXTURES" => format!("{} #include WALLS Texture B, 1, 1 {{ Patch P, -2, 0 }}", both(0)),
        "walls.txt" => both(-1),
        "patches/p" => patch("abc"),
    ])]);
    assert_eq!(["A", "B"].map(|name| drawing(&textures, name)), ["b", "c"]);
}

#[test]
fn wall_textures_and_flats_may_share_a_name() {
    let textures = defined("WallTexture A, 1, 1 { Patch P, 0, 0 } Flat A, 1, 1 { Patch P, -1, 0 }");
    assert_eq!([Usage::Wall, Usage::Flat].map(|usage| ink(&textures, usage, "A")), b"ab".map(Some));
}

#[test]
fn a_definition_beats_a_file_in_zdoom_and_loses_in_srb2() {
    let file = || {
        zip(
            lumps!["TEXTURES" => "Texture A, 1, 1 { Patch P, 0, 0 }", "Textures/A" => patch("f"), "Patches/P" => patch("d")],
        )
    };
    assert_eq!([Game::Doom, Game::Srb2].map(|game| drawing(&textures_for(game, [file()]), "A")), ["d", "f"]);
}

#[test]
fn a_texture_may_be_built_from_another_or_from_the_patch_of_its_name() {
    let textures = defined(
        "Texture OUTER, 3, 1 { Patch INNER, 1, 0 } Texture INNER, 2, 1 { Patch P, 0, -1 } Texture P, 1, 1 { Patch P, -2, 0 }",
    );
    assert_eq!(["OUTER", "P"].map(|name| drawing(&textures, name)), [".de", "c"]);
}

#[test]
fn a_cycle_is_reported() {
    let textures = defined("Texture A, 1, 1 { Patch B, 0, 0 } Texture B, 1, 1 { Patch A, 0, 0 }");
    assert!(!has_wall(&textures, "A"));
    assert_problems(
        &textures.problems(),
        &[
            "picture A cannot be shown: its patch B cannot be used, since its patch A cannot be used, since it is built from itself",
        ],
    );
}

#[test]
fn a_mistake_costs_only_its_definition() {
    for (broken, message) in [
        ("Textur BAD, 1, 1 { Graphic P, 0, 0 }", "`Textur` is not a known keyword"),
        ("Texture BAD, 1, 1 { Sparkle Graphic P, 0, 0 Sprite P, 0, 0 }", "`Sparkle` is not a known keyword"),
        ("Define BAD 0 8", "a size must be above zero"),
        ("Define BAD 8 8", "the picture BAD is in none of the files"),
        ("Remap A BAD", "the picture BAD is in none of the files"),
        ("Texture BAD, wide, 1 { Patch P, 0, 0 }", "a number should come next"),
        ("Texture BAD, 1, 1 { Patch P, 0 }", "a number should come next"),
        ("Texture BAD, 1, 1 { XScale nan }", "a number should come next"),
        ("Texture BAD, 1, 1 { YScale 0 }", "a scale cannot be zero"),
        ("Texture BAD, 1, 1 { Patch P, 0, 0", "this `{` is never closed"),
        ("Texture \"BAD, 1, 1 { Patch P, 0, 0 }", "a number should come next"),
        ("}", "`}` is not a known keyword"),
    ] {
        let textures =
            defined(&format!("Texture A, 1, 1 {{ Patch P, 0, 0 }}\n{broken}\nTexture \"B\", 2, 1 {{ Patch P, 0, 0 }}"));
        assert_eq!(
            (["A", "B"].map(|name| drawing(&textures, name)), has_wall(&textures, "BAD")),
            (["a".into(), "ab".into()], false)
        );
        assert_problems(&textures.problems(), &[&format!("bad-definition: TEXTURES.walls.txt line 2: {message}")]);
    }
}

#[test]
fn each_included_file_is_read_once() {
    let textures = textures([zip(lumps![
        "TEXTURES.txt" => "#include \"absent.txt\"\n#include \"Defs/Walls.txt\"",
        "defs/walls.txt" => "#include \"textures.txt\" #include \"defs/walls.txt\" Texture A, 1, 1 { Patch P, 0, 0 }",
        "patches/p" => patch("a"),
    ])]);
    assert_eq!(drawing(&textures, "A"), "a");
    assert_problems(
        &textures.problems(),
        &["TEXTURES.txt line 1: the included file ABSENT.TXT is not in this archive"],
    );
}

#[test]
fn a_warped_picture_moves_its_texels_and_keeps_its_size() {
    let row: Vec<_> = (0..64).flat_map(|column| [column, 0, 0, 255]).collect();
    let stripes = png_of([64, 64], (png::ColorType::Rgba, png::BitDepth::Eight), &row.repeat(64), &[]);
    let definitions = lumps!["ANIMDEFS" => "Warp Texture A 2.0 warp2 texture B"];
    let pictures = lumps!["A" => stripes.clone(), "B" => stripes.clone(), "C" => stripes];
    let textures = textures([wad([between("TX", pictures), definitions].concat())]);
    let [swell, ripple, still] = ["A", "B", "C"].map(|name| wall(&textures, name).id);
    assert!(textures.moves(swell) && textures.moves(ripple) && !textures.moves(still));
    // At twice the speed, a swell takes four seconds. Row 16 is a quarter of a wave down: a tenth of 64 texels.
    let column_shown = |tic| textures.picture_at(swell, tic).unwrap().pixel(glam::IVec2::new(20, 16))[0];
    assert_eq!([0, 70, 140].map(column_shown), [26, 14, 26]);
    assert_problems(&textures.problems(), &[]);
}

#[test]
fn a_camera_texture_needs_no_picture_and_covers_what_it_is_fitted_to() {
    let textures = textures([wad(lumps!["ANIMDEFS" => "cameratexture CAM 256 128 fit 64 32"])]);
    let camera = wall(&textures, "CAM");
    assert!(textures.is_camera(camera.id));
    assert_eq!((camera.picture.size().to_array(), camera.size.to_array()), ([256, 128], [64.0, 32.0]));
}
