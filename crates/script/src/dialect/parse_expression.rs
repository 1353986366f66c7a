//! Tokens to expressions.

use super::{
    Result,
    lexer::Token,
    parse::Parser,
    syntax::{Expression, OnLine, Operation, Operator, Parameters, Path, Precedence, Suffix, TableEntry, Term},
};
use crate::limits;

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        self.binding_tighter_than(Precedence::Lowest)
    }

    fn binding_tighter_than(&mut self, bound: Precedence) -> Result<Expression<'a>> {
        self.nested(|parser| {
            let line = parser.line();
            let mut left = OnLine { line, item: parser.operand()? };
            while let Some((_, precedence)) = parser.operator().filter(|(_, precedence)| *precedence > bound) {
                left = OnLine { line, item: Term::Chain(Box::new(left), parser.operations(precedence)?) };
            }
            Ok(left)
        })
    }

    fn operator(&self) -> Option<(Operator, Precedence)> {
        let Token::Symbol(symbol) = self.peek() else { return None };
        Operator::with_precedence(symbol)
    }

    fn operations(&mut self, precedence: Precedence) -> Result<Vec<Operation<'a>>> {
        let mut operations = Vec::<Operation>::new();
        let mut nested = 0;
        while let Some((operator, _)) = self.operator().filter(|(_, next)| *next == precedence) {
            let is_flat = operations.last().is_some_and(|operation| operation.operator.item.shares_brackets(operator));
            if !is_flat || operator == Operator::Concatenate {
                nested += 1;
            }
            if nested > limits::NESTED_OPERATORS {
                return Err(self.error(format!("more operators in a row than the limit of {}", nested - 1)));
            }
            let line = self.line();
            self.advance();
            // A power groups to the right, so its operand takes in the powers after it.
            let bound = if precedence == Precedence::Power { Precedence::Unary } else { precedence };
            operations.push(Operation {
                operator: OnLine { line, item: operator },
                operand: self.binding_tighter_than(bound)?,
            });
        }
        Ok(operations)
    }

    fn operand(&mut self) -> Result<Term<'a>> {
        let line = self.line();
        match *self.peek() {
            Token::Name(_) | Token::Dollar(_) | Token::Symbol("(") => {
                let path = self.path()?;
                return Ok(if path.suffixes.is_empty() { path.start.item } else { Term::Path(Box::new(path)) });
            }
            Token::Symbol("...") if !self.scope.is_variadic => {
                return Err(self.error("cannot use '...' outside a vararg function"));
            }
            _ => {}
        }
        Ok(match self.advance() {
            Token::Number(number) => Term::Number(number),
            Token::Text(text) => Term::Text(text),
            Token::Symbol(keyword @ ("nil" | "true" | "false" | "...")) => Term::Keyword(keyword),
            Token::Symbol("{") => self.table(line)?,
            Token::Symbol("function") => Term::Function(Box::new(self.function(Parameters::default(), line)?)),
            Token::Symbol("do") => Term::Function(Box::new(self.function_body(Parameters::default(), line)?)),
            Token::Symbol(operator @ ("not" | "-" | "#" | "~" | "!")) => {
                let operand = self.binding_tighter_than(Precedence::Unary)?;
                Term::Unary(if operator == "!" { "~" } else { operator }, Box::new(operand))
            }
            other => return Err(super::SyntaxError { line, message: format!("a value expected near {other}") }),
        })
    }

    /// Reads on from the opening brace.
    fn table(&mut self, opened_on: u32) -> Result<Term<'a>> {
        let mut entries = Vec::new();
        while *self.peek() != Token::Symbol("}") {
            let key = if let (Token::Name(_), Token::Symbol("=")) = (self.peek(), self.peek_past(1)) {
                Some(OnLine { line: self.line(), item: Term::Text(self.name()?.into()) })
            } else {
                self.index()?
            };
            if key.is_some() {
                self.expect("=")?;
            }
            entries.push(TableEntry { key, value: self.expression()? });
            if !self.accept(",") && !self.accept(";") {
                break;
            }
        }
        self.close("}", opened_on)?;
        Ok(Term::Table(entries))
    }

    fn index(&mut self) -> Result<Option<Expression<'a>>> {
        if !self.accept("[") {
            return Ok(None);
        }
        let key = self.expression()?;
        self.expect("]")?;
        Ok(Some(key))
    }

    pub(super) fn path(&mut self) -> Result<Path<'a>> {
        let mut path = Path { start: OnLine { line: self.line(), item: self.path_start()? }, suffixes: Vec::new() };
        loop {
            let line = self.line();
            let item = if self.accept(".") {
                Suffix::Field(self.name()?)
            } else if let Some(key) = self.index()? {
                Suffix::Index(key)
            } else if self.accept(":") {
                Suffix::Call { method: Some(self.name()?), arguments: self.arguments()? }
            } else if matches!(self.peek(), Token::Symbol("(" | "{") | Token::Text(_)) {
                Suffix::Call { method: None, arguments: self.arguments()? }
            } else {
                return Ok(path);
            };
            path.suffixes.push(OnLine { line, item });
        }
    }

    fn path_start(&mut self) -> Result<Term<'a>> {
        let line = self.line();
        match *self.peek() {
            Token::Name(_) => Ok(Term::Name(self.name()?)),
            Token::Dollar(number) => self.dollar(number),
            Token::Symbol("(") => {
                self.advance();
                let inner = self.expression()?;
                self.close(")", line)?;
                Ok(Term::Bracketed(Box::new(inner)))
            }
            _ => Err(self.error(format!("unexpected {}", self.peek()))),
        }
    }

    fn dollar(&mut self, number: usize) -> Result<Term<'a>> {
        let Some(assignment) = &mut self.scope.assignment else {
            return Err(self.error("'$' can only be used on the right side of an assignment"));
        };
        let target = if number == 0 { assignment.position } else { number };
        if target > assignment.targets {
            return Err(self.error(format!("'$' stands for target {target}, which this assignment does not have")));
        }
        assignment.uses_dollar = true;
        self.advance();
        Ok(Term::Dollar(target - 1))
    }

    fn arguments(&mut self) -> Result<Vec<Expression<'a>>> {
        let line = self.line();
        match self.peek() {
            Token::Symbol("{") | Token::Text(_) => Ok(vec![OnLine { line, item: self.operand()? }]),
            Token::Symbol("(") if line != self.previous_line => {
                Err(self.error("ambiguous syntax: this '(' could start a call or a new statement"))
            }
            _ => {
                self.expect("(")?;
                let is_empty = *self.peek() == Token::Symbol(")");
                let arguments = if is_empty { Vec::new() } else { self.list(Self::expression)? };
                self.close(")", line)?;
                Ok(arguments)
            }
        }
    }
}
