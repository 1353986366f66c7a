//! A TEXTMAP.

#![no_main]

use wadscope_fuzz::{check_map, stack};
use wadscope_wad::{Map, Side, SideId};

fn read(textmap: &[u8]) -> Map {
    let stack = stack(&[("MAP01", &[][..]), ("TEXTMAP", textmap), ("ENDMAP", &[])]);
    stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap()
}

fn block(side: &Side) -> String {
    let fields = side.udmf_fields().into_iter().filter(|(key, _)| key != "sector");
    format!("sidedef {{ {} }}", fields.map(|(key, value)| format!("{key} = {value};")).collect::<String>())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = read(bytes);
    check_map(&map);
    // What the inspector lists must read back as the same side.
    if let Some(listed) = map.sides.last().map(block) {
        assert_eq!(block(&read(listed.as_bytes()).sides[SideId(0)]), listed);
    }
});
