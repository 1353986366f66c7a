//! Telling a map's game, and finding that game's files.

use std::fs;

use wadscope_wad::{BaseGames, Dialect, Game, Name, Port, Textures, Usage, find_base};

use crate::{build::*, open::*};

fn with_specials(specials: &[i32], things: &[i32]) -> Lumps {
    let lines: Vec<_> = specials.iter().flat_map(|special| shorts(&[0, 0, 0, *special, 0, -1, -1])).collect();
    let things: Vec<_> = things.iter().flat_map(|kind| shorts(&[0, 0, 0, *kind, 0])).collect();
    binary_map("MAP01", lumps!["LINEDEFS" => lines, "THINGS" => things])
}

#[test]
fn resources_tell_the_game_of_a_binary_map() {
    for (resources, game) in [
        ("COLORMAP", Game::Doom),
        ("TINTTAB", Game::Heretic),
        ("TINTTAB FOGMAP", Game::Hexen),
        ("FOGMAP", Game::Doom),
        ("MAINCFG", Game::Srb2),
        ("SOC_MAIN", Game::Srb2),
        ("LUA_MAIN", Game::Srb2),
    ] {
        let resources = wad(resources.split(' ').map(|name| (name.into(), vec![0])).collect());
        assert_eq!(first_map(&stack([resources, wad(with_specials(&[], &[]))])).game, game);
    }
}

#[test]
fn it_takes_two_kinds_of_srb2_number_to_tell_that_game() {
    assert_eq!(map(with_specials(&[700, 700, 1], &[1])).game, Game::Doom);
    assert_eq!(map(with_specials(&[700], &[300])).game, Game::Srb2);
    assert_eq!(map(with_specials(&[606, 900], &[])).game, Game::Srb2);
}

#[test]
fn the_numbers_of_patched_things_tell_neither_game_nor_port() {
    let patch = lumps!["DEHACKED" => "Thing 140\nID # = 501\nThing 141\nID # = 502\nThing 142\nID # = 9080\n"];
    let map = map([with_specials(&[], &[501, 502, 9080]), patch].concat());
    assert_eq!((map.game, map.port), (Game::Doom, Some(Port::Boom)));
}

#[test]
fn numbers_and_then_lumps_tell_the_port() {
    for (specials, things, lumps, port, reason) in [
        (&[242, 271][..], &[3001, 32000][..], "ZMAPINFO", Port::Boom, "nothing in it needs another engine"),
        (&[1, 337], &[], "DEHACKED", Port::ZDoom, "line 1 has special 337"),
        (&[], &[1, 9080], "", Port::ZDoom, "thing 1 has type 9080"),
        (&[], &[15501], "", Port::Risen3d, "thing 0 has type 15501"),
        (&[344, 386], &[], "", Port::Eternity, "line 1 has special 386"),
        (&[344], &[], "EMAPINFO", Port::Eternity, "line 0 has special 344"),
        (&[344], &[], "EMAPINFO ZMAPINFO", Port::ZDoom, "line 0 has special 344"),
        (&[], &[], "DECORATE", Port::ZDoom, "the files hold DECORATE"),
        (&[], &[], "DECORATE DEHACKED", Port::Boom, "nothing in it needs another engine"),
    ] {
        let lumps = lumps.split_whitespace().map(|name| (name.into(), Vec::new())).collect();
        let map = map([with_specials(specials, things), lumps].concat());
        assert_eq!((map.port, map.reasons.port.as_str()), (Some(port), reason));
    }
}

#[test]
fn a_namespace_tells_the_port_and_a_given_port_reads_an_unknown_one() {
    for (namespace, port, dialect) in [
        ("zdoomtranslated", Port::ZDoom, Dialect::Boom),
        ("dsda", Port::Dsda, Dialect::ZDoom),
        ("Eternity", Port::Eternity, Dialect::ZDoom),
        ("edge-classic", Port::EdgeClassic, Dialect::Boom),
        ("new", Port::ZDoom, Dialect::ZDoom),
    ] {
        let map = textmap(&format!("namespace = {namespace:?};"));
        assert_eq!((map.port, map.dialect()), (Some(port), dialect), "{namespace}");
    }
    let stack = stack([wad(udmf("MAP01", "namespace = \"new\";"))]);
    let mut map = first_map(&stack);
    stack.identify(&mut map, None, Some(Port::Boom));
    assert_eq!((map.dialect(), map.reasons.port.as_str()), (Dialect::Boom, "you chose it"));
}

