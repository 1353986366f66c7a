//! What DECORATE, MAPINFO, DeHackEd, SOC and Lua do to a game's things.

use std::sync::Arc;

use wadscope_wad::{Game, LevelInfo, ProjectDefinitions};

use crate::{build::*, open::*};

fn info(game: Game, files: Lumps) -> LevelInfo {
    let stack = stack([wad(udmf("MAP01", "")), zip(files)]);
    LevelInfo::read(&stack, &stack.read_map(&stack.choose_map(None).unwrap(), Some(game)).unwrap())
}

/// The editor numbers, and then a word for each way in which the project departs from its game.
fn gist(project: &ProjectDefinitions) -> String {
    let numbers = (-1..=32767).filter(|number| project.defines_thing(*number)).map(|number| number.to_string());
    let departures = [
        ("incomplete", !project.is_complete()),
        ("things", project.alters_stock_things()),
        ("locks", project.alters_locks()),
        ("scripts", project.has_scripts()),
    ];
    let words = departures.into_iter().filter(|(_, holds)| *holds).map(|(word, _)| word.to_string());
    numbers.chain(words).collect::<Vec<_>>().join(" ")
}

/// Checks each text, in every spelling, as the file at `path`.
#[track_caller]
fn assert_gists(game: Game, path: &str, comment: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        for text in spellings(text, comment) {
            assert_eq!(gist(&info(game, lumps![path => text.as_str()]).definitions), *expected, "{text}");
        }
    }
}

#[test]
fn a_project_without_definitions_is_the_default() {
    let project = info(Game::Doom, lumps!["readme.txt" => "actor A 20000 {}"]).definitions;
    assert_eq!(*project, ProjectDefinitions::default());
    assert_eq!(gist(&project), "");
}

#[test]
fn decorate_gives_numbers_in_its_headings() {
    let cases = [
        ("actor A 20000\n{\nRadius 16\nStates { Spawn: LAMP A -1\nStop } }\nactor B:A 20001{}", "20000 20001"),
        ("actor A : B -1 { var int user_x; } actor 123 20002 { Health 20003 }", "20002"),
        ("// actor A 20000 {}\nactor B { Tag \"actor C 20001\" }", ""),
        ("OldLamp\n{\nDoomEdNum 20004\nSprite LAMP\n}", "20004"),
        ("actor A : DoomImp replaces DoomImp 20000 {}", "20000 things"),
        ("actor A 3001 {}", "3001 things"),
        ("actor A 20000 { DropItem \"RedCard\" }", "20000 locks"),
        ("actor A:DoomKey 20000 {}", "20000 locks"),
        ("actor A { States { Death: TNT1 A 0 A_DropItem(BlueSkull) } }", "locks"),
        ("actor A 20000 {\nactor B 20001 {}", "20000 20001 incomplete"),
    ];
    assert_gists(Game::Doom, "DECORATE.txt", "//", &cases);
}

#[test]
fn includes_are_followed_and_a_lost_one_may_hold_anything() {
    let files = lumps![
        "decorate.txt" => "#include \"Actors/A.txt\"",
        "actors/a.txt" => "#include \"actors/b.txt\"\n#include \"actors/a.txt\"\nactor A 20000 {}",
        "actors/b.txt" => "actor B 20001 {}",
    ];
    assert_eq!(gist(&info(Game::Doom, files.clone()).definitions), "20000 20001");
    assert_eq!(gist(&info(Game::Doom, files[..2].into()).definitions), "20000 incomplete things locks");
}

#[test]
fn mapinfo_gives_numbers_to_classes() {
    let cases = [
        ("DoomEdNums\n{\n20000 = Lamp\n20001 = \"Gate\", Door_Open, 7, 16\n20002 = Bell, 80, 9 }", "20000 20001 20002"),
        ("map MAP01 \"A\"\nsky1 X 0\nDoomEdNums { 3001 = none }", "3001 things"),
        ("SpawnNums { 200 = Lamp }", ""),
        ("include \"lost.txt\"", "incomplete"),
    ];
    assert_gists(Game::Doom, "MAPINFO.txt", "//", &cases);
}

