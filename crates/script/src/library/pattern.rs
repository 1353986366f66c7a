//! Lua's string patterns. Lua's own matcher cannot be interrupted, and a short pattern can keep it busy for years.

use std::ops::Range;

use mlua::{Error, Result};

const MOST_CAPTURES: usize = 32;
const DEEPEST_BACKTRACKING: usize = 200;
/// Steps that are paid for at a time.
const BATCH: usize = 1024;
/// What one step of the budget buys.
const BYTES_COMPARED_PER_STEP: usize = 64;
const SET_BYTES_PER_STEP: usize = 8;

#[derive(Clone)]
pub(super) enum Capture {
    Open(usize),
    Text(Range<usize>),
    /// `()`.
    Position(usize),
}

pub(super) struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    /// Those of the last match.
    pub(super) captures: Vec<Capture>,
    charge: &'a dyn Fn(u64) -> Result<()>,
    unpaid_steps: usize,
    depth: usize,
}

fn malformed(flaw: &str) -> Error {
    Error::runtime(format!("malformed pattern: {flaw}"))
}

impl<'a> Matcher<'a> {
    pub(super) fn new(subject: &'a [u8], pattern: &'a [u8], charge: &'a dyn Fn(u64) -> Result<()>) -> Self {
        Self { subject, pattern, captures: Vec::new(), charge, unpaid_steps: 0, depth: 0 }
    }

    pub(super) fn is_anchored(&self) -> bool {
        self.pattern.starts_with(b"^")
    }

    /// The first match that starts at `from` or later.
    pub(super) fn find(&mut self, from: usize) -> Result<Option<Range<usize>>> {
        let pattern = self.pattern.strip_prefix(b"^").unwrap_or(self.pattern);
        let last = if self.is_anchored() { from } else { usize::MAX };
        for start in from..=last.min(self.subject.len()) {
            self.captures.clear();
            if let Some(end) = self.attempt(start, pattern)? {
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    /// As [`Self::find`], with no character special.
    pub(super) fn find_plain(&mut self, from: usize) -> Result<Option<Range<usize>>> {
        for start in from..=self.subject.len() {
            self.charge_steps(1 + self.pattern.len() / BYTES_COMPARED_PER_STEP)?;
            if self.subject[start..].starts_with(self.pattern) {
                return Ok(Some(start..start + self.pattern.len()));
            }
        }
        Ok(None)
    }

    pub(super) fn charge_steps(&mut self, steps: usize) -> Result<()> {
        self.unpaid_steps += steps;
        if self.unpaid_steps < BATCH {
            return Ok(());
        }
        let steps = std::mem::take(&mut self.unpaid_steps);
        (self.charge)(steps as u64)
    }

    /// Where the match of `pattern` from `at` ends. If there is none, the captures are as they were.
    fn attempt(&mut self, at: usize, pattern: &[u8]) -> Result<Option<usize>> {
        if self.depth == DEEPEST_BACKTRACKING {
            return Err(Error::runtime("the pattern is too complex"));
        }
        self.depth += 1;
        let end = self.sequence(at, pattern);
        self.depth -= 1;
        end
    }

    fn sequence(&mut self, mut at: usize, mut pattern: &[u8]) -> Result<Option<usize>> {
        loop {
            self.charge_steps(1)?;
            let (next, rest) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'(', b')', rest @ ..] => return self.open(Capture::Position(at), at, rest),
                [b'(', rest @ ..] => return self.open(Capture::Open(at), at, rest),
                [b')', rest @ ..] => return self.close(at, rest),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'b', ..] => return Err(malformed("%b needs two characters")),
                [b'%', b'f', rest @ ..] => self.frontier(at, rest)?,
                [b'%', digit @ b'0'..=b'9', rest @ ..] => (self.repeated_capture(at, *digit)?, rest),
                _ => {
                    let (class, rest) = split_class(pattern)?;
                    match rest {
                        [b'*', rest @ ..] => return self.longest(at, class, 0..usize::MAX, rest),
                        [b'+', rest @ ..] => return self.longest(at, class, 1..usize::MAX, rest),
                        [b'?', rest @ ..] => return self.longest(at, class, 0..2, rest),
                        [b'-', rest @ ..] => return self.shortest(at, class, rest),
                        _ => (self.accepts(at, class)?.then_some(at + 1), rest),
                    }
                }
            };
            let Some(next) = next else { return Ok(None) };
            at = next;
            pattern = rest;
        }
    }

