//! MAPINFO, UMAPINFO and SOC.

use wadscope_wad::{CustomThing, Game, LevelInfo};

use crate::{build::*, open::*};

/// Each of `lumps` is in a file of its own.
fn info(game: Game, map: &str, lumps: Lumps) -> LevelInfo {
    let stack = stack([wad(udmf(map, ""))].into_iter().chain(lumps.into_iter().map(|lump| wad(vec![lump]))));
    LevelInfo::read(&stack, &stack.read_map(&stack.choose_map(None).unwrap(), Some(game)).unwrap())
}

/// The title in lower case, and the sky.
fn gist(info: &LevelInfo) -> String {
    let title = info.title.as_deref().unwrap_or("-").to_lowercase().replace('\t', " ");
    format!("{title}: {}", info.sky.as_ref().unwrap())
}

#[test]
fn each_game_has_its_own_skies() {
    for (game, maps, skies) in [
        (Game::Doom, "MAP11 MAP12 MAP20 MAP21 MAP32 E1M1 E2M1 E3M9 E4M1 TEST", "1223312341"),
        (Game::Heretic, "E1M1 E2M1 E3M1 E4M1 E5M1", "12313"),
        (Game::Srb2, "MAP21 MAPA0", "11"),
    ] {
        let found: String =
            maps.split(' ').map(|map| gist(&info(game, map, Vec::new())).replace("-: SKY", "")).collect();
        assert_eq!(found, skies);
    }
}

#[test]
fn zdoom_gives_a_map_past_the_games_own_the_first_sky() {
    let stack = stack([wad(udmf("MAP33", ""))]);
    let mut map = stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Doom)).unwrap();
    for (port, sky) in [(wadscope_wad::Port::ZDoom, "-: SKY1"), (wadscope_wad::Port::Boom, "-: SKY3")] {
        map.port = Some(port);
        assert_eq!(gist(&LevelInfo::read(&stack, &map)), sky);
    }
}

#[test]
fn every_spelling_of_umapinfo_reads_the_same() {
    let text = r#"map MAP01 { levelname = "One" }
map MAP02
{
    episode = "M_EPI1", "Map", "m"
    intertext = "First line",
        "sky1 }"
    levelname = "The \"Pit\""
    skytexture = "Dusk"
    bossaction = Fatso, 23, 666
}
map MAP03 { skytexture = "OTHER" }"#;
    for text in spellings(text, "//") {
        let info = info(Game::Doom, "MAP02", lumps!["UMAPINFO" => text]);
        assert_eq!((gist(&info), said(&info.problems)), ("the \"pit\": DUSK".into(), vec![]));
    }
}

#[test]
fn every_spelling_of_zdooms_mapinfo_reads_the_same() {
    let text = r#"gameinfo { titlepage = "TITLE" skill = 2 }
defaultmap { sky1 = "Day", 0.5 }
adddefaultmap { evenlighting }
episode MAP02 { name = "First" }
map MAP02 "Keep"
{
    fade = "10 20 ff"
}
cluster 1 { exittext = "Sky1" }"#;
    for text in spellings(text, "//") {
        let info = info(Game::Doom, "MAP02", lumps!["MAPINFO" => text.replace("\t20\t", " 20 ")]);
        assert_eq!((gist(&info), info.fog, info.even_lighting), ("keep: DAY".into(), Some(0x1020FF), true));
        assert_eq!(info.skies.drift, 0.5);
    }
}

#[test]
fn every_spelling_of_hexens_mapinfo_reads_the_same() {
    let text = "map 1 \"Hall\"\nsky1 SKY2 0\nmap 2 \"Portals\"\nwarptrans 2\nsky1 SKY3 150\nfadetable fogmap\n\
                clusterdef 1\nexittext \"over\nmap 2 lines\"\nmap 3 lookup HUSTR_3\nsky1 SKY4 0";
    // Not the last spelling, which would put a comment inside the string of two lines.
    for text in spellings(text, ";").iter().rev().skip(1) {
        let info = info(Game::Hexen, "MAP02", lumps!["MAPINFO" => text.as_str()]);
        assert_eq!((gist(&info), info.fade_table.as_deref()), ("portals: SKY3".into(), Some("FOGMAP")));
    }
    assert_eq!(
        gist(&info(Game::Hexen, "MAP01", lumps!["MAPINFO" => "; map 1 \"\nmap 1 \"Hall\" ; sky1 X"])),
        "hall: SKY1"
    );
}

#[test]
fn a_later_file_replaces_only_the_maps_that_it_names() {
    let files = || lumps!["MAPINFO" => "map MAP01 \"A\" { sky1 = X } map MAP02 \"B\" {}", "UMAPINFO" => "map MAP01 { levelname = \"C\" }"];
    assert_eq!(["MAP01", "MAP02"].map(|map| gist(&info(Game::Doom, map, files()))), ["c: SKY1", "b: SKY1"]);
}

#[test]
fn zmapinfo_hides_the_mapinfo_of_its_file() {
    let stack =
        stack([wad(
            [udmf("E1M1", ""), lumps!["ZMAPINFO" => "map E1M1 \"Z\" {}", "MAPINFO" => "map E1M1 \"M\""]].concat()
        )]);
    assert_eq!(gist(&LevelInfo::read(&stack, &first_map(&stack))), "z: SKY1");
}

#[test]
fn an_included_file_gets_the_defaults() {
    let texts =
        lumps!["MAPINFO" => "defaultmap { sky1 = X } include \"info/a.txt\"", "info/a.txt" => "map E1M1 \"A\" {}"];
    let stack = stack([wad(udmf("E1M1", "")), zip(texts)]);
    assert_eq!(gist(&LevelInfo::read(&stack, &first_map(&stack))), "a: X");
}

