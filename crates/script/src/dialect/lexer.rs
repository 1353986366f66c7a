//! Bytes to tokens.

use std::fmt;

use super::{Result, SyntaxError, syntax::OnLine};

const KEYWORDS: [&str; 22] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// Longer ones come first, so that the first match is the right one.
const SYMBOLS: [&str; 34] = [
    "...", "..", "==", "~=", "!=", "<=", ">=", "<<", ">>", "^^", "+", "-", "*", "/", "%", "^", "#", "&", "|", "~", "!",
    "<", ">", "=", "(", ")", "{", "}", "[", "]", ";", ":", ",", ".",
];

pub(super) const VERTICAL_TAB: u8 = 0x0b;
pub(super) const FORM_FEED: u8 = 0x0c;

/// More digits after a `$` could overflow.
const DOLLAR_DIGITS: usize = 9;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Number(i32),
    Text(Vec<u8>),
    /// `$N`, or 0 for a bare `$`.
    Dollar(usize),
    /// A keyword or punctuation.
    Symbol(&'static str),
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Symbol(text) => write!(f, "'{text:.40}'"),
            Self::Number(number) => write!(f, "'{number}'"),
            Self::Text(_) => f.write_str("a string"),
            Self::Dollar(_) => f.write_str("'$'"),
            Self::End => f.write_str("the end of the script"),
        }
    }
}

pub(super) struct Lexer<'a> {
    pub(super) rest: &'a [u8],
    line: u32,
    /// How many `\$` interpolations wait for their closing backslash.
    pub(super) open_interpolations: usize,
    tokens: Vec<OnLine<Token<'a>>>,
    faults_in_game: Vec<SyntaxError>,
}

/// Each token with the line that it ends on. The last is [`Token::End`]. Also what only the game would refuse.
pub(super) fn tokens(source: &[u8]) -> Result<(Vec<OnLine<Token<'_>>>, Vec<SyntaxError>)> {
    let mut lexer =
        Lexer { rest: source, line: 1, open_interpolations: 0, tokens: Vec::new(), faults_in_game: Vec::new() };
    while !lexer.rest.is_empty() {
        lexer.step()?;
    }
    lexer.push(Token::End);
    Ok((lexer.tokens, lexer.faults_in_game))
}

