//! A patch, flat, PNG or colormap.

#![no_main]

use wadscope_fuzz::{check_textures, stack};
use wadscope_wad::{Game, Textures};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses the place, so that a seed can be any picture file as it is.
    let (start, end) = [("F_START", "F_END"), ("TX_START", "TX_END"), ("P_START", "P_END")][bytes.len() % 3];
    let game = [Game::Doom, Game::Srb2][bytes.len() % 2];
    let stack = stack(&[(start, &[][..]), ("A", bytes), (end, &[]), ("COLORMAP", bytes)]);
    check_textures(&Textures::new(&stack, game), ["A", "COLORMAP"]);
});
