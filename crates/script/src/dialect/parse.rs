//! Tokens to statements.

use std::mem;

use super::{
    Result, SyntaxError,
    lexer::Token,
    syntax::{Block, Branch, Function, Loop, LoopHeader, OnLine, Parameters, Path, Statement, Suffix, Term},
};
use crate::limits;

pub(super) struct Parser<'a> {
    /// The next token is the last.
    ahead: Vec<OnLine<Token<'a>>>,
    pub(super) previous_line: u32,
    nesting: usize,
    /// Inside the condition of an `until`, even within a function there.
    in_until: bool,
    pub(super) scope: Scope,
}

/// What is known of the function being read.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) is_variadic: bool,
    pub(super) assignment: Option<Assignment>,
    /// For each open loop, whether it has had a `continue`.
    loops: Vec<bool>,
    /// Each `break` and `continue` since the outermost open loop began.
    jumps: usize,
}

/// The assignment whose right side is being read.
pub(super) struct Assignment {
    pub(super) targets: usize,
    pub(super) position: usize,
    pub(super) uses_dollar: bool,
}

pub(super) fn chunk(mut tokens: Vec<OnLine<Token<'_>>>) -> Result<Block<'_>> {
    tokens.reverse();
    let scope = Scope { is_variadic: true, ..Scope::default() };
    let mut parser = Parser { ahead: tokens, previous_line: 1, nesting: 0, in_until: false, scope };
    let block = parser.block()?;
    if *parser.peek() == Token::End { Ok(block) } else { Err(parser.expected("the end of the script")) }
}

impl<'a> Parser<'a> {
    pub(super) fn peek(&self) -> &Token<'a> {
        self.peek_past(0)
    }

    pub(super) fn peek_past(&self, skipped: usize) -> &Token<'a> {
        self.ahead.iter().nth_back(skipped).map_or(&Token::End, |token| &token.item)
    }

    pub(super) fn line(&self) -> u32 {
        self.ahead.last().map_or(self.previous_line, |token| token.line)
    }

    pub(super) fn advance(&mut self) -> Token<'a> {
        self.previous_line = self.line();
        self.ahead.pop().map_or(Token::End, |token| token.item)
    }

    pub(super) fn accept(&mut self, symbol: &'static str) -> bool {
        let is_next = *self.peek() == Token::Symbol(symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    pub(super) fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.accept(symbol) { Ok(()) } else { Err(self.expected(&format!("'{symbol}'"))) }
    }

    pub(super) fn close(&mut self, symbol: &'static str, opened_on: u32) -> Result<()> {
        if self.accept(symbol) {
            Ok(())
        } else {
            Err(self.expected(&format!("'{symbol}' (to close line {opened_on})")))
        }
    }

    pub(super) fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { line: self.line(), message: message.into() }
    }

    pub(super) fn expected(&self, what: &str) -> SyntaxError {
        self.error(format!("{what} expected near {}", self.peek()))
    }

    pub(super) fn name(&mut self) -> Result<&'a str> {
        let Token::Name(name) = *self.peek() else { return Err(self.expected("a name")) };
        self.advance();
        Ok(name)
    }

    /// One or more items with commas between them.
    pub(super) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == limits::NESTING {
            return Err(self.error(format!("nested deeper than the limit of {} levels", limits::NESTING)));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn at_block_end(&self) -> bool {
        matches!(self.peek(), Token::End | Token::Symbol("end" | "else" | "elseif" | "until"))
    }

    fn block(&mut self) -> Result<Block<'a>> {
        self.watched_block(|_, _| {})
    }

    /// Calls `after` with the index of each statement, once that has been read.
    fn watched_block(&mut self, mut after: impl FnMut(&Self, usize)) -> Result<Block<'a>> {
        let mut block = Block::new();
        while !self.at_block_end() {
            let line = self.line();
            let item = self.nested(Self::statement)?;
            self.accept(";");
            let must_end_block = matches!(item, Statement::Return(_) | Statement::Break(_) | Statement::Continue(_));
            if must_end_block && !self.at_block_end() {
                return Err(self.expected("the end of the block"));
            }
            after(self, block.len());
            block.push(OnLine { line, item });
        }
        Ok(block)
    }

    fn statement(&mut self) -> Result<Statement<'a>> {
        let line = self.line();
        let parse: fn(&mut Self, u32) -> Result<Statement<'a>> = match self.peek() {
            Token::Symbol("if") => Self::branches,
            Token::Symbol("do") => Self::plain_block,
            Token::Symbol("while") => Self::while_loop,
            Token::Symbol("for") => Self::for_loop,
            Token::Symbol("repeat") => Self::repeat_loop,
            Token::Symbol("function") => Self::named_function,
            Token::Symbol("local") => Self::local,
            Token::Symbol("return") => Self::return_values,
            Token::Symbol("break") => Self::break_loops,
            Token::Symbol("continue") => Self::continue_loop,
            _ => return self.call_or_assignment(),
        };
        self.advance();
        parse(self, line)
    }

    fn branches(&mut self, line: u32) -> Result<Statement<'a>> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.accept("elseif") {
            let condition = self.expression()?;
            self.accept("then");
            branches.push(Branch { condition, body: self.block()? });
        }
        let otherwise = if self.accept("else") { self.block()? } else { Block::new() };
        self.close("end", line)?;
        Ok(Statement::If { branches, otherwise })
    }

    fn plain_block(&mut self, line: u32) -> Result<Statement<'a>> {
        let block = self.block()?;
        self.close("end", line)?;
        Ok(Statement::Do(block))
    }

    fn while_loop(&mut self, line: u32) -> Result<Statement<'a>> {
        let condition = self.expression()?;
        self.finish_loop(LoopHeader::While(condition), line)
    }

    fn for_loop(&mut self, line: u32) -> Result<Statement<'a>> {
        let names = self.list(Self::name)?;
        let header = if names.len() == 1 && self.accept("=") {
            let range = self.list(Self::expression)?;
            if !matches!(range.len(), 2 | 3) {
                return Err(SyntaxError { line, message: "'for' takes a start, an end and perhaps a step".into() });
            }
            LoopHeader::Count { name: names[0], range }
        } else {
            self.expect("in")?;
            LoopHeader::Iterate { names, values: self.list(Self::expression)? }
        };
        self.finish_loop(header, line)
    }

    fn finish_loop(&mut self, header: LoopHeader<'a>, line: u32) -> Result<Statement<'a>> {
        self.accept("do");
        let (body, first_continue) = self.loop_body()?;
        self.close("end", line)?;
        Ok(Statement::Loop(Box::new(Loop { header, body, depth: self.scope.loops.len(), first_continue })))
    }

    fn repeat_loop(&mut self, line: u32) -> Result<Statement<'a>> {
        let (body, first_continue) = self.loop_body()?;
        self.close("until", line)?;
        // Such a loop's condition is written out twice, so one inside another would double the output each time.
        if self.in_until && first_continue.is_some() {
            return Err(self.error("a 'repeat' with a 'continue' cannot be inside the condition of an 'until'"));
        }
        let was_in_until = mem::replace(&mut self.in_until, true);
        let header = LoopHeader::Until(self.expression()?);
        self.in_until = was_in_until;
        Ok(Statement::Loop(Box::new(Loop { header, body, depth: self.scope.loops.len(), first_continue })))
    }

    fn loop_body(&mut self) -> Result<(Block<'a>, Option<usize>)> {
        let mut first_continue = None;
        self.scope.loops.push(false);
        let body = self.watched_block(|parser, index| {
            if parser.scope.loops.last() == Some(&true) {
                first_continue.get_or_insert(index);
            }
        })?;
        self.scope.loops.pop();
        if self.scope.loops.is_empty() {
            self.scope.jumps = 0;
        }
        Ok((body, first_continue))
    }

    fn count_jump(&mut self) -> Result<()> {
        self.scope.jumps += 1;
        if self.scope.jumps > limits::LOOP_JUMPS {
            return Err(self.error(format!("more 'break' and 'continue' than the limit of {}", limits::LOOP_JUMPS)));
        }
        Ok(())
    }

    fn break_loops(&mut self, line: u32) -> Result<Statement<'a>> {
        self.count_jump()?;
        let mut count = 1;
        if let Token::Number(number) = *self.peek() {
            self.advance();
            count = number.max(0) as usize;
        }
        let depth = self.scope.loops.len().checked_sub(count).filter(|_| count > 0);
        depth.map(Statement::Break).ok_or_else(|| SyntaxError { line, message: "no loop to break".into() })
    }

    fn continue_loop(&mut self, line: u32) -> Result<Statement<'a>> {
        self.count_jump()?;
        let Some(has_continue) = self.scope.loops.last_mut() else {
            return Err(SyntaxError { line, message: "no loop to continue".into() });
        };
        *has_continue = true;
        Ok(Statement::Continue(self.scope.loops.len() - 1))
    }

    fn return_values(&mut self, _line: u32) -> Result<Statement<'a>> {
        let is_bare = self.at_block_end() || *self.peek() == Token::Symbol(";");
        Ok(Statement::Return(if is_bare { Vec::new() } else { self.list(Self::expression)? }))
    }

    fn local(&mut self, line: u32) -> Result<Statement<'a>> {
        if self.accept("function") {
            return Ok(Statement::LocalFunction {
                name: self.name()?,
                function: self.function(Parameters::default(), line)?,
            });
        }
        let names = self.list(Self::name)?;
        let values = if self.accept("=") { self.list(Self::expression)? } else { Vec::new() };
        Ok(Statement::Local { names, values })
    }

    fn named_function(&mut self, line: u32) -> Result<Statement<'a>> {
        let mut target = Path { start: OnLine { line, item: Term::Name(self.name()?) }, suffixes: Vec::new() };
        let mut parameters = Parameters::default();
        while self.accept(".") {
            target.suffixes.push(OnLine { line, item: Suffix::Field(self.name()?) });
        }
        if self.accept(":") {
            target.suffixes.push(OnLine { line, item: Suffix::Field(self.name()?) });
            parameters.names.push("self");
        }
        Ok(Statement::Function { target, function: self.function(parameters, line)? })
    }

    /// Reads from the opening bracket, adding to `parameters`.
    pub(super) fn function(&mut self, mut parameters: Parameters<'a>, line: u32) -> Result<Function<'a>> {
        self.expect("(")?;
        let mut has_more = *self.peek() != Token::Symbol(")");
        while has_more {
            parameters.is_variadic = self.accept("...");
            if !parameters.is_variadic {
                parameters.names.push(self.name()?);
            }
            has_more = !parameters.is_variadic && self.accept(",");
        }
        self.expect(")")?;
        self.function_body(parameters, line)
    }

    pub(super) fn function_body(&mut self, parameters: Parameters<'a>, line: u32) -> Result<Function<'a>> {
        let outer = mem::replace(&mut self.scope, Scope { is_variadic: parameters.is_variadic, ..Scope::default() });
        let body = self.block()?;
        self.scope = outer;
        self.close("end", line)?;
        Ok(Function { parameters, body })
    }

    fn call_or_assignment(&mut self) -> Result<Statement<'a>> {
        let first = self.path()?;
        if first.is_call() {
            return Ok(Statement::Call(OnLine { line: first.start.line, item: Term::Path(Box::new(first)) }));
        }
        let mut targets = vec![first];
        while self.accept(",") {
            targets.push(self.path()?);
        }
        let is_value = |path: &Path| path.suffixes.is_empty() && !matches!(path.start.item, Term::Name(_));
        if targets.iter().any(|path| path.is_call() || is_value(path)) {
            return Err(self.error("only a variable or a field can be assigned"));
        }
        self.expect("=")?;
        let mut position = 0;
        let mut uses_dollar = false;
        let values = self.list(|parser| {
            position += 1;
            parser.scope.assignment = Some(Assignment { targets: targets.len(), position, uses_dollar: false });
            let value = parser.expression();
            uses_dollar |= parser.scope.assignment.take().is_some_and(|assignment| assignment.uses_dollar);
            value
        })?;
        Ok(Statement::Assign { targets, values, uses_dollar })
    }
}
