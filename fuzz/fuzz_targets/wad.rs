//! A whole WAD or PK3, read as the viewer reads it.

#![no_main]

use wadscope_fuzz::{check_map, check_textures};
use wadscope_wad::{Archive, CustomThing, LevelInfo, Slot, Stack, Textures};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(archives) = Archive::from_bytes("fuzz", bytes.to_vec()) else { return };
    let stack = Stack::new(archives);
    stack.scripts();
    CustomThing::read_all(&stack);
    let entries = stack.maps();
    assert_eq!(stack.choose_map(None).is_ok(), !entries.is_empty());
    for map in entries.iter().take(4).filter_map(|entry| stack.read_map(entry, None).ok()) {
        check_map(&map);
        LevelInfo::read(&stack, &map);
        let names = map.sides.iter().flat_map(|side| Slot::ALL.map(|slot| side.texture(slot))).flatten();
        check_textures(&Textures::new(&stack, map.game), names.map(|name| name.as_str()));
    }
});