#[test]
fn dehacked_counts_only_for_what_it_changes() {
    let cases = [
        ("Thing 12 (Imp)\nHit points = 5\n# Width = 1\nFrame 185\nSprite subnumber = 32773", ""),
        ("Thing 31\nID # = 20000", "20000 things"),
        ("Thing 12 (Imp)\nWidth = 655360", "things"),
        ("Thing 12(Imp)\nWidth = 655360", "things"),
        ("Thing 12 # speed = slow\nWidth = 655360", "things"),
        ("Thing 12\nBits = SOLID+SHOOTABLE", "things"),
        ("Thing 48 (Blue keycard)\nBits = 0", "things locks"),
        ("Thing 12\nDropped item = 49", "locks"),
        ("Thing 12\nDeath frame = 828", "locks"),
        ("Frame 461\nSprite number = 63", "locks"),
        ("Frame 461\nSprite number = 61\nNext frame = 827", ""),
        ("[CODEPTR]\nFRAME 461 = LineEffect", "scripts"),
        ("INCLUDE more.bex", "incomplete things locks"),
    ];
    assert_gists(Game::Doom, "DEHACKED.txt", "#", &cases);
}

#[test]
fn freedoom_is_the_stock_game() {
    let stack = crate::freedoom::game("freedoom2.wad");
    assert_eq!(gist(&LevelInfo::read(&stack, &first_map(&stack)).definitions), "");
}

#[test]
fn a_soc_gives_numbers_to_objects() {
    let cases = [
        ("Object MT_A\nMapThingNum = 4000\n\nObject MT_B\nMapThingNum = -1", "4000"),
        ("Object MT_A\nMapThingNum = 300", "300 things"),
        ("Object MT_A\nMapThingNum = FIRST+1", "incomplete"),
    ];
    assert_gists(Game::Srb2, "SOC/things.txt", "#", &cases);
}

#[test]
fn lua_gives_numbers_unless_it_computes_them() {
    for (script, expected) in [
        ("mobjinfo[MT_A] = {\n--$Name A\ndoomednum = 4000,\nradius = 16*FU}", "4000 scripts"),
        ("mobjinfo[MT_A].doomednum=4000 mobjinfo[MT_B][\"doomednum\"] = 4001", "4000 4001 scripts"),
        ("mobjinfo[freeslot(\"MT_A\")] = {4000, S_A, 1000}", "4000 scripts"),
        ("mobjinfo[MT_A] = {doomednum = -1} -- doomednum = next\nif a.doomednum == b then end", "scripts"),
        ("mobjinfo[MT_A] = {doomednum = first}", "incomplete scripts"),
        ("mobjinfo[MT_A] = {doomednum = 4000 + i}", "incomplete scripts"),
    ] {
        assert_eq!(gist(&info(Game::Srb2, lumps!["Lua/a.lua" => script]).definitions), expected, "{script}");
    }
}

#[test]
fn some_lumps_count_by_being_there() {
    for (path, text, expected) in [
        ("LOCKDEFS.txt", "clearlocks", "locks"),
        ("loadacs.txt", "library", "scripts"),
        ("FSGLOBAL", "", "scripts"),
        ("zscript.zs", "class A : Actor { Actor other; int count = 20000; }", "scripts"),
        ("zscript.zs", "class A : Actor replaces DoomImp {}", "things scripts"),
        ("EDFROOT.txt", "", "incomplete things locks"),
    ] {
        assert_eq!(gist(&info(Game::Doom, lumps![path => text]).definitions), expected, "{path}");
    }
}

#[test]
fn fragglescript_lies_in_a_maps_marker() {
    for (marker, expected) in [("[level info]\nlevelname = A\n[Scripts]\nscript 1 {}", "scripts"), ("An editor", "")] {
        let mut lumps = udmf("MAP01", "");
        lumps[0].1 = marker.into();
        let stack = stack([wad(lumps)]);
        assert_eq!(gist(&LevelInfo::read(&stack, &first_map(&stack)).definitions), expected);
    }
}

#[test]
fn boss_actions_belong_to_their_own_map() {
    for (path, text, expected) in [
        ("UMAPINFO", "map MAP01 { bossaction = clear bossaction = Fatso, 23, 666 }", true),
        ("UMAPINFO", "map MAP01 { bossaction = clear } map MAP02 { bossaction = Fatso, 23, 666 }", false),
        ("MAPINFO", "map MAP01 \"A\" { specialaction = \"Fatso\", \"Door_Open\", 1, 16 }", true),
        ("MAPINFO", "map MAP01 \"A\"\nbaronspecial\nspecialaction_exitlevel", true),
        ("MAPINFO", "map MAP01 \"A\"\nsky1 X 0", false),
    ] {
        assert_eq!(info(Game::Doom, lumps![path => text]).has_boss_actions, expected, "{text}");
    }
}

#[test]
fn the_maps_of_a_stack_share_one_reading() {
    let stack = stack([wad([udmf("MAP01", ""), udmf("MAP02", "")].concat())]);
    let read = |entry| LevelInfo::read(&stack.clone(), &stack.read_map(entry, None).unwrap()).definitions;
    let maps = stack.maps();
    assert!(Arc::ptr_eq(&read(&maps[0]), &read(&maps[1])));
}
