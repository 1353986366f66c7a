//! Tables of strings, which may be scrambled, and in which escapes are still spelt out.

use crate::{bytes::Reader, error::Cause, limits};

/// The key of a scrambled string is its offset times this.
const SCRAMBLING_FACTOR: u32 = 157_135;
/// What `\c` stands for: the next character, or a name in brackets, is a colour.
pub const COLOUR_ESCAPE: u8 = 0x1c;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Plain,
    Scrambled,
}

/// Reads `count` offsets into `area` from `offsets`, and the strings that they point at.
pub(super) fn table(area: &[u8], mut offsets: Reader, count: u32, encoding: Encoding) -> Result<Vec<Vec<u8>>, Cause> {
    let mut strings = Vec::new();
    // Many offsets may point into one long string.
    let mut total = 0;
    for _ in 0..count {
        let offset = offsets.u32().ok_or("a table of strings is cut short")?;
        let stored = area.get(offset as usize..).ok_or("a string lies outside the lump")?;
        let key = |index: usize| match encoding {
            Encoding::Plain => 0,
            Encoding::Scrambled => (offset.wrapping_mul(SCRAMBLING_FACTOR) as u8).wrapping_add((index / 2) as u8),
        };
        let bytes = stored.iter().enumerate().map(|(index, byte)| byte ^ key(index));
        let text: Vec<_> = bytes.take_while(|byte| *byte != 0).collect();
        total += text.len() as u64;
        if total > limits::ACS_BYTES || strings.len() >= limits::ACS_RECORDS {
            return Err("it has more strings than the limit".into());
        }
        strings.push(unescaped(&text));
    }
    Ok(strings)
}

fn unescaped(mut rest: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(rest.len());
    while let Some(&byte) = rest.split_off_first() {
        if byte != b'\\' {
            text.push(byte);
        } else if rest.first().is_some_and(|digit| (b'0'..=b'7').contains(digit)) {
            text.push(digits(&mut rest, 8, 3));
        } else {
            text.extend(rest.split_off_first().and_then(|escape| match escape {
                b'n' => Some(b'\n'),
                b'r' => Some(b'\r'),
                b't' => Some(b'\t'),
                b'c' => Some(COLOUR_ESCAPE),
                b'x' | b'X' => Some(digits(&mut rest, 16, 2)),
                b'\n' => None,
                other => Some(*other),
            }));
        }
    }
    text
}

fn digits(rest: &mut &[u8], radix: u32, most: usize) -> u8 {
    let mut value = 0;
    for _ in 0..most {
        let Some(digit) = rest.first().and_then(|byte| char::from(*byte).to_digit(radix)) else { break };
        value = value * radix + digit;
        *rest = &rest[1..];
    }
    value as u8
}