/// A decimal or hexadecimal integer, wrapped to 32 bits. Strings convert to numbers by the same rule.
pub(crate) fn parse_number(text: &[u8]) -> Option<i32> {
    let (sign, unsigned) = match text.trim_ascii() {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let (radix, digits) = match unsigned {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        digits => (10, digits),
    };
    Some(parse_digits(digits, radix)?.cast_signed().wrapping_mul(sign))
}

/// One or more digits, wrapped to 32 bits.
pub(super) fn parse_digits(digits: &[u8], radix: u32) -> Option<u32> {
    let mut number: u32 = 0;
    for digit in digits {
        let digit = char::from(*digit).to_digit(radix)?;
        number = number.wrapping_mul(radix).wrapping_add(digit);
    }
    (!digits.is_empty()).then_some(number)
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'a> Lexer<'a> {
    pub(super) fn push(&mut self, token: Token<'a>) {
        self.tokens.push(OnLine { line: self.line, item: token });
    }

    pub(super) fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { line: self.line, message: message.into() }
    }

    pub(super) fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }

    pub(super) fn take_while(&mut self, most: usize, accept: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take(most).take_while(|byte| accept(**byte)).count())
    }

    pub(super) fn skip_newline(&mut self) -> bool {
        let ([b'\r', b'\n', rest @ ..] | [b'\n', b'\r', rest @ ..] | [b'\n' | b'\r', rest @ ..]) = self.rest else {
            return false;
        };
        self.rest = rest;
        self.line += 1;
        true
    }

    fn step(&mut self) -> Result<()> {
        if self.skip_newline() {
            return Ok(());
        }
        match *self.rest {
            [b' ' | b'\t' | VERTICAL_TAB | FORM_FEED, ..] => _ = self.take(1),
            [b'-', b'-', ..] => {
                self.take(2);
                if self.long_bracket("comment")?.is_none() {
                    self.skip_line();
                }
            }
            [b'/', b'/', ..] => self.skip_line(),
            [b'/', b'*', ..] => {
                self.take(2);
                self.text_until(b"*/", "comment")?;
            }
            [quote @ (b'"' | b'\''), ..] => self.quoted(quote)?,
            [b'\\', ..] if self.open_interpolations > 0 => {
                self.open_interpolations -= 1;
                self.push(Token::Symbol(".."));
                self.quoted(b'"')?;
            }
            _ => {
                let token = self.token()?;
                self.push(token);
            }
        }
        Ok(())
    }

    fn token(&mut self) -> Result<Token<'a>> {
        if let Some(text) = self.long_bracket("string")? {
            return Ok(Token::Text(text));
        }
        match *self.rest {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            [b'$', ..] => {
                self.take(1);
                let digits = self.take_while(DOLLAR_DIGITS, |byte| byte.is_ascii_digit());
                Ok(Token::Dollar(parse_number(digits).unwrap_or(0) as usize))
            }
            [first, ..] if is_word(first) => {
                let word = str::from_utf8(self.take_while(usize::MAX, is_word)).expect("words are ASCII");
                Ok(KEYWORDS.into_iter().find(|keyword| *keyword == word).map_or(Token::Name(word), Token::Symbol))
            }
            _ => {
                let symbol = SYMBOLS.into_iter().find(|symbol| self.rest.starts_with(symbol.as_bytes()));
                let symbol =
                    symbol.ok_or_else(|| self.error(format!("unexpected symbol '{}'", self.rest[0].escape_ascii())))?;
                self.take(symbol.len());
                Ok(Token::Symbol(symbol))
            }
        }
    }

    fn number(&mut self) -> Result<Token<'a>> {
        let digits = self.rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
        let letters = self.rest[digits..].iter().take_while(|byte| is_word(**byte)).count();
        let text = self.take(digits + letters);
        parse_number(text).map(Token::Number).ok_or_else(|| {
            self.error(format!("malformed number '{:.40}': numbers are integers", String::from_utf8_lossy(text)))
        })
    }

    fn skip_line(&mut self) {
        self.take_while(usize::MAX, |byte| !matches!(byte, b'\n' | b'\r'));
    }

    /// The text inside `[==[ ]==]`, if one starts here.
    fn long_bracket(&mut self, what: &str) -> Result<Option<Vec<u8>>> {
        let [b'[', inside @ ..] = self.rest else { return Ok(None) };
        let level = inside.iter().take_while(|byte| **byte == b'=').count();
        if inside.get(level) != Some(&b'[') {
            return Ok(None);
        }
        self.take(level + 2);
        self.skip_newline();
        let first_line = self.line;
        let text = self.text_until(&[b"]", &inside[..level], b"]"].concat(), what)?;
        if level == 0
            && let Some(offset) = text.windows(2).position(|pair| pair == b"[[")
        {
            let line = first_line + text[..offset].iter().filter(|byte| **byte == b'\n').count() as u32;
            let message = format!("a long {what} has '[[' inside it; open it with '[=[' and close it with ']=]'");
            self.faults_in_game.push(SyntaxError { line, message });
        }
        Ok(Some(text))
    }

    fn text_until(&mut self, closer: &[u8], what: &str) -> Result<Vec<u8>> {
        let line = self.line;
        let mut text = Vec::new();
        while self.rest.first() != closer.first() || !self.rest.starts_with(closer) {
            if self.rest.is_empty() {
                return Err(SyntaxError { line, message: format!("unfinished long {what}") });
            }
            text.push(if self.skip_newline() { b'\n' } else { self.take(1)[0] });
        }
        self.take(closer.len());
        Ok(text)
    }
}
