//! What a field gives when read, and the fields that the map model keeps under their UDMF names.

use mlua::{IntoLua, Lua, Result, Value};
use wadscope_wad::{Fields, Value as Udmf};

use super::{
    Object,
    units::{angle_of_degrees, degrees_of_angle, from_fixed, to_fixed},
};
use crate::arguments::Argument;

pub(super) enum FieldValue {
    Nil,
    Boolean(bool),
    Integer(i32),
    Text(String),
    Object(Object),
}

impl FieldValue {
    pub(super) fn fixed(number: f64) -> Self {
        Self::Integer(to_fixed(number))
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
        }
    }
}

pub(super) enum Written {
    Accepted,
    /// The field is read-only, or there is none of that name.
    Refused,
}

/// How a UDMF field appears in Lua.
#[derive(Clone, Copy)]
pub(super) enum FieldKind {
    Flag,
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
        let value = match self {
            Self::Flag | Self::Integer => Udmf::Integer(number),
            Self::Offset | Self::Scale => Udmf::Number(from_fixed(number)),
            Self::Angle => Udmf::Number(degrees_of_angle(number)),
        };
        Ok((number != self.number(fields, key)).then_some(value))
    }

    fn number(self, fields: &Fields, key: &str) -> i32 {
        match self {
            Self::Flag | Self::Integer => fields.integer(key).unwrap_or(0),
            Self::Offset => to_fixed(fields.number(key).unwrap_or(0.0)),
            Self::Scale => to_fixed(fields.number(key).unwrap_or(1.0)),
            Self::Angle => angle_of_degrees(fields.number(key).unwrap_or(0.0)),
        }
    }
}
