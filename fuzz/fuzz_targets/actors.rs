//! One text, read as DECORATE, ZScript, DeHackEd, `DoomEdNums` and a SOC. Each thing that it may define is looked up.

#![no_main]

use wadscope_fuzz::stack;
use wadscope_wad::{Game, LevelInfo};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let map = [("MAP01", &[][..]), ("TEXTMAP", &[]), ("ENDMAP", &[])];
    let texts = ["DECORATE", "ZSCRIPT", "DEHACKED", "MAPINFO", "SOC_A"].map(|name| (name, text));
    let stack = stack(&[&map[..], &texts].concat());
    let text = String::from_utf8_lossy(text);
    for game in [Game::Doom, Game::Srb2] {
        let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(game)).unwrap();
        let actors = LevelInfo::read(&stack, &map).actors(game);
        actors.flaws();
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).take(64) {
            let Some(actor) = word.parse().map_or_else(|_| actors.by_class(word), |number| actors.by_number(number))
            else {
                continue;
            };
            assert!(actor.scale.is_finite() && actor.radius >= 0.0 && actor.height >= 0.0);
            assert!((0.0..=1.0).contains(&actor.alpha));
            for tic in [0, 35, u32::MAX] {
                assert!(actor.animation.index_at(tic).is_none_or(|index| index < actor.animation.frames().len()));
            }
        }
    }
});
