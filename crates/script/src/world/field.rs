//! What a field gives when read, and the fields that the map model keeps under their UDMF names.

use mlua::{IntoLua, Lua, Result, Value};
use wadscope_wad::{Fields, Value as Udmf};

use super::{
    Object,
    units::{angle_of_degrees, degrees_of_angle, from_fixed, to_fixed},
};
use crate::arguments::Given;

pub(super) enum Reading {
    Nil,
    Boolean(bool),
    Integer(i32),
    Text(String),
    Object(Object),
}

impl Reading {
    pub(super) fn fixed(number: f64) -> Self {
        Self::Integer(to_fixed(number))
    }

    pub(super) fn object(object: Option<Object>) -> Self {
        object.map_or(Self::Nil, Self::Object)
    }
}

impl IntoLua for Reading {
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
    Changed,
    Unchanged,
    /// The field is read-only, or there is none of that name.
    Refused,
}

impl From<bool> for Written {
    fn from(has_changed: bool) -> Self {
        if has_changed { Self::Changed } else { Self::Unchanged }
    }
}

/// How a UDMF field appears in Lua.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Flag,
    Integer,
    /// Fixed point, 0 by default.
    Offset,
    /// Fixed point, 1 by default.
    Scale,
    Angle,
}

impl Kind {
    pub(super) fn read(self, fields: &Fields, key: &str) -> Reading {
        match self {
            Self::Flag => Reading::Boolean(fields.flag(key)),
            _ => Reading::Integer(self.number(fields, key)),
        }
    }

    /// Returns whether that changed anything.
    pub(super) fn write(self, fields: &mut Fields, key: &str, given: Given) -> Result<bool> {
        let value = match self {
            Self::Flag => Udmf::Flag(given.boolean()?),
            Self::Integer => Udmf::Integer(given.integer()?),
            Self::Offset | Self::Scale => Udmf::Number(from_fixed(given.integer()?)),
            Self::Angle => Udmf::Number(degrees_of_angle(given.integer()?)),
        };
        let has_changed = match value {
            Udmf::Flag(flag) => flag != fields.flag(key),
            _ => given.integer()? != self.number(fields, key),
        };
        if has_changed {
            fields.set(key, value);
        }
        Ok(has_changed)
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
