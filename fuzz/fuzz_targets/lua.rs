//! The translator from SRB2's Lua to Lua 5.5.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    match wadscope_script::translate(source) {
        Ok(chunk) => assert!(chunk.len() <= 64 * source.len() + 1024),
        Err(error) => assert!((1..=source.len() + 1).contains(&(error.line as usize))),
    }
});
