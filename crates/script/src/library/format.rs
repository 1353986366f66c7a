//! `string.format`, whose numbers are 32-bit integers or, where C has a float, fixed point.

use std::rc::Rc;

use mlua::{Error, Function, IntoLua, Lua, LuaString, MultiValue, Result, Table, Value};

use crate::{arguments::Argument, host::Host, math::fixed};

const NAME: &str = "string.format";
const FLAGS: &[u8] = b"-+ #0";
/// Formatting an item takes about as long as this many instructions.
const STEPS_PER_ITEM: u64 = 10;

pub(super) fn install(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let string: Table = lua.globals().get("string")?;
    let format_item: Function = string.get("format")?;
    string.set("format", host.function(lua, move |lua, host, values| format(lua, host, &format_item, values))?)
}

/// What follows a `%`.
struct Specifier<'a> {
    flags: &'a [u8],
    /// The width and the precision.
    size: &'a [u8],
    conversion: u8,
}

impl<'a> Specifier<'a> {
    /// Also returns the rest of the template.
    fn split(template: &'a [u8]) -> Result<(Self, &'a [u8])> {
        let (flags, rest) = split_while(template, |byte| FLAGS.contains(&byte));
        let (size, rest) = split_while(rest, |byte| byte.is_ascii_digit() || byte == b'.');
        let (conversion, rest) = rest.split_first().ok_or_else(|| Error::runtime("the format ends inside a '%'"))?;
        Ok((Self { flags, size, conversion: *conversion }, rest))
    }

    /// C passes over a flag that means nothing to a conversion, where Lua 5.5 fails.
    fn for_lua(&self) -> Vec<u8> {
        let meaningful: &[u8] = match self.conversion {
            b'c' | b's' | b'p' => b"-",
            b'd' | b'i' => b"-+ 0",
            b'u' => b"-0",
            b'o' | b'x' | b'X' => b"-#0",
            _ => FLAGS,
        };
        let flags: Vec<u8> = meaningful.iter().copied().filter(|flag| self.flags.contains(flag)).collect();
        [b"%", &flags[..], self.size, &[self.conversion]].concat()
    }
}

fn split_while(text: &[u8], accept: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| accept(**byte)).count())
}

/// `format_item` is Lua's own function.
fn format(lua: &Lua, host: &Host, format_item: &Function, mut values: MultiValue) -> Result<LuaString> {
    let template = Argument::new(&values.pop_front().unwrap_or_default(), NAME).string(lua)?.as_bytes();
    let mut output = Vec::new();
    let mut rest = &template[..];
    while let Some(percent) = rest.iter().position(|byte| *byte == b'%') {
        output.extend(&rest[..percent]);
        if let Some(after) = rest[percent..].strip_prefix(b"%%") {
            output.push(b'%');
            rest = after;
            continue;
        }
        let (specifier, after) = Specifier::split(&rest[percent + 1..])?;
        rest = after;
        let value =
            values.pop_front().ok_or_else(|| Error::runtime("the format has more items than there are values"))?;
        if let (b'q', Value::String(_) | Value::Integer(_)) = (specifier.conversion, &value) {
            quote(&Argument::new(&value, NAME).string(lua)?.as_bytes(), &mut output);
        } else {
            let value = converted(lua, host, specifier.conversion, value)?;
            let item: LuaString = format_item.call((lua.create_string(specifier.for_lua())?, value))?;
            output.extend(&*item.as_bytes());
        }
        host.budget.charge(lua, STEPS_PER_ITEM)?;
        super::strings::check_length(lua, host, &output)?;
    }
    output.extend(rest);
    host.budget.charge_for_string(lua, output.len())?;
    lua.create_string(output)
}

/// The value that makes Lua 5.5 write what the game would.
fn converted(lua: &Lua, host: &Host, conversion: u8, value: Value) -> Result<Value> {
    let argument = Argument::new(&value, NAME);
    let letter = conversion.escape_ascii();
    match conversion {
        b'c' | b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => return argument.integer()?.into_lua(lua),
        b'e' | b'E' | b'f' | b'g' | b'G' => return fixed::to_units(argument.integer()?).into_lua(lua),
        b's' if value.is_string() || value.is_integer() => {}
        b's' | b'q' => {
            host.tolerate(lua, &format!("%{letter} takes a string or a number, not a {}", value.type_name()))?
        }
        b'a' | b'A' | b'p' => host.tolerate(lua, &format!("a format has no %{letter}"))?,
        _ => return Err(Error::runtime(format!("a format has no %{letter}"))),
    }
    Ok(value)
}

fn quote(text: &[u8], output: &mut Vec<u8>) {
    output.push(b'"');
    for &byte in text {
        match byte {
            b'"' | b'\\' | b'\n' => output.extend([b'\\', byte]),
            b'\r' => output.extend(b"\\r"),
            0 => output.extend(b"\\000"),
            _ => output.push(byte),
        }
    }
    output.push(b'"');
}
