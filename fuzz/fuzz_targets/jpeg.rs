//! A JPEG, with or without the bytes that it starts with.

#![no_main]

use wadscope_fuzz::{check_textures, stack};
use wadscope_wad::{Game, Textures};

const START: &[u8] = b"\xFF\xD8\xFF";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = [START, bytes.strip_prefix(START).unwrap_or(bytes)].concat();
    let stack = stack(&[("TX_START", &[][..]), ("A", &file), ("TX_END", &[])]);
    check_textures(&Textures::new(&stack, Game::Doom), ["A"]);
});
