//! Lua values as the game's functions and setters accept them.

use mlua::{Error, LuaString, Result, Value};
use wadscope_wad::Name;

use crate::{dialect::parse_number, limits};

/// A number, or a string that spells one.
pub(crate) fn to_integer(value: &Value) -> Option<i32> {
    match value {
        Value::Integer(number) => Some(*number as i32),
        Value::String(text) => parse_number(&text.as_bytes()),
        _ => None,
    }
}

pub(crate) fn is_truthy(value: &Value) -> bool {
    !matches!(value, Value::Nil | Value::Boolean(false) | Value::Integer(0))
}

pub(crate) fn type_name(value: &Value) -> &'static str {
    if value.is_integer() { "number" } else { value.type_name() }
}

/// The first `N` of a function's arguments, which must be numbers.
pub(crate) fn integers<const N: usize>(function: &str, values: (Value, Value, Value, Value)) -> Result<[i32; N]> {
    let mut numbers = [0; N];
    for (number, value) in numbers.iter_mut().zip(&<[Value; 4]>::from(values)) {
        *number = Argument::new(value, function).integer()?;
    }
    Ok(numbers)
}

/// A value with the name of the function or field that it was given to, for the error if its type is wrong.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    pub(crate) value: &'a Value,
    pub(crate) name: &'a str,
}

impl<'a> Argument<'a> {
    pub(crate) fn new(value: &'a Value, name: &'a str) -> Self {
        Self { value, name }
    }

    pub(crate) fn integer(self) -> Result<i32> {
        to_integer(self.value).ok_or_else(|| self.mismatch("a number"))
    }

    pub(crate) fn optional_integer(self) -> Result<Option<i32>> {
        if self.value.is_nil() { Ok(None) } else { self.integer().map(Some) }
    }

    pub(crate) fn integer_or(self, default: i32) -> Result<i32> {
        Ok(self.optional_integer()?.unwrap_or(default))
    }

    pub(crate) fn boolean(self) -> Result<bool> {
        self.value.as_boolean().ok_or_else(|| self.mismatch("true or false"))
    }

    /// A string, or a number spelt out.
    pub(crate) fn string(self, lua: &mlua::Lua) -> Result<LuaString> {
        lua.coerce_string(self.value.clone())?.ok_or_else(|| self.mismatch("a string"))
    }

    /// A string short enough to be kept outside Lua's counted memory.
    pub(crate) fn short_text(self) -> Result<String> {
        let text = self.value.as_string().ok_or_else(|| self.mismatch("a string"))?;
        if text.as_bytes().len() > limits::NAME_BYTES {
            return Err(Error::runtime(format!("{} takes a name of at most {} bytes", self.name, limits::NAME_BYTES)));
        }
        Ok(text.to_string_lossy())
    }

    pub(crate) fn texture_name(self) -> Result<Option<Name>> {
        Ok(Name::of_texture(&self.short_text()?))
    }

    pub(crate) fn mismatch(self, expected: &str) -> Error {
        Error::runtime(format!("{} expects {expected}, got {}", self.name, type_name(self.value)))
    }
}
