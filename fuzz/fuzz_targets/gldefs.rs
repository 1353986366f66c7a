//! One text, read as GLDEFS, as a file that it includes, and as a colour.

#![no_main]

use wadscope_fuzz::stack;
use wadscope_wad::{Game, LevelInfo, Name, Textures, Usage, parse_colour};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let stack = stack(&[("MAP01", &[][..]), ("TEXTMAP", &[]), ("ENDMAP", &[]), ("GLDEFS", text), ("I", text)]);
    let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Doom)).unwrap();
    let defs = LevelInfo::read(&stack, &map).gldefs;
    for word in String::from_utf8_lossy(text).split(['\n', '"', '{']).flat_map(|part| part.split(' ').chain([part])) {
        let name = Name::new(word);
        for light in defs.light(&name).into_iter().chain(defs.lights_of(&name, "TROO", 'A')) {
            assert!(light.size.is_finite() && light.size >= 0.0 && light.other_size.is_finite());
            assert!(light.offset.is_finite() && light.intensity.is_finite());
            assert!(light.colour.min_element() >= 0.0 && light.colour.max_element() <= 1.0);
        }
        assert!(defs.skybox(&name).is_none_or(|sky| matches!(sky.faces.len(), 3 | 6)));
        if let Some([red, green, blue]) = parse_colour(word) {
            assert_eq!(parse_colour(&format!("#{red:02x}{green:02x}{blue:02x}")), Some([red, green, blue]));
        }
    }
    let textures = Textures::new(&stack, Game::Doom);
    for id in ["F", "G", "T"].iter().filter_map(|name| textures.id(Usage::Flat, &Name::new(name))) {
        assert!(textures.glow(id).is_none_or(|glow| glow.height.is_finite() && glow.height >= 0.0));
        textures.brightmap(id).map(|brightmap| textures.get(brightmap));
    }
});
