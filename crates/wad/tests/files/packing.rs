//! The ways of packing a project, and which of its folders count.

use std::io::Cursor;

use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};
use wadscope_wad::{Archive, Game, Name, Stack, Textures, Usage};
use zip::CompressionMethod;

use crate::{build::*, open::*};

/// All in one block, as 7-Zip packs by default.
fn solid_7z(members: Lumps) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let entries = members.iter().map(|(path, _)| ArchiveEntry::new_file(path)).collect();
    let readers = members.iter().map(|(_, bytes)| SourceReader::new(bytes.as_slice())).collect();
    writer.push_archive_entries(entries, readers).unwrap();
    writer.finish().unwrap().into_inner()
}

fn separate_7z(members: Lumps) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    writer.push_archive_entry(ArchiveEntry::new_directory("flats"), None::<&[u8]>).unwrap();
    for (path, bytes) in members {
        writer.push_archive_entry(ArchiveEntry::new_file(&path), Some(bytes.as_slice())).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn packed_every_way(members: Lumps) -> Vec<Vec<u8>> {
    let zips = [CompressionMethod::Bzip2, CompressionMethod::Xz].map(|method| zip_by(method, members.clone()));
    [zips, [solid_7z(members.clone()), separate_7z(members)]].concat()
}

fn project() -> Lumps {
    lumps![
        "flats/a" => flat(1),
        "readme.txt" => "",
        "maps/MAP01.wad" => wad(udmf("MAP01", "thing {}")),
        "flats/b" => flat(2),
    ]
}

#[test]
fn every_method_of_packing_gives_the_same_project() {
    for file in packed_every_way(project()) {
        assert_eq!(first_map(&stack([file.clone()])).things.len(), 1);
        let textures = textures([file]);
        assert_eq!(["B", "A"].map(|name| ink(&textures, Usage::Flat, name)), [Some(2), Some(1)]);
    }
}

#[test]
fn no_method_of_packing_gets_past_the_limit_on_unpacked_size() {
    for file in packed_every_way(lumps!["flats/a" => vec![0; 17 << 20]]) {
        assert!(refusal(file).contains("it unpacks to 17 MiB, and the limit for a file of its size is 16 MiB"));
    }
}

#[test]
fn no_damage_to_a_packed_file_panics() {
    let mut random = fastrand::Rng::with_seed(7);
    for file in packed_every_way(project()) {
        let opened = (0..40).filter_map(|_| {
            let mut file = file.clone();
            let at = random.usize(..file.len());
            file[at] ^= 1 << random.u8(..8);
            Archive::from_bytes("damaged", file).ok()
        });
        for archives in opened {
            let base = Archive::from_bytes("base", wad(lumps!["PLAYPAL" => palette()])).unwrap();
            let stack = Stack::new(archives).with_base(base);
            assert!(matches!(ink(&Textures::new(&stack, Game::Doom), Usage::Flat, "B"), None | Some(2)));
        }
    }
}

#[test]
fn filter_folders_count_for_their_games_and_the_narrowest_wins() {
    let project = zip(lumps![
        "filter/doom.freedoom/flats/a" => flat(4),
        "filter/doom.id.doom2/flats/a" => flat(3),
        "filter/Game-Doom/flats/a" => flat(2),
        "filter/game-raven/flats/a" => flat(5),
        "filter/doom.doom1/flats/a" => flat(6),
        "filter/strife/flats/a" => flat(7),
        "flats/a" => flat(1),
    ]);
    for (base, expected) in [("X", 3), ("FREEDOOM", 4), ("TINTTAB", 5), ("E1M1 LINEDEFS", 6)] {
        let base = wad(base.split(' ').map(|name| (name.into(), Vec::new())).collect());
        assert_eq!(ink(&textures([base, project.clone()]), Usage::Flat, "A"), Some(expected));
    }
    let stack = stack([wad(lumps!["PLAYPAL" => palette()]), project]);
    let given =
        [Game::Hexen, Game::Srb2].map(|game| ink(&Textures::new(&stack.for_game(game), game), Usage::Flat, "A"));
    assert_eq!(given, [Some(5), Some(1)]);
}

#[test]
fn a_filter_folder_may_be_all_that_there_is() {
    let stack = stack([zip(lumps!["filter/doom/maps/MAP03.wad" => wad(udmf("MAP03", ""))])]);
    assert_eq!(map_names(&stack), ["MAP03"]);
}

#[test]
fn zdoom_sorts_a_zips_files_and_srb2_takes_them_as_they_are_stored() {
    let mut members: Lumps = ["A", "C", "b", "D"].map(|name| (format!("flats/{name}"), flat(0))).into();
    members.extend(lumps!["ANIMDEFS" => "flat A range D tics 1"]);
    let frames = [Game::Doom, Game::Srb2].map(|game| {
        let textures = textures_for(game, [zip(members.clone())]);
        let first = textures.id(Usage::Flat, &Name::new("A")).unwrap();
        textures.frames(first).map(|frame| textures.name(frame).as_str()).collect::<String>()
    });
    assert_eq!(frames, ["ABCD", "ACBD"]);
}

#[test]
fn zdoom_reads_definitions_only_at_the_top_and_by_eight_characters() {
    let definition = |name: &str| format!("Texture {name}, 1, 1 {{ Patch P, 0, 0 }}");
    let file = zip(lumps![
        "textures_old.txt" => definition("TOP"),
        "unused/TEXTURES.txt" => definition("STRAY"),
        "unused/PLAYPAL.pal" => vec![0; 768],
        "patches/p" => patch("a"),
    ]);
    let found = |game| ["TOP", "STRAY"].map(|name| has_wall(&textures_for(game, [file.clone()]), name));
    assert_eq!([Game::Doom, Game::Srb2].map(found), [[true, false], [true, true]]);
    assert_eq!(drawing(&textures([file]), "TOP"), "a");
}

#[test]
fn a_wall_may_show_any_picture_but_one_in_a_stray_folder_needs_its_path() {
    let folders = ["graphics", "sprites", "patches", "hires", "flats", "unused"];
    let textures = textures([
        wad(lumps!["LOOSE" => patch("a"), "TRANMAP" => vec![9; 65536]]),
        zip(folders.map(|folder| (format!("{folder}/{folder}.png"), png([1, 1], colour(b'a')))).into()),
    ]);
    assert_eq!(folders.map(|name| has_wall(&textures, name)), [true, true, true, true, true, false]);
    assert_eq!(["LOOSE", "unused/unused.png", "hires/hires.png"].map(|name| drawing(&textures, name)), ["a"; 3]);
    assert_eq!(textures.id(Usage::Wall, &Name::new("TRANMAP")), None);
}

#[test]
fn an_entry_past_the_end_of_a_wad_costs_only_itself() {
    let entries = [(0, 0, "MAP01"), (12, 8, "TEXTMAP"), (0, 0, "ENDMAP"), (12, 0x7FFF_FFFF, "JUNK")];
    let stack = stack([raw_wad(b"thing {}", &entries)]);
    assert_eq!(first_map(&stack).things.len(), 1);
    assert_problems(stack.problems(), &["damaged-lump: JUNK cannot be read: the file is cut short"]);
}

#[test]
fn a_member_may_be_packed_with_lzma() {
    // Python's `zipfile` wrote this, since the `zip` crate cannot. It holds `flats/a`, all of colour 3.
    let digits = "504b03043f0002000e0000002100092a231a290000000010000007000000666c6174732f61090405005d000080000001effb\
        bffea3b15ee5f83fb2aa2655f868704170150ee40930ffffb52c0000504b01023f033f0002000e0000002100092a231a2900\
        000000100000070000000000000000000000800100000000666c6174732f61504b05060000000001000100350000004e0000\
        000000";
    let file = (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect();
    assert_eq!(ink(&textures([file]), Usage::Flat, "A"), Some(3));
}

#[test]
fn a_copy_of_a_map_in_a_deeper_folder_gives_way() {
    let map = |things: usize| wad(udmf("MAP01", &"thing {}".repeat(things)));
    let stack =
        stack([zip(lumps!["maps/a/map01.wad" => map(1), "maps/map01.wad" => map(2), "maps/old/map01.wad" => map(3)])]);
    assert_eq!(first_map(&stack).things.len(), 2);
    assert_eq!(stack.maps().iter().map(|entry| entry.file()).collect::<Vec<_>>(), ["test.wad/maps/map01.wad"]);
}
