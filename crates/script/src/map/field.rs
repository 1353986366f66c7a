//! What a field gives when read, and the fields that the map model keeps under their UDMF names.

use mlua::{Function, IntoLua, Lua, Result, Value};
use wadscope_wad::{Fields, Value as Udmf};

use super::object::Object;
use crate::{
    arguments::Argument,
    host::Host,
    math::{angle, fixed},
};

pub(super) enum FieldValue {
    Nil,
    Boolean(bool),
    Integer(i32),
    Text(String),
    Object(Object),
    Function(Function),
}

impl FieldValue {
    pub(super) fn fixed(number: f64) -> Self {
        Self::Integer(fixed::from_units(number))
    }

    pub(super) fn object(object: Option<Object>) -> Self {
        object.map_or(Self::Nil, Self::Object)
    }
}

impl IntoLua for FieldValue {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        match self {
            Self::Nil => Ok(Value::Nil),
            Self::Boolean(flag) => Ok(Value::Boolean(flag)),
            Self::Integer(number) => Ok(Value::Integer(number.into())),
            Self::Text(text) => text.into_lua(lua),
            Self::Object(object) => object.into_lua(lua),
            Self::Function(function) => Ok(Value::Function(function)),
        }
    }
}

pub(super) enum Written {
    Accepted,
    /// The field is read-only, or there is none of that name.
    Refused,
}

/// The script that reads or writes a field, for the sake of warnings.
#[derive(Clone, Copy)]
pub(super) struct Caller<'a> {
    pub(super) lua: &'a Lua,
    pub(super) host: &'a Host,
}

impl Caller<'_> {
    pub(super) fn tolerate(self, fault: &str) -> Result<()> {
        self.host.tolerate(self.lua, fault)
    }

    /// A write that the game would show.
    pub(super) fn warn_undrawn(self, object: Object, field: &str) {
        let name = format!("{}.{field}", object.type_name());
        self.host.warn(self.lua, &format!("wadscope keeps the new {name}, but does not draw it"));
    }
}

/// What is left of a number in one of the game's 16-bit fields.
pub(super) fn to_16_bits(number: i32) -> i32 {
    (number as i16).into()
}

/// The mask of those `keys` that are set. They have spaces between them, and are a bit each from the lowest.
pub(super) fn flag_bits(fields: &Fields, keys: &str) -> i32 {
    let set = keys.split(' ').enumerate().filter(|(_, key)| fields.flag(key));
    set.fold(0, |bits, (bit, _)| bits | 1 << bit)
}

/// Each bit of `options`, from the lowest, toggles those `flags` that `meanings` has for it.
pub(super) fn toggled(flags: i32, options: i32, meanings: &[i32]) -> i32 {
    let chosen = meanings.iter().enumerate().filter(|(bit, _)| options & 1 << bit != 0);
    chosen.fold(flags, |flags, (_, meaning)| flags ^ meaning)
}

/// How a UDMF field appears in Lua.
#[derive(Clone, Copy)]
pub(super) enum FieldKind {
    Flag,
    /// Of 16 bits.
    Integer,
    /// Fixed point, 0 by default.
    Offset,
    /// Fixed point, 1 by default.
    Scale,
    Angle,
}

impl FieldKind {
    pub(super) fn read(self, fields: &Fields, key: &str) -> FieldValue {
        match self {
            Self::Flag => FieldValue::Boolean(fields.flag(key)),
            _ => FieldValue::Integer(self.number(fields, key)),
        }
    }

    /// The value to store, unless the field already has it.
    pub(super) fn changed_value(self, fields: &Fields, key: &str, argument: Argument) -> Result<Option<Udmf>> {
        if let Self::Flag = self {
            let flag = argument.boolean()?;
            return Ok((flag != fields.flag(key)).then_some(Udmf::Flag(flag)));
        }
        let number = argument.integer()?;
        let number = if let Self::Integer = self { to_16_bits(number) } else { number };
        let value = match self {
            Self::Flag | Self::Integer => Udmf::Integer(number),
            Self::Offset | Self::Scale => Udmf::Number(fixed::to_units(number)),
            Self::Angle => Udmf::Number(angle::to_degrees(number)),
        };
        Ok((number != self.number(fields, key)).then_some(value))
    }

    fn number(self, fields: &Fields, key: &str) -> i32 {
        match self {
            Self::Flag | Self::Integer => to_16_bits(fields.integer(key).unwrap_or(0)),
            Self::Offset => fixed::from_units(fields.number(key).unwrap_or(0.0)),
            Self::Scale => fixed::from_units(fields.number(key).unwrap_or(1.0)),
            Self::Angle => angle::from_degrees(fields.number(key).unwrap_or(0.0)),
        }
    }
}
