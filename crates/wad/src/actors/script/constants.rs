//! `const` and `enum`. Only where each value stands is kept, until it is asked for.

use std::sync::OnceLock;

use crate::{
    Name,
    actors::{
        expression::Evaluator,
        lexer::{Kind, Lexer, PARENTHESES},
    },
};

pub(in crate::actors) struct Constant {
    /// The offset of an expression in its file. A member of an enum counts on from the last that has one.
    at: Option<usize>,
    plus: f64,
    value: OnceLock<f64>,
}

impl Constant {
    fn new(at: Option<usize>, plus: f64) -> Self {
        Self { at, plus, value: OnceLock::new() }
    }

    pub(super) fn value(&self, text: &str, evaluator: Evaluator) -> f64 {
        // Not `get_or_init`: a constant may be defined by itself, and the evaluator's depth ends that.
        if let Some(value) = self.value.get() {
            return *value;
        }
        let start = self.at.map_or(Some(0.0), |at| evaluator.expression(&mut Lexer::new(text, at)));
        *self.value.get_or_init(|| start.unwrap_or(f64::NAN) + self.plus)
    }
}

/// Reads from after `const` to after its `=`.
pub(super) fn read_const(lexer: &mut Lexer) -> Option<(Name, Constant)> {
    let mut name = lexer.read_if(|token| token.kind == Kind::Word)?;
    // DECORATE names the type first.
    if let Some(after_type) = lexer.read_if(|token| token.kind == Kind::Word) {
        name = after_type;
    }
    lexer.eat("=").then(|| (Name::new(name.text), Constant::new(Some(lexer.at), 0.0)))
}

/// Reads from after `enum` to its closing brace.
pub(super) fn read_enum(lexer: &mut Lexer) -> Vec<(Name, Constant)> {
    let mut members = Vec::new();
    while lexer.read_if(|token| token.kind == Kind::Word || token.is(":")).is_some() {}
    if !lexer.eat("{") {
        return members;
    }
    let mut at = None;
    let mut plus = 0.0;
    while let Some(name) = lexer.read_if(|token| token.kind == Kind::Word) {
        if lexer.eat("=") {
            at = Some(lexer.at);
            plus = 0.0;
            while let Some(token) = lexer.read_if(|token| !token.is(",") && !token.is("}")) {
                if token.is("(") {
                    lexer.skip_past(PARENTHESES);
                }
            }
        }
        members.push((Name::new(name.text), Constant::new(at, plus)));
        plus += 1.0;
        if !lexer.eat(",") {
            break;
        }
    }
    lexer.eat("}");
    members
}