#[test]
fn a_mistake_in_mapinfo_costs_only_its_section() {
    for (broken, message) in [
        ("map MAP02 { levelname = \"B\"", "this `{` is never closed"),
        ("gameinfo { titlepage = \"B\"", "this `{` is never closed"),
        ("map MAP02 { sky1 = }", "`sky1` needs a value"),
        ("map { }", "a name should come next"),
    ] {
        let text = format!("map MAP01 \"A\" {{}}\n{broken}\nmap MAP03 \"C\" {{ sky1 = \"X\" }}");
        let infos = ["MAP01", "MAP02", "MAP03"].map(|map| info(Game::Doom, map, lumps!["MAPINFO" => text.as_str()]));
        assert_eq!(infos.each_ref().map(gist), ["a: SKY1", "-: SKY1", "c: X"], "{broken}");
        assert_problems(&infos[0].problems, &[&format!("bad-definition: MAPINFO line 2: {message}")]);
    }
}

#[test]
fn every_spelling_of_a_level_header_reads_the_same() {
    // A0 is 100, and each letter adds 36.
    let text = "Level 1\nLevelName = Other\n\nLevel B1\nLevelName = Green Hill\nAct=2\nSkyNum = 22\nPalette = 3\n\
                Lua.Custom = 1\nLevel 138\nSkyNum = 9";
    for text in spellings(text, "#") {
        let info = info(Game::Srb2, "MAPB1", lumps!["SOC_MAIN" => text]);
        assert_eq!(
            (gist(&info), info.number, info.palette.as_deref()),
            ("green hill 2: SKY22".into(), 137, Some("PAL0002"))
        );
        assert_problems(&info.problems, &[]);
    }
}

#[test]
fn a_later_level_header_changes_only_what_it_names() {
    let files =
        lumps!["MAINCFG" => "Level 5\nLevelName = Old\nAct = 0\nSkyNum = 4", "SOC_NEW" => "Level 05\nSkyNum = 6"];
    assert_eq!(gist(&info(Game::Srb2, "MAP05", files)), "old: SKY6");
}

#[test]
fn a_mistake_in_a_level_header_costs_only_its_line() {
    for (broken, message) in
        [("SkyNum = blue", "SkyNum is not a number"), ("SkyNum 5", "the line should read `Key = Value`")]
    {
        let info =
            info(Game::Srb2, "MAP01", lumps!["SOC_A" => format!("Level 1\nAct = 1\n{broken}\nLevelName = Kept")]);
        assert_eq!(gist(&info), "kept 1: SKY1");
        assert_problems(&info.problems, &[&format!("bad-definition: SOC_A line 3: {message}")]);
    }
}

#[test]
fn every_spelling_of_a_custom_thing_reads_the_same() {
    let text = "Freeslot\nMT_LAMP\nS_LAMP\n\nObject MT_LAMP\nMapThingNum = 2500\nSpawnState = S_LAMP\nHeight = 48*FRACUNIT\n\
                Flags = MF_SOLID|MF_SPAWNCEILING\n\nObject MT_SPARK\nMapThingNum = -1\n\n\
                State S_LAMP\nSpriteName = SPR_LAMP\nSpriteFrame = FF_FULLBRIGHT|C";
    for text in spellings(text, "#") {
        let things = CustomThing::read_all(&stack([zip(lumps!["SOC/things.txt" => text])]));
        let found: Vec<_> =
            things.iter().map(|it| (it.kind, it.sprite.as_deref(), it.height, it.hangs, it.bright)).collect();
        assert_eq!(found, [(2500, Some("LAMPC"), 48.0, true, true)]);
    }
}

#[test]
fn a_things_height_is_in_fixed_point() {
    let height = |line| {
        CustomThing::read_all(&stack([wad(lumps!["SOC_A" => format!("Object MT_A\nMapThingNum = 1\n{line}")])]))[0]
            .height
    };
    let lines =
        ["Height = 1048576", "Height = FRACUNIT * 20", "Height = 24<<FRACBITS", "Height = 8*FU", "Height = tall", ""];
    assert_eq!(lines.map(height), [16.0, 20.0, 24.0, 8.0, 32.0, 32.0]);
}

#[test]
fn hexen_counts_the_drift_of_its_two_skies_in_256ths() {
    let text = "defaultmap\nsky1 SKY1 128\nmap 1 \"A\"\nsky2 SKY3 64\ndoublesky\nmap 2 \"B\"\nsky1 SKY2";
    let [first, second] = ["MAP01", "MAP02"].map(|map| info(Game::Hexen, map, lumps!["MAPINFO" => text]).skies);
    assert_eq!(
        (first.drift, first.second.as_deref(), first.second_drift, first.is_double),
        (0.5, Some("SKY3"), 0.25, true)
    );
    assert_eq!((second.drift, second.second, second.is_double), (0.0, None, false));
}

#[test]
fn a_mistake_in_skydefs_costs_one_entry() {
    let text = "\u{FEFF}{\"data\": {\r\n\"flatmapping\": [{\"flat\": 1}, {\"flat\": \"a\", \"sky\": \"b\"}]}}";
    let read = info(Game::Doom, "MAP01", lumps!["SKYDEFS" => text]);
    assert_eq!(read.skies.definitions.flats.len(), 1);
    assert_problems(&read.problems, &["entry 1 of `flatmapping`"]);
    assert_problems(&info(Game::Doom, "MAP01", lumps!["SKYDEFS" => "{\n\n]"]).problems, &["line 3: this is not JSON"]);
}
