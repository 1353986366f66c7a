//! One text, read as HIRESTEX, as the properties of a patch, as a translation, and as the texts that give titles.

#![no_main]

use wadscope_fuzz::{check_textures, stack};
use wadscope_wad::{LevelInfo, Name, Textures, Translation, Usage};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let patch = [b"Texture B, 3, 3 { Patch T, 0, 0 Patch P, 1, 1 { ", text, b" } }"].concat();
    let stack = stack(&[
        ("MAP01", &[][..]),
        ("TEXTMAP", &[]),
        ("ENDMAP", &[]),
        ("MAPINFO", b"map MAP01 lookup A { }"),
        ("TEXTURES", &patch),
        ("HIRESTEX", text),
        ("LANGUAGE", text),
        ("DEHACKED", text),
    ]);
    let map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
    let info = LevelInfo::read(&stack, &map);
    assert!(info.title.is_some());
    let textures = Textures::of_map(&stack, &map, &info);
    check_textures(&textures, ["A", "B", "F", "P", "T"]);
    if let Some(translation) = Translation::parse(&[&String::from_utf8_lossy(text)])
        && let Some(texture) = textures.find(Usage::Flat, &Name::new("G"))
    {
        assert_eq!(textures.translate(&texture.picture, &translation).size(), texture.picture.size());
    }
});
