//! The arithmetic that the game's compiler does on literals. It matters because a literal 0 is true.

use super::syntax::{Expression, Operator, Term};
use crate::math;

/// The literal that the game makes of an expression, if it makes one. It leaves `&`, `|`, `^^` and shifts alone.
pub(super) fn folded(expression: &Expression) -> Option<i32> {
    match &expression.item {
        Term::Number(number) => Some(*number),
        Term::Bracketed(inner) => folded(inner),
        Term::Unary("-", operand) => folded(operand).map(i32::wrapping_neg),
        Term::Unary("~", operand) => folded(operand).map(|number| !number),
        Term::Chain(first, operations) => operations.iter().try_fold(folded(first)?, |left, operation| {
            apply(operation.operator.item, left, folded(&operation.operand)?)
        }),
        _ => None,
    }
}

fn apply(operator: Operator, left: i32, right: i32) -> Option<i32> {
    match operator {
        Operator::Wrapping("+") => Some(left.wrapping_add(right)),
        Operator::Wrapping("-") => Some(left.wrapping_sub(right)),
        Operator::Wrapping("*") => Some(left.wrapping_mul(right)),
        Operator::Helper("divide") => left.checked_div(right),
        Operator::Helper("remainder") => left.checked_rem(right),
        Operator::Helper("power") => Some(math::power(left, right)),
        _ => None,
    }
}
