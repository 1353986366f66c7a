//! Statements to Lua 5.5.

use std::{borrow::Cow, mem};

use super::syntax::{Block, Branch, Expression, Function, Loop, LoopHeader, OnLine, Path, Statement, Suffix, Term};

/// Starts every name that the translation makes up. A script's own names are moved out of its way.
const PREFIX: &str = "_w_";

/// The functions of `library/operators.lua`.
const HELPERS: [&str; 12] = [
    "wrap",
    "divide",
    "remainder",
    "shift_left",
    "shift_right",
    "power",
    "keep_if_false",
    "or_kept",
    "joined",
    "count",
    "iterator",
    "method",
];

/// The longest text that a `$` may be replaced with, which keeps the output linear.
const LONGEST_DOLLAR: usize = 40;

/// How much of a script's name goes into a made-up one.
const LONGEST_HINT: usize = 12;

/// The most `and`, `or` or `elseif` that are written in a row. Lua's compiler walks the whole row to add one to it, so
/// a longer one is split to keep the time linear.
pub(super) const LONGEST_ROW: usize = 64;

pub(super) struct Emitter {
    text: String,
    line: u32,
    /// What each `$` of the current assignment stands for.
    pub(super) dollars: Vec<String>,
}

pub(super) fn chunk(block: &Block) -> String {
    let mut emitter = Emitter { text: String::new(), line: 1, dollars: Vec::new() };
    for helper in HELPERS {
        emitter.write(&format!("local {PREFIX}{helper}=(...).{helper};"));
    }
    // In a function of its own, the script has all of Lua's 200 locals to itself.
    emitter.write("return function(...) ");
    emitter.block(block);
    emitter.write(" end");
    emitter.text
}

/// Gives the variables in an error message the names that they have in the script.
pub(crate) fn without_generated_prefixes(message: &str) -> String {
    let mut parts = message.split(PREFIX);
    let mut clean = String::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('_') {
            Some(name) => clean.push_str(name),
            None => clean.extend([PREFIX, part]),
        }
    }
    clean
}

/// A name in the dialect that is a keyword in Lua 5.5.
pub(super) fn is_new_keyword(name: &str) -> bool {
    matches!(name, "goto" | "global")
}

pub(super) fn variable(name: &str) -> Cow<'_, str> {
    let is_taken = is_new_keyword(name) || name == "_ENV" || name.starts_with(PREFIX);
    if is_taken { format!("{PREFIX}0_{name}").into() } else { name.into() }
}

pub(super) fn field(name: &str) -> String {
    if is_new_keyword(name) { format!("[\"{name}\"]") } else { format!(".{name}") }
}

fn variables(names: &[&str]) -> String {
    names.iter().map(|name| variable(name)).collect::<Vec<_>>().join(",")
}

impl Emitter {
    pub(super) fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(super) fn open_helper(&mut self, name: &str) {
        self.text.extend([PREFIX, name, "("]);
    }

    pub(super) fn move_to(&mut self, line: u32) {
        while self.line < line {
            self.text.push('\n');
            self.line += 1;
        }
    }

