//! Random numbers, the same on every run.

use fastrand::Rng;
use mlua::{IntoLua, Lua, Result};

use super::fixed::{FRACBITS, FRACUNIT};
use crate::arguments::integers;

const SEED: u64 = 0x5EED;

pub(super) fn install(lua: &Lua) -> Result<()> {
    lua.set_app_data(Rng::with_seed(SEED));
    define(lua, "P_RandomFixed", |fraction, []| fraction)?;
    define(lua, "P_RandomByte", |fraction, []| share_of(256, fraction))?;
    define(lua, "P_SignedRandom", |fraction, []| share_of(256, fraction) - 128)?;
    define(lua, "P_RandomKey", |fraction, [count]| share_of(count.into(), fraction))?;
    define(lua, "P_RandomChance", |fraction, [odds]| fraction < odds)?;
    define(lua, "P_RandomRange", |fraction, [a, b]| {
        let count = i64::from(a.abs_diff(b)) + 1;
        a.min(b).wrapping_add(share_of(count, fraction))
    })
}

fn share_of(count: i64, fraction: i32) -> i32 {
    ((count * i64::from(fraction)) >> FRACBITS) as i32
}

/// Defines a global function whose result is made from one random fixed-point fraction, as in the game.
fn define<const N: usize, R: IntoLua + 'static>(
    lua: &Lua,
    name: &'static str,
    body: fn(i32, [i32; N]) -> R,
) -> Result<()> {
    let function = lua.create_function(move |lua, values| {
        let numbers = integers(name, values)?;
        let fraction = lua.app_data_mut::<Rng>().expect("it is set when the state is made").i32(0..FRACUNIT);
        Ok(body(fraction, numbers))
    })?;
    lua.globals().set(name, function)
}