#[test]
fn the_game_can_be_given() {
    let stack = stack([wad(with_specials(&[], &[]))]);
    assert_eq!(stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Srb2)).unwrap().dialect(), Dialect::Srb2);
}

#[test]
fn a_namespace_tells_the_numbering_of_specials() {
    let read = |namespace| textmap(&format!("namespace = {namespace:?};"));
    let found =
        ["Doom", "Heretic", "ZDoomTranslated", "Hexen", "ZDoom", "dsda", "srb2"].map(|name| read(name).dialect());
    assert_eq!(
        found,
        [Dialect::Boom, Dialect::Boom, Dialect::Boom, Dialect::ZDoom, Dialect::ZDoom, Dialect::ZDoom, Dialect::Srb2]
    );
    assert_eq!(read("Heretic").game, Game::Heretic);
}

/// Which of `files` is taken for a map that lacks the flats `lacking`. Each file is a path and its flats.
fn base_for(map: Lumps, lacking: &str, files: &[(&str, &str)]) -> Option<String> {
    let root = tempfile::tempdir().unwrap();
    let folders = ["first", "absent", "second"].map(|name| root.path().join(name));
    for (path, flats) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let bytes = wad(between("F", flats.split(' ').map(|name| (name.into(), flat(0))).collect()));
        fs::write(path, if *flats == "damaged" { &bytes[..20] } else { &bytes }).unwrap();
    }
    let lacking: Vec<_> = lacking.split(' ').map(|name| (Usage::Flat, Name::new(name))).collect();
    let found = find_base(&crate::open::map(map), &lacking, &folders)?;
    files
        .iter()
        .map(|(path, _)| path.to_string())
        .find(|path| root.path().join(path) == std::path::Path::new(found[0].label()))
}

#[test]
fn the_maps_name_chooses_between_equal_games() {
    let files = [("first/DOOM.WAD", "A"), ("second/Doom2.wad", "A"), ("first/freedoom2.wad", "A")];
    assert_eq!(base_for(udmf("E1M1", ""), "A", &files).unwrap(), "first/DOOM.WAD");
    assert_eq!(base_for(udmf("MAP01", ""), "A", &files).unwrap(), "second/Doom2.wad");
}

#[test]
fn the_game_with_most_of_the_missing_pictures_wins() {
    let files = [("first/doom.wad", "A"), ("first/heretic.wad", "B C"), ("first/doom2.wad", "A D")];
    assert_eq!(base_for(udmf("E1M1", ""), "A B C", &files).unwrap(), "first/heretic.wad");
}

#[test]
fn an_earlier_folder_wins_unless_its_file_is_damaged() {
    let found =
        |first| base_for(udmf("MAP01", ""), "A", &[("first/doom2.wad", first), ("second/doom2.wad", "A")]).unwrap();
    assert_eq!(["A", "damaged"].map(found), ["first/doom2.wad", "second/doom2.wad"]);
}

#[test]
fn an_srb2_map_takes_no_other_game() {
    let map = || udmf("MAP01", "namespace = \"srb2\";");
    assert_eq!(base_for(map(), "A", &[("first/doom2.wad", "A")]), None);
    assert_eq!(base_for(map(), "A", &[("first/doom2.wad", "A"), ("second/SRB2.pk3", "B")]).unwrap(), "second/SRB2.pk3");
}

#[test]
fn a_game_beside_the_map_goes_under_it() {
    let folder = tempfile::tempdir().unwrap();
    let game = [lumps!["PLAYPAL" => palette()], between("F", lumps!["MINE" => flat(1), "BOTH" => flat(1)])];
    fs::write(folder.path().join("TNT.WAD"), wad(game.concat())).unwrap();
    let own = stack([wad([udmf("MAP01", ""), between("F", lumps!["BOTH" => flat(2)])].concat())]);

    let games = BaseGames::new(&own, &[folder.path().join("map.wad")]);
    let whole = games.complete(&first_map(&own), &[(Usage::Flat, Name::new("MINE"))]).unwrap();
    assert!(whole.base()[0].label().ends_with("TNT.WAD"));
    let textures = Textures::new(&whole, Game::Doom);
    assert_eq!(["MINE", "BOTH"].map(|name| ink(&textures, Usage::Flat, name)), [Some(1), Some(2)]);
}
