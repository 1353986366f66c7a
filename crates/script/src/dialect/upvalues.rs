//! Finds functions that use more locals of the functions around them than the game allows. Lua 5.5 allows more.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    SyntaxError,
    syntax::{Block, Expression, Function, Loop, LoopHeader, Path, Statement, Suffix, Term},
};

const MOST_UPVALUES: usize = 60;

pub(super) fn faults(chunk: &Block) -> Vec<SyntaxError> {
    let mut scopes = Scopes::default();
    scopes.block(chunk);
    scopes.faults
}

#[derive(Default)]
struct Scopes<'a> {
    /// Those in scope, outermost first.
    locals: Vec<&'a str>,
    /// For each name, its indices in `locals`.
    declarations: FxHashMap<&'a str, Vec<usize>>,
    /// Those that are open, outermost first.
    functions: Vec<OpenFunction>,
    faults: Vec<SyntaxError>,
}

struct OpenFunction {
    /// Locals before this index are not its own.
    first_local: usize,
    upvalues: FxHashSet<usize>,
}

impl<'a> Scopes<'a> {
    fn declare(&mut self, names: &[&'a str]) {
        for name in names {
            self.declarations.entry(name).or_default().push(self.locals.len());
            self.locals.push(name);
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer_count = self.locals.len();
        visit(self);
        for name in self.locals.drain(outer_count..) {
            self.declarations.entry(name).or_default().pop();
        }
    }

    /// A local is an upvalue of every function between its declaration and its use.
    fn use_name(&mut self, name: &str, line: u32) {
        let Some(&local) = self.declarations.get(name).and_then(|indices| indices.last()) else { return };
        for function in self.functions.iter_mut().rev().take_while(|function| local < function.first_local) {
            if function.upvalues.insert(local) && function.upvalues.len() == MOST_UPVALUES + 1 {
                let message = format!("a function uses more than {MOST_UPVALUES} locals from outside it");
                self.faults.push(SyntaxError { line, message });
            }
        }
    }

    fn block(&mut self, block: &Block<'a>) {
        self.scoped(|scopes| scopes.statements(block));
    }

    fn statements(&mut self, block: &Block<'a>) {
        block.iter().for_each(|statement| self.statement(&statement.item));
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::Call(call) => self.expression(call),
            Statement::Assign { targets, values, .. } => {
                targets.iter().for_each(|target| self.path(target));
                self.expressions(values);
            }
            Statement::Local { names, values } => {
                self.expressions(values);
                self.declare(names);
            }
            Statement::Function { target, function } => {
                self.path(target);
                self.function(function);
            }
            Statement::LocalFunction { name, function } => {
                self.declare(&[name]);
                self.function(function);
            }
            Statement::Do(block) => self.block(block),
            Statement::If { branches, otherwise } => {
                for branch in branches {
                    self.expression(&branch.condition);
                    self.block(&branch.body);
                }
                self.block(otherwise);
            }
            Statement::Loop(statement) => self.scoped(|scopes| scopes.loop_statement(statement)),
            Statement::Return(values) => self.expressions(values),
            Statement::Break(_) | Statement::Continue(_) => {}
        }
    }

    fn loop_statement(&mut self, statement: &Loop<'a>) {
        match &statement.header {
            LoopHeader::While(condition) => self.expression(condition),
            LoopHeader::Count { name, range } => {
                self.expressions(range);
                self.declare(&[name]);
            }
            LoopHeader::Iterate { names, values } => {
                self.expressions(values);
                self.declare(names);
            }
            LoopHeader::Until(_) => {}
        }
        self.statements(&statement.body);
        if let LoopHeader::Until(condition) = &statement.header {
            self.expression(condition);
        }
    }

    fn function(&mut self, function: &Function<'a>) {
        self.functions.push(OpenFunction { first_local: self.locals.len(), upvalues: FxHashSet::default() });
        self.scoped(|scopes| {
            scopes.declare(&function.parameters.names);
            scopes.statements(&function.body);
        });
        self.functions.pop();
    }

    fn path(&mut self, path: &Path<'a>) {
        self.expression(&path.start);
        for suffix in &path.suffixes {
            match &suffix.item {
                Suffix::Field(_) => {}
                Suffix::Index(key) => self.expression(key),
                Suffix::Call { arguments, .. } => self.expressions(arguments),
            }
        }
    }

    fn expressions(&mut self, expressions: &[Expression<'a>]) {
        expressions.iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, expression: &Expression<'a>) {
        match &expression.item {
            Term::Keyword(_) | Term::Number(_) | Term::Text(_) | Term::Dollar(_) => {}
            Term::Name(name) => self.use_name(name, expression.line),
            Term::Function(function) => self.function(function),
            Term::Table(entries) => {
                for entry in entries {
                    self.expressions(entry.key.as_slice());
                    self.expression(&entry.value);
                }
            }
            Term::Bracketed(inner) | Term::Unary(_, inner) => self.expression(inner),
            Term::Path(path) => self.path(path),
            Term::Chain(first, operations) => {
                self.expression(first);
                operations.iter().for_each(|operation| self.expression(&operation.operand));
            }
        }
    }
}
