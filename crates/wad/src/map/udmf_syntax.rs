//! The grammar of a TEXTMAP. It borrows from the text and allocates only for long strings: maps reach 160 MB.

use std::ops::Range;

use memchr::{memchr2, memchr3, memmem};

use super::Value;

/// By byte. Most of a TEXTMAP is words, and a table is quicker than the comparisons.
const IS_IN_WORDS: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'+' | b'-');
        byte += 1;
    }
    table
};

pub(super) enum Item<'a> {
    Open(&'a str),
    Field(&'a str, Value),
    Close,
    /// The reader has skipped to the end of the statement or line.
    Mistake(&'static str),
}

pub(super) struct Items<'a> {
    text: &'a str,
    position: usize,
    /// Where the last item began.
    start: usize,
}

impl<'a> Items<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, position: 0, start: 0 }
    }

    /// The line of the last item, counted from 1.
    pub(super) fn line(&self) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..self.start]).count()
    }

    /// Where the last item stands in the text. A field ends with its value.
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.position
    }

    /// Where the value begins, if the last item was a field.
    pub(super) fn value_start(&self) -> usize {
        let mut again = Self { position: self.start, ..*self };
        again.word();
        again.eat(b'=');
        again.peek();
        again.position
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    /// Skips white space and comments, and returns the byte after them.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let rest = self.rest();
            self.position += match rest {
                [byte, ..] if *byte <= b' ' => 1,
                [b'/', b'/', ..] => memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [b'/', b'*', tail @ ..] => memmem::find(tail, b"*/").map_or(rest.len(), |inside| inside + "/**/".len()),
                _ => return rest.first().copied(),
            };
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.position += usize::from(found);
        found
    }

    /// A name or a number.
    fn word(&mut self) -> &'a str {
        let start = self.position;
        self.position += self.rest().iter().take_while(|byte| IS_IN_WORDS[usize::from(**byte)]).count();
        self.text.get(start..self.position).unwrap_or_default()
    }

    fn string(&mut self) -> Option<Value> {
        let mut unescaped = String::new();
        loop {
            let start = self.position;
            let Some(length) = memchr2(b'"', b'\\', self.rest()) else {
                self.position = self.text.len();
                return None;
            };
            let run = &self.text[start..start + length];
            self.position += length + 1;
            if self.text.as_bytes()[start + length] == b'"' {
                return Some(if unescaped.is_empty() { Value::text(run) } else { Value::text(&(unescaped + run)) });
            }
            unescaped += run;
            match self.rest().first() {
                Some(&escaped @ (b'"' | b'\\')) => {
                    unescaped.push(escaped.into());
                    self.position += 1;
                }
                _ => unescaped.push('\\'),
            }
        }
    }

    fn value(&mut self) -> Option<Value> {
        if self.eat(b'"') {
            return self.string();
        }
        let word = self.word();
        if let Ok(integer) = word.parse() {
            return Some(Value::Integer(integer));
        }
        match word.as_bytes() {
            [] => None,
            _ if word.eq_ignore_ascii_case("true") => Some(Value::Flag(true)),
            _ if word.eq_ignore_ascii_case("false") => Some(Value::Flag(false)),
            [b'0', b'x' | b'X', ..] => u32::from_str_radix(&word[2..], 16).ok().map(|bits| Value::Integer(bits as i32)),
            [first, ..] if first.is_ascii_alphabetic() => Some(word.parse().map_or(Value::text(word), Value::Number)),
            _ => word.parse().ok().map(Value::Number),
        }
    }

    fn mistake(&mut self, expected: &'static str) -> Item<'a> {
        let rest = self.rest();
        self.position += memchr3(b';', b'}', b'\n', rest).unwrap_or(rest.len());
        Item::Mistake(expected)
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        while self.eat(b';') {}
        self.peek()?;
        self.start = self.position;
        if self.eat(b'}') {
            return Some(Item::Close);
        }
        let name = self.word();
        Some(if name.is_empty() {
            self.mistake("a name")
        } else if self.eat(b'=') {
            // The semicolon is eaten before the next item, so one that was forgotten does no harm.
            match self.value() {
                Some(value) => Item::Field(name, value),
                None => self.mistake("a value after `=`"),
            }
        } else if self.eat(b'{') {
            Item::Open(name)
        } else {
            Item::Mistake("`=` or `{` after a name")
        })
    }
}
