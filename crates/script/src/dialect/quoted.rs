//! Strings in quotes, and their escapes.

use super::{
    Result,
    lexer::{FORM_FEED, Lexer, Token, VERTICAL_TAB, parse_digits},
};

const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;

impl Lexer<'_> {
    /// Reads from the byte that opens a string to its closing quote or its next interpolation.
    ///
    /// An interpolation is pure token pasting, as in the game: `"a\$x\b"` is `"a" .. x .. "b"`, with no brackets.
    pub(super) fn quoted(&mut self, quote: u8) -> Result<()> {
        self.take(1);
        let mut text = Vec::new();
        loop {
            match *self.rest {
                [] | [b'\n' | b'\r', ..] | [b'\\'] => return Err(self.error("unfinished string")),
                [b'\\', b'$', ..] if quote == b'"' => {
                    self.take(2);
                    self.open_interpolations += 1;
                    self.push(Token::Text(text));
                    self.push(Token::Symbol(".."));
                    return Ok(());
                }
                [b'\\', letter, ..] => {
                    self.take(1);
                    self.escape(letter, &mut text)?;
                }
                [byte, ..] if byte == quote => {
                    self.take(1);
                    self.push(Token::Text(text));
                    return Ok(());
                }
                _ => text.extend(self.take(1)),
            }
        }
    }

    fn escape(&mut self, letter: u8, text: &mut Vec<u8>) -> Result<()> {
        match letter {
            _ if self.skip_newline() => text.push(b'\n'),
            b'0'..=b'9' => {
                let digits = self.take_while(3, |byte| byte.is_ascii_digit());
                let byte = parse_digits(digits, 10).and_then(|code| u8::try_from(code).ok());
                text.push(byte.ok_or_else(|| self.error("a decimal escape goes up to 255"))?);
            }
            b'x' => {
                let (code, digits) = self.hexadecimal([2, 4])?;
                let bytes = code.to_be_bytes();
                text.extend(&bytes[bytes.len() - digits / 2..]);
            }
            b'u' => {
                let (code, _) = self.hexadecimal([4, 6])?;
                let character = char::from_u32(code).ok_or_else(|| self.error("the \\u escape is not a character"))?;
                text.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
            _ => text.push(match self.take(1)[0] {
                b'a' => BELL,
                b'b' => BACKSPACE,
                b't' => b'\t',
                b'n' => b'\n',
                b'v' => VERTICAL_TAB,
                b'f' => FORM_FEED,
                b'r' => b'\r',
                itself => itself,
            }),
        }
        Ok(())
    }

    /// The value of the digits after an escape's letter, and how many they are.
    fn hexadecimal(&mut self, [short, long]: [usize; 2]) -> Result<(u32, usize)> {
        let letter = char::from(self.take(1)[0]);
        let digits = self.take_while(long + 1, |byte| byte.is_ascii_hexdigit());
        match parse_digits(digits, 16) {
            Some(code) if digits.len() == short || digits.len() == long => Ok((code, digits.len())),
            _ => Err(self.error(format!("\\{letter} takes {short} or {long} hexadecimal digits"))),
        }
    }
}
