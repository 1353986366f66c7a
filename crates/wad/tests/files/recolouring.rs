//! Translations and blends. The test palette's colour `i` is `[i, 255 - i, i / 2]`.

use wadscope_wad::Translation;

use crate::{build::*, open::*};

/// The colours of a patch of indices 97 to 100, or of one pixel of [200, 100, 40], after `properties`.
fn recoloured(patch_name: &str, properties: &str) -> Vec<[u8; 3]> {
    let width = if patch_name == "RAMP" { 4 } else { 1 };
    let textures = textures([zip(lumps![
        "TEXTURES" => format!("Texture A, {width}, 1 {{ Patch {patch_name}, 0, 0 {{ {properties} }} }}"),
        "patches/ramp" => patch("abcd"),
        "patches/brown" => png([1, 1], [200, 100, 40, 255]),
        "patches/near" => png([1, 1], [100, 156, 52, 255]),
    ])]);
    let colours =
        wall(&textures, "A").picture.pixels().iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    assert_problems(&textures.problems(), &[]);
    colours
}

#[test]
fn ranges_map_to_indices_either_way_and_a_later_one_wins() {
    for (ranges, expected) in [
        (r#""97:99=10:14""#, [10, 12, 14, 100]),
        (r#""99 : 97 = 10 : 14""#, [14, 12, 10, 100]),
        (r#""97:100=5:5", "98:98=7:7" FlipY"#, [5, 7, 5, 5]),
        (r#""97:300=1:2", "97:97=1:1""#, [1, 98, 99, 100]),
    ] {
        let reds: Vec<_> =
            recoloured("RAMP", &format!("Translation {ranges}")).iter().map(|colour| colour[0]).collect();
        assert_eq!(reds, expected, "{ranges}");
    }
}

#[test]
fn ranges_map_to_colours() {
    // Colour 100 is [100, 155, 50], whose grey is 123.9.
    for (range, expected) in [
        ("98:102=[0,0,0]:[200,100,40]", [100, 50, 20]),
        ("0:255=%[0,0,0]:[2.0,1,0]", [248, 124, 0]),
        ("0:255=#[255,0,51]", [124, 0, 25]),
        ("0:255=@20[0,255,0]", [80, 175, 40]),
    ] {
        assert_eq!(recoloured("RAMP", &format!("Translation {range:?}"))[3], expected, "{range}");
    }
    assert_eq!(recoloured("NEAR", r#"Translation "100:100=7:7""#), [[7, 248, 3]]);
}

#[test]
fn whole_pictures_are_recoloured_in_true_colour() {
    // The grey of [200, 100, 40] is 121.8.
    for (properties, expected) in [
        ("Translation Desaturate, 31", [122, 122, 122]),
        ("Translation Inverse", [133, 133, 133]),
        ("Translation \"gold\"", [183, 91, 0]),
        ("Translation Ice", [69, 67, 88]),
        ("Colormap 1.0, 0.5, 0.0", [122, 61, 0]),
        ("Colormap 1, 0, 0, 1, 1, 0", [255, 122, 0]),
        ("Blend \"ff 33 00\"", [200, 20, 0]),
        ("Blend 255, 51, 0", [200, 20, 0]),
        ("Blend blue, 0.25", [150, 75, 94]),
        ("Blend 0, 0, 255, 0.25 FlipX", [150, 75, 94]),
    ] {
        assert_eq!(recoloured("BROWN", properties), [expected], "{properties}");
    }
}

#[test]
fn a_malformed_translation_is_none() {
    for range in [
        "",
        "plaid",
        "1:2",
        "1:2=",
        "1=2:3",
        "1:256=0:0",
        "-1:2=0:0",
        "1:2=[1,2]:[3,4,5]",
        "1:2=\u{e9}",
        "1:2=@nan[0,0,0]",
    ] {
        assert_eq!(Translation::parse(&[range]), None, "{range}");
    }
}
