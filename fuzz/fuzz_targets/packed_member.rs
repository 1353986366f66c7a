//! The packed bytes of one member of a ZIP. The first byte chooses the method.

#![no_main]

use wadscope_wad::{Archive, Stack};

/// Shrink, reduce, implode, deflate, bzip2, LZMA and XZ.
const METHODS: [u16; 7] = [1, 2, 6, 8, 12, 14, 95];
const PATH: &[u8] = b"lua/a";
const STATED_SIZE: u32 = 4096;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, packed)) = bytes.split_first() else { return };
    let shorts = |values: &[u16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let longs = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    // Two bits of the flags are settings of the method.
    let flags = u16::from(choice >> 6) << 1;
    let method = METHODS[usize::from(choice & 7) % METHODS.len()];
    let description = [
        shorts(&[20, flags, method, 0, 33]),
        longs(&[0, packed.len() as u32, STATED_SIZE]),
        shorts(&[PATH.len() as u16, 0]),
    ]
    .concat();
    let member = [b"PK\x03\x04", &description[..], PATH, packed].concat();
    let entry = [b"PK\x01\x02\x14\0", &description[..], &[0; 14], PATH].concat();
    let end = [b"PK\x05\x06", &shorts(&[0, 0, 1, 1])[..], &longs(&[entry.len() as u32, member.len() as u32]), &[0; 2]];

    let Ok(archives) = Archive::from_bytes("fuzz.pk3", [member, entry, end.concat()].concat()) else { return };
    for script in Stack::new(archives).scripts().concat() {
        assert!(script.source.len() <= STATED_SIZE as usize);
    }
});
