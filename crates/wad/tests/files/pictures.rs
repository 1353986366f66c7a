use glam::{DVec2, IVec2, UVec2, Vec3};
use png::{BitDepth, ColorType};
use wadscope_wad::{Game, Name, Textures, Tint, Usage};

use crate::{build::*, open::*};

/// `bytes` as the texture `A`.
fn alone(bytes: Vec<u8>) -> Textures {
    textures([wad(between("TX", lumps!["A" => bytes]))])
}

#[test]
fn a_patch_is_columns_of_posts() {
    let textures = alone(posts(4, [-3, 5], &[&[(0, b"ab"), (3, b"c")], &[], &[(1, b"defgh")]]));
    assert_eq!(drawing(&textures, "A"), "a../b.d/..e/c.f");
    let texture = wall(&textures, "A");
    assert_eq!((texture.size, texture.origin), (DVec2::new(3.0, 4.0), DVec2::new(-3.0, 5.0)));
    assert!(texture.has_holes && !texture.is_translucent);
}

#[test]
fn in_a_tall_patch_a_start_that_does_not_advance_counts_from_the_last() {
    let textures = alone(posts(600, [0, 0], &[&[(0, b"a"), (254, b"b"), (254, b""), (10, b"c"), (81, b"d")]]));
    let column = drawing(&textures, "A").replace('/', "");
    let inked: Vec<_> = column.char_indices().filter(|(_, letter)| *letter != '.').collect();
    assert_eq!(inked, [(0, 'a'), (254, 'b'), (518, 'c'), (599, 'd')]);
}

#[test]
fn pictures_may_be_large() {
    let column: &[(u8, &[u8])] = &[(0, &[1; 254]), (254, &[2; 254]), (254, &[3; 4])];
    let textures = textures([zip(lumps![
        "textures/a" => posts(512, [0, 0], &[column; 1024]),
        "textures/b" => png([3840, 1920], colour(3)),
    ])]);
    for (name, size) in [("A", UVec2::new(1024, 512)), ("B", UVec2::new(3840, 1920))] {
        let texture = wall(&textures, name);
        assert_eq!(
            (texture.picture.size(), texture.has_holes, texture.picture.pixel(IVec2::NEG_ONE)),
            (size, false, colour(3))
        );
    }
}

#[test]
fn a_column_that_is_cut_short_keeps_its_whole_posts() {
    let whole = patch("ab/cd");
    assert_eq!(drawing(&alone(whole[..whole.len() - 4].into()), "A"), "ab/c.");
}

#[test]
fn a_patch_may_be_as_long_as_a_flat() {
    for (kind, length) in [("TX", 64), ("F", 512), ("F", 4096)] {
        let mut bytes = patch("ab/c.");
        bytes.resize(length, 0);
        assert_eq!(drawing(&textures([wad(between(kind, lumps!["A" => bytes]))]), "A"), "ab/c.");
    }
}

#[test]
fn a_flat_may_begin_like_a_patch() {
    let mut bytes = [shorts(&[1, 1, 0, 0]), longs(&[200])].concat();
    bytes.resize(4096, 0);
    assert_eq!(wall(&textures([wad(between("F", lumps!["A" => bytes]))]), "A").size, DVec2::splat(64.0));
}

#[test]
fn a_flat_is_square_rows() {
    // The last two are Heretic's and Hexen's.
    for (length, side) in [(64, 8), (4096, 64), (16384, 128), (1 << 20, 1024), (4160, 64), (8192, 64)] {
        let bytes: Vec<_> = (0..length).map(|index| (index % 251) as u8).collect();
        let textures = textures([wad(between("F", lumps!["A" => bytes]))]);
        let picture = &wall(&textures, "A").picture;
        assert_eq!(
            (picture.size(), picture.pixel(IVec2::new(3, 2))),
            (UVec2::splat(side), colour(((2 * side + 3) % 251) as u8))
        );
    }
}

#[test]
fn colour_255_of_a_flat_is_a_hole_only_in_srb2() {
    let has_holes = |game| wall(&textures_for(game, [wad(between("F", lumps!["A" => flat(255)]))]), "A").has_holes;
    assert_eq!([Game::Doom, Game::Srb2].map(has_holes), [false, true]);
}

#[test]
fn every_kind_of_png_becomes_rgba() {
    use {BitDepth::*, ColorType::*};
    let colours = (b"PLTE", &[1, 2, 3, 4, 5, 6][..]);
    let check = |kind, data: &[u8], chunks: &[(&[u8; 4], &[u8])], expected: [[u8; 4]; 2]| {
        let textures = alone(png_of([1, 2], kind, data, chunks));
        assert_eq!(wall(&textures, "A").picture.pixels(), expected, "{kind:?}");
    };
    check((Grayscale, One), &[0x80, 0], &[], [[255; 4], [0, 0, 0, 255]]);
    check((Grayscale, Four), &[0x10, 0xE0], &[], [[17, 17, 17, 255], [238, 238, 238, 255]]);
    check((Grayscale, Eight), &[5, 6], &[(b"tRNS", &[0, 6])], [[5, 5, 5, 255], [6, 6, 6, 0]]);
    check((Grayscale, Sixteen), &[5, 5, 6, 6], &[], [[5, 5, 5, 255], [6, 6, 6, 255]]);
    check((GrayscaleAlpha, Eight), &[5, 50, 6, 60], &[], [[5, 5, 5, 50], [6, 6, 6, 60]]);
    check((GrayscaleAlpha, Sixteen), &[5, 5, 50, 50, 6, 6, 60, 60], &[], [[5, 5, 5, 50], [6, 6, 6, 60]]);
    check((Indexed, Two), &[0x40, 0], &[colours], [[4, 5, 6, 255], [1, 2, 3, 255]]);
    check((Indexed, Eight), &[1, 0], &[colours, (b"tRNS", &[9])], [[4, 5, 6, 255], [1, 2, 3, 9]]);
    check((Rgb, Eight), &[1, 2, 3, 4, 5, 6], &[], [[1, 2, 3, 255], [4, 5, 6, 255]]);
    check((Rgb, Eight), &[1, 2, 3, 4, 5, 6], &[(b"tRNS", &[0, 4, 0, 5, 0, 6])], [[1, 2, 3, 255], [4, 5, 6, 0]]);
    check((Rgb, Sixteen), &[1, 1, 2, 2, 3, 3].repeat(2), &[], [[1, 2, 3, 255]; 2]);
    check((Rgba, Sixteen), &[1, 1, 2, 2, 3, 3, 4, 4].repeat(2), &[], [[1, 2, 3, 4]; 2]);
}

