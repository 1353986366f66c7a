//! `ease`: the usual easing curves, rounded where the game rounds.

use std::num::Wrapping;

use mlua::{Lua, MultiValue, Result, Value};

use super::{
    angle,
    fixed::{self, FRACBITS, FRACUNIT},
};
use crate::arguments::Argument;

/// Scripts may pass any number, so every sum wraps.
type Fixed = Wrapping<i32>;

const ZERO: Fixed = Wrapping(0);
const HALF: Fixed = Wrapping(FRACUNIT / 2);
const ONE: Fixed = Wrapping(FRACUNIT);
const TWO: Fixed = Wrapping(2 * FRACUNIT);

/// How far the "back" curves overshoot unless a script says: 1.70158, and 1.525 for the one that does so twice.
const OVERSHOOT: i32 = 111_514;
const DOUBLE_OVERSHOOT: i32 = 99_942;
/// The exponential curves run over this many doublings.
const DOUBLINGS: i32 = 10;

/// log₂(1 + 2⁻ⁿ) for n from 1, as the game rounds them.
const LOGARITHMS: [i32; 16] = [38337, 21098, 11136, 5731, 2909, 1465, 736, 368, 184, 92, 46, 23, 11, 6, 3, 1];

#[derive(Clone, Copy)]
enum Curve {
    Linear,
    Sine,
    /// Of this degree.
    Polynomial(i32),
    Exponential,
    Back,
}

const CURVES: [(&str, Curve); 7] = [
    ("sine", Curve::Sine),
    ("quad", Curve::Polynomial(2)),
    ("cubic", Curve::Polynomial(3)),
    ("quart", Curve::Polynomial(4)),
    ("quint", Curve::Polynomial(5)),
    ("expo", Curve::Exponential),
    ("back", Curve::Back),
];

/// From a curve, a time and an overshoot to the share of the way that is done.
type Progress = fn(Curve, Fixed, Option<i32>) -> Fixed;

const DIRECTIONS: [(&str, Progress); 3] = [("in", ease_in), ("out", ease_out), ("inout", ease_in_and_out)];

pub(super) fn install(lua: &Lua) -> Result<()> {
    let ease = lua.create_table()?;
    let define = |name: &str, curve: Curve, progress: Progress| {
        ease.set(name, lua.create_function(move |_, values| interpolate(curve, progress, &values))?)
    };
    define("linear", Curve::Linear, ease_in)?;
    for (direction, progress) in DIRECTIONS {
        for (name, curve) in CURVES {
            define(&[direction, name].concat(), curve, progress)?;
        }
    }
    lua.globals().set("ease", ease)
}

/// The arguments are a time; a time and an end; or a time, a start, an end and perhaps an overshoot.
fn interpolate(curve: Curve, progress: Progress, values: &MultiValue) -> Result<i32> {
    let argument = |index: usize| Argument::new(values.get(index).unwrap_or(&Value::Nil), "ease");
    let mut start = 0;
    let mut end = FRACUNIT;
    let mut overshoot = None;
    match (values.len(), curve) {
        (0 | 1, _) => {}
        (2, _) => end = argument(1).integer()?,
        (_, Curve::Back) => {
            start = argument(1).integer_or(start)?;
            end = argument(2).integer_or(end)?;
            overshoot = argument(3).optional_integer()?;
        }
        _ => {
            start = argument(1).integer()?;
            end = argument(2).integer()?;
        }
    }
    let done = progress(curve, Wrapping(argument(0).integer()?), overshoot);
    Ok((times(ONE - done, Wrapping(start)) + times(done, Wrapping(end))).0)
}

fn ease_in(curve: Curve, time: Fixed, overshoot: Option<i32>) -> Fixed {
    match curve {
        Curve::Linear => time,
        Curve::Sine => ONE - Wrapping(angle::cosine(half_turns(halved(time)))),
        Curve::Polynomial(degree) => product_power(time, degree),
        Curve::Exponential if time == ZERO => ZERO,
        Curve::Exponential => power(TWO, (time - ONE) * Wrapping(DOUBLINGS)),
        Curve::Back => {
            let overshoot = Wrapping(overshoot.unwrap_or(OVERSHOOT));
            times(times(time, time), times(overshoot + ONE, time) - overshoot)
        }
    }
}