    pub(super) fn separated<T>(&mut self, items: &[T], mut emit: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.write(if index == 0 { "" } else { "," });
            emit(self, item);
        }
    }

    fn block(&mut self, block: &[OnLine<Statement>]) {
        for statement in block {
            self.move_to(statement.line);
            self.statement(&statement.item);
            self.write(";");
        }
    }

    fn enclosed(&mut self, block: &[OnLine<Statement>]) {
        self.write("do ");
        self.block(block);
        self.write("end ");
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Call(call) => self.expression(call),
            Statement::Assign { targets, values, uses_dollar: true } => self.dollar_assignment(targets, values),
            Statement::Assign { targets, values, uses_dollar: false } => {
                self.separated(targets, |emitter, target| emitter.path(&target.start, &target.suffixes));
                self.write("=");
                self.expressions(values);
            }
            Statement::Local { names, values } => {
                self.write(&format!("local {}{}", variables(names), if values.is_empty() { "" } else { "=" }));
                self.expressions(values);
            }
            Statement::Function { target, function } => {
                let is_keyword =
                    |suffix: &OnLine<_>| matches!(suffix.item, Suffix::Field(name) if is_new_keyword(name));
                if target.suffixes.iter().any(is_keyword) {
                    self.path(&target.start, &target.suffixes);
                    self.write("=function");
                } else {
                    self.write("function ");
                    self.path(&target.start, &target.suffixes);
                }
                self.function(function);
            }
            Statement::LocalFunction { name, function } => {
                self.write(&format!("local function {}", variable(name)));
                self.function(function);
            }
            Statement::Do(block) => self.enclosed(block),
            Statement::If { branches, otherwise } => self.branches(branches, otherwise),
            Statement::Loop(loop_statement) => self.loop_statement(loop_statement),
            Statement::Return(values) => {
                // A tail call of a helper would take the script's line off the stack.
                let is_operation = matches!(values[..], [OnLine { item: Term::Chain(..), .. }]);
                self.write(if is_operation { "do return (" } else { "do return " });
                self.expressions(values);
                self.write(if is_operation { ") end" } else { " end" });
            }
            Statement::Break(depth) => self.write(&format!("goto break{depth}")),
            Statement::Continue(depth) => self.write(&format!("goto continue{depth}")),
        }
    }

    /// Writes from the opening bracket.
    pub(super) fn function(&mut self, function: &Function) {
        let dots = match (function.parameters.is_variadic, function.parameters.names.is_empty()) {
            (false, _) => "",
            (true, true) => "...",
            (true, false) => ",...",
        };
        self.write(&format!("({}{dots})", variables(&function.parameters.names)));
        let outer = mem::take(&mut self.dollars);
        self.block(&function.body);
        self.dollars = outer;
        self.write("end");
    }

    fn branches(&mut self, branches: &[Branch], otherwise: &Block) {
        if branches.len() > LONGEST_ROW {
            return self.many_branches(branches, otherwise);
        }
        self.open_branches(branches);
        if !otherwise.is_empty() {
            self.write("else ");
            self.block(otherwise);
        }
        self.write("end");
    }

    /// Writes several `if`s, each of which is tried only if no branch before it was taken.
    fn many_branches(&mut self, branches: &[Branch], otherwise: &Block) {
        let untaken = format!("{PREFIX}untaken");
        self.write(&format!("do local {untaken}=true;"));
        for row in branches.chunks(LONGEST_ROW) {
            self.write(&format!("if {untaken} then {untaken}=false;"));
            self.open_branches(row);
            self.write(&format!("else {untaken}=true end end "));
        }
        self.write(&format!("if {untaken} then "));
        self.block(otherwise);
        self.write("end end");
    }

    /// Writes an `if` up to its `else` or `end`.
    fn open_branches(&mut self, branches: &[Branch]) {
        for (index, branch) in branches.iter().enumerate() {
            self.write(if index == 0 { "if " } else { "elseif " });
            self.condition(&branch.condition);
            self.write(" then ");
            self.block(&branch.body);
        }
    }

    fn loop_statement(&mut self, loop_statement: &Loop) {
        self.write("do ");
        match &loop_statement.header {
            LoopHeader::Until(condition) => self.repeat(loop_statement, condition),
            LoopHeader::While(condition) => {
                self.write("while ");
                self.condition(condition);
                self.loop_body(loop_statement);
            }
            LoopHeader::Count { name, range } => {
                self.write(&format!("for {}=", variable(name)));
                self.separated(range, |emitter, bound| emitter.through_helper("count", bound));
                self.loop_body(loop_statement);
            }
            LoopHeader::Iterate { names, values } => {
                self.write(&format!("for {} in ", variables(names)));
                self.open_helper("iterator");
                self.expressions(values);
                self.write(")");
                self.loop_body(loop_statement);
            }
        }
        self.write(&format!(" ::break{}:: end", loop_statement.depth));
    }

    fn loop_body(&mut self, loop_statement: &Loop) {
        self.write(" do ");
        // In the dialect a loop's first variable can be assigned; in Lua 5.5 it is a constant.
        let first = match &loop_statement.header {
            LoopHeader::Count { name, .. } => Some(name),
            LoopHeader::Iterate { names, .. } => names.first(),
            LoopHeader::While(_) | LoopHeader::Until(_) => None,
        };
        if let Some(name) = first {
            self.write(&format!("local {0}={0};", variable(name)));
        }
        // A label that ends its block is outside the scope of the block's locals, so a jump may pass them.
        self.block(&loop_statement.body);
        self.write(&format!("::continue{}:: end", loop_statement.depth));
    }

    fn repeat(&mut self, loop_statement: &Loop, condition: &Expression) {
        let (early, late) =
            loop_statement.body.split_at(loop_statement.first_continue.unwrap_or(loop_statement.body.len()));
        self.write("repeat ");
        self.block(early);
        if late.is_empty() {
            self.write("until ");
            return self.condition(condition);
        }
        // The condition sees the body's locals, but a jump may not pass them. So each way to it has its own copy.
        let depth = loop_statement.depth;
        self.write("do ");
        self.block(late);
        self.write("if ");
        self.condition(condition);
        self.write(&format!(" then break end goto again{depth} end ::continue{depth}:: if "));
        self.condition(condition);
        self.write(&format!(" then break end ::again{depth}:: until false"));
    }

    /// Holds each target's table and key in locals, so that they are evaluated once however often `$` is used.
    fn dollar_assignment(&mut self, targets: &[Path], values: &[Expression]) {
        self.write("do ");
        let places: Vec<_> = (1..).zip(targets).map(|(number, target)| self.place(number, target)).collect();
        self.dollars = places.clone();
        for (index, place) in places.iter().enumerate().filter(|(_, place)| place.len() > LONGEST_DOLLAR) {
            self.dollars[index] = format!("{PREFIX}value{index}");
            self.write(&format!("local {PREFIX}value{index}={place};"));
        }
        self.write(&format!("{}=", places.join(",")));
        self.expressions(values);
        self.write(" end");
    }

    /// Declares the locals that a target needs, and returns the text that then stands for it.
    fn place(&mut self, number: usize, target: &Path) -> String {
        let start = if let Term::Name(name) = target.start.item { name } else { "table" };
        let Some((last, before)) = target.suffixes.split_last() else { return variable(start).into() };
        // Error messages will mention the local, so it is named after what it holds.
        let hint = if let Some(OnLine { item: Suffix::Field(name), .. }) = before.last() { name } else { start };
        let table = format!("{PREFIX}{number}_{hint:.LONGEST_HINT$}");
        self.write(&format!("local {table}="));
        self.path(&target.start, before);
        self.write(";");
        match &last.item {
            Suffix::Field(name) => table + &field(name),
            Suffix::Index(key) => {
                self.write(&format!("local {PREFIX}key{number}="));
                self.expression(key);
                self.write(";");
                format!("{table}[{PREFIX}key{number}]")
            }
            Suffix::Call { .. } => unreachable!("the parser lets no call be a target"),
        }
    }
}
