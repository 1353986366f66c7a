//! The tokens of DECORATE and ZScript, and of the expressions in SOCs.

use memchr::{memchr, memmem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, dots included.
    Word,
    Number,
    /// What stands between quotes.
    Text,
    /// One character of any other kind.
    Sign,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// The offset of its first byte, or of its opening quote.
    pub(super) at: usize,
    pub(super) starts_line: bool,
}

impl Token<'_> {
    /// Whether it is this keyword or sign.
    pub(super) fn is(&self, text: &str) -> bool {
        self.kind != Kind::Text && self.text.eq_ignore_ascii_case(text)
    }

    pub(super) fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Text)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    pub(super) at: usize,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

impl<'a> Lexer<'a> {
    /// `at` must be where a token or the space before one starts.
    pub(super) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub(super) fn skip_line(&mut self) {
        self.at += memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
    }

    /// Returns whether a line ended.
    fn skip_space(&mut self) -> bool {
        let mut has_break = self.at == 0;
        loop {
            match self.rest() {
                [byte @ ..=b' ', ..] => {
                    has_break |= *byte == b'\n';
                    self.at += 1;
                }
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', inside @ ..] => {
                    let length = memmem::find(inside, b"*/").map_or(inside.len(), |end| end + "*/".len());
                    has_break |= inside[..length].contains(&b'\n');
                    self.at += "/*".len() + length;
                }
                [b'#', rest @ ..] if is_region_mark(rest) => self.skip_line(),
                _ => return has_break,
            }
        }
    }

    fn take(&mut self, length: usize, kind: Kind, starts_line: bool) -> Token<'a> {
        let at = self.at;
        self.at += length;
        Token { kind, text: &self.text[at..self.at], at, starts_line }
    }

    /// A string may span lines. One that lacks its closing quote ends before the next class.
    fn string(&mut self, starts_line: bool) -> Token<'a> {
        let inside = &self.rest()[1..];
        let mut length = 0;
        loop {
            match &inside[length..] {
                [] | [b'"', ..] => break,
                [b'\\', b'"' | b'\\', ..] => length += 2,
                [b'\n', line @ ..] if starts_with(line, "actor ") || starts_with(line, "class ") => break,
                _ => length += 1,
            }
        }
        self.quoted(length, starts_line)
    }

    fn quoted(&mut self, length: usize, starts_line: bool) -> Token<'a> {
        let at = self.at;
        let quote = self.rest()[0];
        self.at += 1;
        let token = self.take(length, Kind::Text, starts_line);
        self.at += usize::from(self.rest().first() == Some(&quote));
        Token { at, ..token }
    }

    pub(super) fn peek(&self) -> Option<Token<'a>> {
        let mut ahead = *self;
        ahead.read()
    }

    pub(super) fn read_if(&mut self, is_wanted: impl FnOnce(&Token<'a>) -> bool) -> Option<Token<'a>> {
        let mut ahead = *self;
        let token = ahead.read().filter(is_wanted)?;
        *self = ahead;
        Some(token)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.read_if(|token| token.is(text)).is_some()
    }

    pub(super) fn read(&mut self) -> Option<Token<'a>> {
        let starts_line = self.skip_space();
        let rest = self.rest();
        let (length, kind) = match rest {
            [] => return None,
            [b'"', ..] => return Some(self.string(starts_line)),
            [b'\'', inside @ ..] => match memchr::memchr2(b'\'', b'\n', inside) {
                Some(length) if inside[length] == b'\'' => return Some(self.quoted(length, starts_line)),
                _ => (1, Kind::Sign),
            },
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (number_length(rest), Kind::Number),
            [byte, ..] if is_in_word(*byte) => (word_length(rest), Kind::Word),
            _ => (1, Kind::Sign),
        };
        Some(self.take(length, kind, starts_line))
    }

    /// A name that may hold digits and signs anywhere, as those of DECORATE's classes, sprites and frames do.
    pub(super) fn read_loose(&mut self) -> Option<Token<'a>> {
        let before = *self;
        let starts_line = self.skip_space();
        let rest = self.rest();
        let ends = |at: &usize| {
            matches!(rest[*at..], [..=b' ' | b':' | b';' | b'{' | b'}' | b'(' | b'"', ..] | [b'/', b'/' | b'*', ..])
        };
        match (0..rest.len()).find(ends).unwrap_or(rest.len()) {
            0 => {
                *self = before;
                self.read()
            }
            length => Some(self.take(length, Kind::Word, starts_line)),
        }
    }

    /// Reads on past the bracket that closes one which has just been read. Returns whether there is one.
    pub(super) fn skip_past(&mut self, [open, close]: [&str; 2]) -> bool {
        let mut depth = 1usize;
        while let Some(token) = self.read() {
            if token.kind == Kind::Sign {
                depth = depth + usize::from(token.text == open) - usize::from(token.text == close);
            }
            if depth == 0 {
                return true;
            }
        }
        false
    }
}

pub(super) const BRACES: [&str; 2] = ["{", "}"];
pub(super) const PARENTHESES: [&str; 2] = ["(", ")"];

fn starts_with(bytes: &[u8], word: &str) -> bool {
    bytes.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// Editors fold the text between these, and the engine passes over their lines.
fn is_region_mark(after_hash: &[u8]) -> bool {
    starts_with(after_hash, "region") || starts_with(after_hash, "endregion")
}

fn word_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        match bytes[length..] {
            [byte, ..] | [b'.', byte, ..] if is_in_word(byte) => length += 1,
            _ => return length,
        }
    }
}

fn number_length(bytes: &[u8]) -> usize {
    let is_decimal = !starts_with(bytes, "0x");
    let goes_on = |at: &usize| match bytes[at - 1..] {
        [b'e' | b'E', b'+' | b'-', ..] => is_decimal,
        [_, byte, ..] => is_in_word(byte) || byte == b'.',
        _ => false,
    };
    1 + (1..bytes.len()).take_while(goes_on).count()
}
