//! The game's arithmetic, to the last bit, and the global functions that offer it.

pub(crate) mod angle;
mod ease;
pub(crate) mod fixed;
mod random;

use mlua::{Error, IntoLua, Lua, Result, Value};

use crate::arguments::{Argument, integers};

/// Names that the game gives a second, short spelling: `fixmul` is `FixedMul`.
const SHORT_NAMES: [&str; 11] =
    ["Mul", "Div", "Int", "Rem", "Sqrt", "Hypot", "Floor", "Ceil", "Trunc", "Round", "Angle"];
const ALL_SEVEN_EMERALDS: i32 = 0x7F;
/// A binary sector's special is four numbers of this many bits.
const SPECIAL_SECTION_BITS: i32 = 4;

pub(crate) fn install(lua: &Lua) -> Result<()> {
    install_integers(lua)?;
    install_fixed(lua)?;
    install_angles(lua)?;
    let globals = lua.globals();
    for name in SHORT_NAMES {
        globals.set(format!("fix{}", name.to_ascii_lowercase()), globals.get::<Value>(format!("Fixed{name}"))?)?;
    }
    globals.set("anglefix", globals.get::<Value>("AngleFixed")?)?;
    ease::install(lua)?;
    random::install(lua)
}

fn install_integers(lua: &Lua) -> Result<()> {
    define(lua, "abs", |[a]| Ok(a.wrapping_abs()))?;
    define(lua, "min", |[a, b]| Ok(a.min(b)))?;
    define(lua, "max", |[a, b]| Ok(a.max(b)))?;
    define(lua, "All7Emeralds", |[flags]| Ok(flags & ALL_SEVEN_EMERALDS == ALL_SEVEN_EMERALDS))?;
    define(lua, "GetSecSpecial", |[special, section]| {
        let shift = section.wrapping_sub(1).wrapping_mul(SPECIAL_SECTION_BITS);
        Ok(special.wrapping_shr(shift.cast_unsigned()) & ((1 << SPECIAL_SECTION_BITS) - 1))
    })
}

fn install_fixed(lua: &Lua) -> Result<()> {
    let divisor = |name: &str, number: i32| match number {
        0 => Err(Error::runtime(format!("{name}: divide by zero"))),
        _ => Ok(number),
    };
    define(lua, "FixedMul", |[a, b]| Ok(fixed::multiply(a, b)))?;
    define(lua, "FixedDiv", move |[a, b]| Ok(fixed::divide(a, divisor("FixedDiv", b)?)))?;
    define(lua, "FixedRem", move |[a, b]| Ok(a.wrapping_rem(divisor("FixedRem", b)?)))?;
    define(lua, "FixedInt", |[a]| Ok(a >> fixed::FRACBITS))?;
    define(lua, "FixedFloor", |[a]| Ok(fixed::floor(a)))?;
    define(lua, "FixedCeil", |[a]| Ok(fixed::ceil(a)))?;
    define(lua, "FixedTrunc", |[a]| Ok(if a < 0 { fixed::ceil(a) } else { fixed::floor(a) }))?;
    // Despite the name, the game takes any fraction away from zero.
    define(lua, "FixedRound", |[a]| Ok(if a < 0 { fixed::floor(a) } else { fixed::ceil(a) }))?;
    define(lua, "FixedHypot", |[x, y]| Ok(angle::distance(x, y)))?;
    define(lua, "FixedSqrt", |[a]| {
        fixed::square_root(a).ok_or_else(|| Error::runtime("FixedSqrt of a negative number"))
    })?;
    define(lua, "P_AproxDistance", |[x, y]| {
        let sum = x.wrapping_abs().wrapping_add(y.wrapping_abs());
        let shorter = x.wrapping_abs().min(y.wrapping_abs());
        Ok(sum.wrapping_sub(shorter >> 1))
    })?;
    let parse = lua.create_function(|lua, text: Value| {
        let text = Argument::new(&text, "tofixed").string(lua)?.to_string_lossy();
        let number = if text.is_empty() { Some(0.0) } else { text.trim_ascii_start().parse::<f32>().ok() };
        Ok(number.map(|number| fixed::from_units(number.into())))
    })?;
    lua.globals().set("tofixed", parse)
}

fn install_angles(lua: &Lua) -> Result<()> {
    define(lua, "sin", |[angle]| Ok(angle::sine(angle)))?;
    define(lua, "cos", |[angle]| Ok(angle::cosine(angle)))?;
    define(lua, "tan", |[angle]| Ok(angle::tangent(angle)))?;
    define(lua, "asin", |[sine]| Ok(angle::QUARTER_TURN.wrapping_sub(angle::arc_cosine(sine))))?;
    define(lua, "acos", |[cosine]| Ok(angle::arc_cosine(cosine)))?;
    define(lua, "InvAngle", |[angle]| Ok(angle.wrapping_neg()))?;
    define(lua, "FixedAngle", |[degrees]| Ok(angle::from_fixed_degrees(degrees)))?;
    define(lua, "AngleFixed", |[angle]| Ok(angle::to_fixed_degrees(angle)))?;
    define(lua, "R_PointToAngle2", |[x1, y1, x2, y2]| Ok(angle::direction(x2.wrapping_sub(x1), y2.wrapping_sub(y1))))?;
    define(lua, "R_PointToDist2", |[x1, y1, x2, y2]| Ok(angle::distance(x2.wrapping_sub(x1), y2.wrapping_sub(y1))))
}

/// Defines a global function of up to four numbers.
fn define<const N: usize, R: IntoLua>(
    lua: &Lua,
    name: &'static str,
    body: impl Fn([i32; N]) -> Result<R> + 'static,
) -> Result<()> {
    let function = lua.create_function(move |_, values| body(integers(name, values)?))?;
    lua.globals().set(name, function)
}

/// The `^` operator. A result that does not fit is the lowest number, as in the game on x86.
pub(crate) fn power(base: i32, exponent: i32) -> i32 {
    let result = f64::from(base).powf(exponent.into()) as f32;
    i32::try_from(result as i64).unwrap_or(i32::MIN)
}
