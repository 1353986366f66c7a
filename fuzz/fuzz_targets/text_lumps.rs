//! One text, read as TEXTURES, ANIMDEFS, MAPINFO, DEHACKED and a SOC.

#![no_main]

use wadscope_fuzz::{check_textures, stack};
use wadscope_wad::{CustomThing, Game, LevelInfo, Textures};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let map = [("MAP01", &[][..]), ("TEXTMAP", &[]), ("ENDMAP", &[])];
    let texts = ["TEXTURES", "ANIMDEFS", "MAPINFO", "DEHACKED", "SOC_A"].map(|name| (name, text));
    let stack = stack(&[&map[..], &texts].concat());
    check_textures(&Textures::new(&stack, Game::Doom), ["A", "B", "F", "T", "TROOA"]);
    assert!(CustomThing::read_all(&stack).iter().all(|thing| thing.height.is_finite()));
    for game in [Game::Doom, Game::Srb2] {
        let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(game)).unwrap();
        assert!(LevelInfo::read(&stack, &map).sky.is_some());
    }
});