    fn accepts(&mut self, at: usize, class: &[u8]) -> Result<bool> {
        self.charge_steps(1 + class.len() / SET_BYTES_PER_STEP)?;
        Ok(self.subject.get(at).is_some_and(|byte| is_in_class(*byte, class)))
    }

    fn longest(&mut self, at: usize, class: &[u8], counts: Range<usize>, rest: &[u8]) -> Result<Option<usize>> {
        let mut most = 0;
        while most + 1 < counts.end && self.accepts(at + most, class)? {
            most += 1;
        }
        for count in (counts.start..=most).rev() {
            if let Some(end) = self.attempt(at + count, rest)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, mut at: usize, class: &[u8], rest: &[u8]) -> Result<Option<usize>> {
        loop {
            let end = self.attempt(at, rest)?;
            if end.is_some() || !self.accepts(at, class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, rest: &[u8]) -> Result<Option<usize>> {
        if self.captures.len() == MOST_CAPTURES {
            return Err(malformed("too many captures"));
        }
        self.captures.push(capture);
        let end = self.attempt(at, rest)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, rest: &[u8]) -> Result<Option<usize>> {
        let innermost = self.captures.iter().enumerate().rev().find_map(|(index, capture)| match capture {
            Capture::Open(start) => Some((index, *start)),
            _ => None,
        });
        let (index, start) = innermost.ok_or_else(|| malformed("')' closes no capture"))?;
        self.captures[index] = Capture::Text(start..at);
        let end = self.attempt(at, rest)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Result<Option<usize>> {
        if self.subject.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut depth = 1;
        for (index, &byte) in self.subject.iter().enumerate().skip(at + 1) {
            self.charge_steps(1)?;
            if byte == close {
                depth -= 1;
            } else if byte == open {
                depth += 1;
            }
            if depth == 0 {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }

    fn frontier<'p>(&mut self, at: usize, pattern: &'p [u8]) -> Result<(Option<usize>, &'p [u8])> {
        if !pattern.starts_with(b"[") {
            return Err(malformed("%f needs a set"));
        }
        let (set, rest) = split_class(pattern)?;
        self.charge_steps(set.len() / SET_BYTES_PER_STEP)?;
        let is_inside = |index: usize| is_in_class(self.subject.get(index).copied().unwrap_or(0), set);
        let enters_set = !is_inside(at.wrapping_sub(1)) && is_inside(at);
        Ok((enters_set.then_some(at), rest))
    }

    fn repeated_capture(&mut self, at: usize, digit: u8) -> Result<Option<usize>> {
        let Some(Capture::Text(range)) = self.captures.get(usize::from(digit.wrapping_sub(b'1'))).cloned() else {
            return Err(malformed(&format!("%{} names no finished capture", char::from(digit))));
        };
        self.charge_steps(range.len() / BYTES_COMPARED_PER_STEP)?;
        Ok(self.subject[at..].starts_with(&self.subject[range.clone()]).then_some(at + range.len()))
    }
}

/// Splits off what stands for one character: `a`, `.`, `%d` or `[set]`.
fn split_class(pattern: &[u8]) -> Result<(&[u8], &[u8])> {
    let item_length = |index: usize| if pattern.get(index) == Some(&b'%') { 2 } else { 1 };
    let mut length = item_length(0);
    if pattern.starts_with(b"[") {
        length += usize::from(pattern.starts_with(b"[^"));
        // A set's first item may be a `]`.
        length += item_length(length);
        while *pattern.get(length).ok_or_else(|| malformed("a set lacks its ']'"))? != b']' {
            length += item_length(length);
        }
        length += 1;
    }
    pattern.split_at_checked(length).ok_or_else(|| malformed("it ends with '%'"))
}

fn is_in_class(byte: u8, class: &[u8]) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => is_in_named_class(byte, *letter),
        [b'[', b'^', items @ .., b']'] => !is_in_set(byte, items),
        [b'[', items @ .., b']'] => is_in_set(byte, items),
        _ => class == [byte],
    }
}

fn is_in_set(byte: u8, mut items: &[u8]) -> bool {
    loop {
        let (is_inside, rest) = match items {
            [] => return false,
            [b'%', letter, rest @ ..] => (is_in_named_class(byte, *letter), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [single, rest @ ..] => (*single == byte, rest),
        };
        if is_inside {
            return true;
        }
        items = rest;
    }
}

fn is_in_named_class(byte: u8, letter: u8) -> bool {
    let is_inside = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == letter,
    };
    is_inside != letter.is_ascii_uppercase()
}
