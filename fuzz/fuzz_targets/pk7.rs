//! A 7z file. Its checksums are put right first, or hardly any change would get past them.

#![no_main]

use wadscope_fuzz::check_textures;
use wadscope_wad::{Archive, Game, Stack, Textures};

const SIGNATURE: &[u8] = b"7z\xBC\xAF\x27\x1C\0\x04";
/// The signature, a checksum, and the directory's offset, size and checksum.
const HEADER_SIZE: usize = 32;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((header, body)) = bytes.split_at_checked(HEADER_SIZE) else { return };
    let offset = usize::from(u16::from_le_bytes([header[12], header[13]])).min(body.len());
    let directory = &body[offset..];
    let place = [offset, directory.len()].map(|number| (number as u64).to_le_bytes());
    let start = [place.as_flattened(), &crc32fast::hash(directory).to_le_bytes()].concat();
    let file = [SIGNATURE, &crc32fast::hash(&start).to_le_bytes(), &start, body].concat();

    let Ok(archives) = Archive::from_bytes("fuzz.pk7", file) else { return };
    let stack = Stack::new(archives);
    stack.scripts();
    stack.maps();
    check_textures(&Textures::new(&stack, Game::Doom), ["A", "B"]);
});
