//! Fixed-point numbers, angles and random numbers.

use std::f64::consts::TAU;

use mlua::{Error, IntoLua, Lua, Result, Table, Value};

use crate::{
    arguments::Argument,
    map::units::{FRACUNIT, angle_of_degrees},
};

/// The steps of a full turn in the game's sine table.
const FINE_ANGLES: u32 = 8192;
const RANDOM_SEED: u64 = 0x5EED;

/// Whole degrees that have an `ANG` constant.
const ROUNDED_ANGLES: [i32; 12] = [1, 2, 10, 15, 20, 30, 60, 105, 210, 255, 340, 350];
/// The `ANGLE_` constants: each sixteenth of a turn.
const SIXTEENTHS: [&str; 15] =
    ["22h", "45", "67h", "90", "112h", "135", "157h", "180", "202h", "225", "247h", "270", "292h", "315", "337h"];

pub(super) fn install(lua: &Lua, constants: &Table) -> Result<()> {
    for (name, value) in [
        ("FRACUNIT", FRACUNIT),
        ("FU", FRACUNIT),
        ("FRACBITS", 16),
        ("TICRATE", 35),
        ("INT32_MIN", i32::MIN),
        ("INT32_MAX", i32::MAX),
        ("ANGLE_11hh", 1 << 27),
        ("ANGLE_MAX", -1),
    ] {
        constants.set(name, value)?;
    }
    for degrees in ROUNDED_ANGLES {
        constants.set(format!("ANG{degrees}"), angle_of_degrees(degrees.into()))?;
    }
    for (count, name) in (1_i32..).zip(SIXTEENTHS) {
        constants.set(format!("ANGLE_{name}"), count << 28)?;
    }
    install_fixed(lua)?;
    install_angles(lua)?;
    install_random(lua)
}

fn install_fixed(lua: &Lua) -> Result<()> {
    define(lua, "abs", |[a]| Ok(a.wrapping_abs()))?;
    define(lua, "min", |[a, b]| Ok(a.min(b)))?;
    define(lua, "max", |[a, b]| Ok(a.max(b)))?;
    define(lua, "FixedMul", |[a, b]| Ok(((i64::from(a) * i64::from(b)) >> 16) as i32))?;
    define(lua, "FixedDiv", |[a, b]| fixed_divide(a, b))?;
    define(lua, "FixedInt", |[a]| Ok(a >> 16))?;
    define(lua, "FixedFloor", |[a]| Ok(floor(a)))?;
    define(lua, "FixedCeil", |[a]| Ok(ceil(a)))?;
    define(lua, "FixedTrunc", |[a]| Ok(if a < 0 { ceil(a) } else { floor(a) }))?;
    // Despite the name, the game takes any fraction away from zero.
    define(lua, "FixedRound", |[a]| Ok(if a < 0 { floor(a) } else { ceil(a) }))?;
    define(lua, "FixedHypot", |[a, b]| Ok(f64::from(a).hypot(b.into()) as i32))?;
    define(lua, "FixedSqrt", |[a]| {
        let root = (i64::from(a) << 16).checked_isqrt();
        root.map(|root| root as i32).ok_or_else(|| Error::runtime("FixedSqrt of a negative number"))
    })
}

fn install_angles(lua: &Lua) -> Result<()> {
    let ratio = |fixed: i32| (f64::from(fixed) / f64::from(FRACUNIT)).clamp(-1.0, 1.0);
    define(lua, "sin", |[angle]| Ok(from_table(angle, f64::sin)))?;
    define(lua, "cos", |[angle]| Ok(from_table(angle, f64::cos)))?;
    define(lua, "tan", |[angle]| {
        let is_upright = fine_angle(angle) % (FINE_ANGLES / 2) == FINE_ANGLES / 4;
        Ok(if is_upright { i32::MIN } else { from_table(angle, f64::tan) })
    })?;
    define(lua, "asin", move |[a]| Ok(angle_of_degrees(ratio(a).asin().to_degrees())))?;
    define(lua, "acos", move |[a]| Ok(angle_of_degrees(ratio(a).acos().to_degrees())))?;
    define(lua, "InvAngle", |[angle]| Ok(angle.wrapping_neg()))?;
    define(lua, "FixedAngle", |[degrees]| Ok(angle_of_degrees(f64::from(degrees) / f64::from(FRACUNIT))))?;
    define(lua, "AngleFixed", |[angle]| Ok(((u64::from(angle.cast_unsigned()) * 360 + 0x8000) >> 16) as i32))
}

