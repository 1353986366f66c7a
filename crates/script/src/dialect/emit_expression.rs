//! Expressions to Lua 5.5. Each comes out as one operand, so Lua's own precedence never matters.

use super::{
    emit::{Emitter, LONGEST_ROW, field, is_new_keyword, variable},
    folding::folded,
    syntax::{Expression, OnLine, Operation, Operator, Suffix, TableEntry, Term},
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

fn operator_of(operations: &[Operation]) -> Operator {
    operations[0].operator.item
}

fn is_logic(operations: &[Operation]) -> bool {
    matches!(operator_of(operations), Operator::And | Operator::Or)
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
            Term::Keyword(keyword) => self.write(keyword),
            Term::Number(number) => self.write(&format!("({number})")),
            Term::Text(text) => self.write(&format!("\"{}\"", text.escape_ascii())),
            Term::Name(name) => self.write(&variable(name)),
            Term::Dollar(target) => self.write(&self.dollars[*target].clone()),
            Term::Function(function) => {
                self.write("function");
                self.function(function);
            }
            Term::Table(entries) => self.table(entries),
            Term::Bracketed(inner) => {
                self.write("(");
                self.expression(inner);
                self.write(")");
            }
            Term::Path(path) => self.path(&path.start, &path.suffixes),
            Term::Unary(operator, operand) => self.unary(operator, operand),
            Term::Chain(_, operations) if is_logic(operations) => {
                self.open_helper("or_kept");
                self.logic(expression, Want::Value, LiteralZero::False);
                self.write(")");
            }
            Term::Chain(first, operations) => self.chain(first, operations),
        }
    }

    fn table(&mut self, entries: &[TableEntry]) {
        self.write("{");
        self.separated(entries, |emitter, TableEntry { key, value }| {
            if let Some(key) = key {
                emitter.write("[");
                emitter.expression(key);
                emitter.write("]=");
            }
            emitter.expression(value);
        });
        self.write("}");
    }

    pub(super) fn path(&mut self, start: &Expression, suffixes: &[OnLine<Suffix>]) {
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
            ("-", Term::Number(number)) => return self.write(&format!("({})", number.wrapping_neg())),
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
    fn chain(&mut self, first: &Expression, operations: &[Operation]) {
        let runs =
            || operations.chunk_by(|operation, next| operation.operator.item.shares_brackets(next.operator.item));
        for run in runs().rev() {
            match operator_of(run) {
                Operator::Helper(name) => self.open_helper(name),
                Operator::Wrapping(_) => self.open_helper("wrap"),
                Operator::Concatenate => self.open_helper("joined"),
                _ => self.write("("),
            }
        }
        self.expression(first);
        for run in runs() {
            for operation in run {
                self.operator(&operation.operator);
                self.expression(&operation.operand);
            }
            self.write(")");
        }
    }

    fn operator(&mut self, operator: &OnLine<Operator>) {
        self.move_to(operator.line);
        let text = match operator.item {
            Operator::Or => "or",
            Operator::And => "and",
            Operator::Concatenate => "..",
            Operator::Helper(_) => ",",
            Operator::Compare(text) | Operator::Wrapping(text) | Operator::Bitwise(text) => text,
        };
        self.write(&format!(" {text} "));
    }

    /// Keeps Lua's `and` and `or`, for their short circuit, and makes each operand false where the dialect says so.
    fn logic(&mut self, expression: &Expression, want: Want, zero: LiteralZero) {
        self.move_to(expression.line);
        match (&expression.item, want) {
            _ if zero == LiteralZero::True && folded(expression) == Some(0) => self.write("(0)"),
            (Term::Bracketed(inner), _) => self.logic(inner, want, zero),
            (Term::Chain(first, operations), _) if is_logic(operations) => {
                self.logic_row(first, operations, want, zero)
            }
            (_, Want::Value) => self.through_helper("keep_if_false", expression),
            (Term::Unary("not", _), _) => self.expression(expression),
            (Term::Chain(_, operations), _) if matches!(operator_of(operations), Operator::Compare(_)) => {
                self.expression(expression)
            }
            _ => {
                self.write("((");
                self.expression(expression);
                self.write(" or 0)~=0)");
            }
        }
    }

    /// Operands joined by one of `and` and `or`. A long row is halved, which changes neither's result.
    fn logic_row(&mut self, first: &Expression, operations: &[Operation], want: Want, last_zero: LiteralZero) {
        let inner_zero = if operator_of(operations) == Operator::And { LiteralZero::True } else { LiteralZero::False };
        self.write("(");
        if operations.len() > LONGEST_ROW {
            let middle = operations.len() / 2;
            self.logic_row(first, &operations[..middle], want, inner_zero);
            self.operator(&operations[middle].operator);
            self.logic_row(&operations[middle].operand, &operations[middle + 1..], want, last_zero);
        } else {
            let mut operand = first;
            for operation in operations {
                self.logic(operand, want, inner_zero);
                self.operator(&operation.operator);
                operand = &operation.operand;
            }
            self.logic(operand, want, last_zero);
        }
        self.write(")");
    }
}
