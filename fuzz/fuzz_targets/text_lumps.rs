//! One text, read as TEXTURES, ANIMDEFS, MAPINFO, SKYDEFS, DEHACKED, DECORATE, a SOC and the editor numbers of Lua.

#![no_main]

use wadscope_fuzz::{check_textures, stack};
use wadscope_wad::{CustomThing, Game, LevelInfo, Textures};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let map = [("MAP01", &[][..]), ("TEXTMAP", &[]), ("ENDMAP", &[])];
    let texts = ["TEXTURES", "ANIMDEFS", "MAPINFO", "SKYDEFS", "DEHACKED", "DECORATE", "SOC_A", "LUA_A"]
        .map(|name| (name, text));
    let stack = stack(&[&map[..], &texts].concat());
    check_textures(&Textures::new(&stack, Game::Doom), ["A", "B", "F", "T", "TROOA"]);
    assert!(CustomThing::read_all(&stack).iter().all(|thing| thing.height.is_finite()));
    for game in [Game::Doom, Game::Srb2] {
        let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(game)).unwrap();
        let info = LevelInfo::read(&stack, &map);
        assert!(info.sky.is_some());
        assert!(!info.definitions.defines_thing(-1));
    }
});
