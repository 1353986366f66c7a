//! TEXTURE1, PNAMES and ANIMATED, in that order with `||` between them.

#![no_main]

use wadscope_fuzz::{check_textures, stack};
use wadscope_wad::{Game, Textures};

fn split(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.windows(2).position(|pair| pair == b"||").map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + 2..]))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (table, rest) = split(bytes);
    let (names, animated) = split(rest);
    let stack = stack(&[("TEXTURE1", table), ("PNAMES", names), ("ANIMATED", animated)]);
    let game = [Game::Doom, Game::Heretic][bytes.len() % 2];
    check_textures(&Textures::new(&stack, game), ["A", "B", "C", "F", "SKY1"]);
});
