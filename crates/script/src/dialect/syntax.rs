//! The syntax tree. Runs of operators and of suffixes are flat lists, so its depth is bounded by the nesting limit.

/// Something with the line that it starts on.
pub(super) struct OnLine<T> {
    pub(super) line: u32,
    pub(super) item: T,
}

pub(super) type Block<'a> = Vec<OnLine<Statement<'a>>>;
pub(super) type Expression<'a> = OnLine<Term<'a>>;

pub(super) enum Statement<'a> {
    Call(Expression<'a>),
    Assign {
        targets: Vec<Path<'a>>,
        values: Vec<Expression<'a>>,
        uses_dollar: bool,
    },
    Local {
        names: Vec<&'a str>,
        values: Vec<Expression<'a>>,
    },
    Function {
        target: Path<'a>,
        function: Function<'a>,
    },
    LocalFunction {
        name: &'a str,
        function: Function<'a>,
    },
    Do(Block<'a>),
    If {
        branches: Vec<Branch<'a>>,
        otherwise: Block<'a>,
    },
    Loop(Box<Loop<'a>>),
    Return(Vec<Expression<'a>>),
    /// Leaves the loop of this [`Loop::depth`].
    Break(usize),
    Continue(usize),
}

/// An `if` or an `elseif`.
pub(super) struct Branch<'a> {
    pub(super) condition: Expression<'a>,
    pub(super) body: Block<'a>,
}

pub(super) struct Loop<'a> {
    pub(super) header: LoopHeader<'a>,
    pub(super) body: Block<'a>,
    /// How many loops of the same function are around it.
    pub(super) depth: usize,
    /// The first statement of the body with a `continue` for this loop in it.
    pub(super) first_continue: Option<usize>,
}

pub(super) enum LoopHeader<'a> {
    While(Expression<'a>),
    Until(Expression<'a>),
    Count { name: &'a str, range: Vec<Expression<'a>> },
    Iterate { names: Vec<&'a str>, values: Vec<Expression<'a>> },
}

pub(super) struct Function<'a> {
    pub(super) parameters: Parameters<'a>,
    pub(super) body: Block<'a>,
}

#[derive(Default)]
pub(super) struct Parameters<'a> {
    pub(super) names: Vec<&'a str>,
    pub(super) is_variadic: bool,
}

pub(super) enum Term<'a> {
    /// `nil`, `true`, `false` or `...`.
    Keyword(&'static str),
    Number(i32),
    Text(Vec<u8>),
    Name(&'a str),
    /// The assignment's target of this index.
    Dollar(usize),
    Function(Box<Function<'a>>),
    Table(Vec<TableEntry<'a>>),
    Bracketed(Box<Expression<'a>>),
    Path(Box<Path<'a>>),
    Unary(&'static str, Box<Expression<'a>>),
    /// A first operand, and operations of one precedence.
    Chain(Box<Expression<'a>>, Vec<Operation<'a>>),
}

pub(super) struct TableEntry<'a> {
    pub(super) key: Option<Expression<'a>>,
    pub(super) value: Expression<'a>,
}

/// An operator and its right operand.
pub(super) struct Operation<'a> {
    pub(super) operator: OnLine<Operator>,
    pub(super) operand: Expression<'a>,
}

/// `a.b[c]:d(e)`.
pub(super) struct Path<'a> {
    pub(super) start: Expression<'a>,
    pub(super) suffixes: Vec<OnLine<Suffix<'a>>>,
}

impl Path<'_> {
    pub(super) fn is_call(&self) -> bool {
        matches!(self.suffixes.last(), Some(OnLine { item: Suffix::Call { .. }, .. }))
    }
}

pub(super) enum Suffix<'a> {
    Field(&'a str),
    Index(Expression<'a>),
    Call { method: Option<&'a str>, arguments: Vec<Expression<'a>> },
}

/// A binary operator, by how Lua 5.5 can do its work. The text is Lua's operator or the helper's name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Or,
    And,
    Compare(&'static str),
    Concatenate,
    /// Lua's own, with the result wrapped to 32 bits.
    Wrapping(&'static str),
    /// Lua's own, which keeps 32-bit operands within 32 bits.
    Bitwise(&'static str),
    /// Lua's own would give another result.
    Helper(&'static str),
}

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Precedence {
    Lowest,
    Or,
    And,
    Comparison,
    Concatenation,
    Sum,
    Product,
    Unary,
    Power,
}

impl Operator {
    pub(super) fn with_precedence(symbol: &'static str) -> Option<(Self, Precedence)> {
        Some(match symbol {
            "or" => (Self::Or, Precedence::Or),
            "and" => (Self::And, Precedence::And),
            "==" | "~=" | "<" | "<=" | ">" | ">=" => (Self::Compare(symbol), Precedence::Comparison),
            "!=" => (Self::Compare("~="), Precedence::Comparison),
            ".." => (Self::Concatenate, Precedence::Concatenation),
            "+" | "-" => (Self::Wrapping(symbol), Precedence::Sum),
            "&" | "|" => (Self::Bitwise(symbol), Precedence::Sum),
            "^^" => (Self::Bitwise("~"), Precedence::Sum),
            "*" => (Self::Wrapping(symbol), Precedence::Product),
            "/" => (Self::Helper("divide"), Precedence::Product),
            "%" => (Self::Helper("remainder"), Precedence::Product),
            "<<" => (Self::Helper("shift_left"), Precedence::Product),
            ">>" => (Self::Helper("shift_right"), Precedence::Product),
            "^" => (Self::Helper("power"), Precedence::Power),
            _ => return None,
        })
    }

    /// Whether `next`, of the same precedence, can follow within one pair of brackets in Lua 5.5.
    pub(super) fn shares_brackets(self, next: Self) -> bool {
        match (self, next) {
            (Self::Helper(_), _) => false,
            (Self::Wrapping(_), Self::Wrapping(_)) | (Self::Compare(_), Self::Compare(_)) => true,
            _ => self == next,
        }
    }
}
