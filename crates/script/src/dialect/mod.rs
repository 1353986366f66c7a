//! Translates the game's dialect to Lua 5.5, keeping every token on its line.

mod emit;
mod emit_expression;
mod folding;
mod lexer;
mod parse;
mod parse_expression;
mod quoted;
mod syntax;
mod upvalues;

use std::fmt;

pub(crate) use self::{emit::without_generated_prefixes, lexer::parse_number};
use crate::limits;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    /// Counted from 1.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for SyntaxError {}

type Result<T> = std::result::Result<T, SyntaxError>;

/// Translates a script to a Lua 5.5 chunk that takes the table of the dialect's operators and returns the script as a
/// function. The output is at most 64 times as long as the input, plus a header of under 1 KiB.
pub fn translate(source: &[u8]) -> Result<Vec<u8>> {
    Translation::of(source).map(|translation| translation.chunk)
}

pub(crate) struct Translation {
    pub(crate) chunk: Vec<u8>,
    /// What the game's compiler would refuse, though it can be translated.
    pub(crate) faults_in_game: Vec<SyntaxError>,
}

impl Translation {
    pub(crate) fn of(source: &[u8]) -> Result<Self> {
        if source.len() > limits::SOURCE_BYTES {
            let message = format!("the script is longer than the limit of {} MiB", limits::SOURCE_BYTES >> 20);
            return Err(SyntaxError { line: 1, message });
        }
        let (tokens, mut faults_in_game) = lexer::tokens(source)?;
        let block = parse::chunk(tokens)?;
        faults_in_game.extend(upvalues::faults(&block));
        Ok(Self { chunk: emit::chunk(&block).into_bytes(), faults_in_game })
    }
}
