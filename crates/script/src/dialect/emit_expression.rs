//! Expressions to Lua 5.5. Each comes out as one operand, so Lua's own precedence never matters.

use super::{
    emit::{Emitter, field, is_new_keyword, variable},
    syntax::{At, Expression, Form, Link, Operator, Suffix},
};

/// What is wanted of a tree of `and` and `or`.
#[derive(Clone, Copy)]
enum Want {
    Truth,
    Value,
}

/// The game's compiler takes a literal 0 for true wherever it would jump on false, which is everywhere but before `or`.
#[derive(Clone, Copy, PartialEq)]
enum LiteralZero {
    True,
    False,
}

fn operator_of(links: &[Link]) -> Operator {
    links[0].operator.item
}

impl Emitter {
    pub(super) fn expressions(&mut self, expressions: &[Expression]) {
        self.separated(expressions, Self::expression);
    }

    pub(super) fn through_helper(&mut self, helper: &str, expression: &Expression) {
        self.open_helper(helper);
        self.expression(expression);
        self.write(")");
    }

    pub(super) fn condition(&mut self, condition: &Expression) {
        self.logic(condition, Want::Truth, LiteralZero::True);
    }

    pub(super) fn expression(&mut self, expression: &Expression) {
        self.move_to(expression.line);
        match &expression.item {
            Form::Keyword(keyword) => self.write(keyword),
            Form::Number(number) => self.write(&format!("({number})")),
            Form::Text(text) => self.write(&format!("\"{}\"", text.escape_ascii())),
            Form::Name(name) => self.write(&variable(name)),
            Form::Dollar(target) => self.write(&self.dollars[*target].clone()),
            Form::Function(function) => {
                self.write("function");
                self.function(function);
            }
            Form::Table(entries) => self.table(entries),
            Form::Bracketed(inner) => {
                self.write("(");
                self.expression(inner);
                self.write(")");
            }
            Form::Path(path) => self.path(&path.start, &path.suffixes),
            Form::Unary(operator, operand) => self.unary(operator, operand),
            Form::Chain(_, links) if matches!(operator_of(links), Operator::And | Operator::Or) => {
                self.open_helper("release");
                self.logic(expression, Want::Value, LiteralZero::False);
                self.write(")");
            }
            Form::Chain(first, links) => self.chain(first, links),
        }
    }

    fn table(&mut self, entries: &[(Option<Expression>, Expression)]) {
        self.write("{");
        self.separated(entries, |emitter, (key, value)| {
            if let Some(key) = key {
                emitter.write("[");
                emitter.expression(key);
                emitter.write("]=");
            }
            emitter.expression(value);
        });
        self.write("}");
    }

    pub(super) fn path(&mut self, start: &Expression, suffixes: &[At<Suffix>]) {
        for suffix in suffixes {
            if matches!(suffix.item, Suffix::Call { method: Some(name), .. } if is_new_keyword(name)) {
                self.open_helper("method");
            }
        }
        self.expression(start);
        for suffix in suffixes {
            self.move_to(suffix.line);
            match &suffix.item {
                Suffix::Field(name) => self.write(&field(name)),
                Suffix::Index(key) => {
                    self.write("[");
                    self.expression(key);
                    self.write("]");
                }
                Suffix::Call { method, arguments } => {
                    match method {
                        Some(name) if is_new_keyword(name) => self.write(&format!(",\"{name}\")(")),
                        Some(name) => self.write(&format!(":{name}(")),
                        None => self.write("("),
                    }
                    self.expressions(arguments);
                    self.write(")");
                }
            }
        }
    }

    fn unary(&mut self, operator: &str, operand: &Expression) {
        match (operator, &operand.item) {
            ("-", Form::Number(number)) => return self.write(&format!("({})", number.wrapping_neg())),
            ("-", _) => self.open_helper("wrap"),
            _ => self.write("("),
        }
        self.write(operator);
        self.write(" ");
        if operator == "not" {
            self.condition(operand)
        } else {
            self.expression(operand)
        }
        self.write(")");
    }

    /// Lua's own operators do the work where they can, since their errors name the variable at fault.
    fn chain(&mut self, first: &Expression, links: &[Link]) {
        let runs = || links.chunk_by(|link, next| link.operator.item.shares_brackets(next.operator.item));
        for run in runs().rev() {
            match operator_of(run) {
                Operator::Helper(name) => self.open_helper(name),
                Operator::Wrapping(_) => self.open_helper("wrap"),
                Operator::Join => self.open_helper("joined"),
                _ => self.write("("),
            }
        }
        self.expression(first);
        for run in runs() {
            for link in run {
                self.operator(&link.operator);
                self.expression(&link.operand);
            }
            self.write(")");
        }
    }

    fn operator(&mut self, operator: &At<Operator>) {
        self.move_to(operator.line);
        let text = match operator.item {
            Operator::Or => "or",
            Operator::And => "and",
            Operator::Join => "..",
            Operator::Helper(_) => ",",
            Operator::Compare(text) | Operator::Wrapping(text) | Operator::Bitwise(text) => text,
        };
        self.write(&format!(" {text} "));
    }

    /// Keeps Lua's `and` and `or`, for their short circuit, and makes each operand false where the dialect says so.
    fn logic(&mut self, expression: &Expression, want: Want, zero: LiteralZero) {
        self.move_to(expression.line);
        match (&expression.item, want) {
            (Form::Number(0), _) if zero == LiteralZero::True => self.write("(0)"),
            (Form::Bracketed(inner), _) => self.logic(inner, want, zero),
            (Form::Chain(first, links), _) if matches!(operator_of(links), Operator::And | Operator::Or) => {
                let inner_zero =
                    if operator_of(links) == Operator::And { LiteralZero::True } else { LiteralZero::False };
                self.write("(");
                let mut operand = &**first;
                for link in links {
                    self.logic(operand, want, inner_zero);
                    self.operator(&link.operator);
                    operand = &link.operand;
                }
                self.logic(operand, want, zero);
                self.write(")");
            }
            (_, Want::Value) => self.through_helper("hold", expression),
            (Form::Unary("not", _), _) => self.expression(expression),
            (Form::Chain(_, links), _) if matches!(operator_of(links), Operator::Compare(_)) => {
                self.expression(expression)
            }
            _ => {
                self.write("((");
                self.expression(expression);
                self.write(" or 0)~=0)");
            }
        }
    }
}
