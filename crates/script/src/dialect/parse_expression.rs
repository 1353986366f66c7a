//! Tokens to expressions.

use super::{
    Result,
    lexer::Token,
    parse::Parser,
    syntax::{At, Expression, Form, Link, Operator, Path, Suffix},
};
use crate::limits;

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        self.binding_tighter_than(0)
    }

    fn binding_tighter_than(&mut self, floor: u8) -> Result<Expression<'a>> {
        self.nested(|parser| {
            let line = parser.line();
            let mut left = At { line, item: parser.operand()? };
            while let Some((_, precedence)) = parser.operator().filter(|(_, precedence)| *precedence > floor) {
                left = At { line, item: Form::Chain(Box::new(left), parser.links(precedence)?) };
            }
            Ok(left)
        })
    }

    fn operator(&self) -> Option<(Operator, u8)> {
        let Token::Symbol(symbol) = self.peek() else { return None };
        Operator::with_precedence(symbol)
    }

    fn links(&mut self, precedence: u8) -> Result<Vec<Link<'a>>> {
        let (mut links, mut nested) = (Vec::<Link>::new(), 0);
        while let Some((operator, _)) = self.operator().filter(|(_, next)| *next == precedence) {
            let is_flat = links.last().is_some_and(|link| link.operator.item.shares_brackets(operator));
            nested += usize::from(!is_flat || operator == Operator::Join);
            if nested > limits::NESTED_OPERATORS {
                return Err(self.error(format!("more operators in a row than the limit of {}", nested - 1)));
            }
            let line = self.line();
            // A power groups to the right, so its operand takes in the powers after it.
            let floor = precedence - u8::from(self.advance() == Token::Symbol("^"));
            links.push(Link { operator: At { line, item: operator }, operand: self.binding_tighter_than(floor)? });
        }
        Ok(links)
    }

    fn operand(&mut self) -> Result<Form<'a>> {
        let line = self.line();
        match *self.peek() {
            Token::Name(_) | Token::Dollar(_) | Token::Symbol("(") => {
                let path = self.path()?;
                return Ok(if path.suffixes.is_empty() { path.start.item } else { Form::Path(Box::new(path)) });
            }
            Token::Symbol("...") if !self.scope.is_variadic => {
                return Err(self.error("cannot use '...' outside a vararg function"));
            }
            _ => {}
        }
        Ok(match self.advance() {
            Token::Number(number) => Form::Number(number),
            Token::Text(text) => Form::Text(text),
            Token::Symbol(keyword @ ("nil" | "true" | "false" | "...")) => Form::Keyword(keyword),
            Token::Symbol("{") => self.table(line)?,
            Token::Symbol("function") => Form::Function(Box::new(self.function(Vec::new(), line)?)),
            Token::Symbol("do") => Form::Function(Box::new(self.function_body(Vec::new(), false, line)?)),
            Token::Symbol(operator @ ("not" | "-" | "#" | "~" | "!")) => {
                let operand = self.binding_tighter_than(Operator::UNARY_PRECEDENCE)?;
                Form::Unary(if operator == "!" { "~" } else { operator }, Box::new(operand))
            }
            other => return Err(super::SyntaxError { line, message: format!("a value expected near {other}") }),
        })
    }

    /// Reads on from the opening brace.
    fn table(&mut self, opened_on: u32) -> Result<Form<'a>> {
        let mut entries = Vec::new();
        while *self.peek() != Token::Symbol("}") {
            let key = if let (Token::Name(_), Token::Symbol("=")) = (self.peek(), self.peek_past(1)) {
                Some(At { line: self.line(), item: Form::Text(self.name()?.into()) })
            } else {
                self.index()?
            };
            if key.is_some() {
                self.expect("=")?;
            }
            entries.push((key, self.expression()?));
            if !self.accept(",") && !self.accept(";") {
                break;
            }
        }
        self.close("}", opened_on)?;
        Ok(Form::Table(entries))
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
        let mut path = Path { start: At { line: self.line(), item: self.path_start()? }, suffixes: Vec::new() };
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
            path.suffixes.push(At { line, item });
        }
    }

    fn path_start(&mut self) -> Result<Form<'a>> {
        let line = self.line();
        match *self.peek() {
            Token::Name(_) => Ok(Form::Name(self.name()?)),
            Token::Dollar(number) => self.dollar(number),
            Token::Symbol("(") => {
                self.advance();
                let inner = self.expression()?;
                self.close(")", line)?;
                Ok(Form::Bracketed(Box::new(inner)))
            }
            _ => Err(self.error(format!("unexpected {}", self.peek()))),
        }
    }

    fn dollar(&mut self, number: usize) -> Result<Form<'a>> {
        let Some(assignment) = &mut self.scope.assignment else {
            return Err(self.error("'$' can only be used on the right side of an assignment"));
        };
        let target = if number == 0 { assignment.position } else { number };
        if target > assignment.targets {
            return Err(self.error(format!("'$' stands for target {target}, which this assignment does not have")));
        }
        assignment.uses_dollar = true;
        self.advance();
        Ok(Form::Dollar(target - 1))
    }

    fn arguments(&mut self) -> Result<Vec<Expression<'a>>> {
        let line = self.line();
        match self.peek() {
            Token::Symbol("{") | Token::Text(_) => Ok(vec![At { line, item: self.operand()? }]),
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
