//! A file that cannot be used gets one message. A damaged part of a usable file costs only itself.

use std::fs;

use wadscope_wad::{Archive, Stack, Usage};
use zip::CompressionMethod;

use crate::{build::*, open::*};

#[test]
fn an_unusable_file_is_named_with_its_cause() {
    let good = wad(udmf("MAP01", "thing {}"));
    let packed = zip(lumps!["maps/MAP01.wad" => good.clone()]);
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (b"PW".into(), "not a WAD, PK3, PK7 or ZIP file"),
        (b"<!DOCTYPE html>".into(), "not a WAD, PK3, PK7 or ZIP file"),
        (good[..9].into(), "the file is cut short: its header"),
        (good[..good.len() - 1].into(), "the file is cut short: its directory"),
        ([b"IWAD".into(), longs(&[0xFFFF_FFFF, 12])].concat(), "the file is cut short: its directory"),
        (raw_wad(b"", &[(0, 0, "MAP01"), (12, 99, "TEXTMAP")]), "map MAP01: TEXTMAP: the file is cut short"),
        (raw_wad(b"", &[(0, 0, "MAP01"), (0xFFFF_FFFF, 2, "TEXTMAP")]), "map MAP01: TEXTMAP: the file is cut short"),
        (b"7z\xBC\xAF\x27\x1C\0".into(), "the archive is damaged or cut short"),
        (packed[..packed.len() / 2].into(), "the archive is damaged or cut short"),
        (wad(lumps!["PLAYPAL" => palette()]), "there is no map in it"),
        (zip(Vec::new()), "there is no map in it"),
        (wad(lumps!["E1M1" => "", "LINEDEFS" => ""]), "map E1M1: its SIDEDEFS lump is missing"),
    ] {
        let message = refusal(bytes);
        assert!(message.starts_with(&format!("test.wad: {cause}")) && !message.contains('\n'), "{message}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let path = tempfile::tempdir().unwrap().path().join("absent.wad");
    let expected = format!("{}: {}", path.display(), path.metadata().unwrap_err());
    assert_eq!(Archive::open(&path).err().unwrap().to_string(), expected);
}

#[test]
fn asking_for_a_missing_map_lists_the_others() {
    let stack = stack([wad([udmf("E1M1", ""), udmf("E1M2", "")].concat())]);
    let message = stack.choose_map(Some("map01")).err().unwrap().to_string();
    assert_eq!(message, "test.wad: there is no map MAP01; the maps are E1M1, E1M2");
}

#[test]
fn a_file_that_shrinks_after_it_was_opened_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.wad");
    fs::write(&path, wad(udmf("MAP01", "thing {}"))).unwrap();
    let stack = Stack::new(Archive::open(&path).unwrap());
    fs::write(&path, "PWAD").unwrap();
    let message = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap_err().to_string();
    assert!(message.contains("edited.wad: map MAP01: TEXTMAP: "), "{message}");
}

#[test]
fn a_member_with_a_wrong_checksum_costs_only_itself() {
    let mut file = zip_by(CompressionMethod::Stored, lumps!["flats/bad" => flat(b'B'), "flats/good" => flat(1)]);
    let inside = file.windows(8).position(|bytes| bytes == b"BBBBBBBB").unwrap();
    file[inside] = 0;
    let textures = textures([file]);
    assert_eq!(["BAD", "GOOD"].map(|name| ink(&textures, Usage::Flat, name)), [None, Some(1)]);
    assert_problems(&textures.problems(), &["bad-picture: picture BAD cannot be shown"]);
}

#[test]
fn a_damaged_script_fails_when_it_is_run() {
    let mut file = zip_by(CompressionMethod::Stored, lumps!["Lua/a.lua" => "print(1)"]);
    let inside = file.windows(5).position(|bytes| bytes == b"print").unwrap();
    file[inside] = 0;
    assert!(stack([file]).scripts()[0][0].source.starts_with(b"error([[it cannot be read: "));
}

#[test]
fn a_damaged_wad_in_a_zip_costs_only_itself() {
    let stack = stack([zip(lumps!["a.wad" => "PWAD", "b.wad" => wad(udmf("MAP01", ""))])]);
    assert_eq!(map_names(&stack), ["MAP01"]);
    assert_problems(stack.problems(), &["damaged-lump: a.wad cannot be read: the file is cut short"]);
}

#[test]
fn a_damaged_palette_leaves_the_one_under_it() {
    let textures = textures([wad(lumps!["PLAYPAL" => "short", "P_START" => "", "A" => patch("ab")])]);
    assert_eq!(drawing(&textures, "A"), "ab");
    assert_problems(&textures.problems(), &["PLAYPAL cannot be read"]);
}

#[test]
fn damaged_pictures_are_reported_and_not_shown_as_noise() {
    let whole = png([8, 8], [1, 2, 3, 255]);
    let textures = textures([zip(lumps![
        "textures/cut.png" => &whole[..whole.len() - 30],
        "textures/junk.lmp" => [b'x'; 5000],
        "flats/photo.jpg" => [&b"\xFF\xD8\xFF\xE0"[..], &[7; 5000]].concat(),
        "flats/short" => [1; 100],
    ])]);
    assert!(["CUT", "JUNK", "PHOTO", "SHORT"].iter().all(|name| !has_wall(&textures, name)));
    let causes = [
        "CUT cannot be shown: the PNG is damaged",
        "it is no PNG",
        "the JPEG is damaged",
        "at 100 bytes, it is too short",
    ];
    assert_problems(&textures.problems(), &causes);
}

#[test]
fn a_texture_that_is_cut_short_costs_only_itself() {
    let mut liar = texture("LIAR", [1, 1], &[[0, 0, 0]]);
    liar[20] = 9;
    let mut table = texture_table(&[liar, texture("LOST", [1, 1], &[]), texture("GOOD", [1, 1], &[[0, 0, 0]; 2])]);
    table[8..12].fill(0xFF);
    let textures = textures([wad(lumps!["TEXTURE1" => table, "PNAMES" => patch_names(&["A"]), "A" => patch("a")])]);
    assert_eq!(drawing(&textures, "GOOD"), "a");
    assert_problems(&textures.problems(), &["TEXTURE1 is cut short, so it gives only 1 of its 3 textures"]);
}
