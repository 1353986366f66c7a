//! Fixed-point numbers.

pub(crate) const FRACBITS: u32 = 16;
pub(crate) const FRACUNIT: i32 = 1 << FRACBITS;

/// Cuts toward zero, and wraps.
pub(crate) fn from_units(number: f64) -> i32 {
    (number * f64::from(FRACUNIT)) as i64 as i32
}

pub(crate) fn to_units(fixed: i32) -> f64 {
    f64::from(fixed) / f64::from(FRACUNIT)
}

pub(crate) fn multiply(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> FRACBITS) as i32
}

/// A quotient of 16,384 or more saturates, and so does a division by zero.
pub(crate) fn divide(a: i32, b: i32) -> i32 {
    if a.unsigned_abs() >> (FRACBITS - 2) >= b.unsigned_abs() {
        return if (a < 0) == (b < 0) { i32::MAX } else { i32::MIN };
    }
    ((i64::from(a) << FRACBITS) / i64::from(b)) as i32
}

pub(crate) fn floor(fixed: i32) -> i32 {
    fixed & -FRACUNIT
}

pub(super) fn ceil(fixed: i32) -> i32 {
    fixed.checked_add(FRACUNIT - 1).map_or(i32::MAX, floor)
}

pub(super) fn square_root(fixed: i32) -> Option<i32> {
    (i64::from(fixed) << FRACBITS).checked_isqrt().map(|root| root as i32)
}
