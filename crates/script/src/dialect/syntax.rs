//! The syntax tree. Runs of operators and of suffixes are flat lists, so its depth is bounded by the nesting limit.

/// Something with the line that it starts on.
pub(super) struct At<T> {
    pub(super) line: u32,
    pub(super) item: T,
}

pub(super) type Block<'a> = Vec<At<Statement<'a>>>;
pub(super) type Expression<'a> = At<Form<'a>>;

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
        branches: Vec<(Expression<'a>, Block<'a>)>,
        otherwise: Block<'a>,
    },
    Loop(Box<Loop<'a>>),
    Return(Vec<Expression<'a>>),
    /// Leaves the loop of this [`Loop::depth`].
    Break(usize),
    Continue(usize),
}

pub(super) struct Loop<'a> {
    pub(super) control: Control<'a>,
    pub(super) body: Block<'a>,
    /// How many loops of the same function are around it.
    pub(super) depth: usize,
    /// The first statement of the body with a `continue` for this loop in it.
    pub(super) first_continue: Option<usize>,
}

pub(super) enum Control<'a> {
    While(Expression<'a>),
    Until(Expression<'a>),
    Count { name: &'a str, range: Vec<Expression<'a>> },
    Iterate { names: Vec<&'a str>, values: Vec<Expression<'a>> },
}

pub(super) struct Function<'a> {
    pub(super) parameters: Vec<&'a str>,
    pub(super) is_variadic: bool,
    pub(super) body: Block<'a>,
}

pub(super) enum Form<'a> {
    /// `nil`, `true`, `false` or `...`.
    Keyword(&'static str),
    Number(i32),
    Text(Vec<u8>),
    Name(&'a str),
    /// The assignment's target of this index.
    Dollar(usize),
    Function(Box<Function<'a>>),
    Table(Vec<(Option<Expression<'a>>, Expression<'a>)>),
    Bracketed(Box<Expression<'a>>),
    Path(Box<Path<'a>>),
    Unary(&'static str, Box<Expression<'a>>),
    /// Operators of one precedence, each with its right operand.
    Chain(Box<Expression<'a>>, Vec<Link<'a>>),
}

pub(super) struct Link<'a> {
    pub(super) operator: At<Operator>,
    pub(super) operand: Expression<'a>,
}

/// `a.b[c]:d(e)`.
pub(super) struct Path<'a> {
    pub(super) start: Expression<'a>,
    pub(super) suffixes: Vec<At<Suffix<'a>>>,
}

impl Path<'_> {
    pub(super) fn is_call(&self) -> bool {
        matches!(self.suffixes.last(), Some(At { item: Suffix::Call { .. }, .. }))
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
    Join,
    /// Lua's own, with the result wrapped to 32 bits.
    Wrapping(&'static str),
    /// Lua's own, which keeps 32-bit operands within 32 bits.
    Bitwise(&'static str),
    /// Lua's own would give another result.
    Helper(&'static str),
}

impl Operator {
    pub(super) const UNARY_PRECEDENCE: u8 = 7;

    pub(super) fn with_precedence(symbol: &'static str) -> Option<(Self, u8)> {
        Some(match symbol {
            "or" => (Self::Or, 1),
            "and" => (Self::And, 2),
            "==" | "~=" | "<" | "<=" | ">" | ">=" => (Self::Compare(symbol), 3),
            "!=" => (Self::Compare("~="), 3),
            ".." => (Self::Join, 4),
            "+" | "-" => (Self::Wrapping(symbol), 5),
            "&" | "|" => (Self::Bitwise(symbol), 5),
            "^^" => (Self::Bitwise("~"), 5),
            "*" => (Self::Wrapping(symbol), 6),
            "/" => (Self::Helper("divide"), 6),
            "%" => (Self::Helper("remainder"), 6),
            "<<" => (Self::Helper("shift_left"), 6),
            ">>" => (Self::Helper("shift_right"), 6),
            "^" => (Self::Helper("power"), 8),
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