fn install_random(lua: &Lua) -> Result<()> {
    lua.set_app_data(fastrand::Rng::with_seed(RANDOM_SEED));
    define_random(lua, "P_RandomFixed", |fraction, []| fraction)?;
    define_random(lua, "P_RandomByte", |fraction, []| share_of(256, fraction))?;
    define_random(lua, "P_RandomKey", |fraction, [count]| share_of(count.into(), fraction))?;
    define_random(lua, "P_RandomChance", |fraction, [odds]| fraction < odds)?;
    define_random(lua, "P_RandomRange", |fraction, [a, b]| {
        let count = i64::from(a.abs_diff(b)) + 1;
        a.min(b).wrapping_add(share_of(count, fraction))
    })
}

fn share_of(count: i64, fraction: i32) -> i32 {
    ((count * i64::from(fraction)) >> 16) as i32
}

/// Defines a global function whose result is made from one random fixed-point fraction, as in the game.
fn define_random<const N: usize, R: IntoLua + 'static>(
    lua: &Lua,
    name: &'static str,
    body: fn(i32, [i32; N]) -> R,
) -> Result<()> {
    let function = lua.create_function(move |lua, values: (Value, Value)| {
        let fraction = lua.app_data_mut::<fastrand::Rng>().expect("it was just set").i32(0..FRACUNIT);
        Ok(body(fraction, numbers(name, values)?))
    })?;
    lua.globals().set(name, function)
}

fn numbers<const N: usize>(function: &str, (first, second): (Value, Value)) -> Result<[i32; N]> {
    let mut numbers = [0; N];
    for (number, value) in numbers.iter_mut().zip([&first, &second]) {
        *number = Argument::new(value, function).integer()?;
    }
    Ok(numbers)
}

/// Defines a global function of up to two numbers.
fn define<const N: usize, R: IntoLua>(
    lua: &Lua,
    name: &'static str,
    body: impl Fn([i32; N]) -> Result<R> + 'static,
) -> Result<()> {
    let function = lua.create_function(move |_, values: (Value, Value)| body(numbers(name, values)?))?;
    lua.globals().set(name, function)
}

/// The `^` operator. A result that does not fit is the lowest number, as in the game on x86.
pub(super) fn power(base: i32, exponent: i32) -> i32 {
    let result = f64::from(base).powf(exponent.into()) as f32;
    i32::try_from(result as i64).unwrap_or(i32::MIN)
}

fn fixed_divide(a: i32, b: i32) -> Result<i32> {
    if b == 0 {
        Err(Error::runtime("FixedDiv: divide by zero"))
    } else if a.unsigned_abs() >> 14 >= b.unsigned_abs() {
        Ok(if (a ^ b) < 0 { i32::MIN } else { i32::MAX })
    } else {
        Ok(((i64::from(a) << 16) / i64::from(b)) as i32)
    }
}

fn floor(fixed: i32) -> i32 {
    fixed & -FRACUNIT
}

fn ceil(fixed: i32) -> i32 {
    fixed.checked_add(FRACUNIT - 1).map_or(i32::MAX, floor)
}

fn fine_angle(angle: i32) -> u32 {
    angle.cast_unsigned() >> 19
}

/// The game's tables are cut toward zero. The nudge keeps exact values, such as tan 45°, from being cut too.
fn from_table(angle: i32, function: fn(f64) -> f64) -> i32 {
    let radians = f64::from(fine_angle(angle)) * TAU / f64::from(FINE_ANGLES);
    (function(radians) * f64::from(FRACUNIT) * (1.0 + 1e-13)) as i32
}