fn ease_out(curve: Curve, time: Fixed, overshoot: Option<i32>) -> Fixed {
    let left = ONE - time;
    match curve {
        Curve::Linear => time,
        Curve::Sine => Wrapping(angle::sine(half_turns(halved(time)))),
        Curve::Polynomial(2) => ONE - times(left, left),
        Curve::Polynomial(degree) => ONE - power(left, ONE * Wrapping(degree)),
        Curve::Exponential if time >= ONE => ONE,
        Curve::Exponential => ONE - power(TWO, -time * Wrapping(DOUBLINGS)),
        Curve::Back => {
            let overshoot = Wrapping(overshoot.unwrap_or(OVERSHOOT));
            ONE + times(times(left, left), times(overshoot + ONE, -left) + overshoot)
        }
    }
}

fn ease_in_and_out(curve: Curve, time: Fixed, overshoot: Option<i32>) -> Fixed {
    let is_early = time < HALF;
    // Each half of the curve runs at twice the speed.
    let gone = time + time;
    let left = TWO - gone;
    let overshoot = Wrapping(overshoot.unwrap_or(DOUBLE_OVERSHOOT));
    match curve {
        Curve::Linear => time,
        Curve::Sine => halved(ONE - Wrapping(angle::cosine(half_turns(time)))),
        Curve::Polynomial(degree) if is_early => product_power(time, degree) << (degree as usize - 1),
        Curve::Polynomial(degree) => ONE - halved(power(left, ONE * Wrapping(degree))),
        Curve::Exponential if time == ZERO => ZERO,
        Curve::Exponential if time >= ONE => ONE,
        Curve::Exponential if is_early => halved(power(TWO, (gone - ONE) * Wrapping(DOUBLINGS))),
        Curve::Exponential => halved(TWO - power(TWO, (ONE - gone) * Wrapping(DOUBLINGS))),
        Curve::Back if is_early => halved(times(power(gone, TWO), times(overshoot + ONE, gone) - overshoot)),
        Curve::Back => halved(TWO + times(power(left, TWO), times(overshoot + ONE, -left) + overshoot)),
    }
}

fn times(a: Fixed, b: Fixed) -> Fixed {
    Wrapping(fixed::multiply(a.0, b.0))
}

fn halved(number: Fixed) -> Fixed {
    number / Wrapping(2)
}

fn half_turns(count: Fixed) -> i32 {
    angle::from_fixed_degrees(count.0.wrapping_mul(180))
}

/// By squaring.
fn product_power(base: Fixed, degree: i32) -> Fixed {
    match degree {
        1 => base,
        _ if degree % 2 == 1 => times(base, product_power(base, degree - 1)),
        _ => product_power(times(base, base), degree / 2),
    }
}

/// By logarithms, which is coarser.
fn power(base: Fixed, exponent: Fixed) -> Fixed {
    Wrapping(two_to_the(times(exponent, Wrapping(logarithm(base.0))).0))
}

/// A factor of shift-and-add arithmetic, with its logarithm to base 2.
struct Factor {
    logarithm: i32,
    /// Positive for a power of two, and -n for 1 + 2⁻ⁿ.
    shift: i32,
}

impl Factor {
    /// From the largest to the smallest.
    fn all() -> impl Iterator<Item = Self> {
        let whole = [8, 4, 2, 1].map(|shift| Self { logarithm: shift << FRACBITS, shift });
        let fractional = (1..).zip(LOGARITHMS).map(|(bits, logarithm): (i32, _)| Self { logarithm, shift: -bits });
        whole.into_iter().chain(fractional)
    }

    fn applied_to(&self, number: i32) -> i32 {
        if self.shift > 0 {
            number << self.shift
        } else {
            number.wrapping_add_unsigned(number.cast_unsigned() >> -self.shift)
        }
    }
}

/// Scales a fraction up toward 1, and adds up what that took.
fn logarithm(number: i32) -> i32 {
    let is_fraction = (0..=FRACUNIT).contains(&number);
    let mut fraction = if is_fraction { number } else { fixed::divide(FRACUNIT, number) };
    let mut sum = 0;
    for factor in Factor::all() {
        if factor.applied_to(fraction) < FRACUNIT {
            fraction = factor.applied_to(fraction);
            sum += factor.logarithm;
        }
    }
    if number <= FRACUNIT { -sum } else { sum }
}

fn two_to_the(exponent: i32) -> i32 {
    const UNDERFLOW: i32 = -15 * FRACUNIT;
    if exponent <= UNDERFLOW {
        return 0;
    }
    let mut rest = exponent.abs();
    let mut product = FRACUNIT;
    for factor in Factor::all() {
        if rest >= factor.logarithm {
            rest -= factor.logarithm;
            product = factor.applied_to(product);
        }
    }
    if exponent < 0 { fixed::divide(FRACUNIT, product) } else { product }
}
