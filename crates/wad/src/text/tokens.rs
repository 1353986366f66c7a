//! The words, strings and braces that ZDoom's family of text lumps is made of.

use super::Mistake;
use crate::Name;

/// How much of a word a message repeats.
const QUOTED_CHARACTERS: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) line: usize,
    pub(crate) quoted: bool,
}

impl Token<'_> {
    pub(crate) fn is(&self, keyword: &str) -> bool {
        !self.quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    pub(crate) fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }

    pub(crate) fn keyword(&self) -> Name {
        if self.quoted { Name::default() } else { Name::new(self.text) }
    }

    pub(crate) fn unclosed(&self) -> Mistake {
        Mistake::new(self.line, "this `{` is never closed")
    }

    pub(crate) fn unknown(&self) -> Mistake {
        let start: String = self.text.chars().take(QUOTED_CHARACTERS).collect();
        Mistake::new(self.line, format!("`{start}` is not a known keyword"))
    }
}

/// Commas, equals signs and semicolon comments are skipped like white space: no lump needs them to be understood.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    /// The braces that are open.
    pub(super) depth: usize,
    /// What ends a string whose closing quote is missing.
    string_end: Option<u8>,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, depth: 0, string_end: Some(b'\n') }
    }

    pub(crate) fn with_strings_across_lines(self) -> Self {
        Self { string_end: None, ..self }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.line += taken.bytes().filter(|byte| *byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn skip_space(&mut self) {
        loop {
            let length = match self.rest.as_bytes() {
                [..=b' ' | b',' | b'=', ..] => 1,
                [b';', ..] | [b'/', b'/', ..] => self.rest.find('\n').unwrap_or(usize::MAX),
                [b'/', b'*', ..] => self.rest[2..].find("*/").map_or(usize::MAX, |inside| inside + "/**/".len()),
                _ => return,
            };
            self.advance(length);
        }
    }

    /// Reads from an opening quote, and returns what stands before the closing one.
    fn string(&mut self) -> &'a str {
        self.advance(1);
        let mut is_escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = (byte == b'"' && !is_escaped) || Some(byte) == self.string_end;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        let text = self.advance(end.unwrap_or(usize::MAX));
        if self.rest.starts_with('"') {
            self.advance(1);
        }
        text
    }

    pub(crate) fn next_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Option<Token<'a>> {
        let mut ahead = self.clone();
        let token = ahead.next().filter(wanted)?;
        *self = ahead;
        Some(token)
    }

    pub(crate) fn eat(&mut self, keyword: &str) -> bool {
        self.next_if(|token| token.is(keyword)).is_some()
    }

    /// For a lump in which a semicolon ends a statement, and starts no comment.
    pub(super) fn eat_semicolon(&mut self) -> bool {
        let ahead = self.rest.trim_start();
        let is_next = ahead.starts_with(';');
        self.advance(self.rest.len() - ahead.len() + usize::from(is_next));
        is_next
    }

    pub(crate) fn next_on_line(&mut self) -> Option<Token<'a>> {
        let line = self.line;
        self.next_if(|token| token.line == line && !token.is("{") && !token.is("}"))
    }

    /// A mistake on the line of the last token.
    pub(super) fn mistake(&self, what: impl Into<String>) -> Mistake {
        Mistake::new(self.line, what)
    }

    pub(crate) fn name(&mut self) -> Result<Name, Mistake> {
        let token = self.next_if(|token| !token.is("{") && !token.is("}"));
        token.map(|token| Name::new(token.text)).ok_or_else(|| self.mistake("a name should come next"))
    }

    pub(crate) fn number(&mut self) -> Result<f64, Mistake> {
        let parse = |token: &Token| match token.text.strip_prefix("0x").or(token.text.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => token.text.parse::<f64>().ok().filter(|number| number.is_finite()),
        };
        let token = self.next_if(|token| parse(token).is_some());
        token.as_ref().and_then(parse).ok_or_else(|| self.mistake("a number should come next"))
    }

    /// Skips to the next token that `starts` a definition, given how many braces are open.
    pub(crate) fn skip_to(&mut self, starts: impl Fn(&Token, usize) -> bool) {
        loop {
            let depth = self.depth;
            if self.next_if(|token| !starts(token, depth)).is_none() {
                return;
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_space();
        let line = self.line;
        let bytes = self.rest.as_bytes();
        let length = match bytes.first()? {
            b'"' => return Some(Token { text: self.string(), line, quoted: true }),
            b'{' => {
                self.depth += 1;
                1
            }
            b'}' => {
                self.depth = self.depth.saturating_sub(1);
                1
            }
            _ => (1..bytes.len()).find(|&at| ends_word(&bytes[at..])).unwrap_or(bytes.len()),
        };
        Some(Token { text: self.advance(length), line, quoted: false })
    }
}

fn ends_word(rest: &[u8]) -> bool {
    matches!(rest, [..=b' ' | b',' | b'=' | b';' | b'"' | b'{' | b'}', ..] | [b'/', b'/' | b'*', ..])
}
