//! Arithmetic on numbers and constants. A value that only the running game knows is NaN, and so is all that it goes into.

use super::lexer::{Kind, Lexer, PARENTHESES};
use crate::{Name, limits};

/// The value of a constant, given its name and how deep in other expressions it stands.
pub(super) type Constants<'a> = &'a dyn Fn(&str, usize) -> f64;

#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a> {
    pub(super) constants: Constants<'a>,
    pub(super) depth: usize,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(constants: Constants<'a>) -> Self {
        Self { constants, depth: 0 }
    }

    /// `None` if no expression comes next.
    pub(super) fn expression(self, lexer: &mut Lexer) -> Option<f64> {
        self.operation(lexer, 0)
    }

    fn operation(self, lexer: &mut Lexer, least_precedence: u8) -> Option<f64> {
        let mut left = self.operand(lexer)?;
        loop {
            let mut ahead = *lexer;
            let Some((sign, precedence)) = operator(&mut ahead).filter(|(_, rank)| *rank >= least_precedence) else {
                return Some(left);
            };
            *lexer = ahead;
            left = apply(sign, left, self.operation(lexer, precedence + 1)?);
        }
    }

    /// A number, a constant, a call or an expression in parentheses, with any signs before it.
    pub(super) fn operand(self, lexer: &mut Lexer) -> Option<f64> {
        if self.depth >= limits::EXPRESSION_DEPTH {
            return None;
        }
        let inner = Self { depth: self.depth + 1, ..self };
        let token = lexer.read_if(|token| token.kind != Kind::Sign || matches!(token.text, "-" | "+" | "~" | "("))?;
        Some(match (token.kind, token.text) {
            (Kind::Number | Kind::Text, text) => number(text),
            (Kind::Word, name) => {
                // A generator of random numbers may be named.
                if lexer.eat("[") {
                    lexer.skip_past(["[", "]"]);
                }
                if lexer.eat("(") { inner.call(name, lexer) } else { (self.constants)(name, inner.depth) }
            }
            (_, "-") => -inner.operand(lexer)?,
            (_, "+") => inner.operand(lexer)?,
            (_, "~") => -inner.operand(lexer)? - 1.0,
            _ => inner.call("", lexer),
        })
    }

    /// Reads from after the opening parenthesis. A random number is taken to be the middle of its range.
    fn call(self, function: &str, lexer: &mut Lexer) -> f64 {
        let first = self.expression(lexer);
        let second = if lexer.eat(",") { self.expression(lexer) } else { None };
        let is_whole = lexer.peek().is_some_and(|token| token.is(")"));
        lexer.skip_past(PARENTHESES);
        match (Name::new(function).as_str(), first.filter(|_| is_whole), second) {
            ("" | "DOUBLE" | "FLOAT", Some(value), None) => value,
            ("INT", Some(value), None) => value.trunc(),
            ("RANDOM" | "FRANDOM", Some(least), Some(most)) => least.midpoint(most),
            _ => f64::NAN,
        }
    }
}

fn operator(lexer: &mut Lexer) -> Option<(char, u8)> {
    let sign = lexer.read_if(|token| token.kind == Kind::Sign)?.text;
    let precedence = match sign {
        "|" => 1,
        "^" => 2,
        "&" => 3,
        "<" | ">" if lexer.eat(sign) => 4,
        "+" | "-" => 5,
        "*" | "/" | "%" => 6,
        _ => return None,
    };
    Some((sign.chars().next()?, precedence))
}

fn apply(sign: char, left: f64, right: f64) -> f64 {
    let [left_bits, right_bits] = [left, right].map(|value| value as i64 as i32);
    let result = match sign {
        _ if left.is_nan() || right.is_nan() => f64::NAN,
        '+' => left + right,
        '-' => left - right,
        '*' => left * right,
        '/' => left / right,
        '%' => left % right,
        '|' => (left_bits | right_bits).into(),
        '^' => (left_bits ^ right_bits).into(),
        '&' => (left_bits & right_bits).into(),
        '<' => left_bits.wrapping_shl(right_bits as u32).into(),
        _ => left_bits.wrapping_shr(right_bits as u32).into(),
    };
    if result.is_finite() { result } else { f64::NAN }
}

fn number(text: &str) -> f64 {
    let value = match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
        None => text.trim_end_matches(['f', 'F', 'u', 'U']).parse().ok(),
    };
    value.filter(|value: &f64| value.is_finite()).unwrap_or(f64::NAN)
}