#[test]
fn a_png_with_a_ragged_or_overlong_palette_is_damaged() {
    for length in [4, 5, 767, 771] {
        let textures =
            alone(png_of([1, 1], (ColorType::Indexed, BitDepth::Eight), &[0], &[(b"PLTE", &vec![0; length])]));
        assert!(textures.find(Usage::Wall, &Name::new("A")).is_none());
        assert!(textures.problems()[0].message.contains("damaged"), "{length}");
    }
}

#[test]
fn a_png_stands_on_its_grab_chunk_or_else_on_the_middle_of_its_base() {
    let grab = [7i32.to_be_bytes(), (-2i32).to_be_bytes()].concat();
    let placed = png_of([1, 1], (ColorType::Grayscale, BitDepth::Eight), &[0], &[(b"grAb", &grab)]);
    assert_eq!(wall(&alone(placed), "A").origin, DVec2::new(7.0, -2.0));
    let plain = alone(png([4, 6], [0, 0, 0, 128]));
    assert_eq!((wall(&plain, "A").origin, wall(&plain, "A").is_translucent), (DVec2::new(2.0, 6.0), true));
}

#[test]
fn without_a_palette_only_pngs_can_be_shown() {
    let file = zip(lumps!["textures/a" => png([1, 1], [0; 4]), "textures/b" => patch("b"), "flats/c" => flat(0)]);
    let textures = Textures::new(&stack([file]), Game::Doom);
    assert_eq!(["A", "B", "C"].map(|name| textures.lacks(Usage::Wall, &Name::new(name))), [false, true, true]);
    assert_problems(&textures.problems(), &[]);
}

#[test]
fn a_level_may_name_another_palette() {
    let file = || wad([lumps!["PAL0002" => [9; 768]], between("F", lumps!["A" => flat(1)])].concat());
    let ink = |palette| ink(&textures([file()]).with_palette(&Name::new(palette)), Usage::Flat, "A");
    assert_eq!(["PAL0002", "ABSENT"].map(ink), [Some(9), Some(1)]);
}

#[test]
fn a_colormap_becomes_a_tint() {
    // Four levels of each channel, so that dropping a channel lands on another colour of the palette.
    let cube: Vec<u8> = (0..=255u8).flat_map(|index| [4, 2, 0].map(|shift| (index >> shift & 3) * 85)).collect();
    let colormap =
        |brightest: fn(u8) -> u8, darkest: u8| (0..=255).map(brightest).chain([darkest; 33 * 256]).collect::<Vec<_>>();
    let lumps = lumps!["PLAIN" => colormap(|index| index, 0), "BLUE" => colormap(|index| index & 3, 0), "FOG" => colormap(|index| index, 63)];
    let textures = textures([wad([lumps!["PLAYPAL" => cube], between("C", lumps)].concat())]);
    let tint = |name| textures.colormap(&Name::new(name)).unwrap();
    assert_eq!([tint("PLAIN"), tint("FOG")], [Tint::NONE, Tint { fade: Vec3::ONE, ..Tint::NONE }]);
    assert!(tint("BLUE").keep.abs_diff_eq(Vec3::Z, 1e-3) && tint("BLUE").wash.abs_diff_eq(Vec3::ZERO, 1e-3));
    assert!(textures.has_lump(&Name::new("FOG")) && textures.colormap(&Name::new("PLAYPAL")).is_none());
}

#[test]
fn a_sprite_has_eight_views_of_which_some_are_mirrored() {
    let sprites =
        ["TROOA1", "TROOA2A8", "TROOA3A7", "TROOA4A6", "TROOA5", "TROOB0"].map(|name| (name.into(), patch("a")));
    let textures = textures([wad(between("S", sprites.into()))]);
    let views = |frame| {
        let views = textures.sprite(&Name::new(frame))?;
        Some(
            views
                .map(|view| format!("{}{}", &textures.name(view.texture)[4..], if view.mirrored { "'" } else { "" }))
                .join(" "),
        )
    };
    assert_eq!(views("TROOA").unwrap(), "A1 A2A8 A3A7 A4A6 A5 A4A6' A3A7' A2A8'");
    assert_eq!(views("TROOB").unwrap(), ["B0"; 8].join(" "));
    assert_eq!([views("TROOC"), views("POSSA"), views("TR")], [None, None, None]);
}
