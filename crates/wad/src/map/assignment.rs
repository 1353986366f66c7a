//! A change to one field, as text: `sector:12:heightfloor=56`.

use std::{fmt, str::FromStr};

use super::{Element, Map, Value};

const FORM: &str = "expected KIND:N:FIELD=VALUE, such as sector:12:heightfloor=56";

/// A value for one field of a line, side, sector or thing.
#[derive(Debug, Clone, PartialEq)]
pub struct Assignment {
    element: Element,
    /// In lower case.
    key: String,
    /// As it was typed. Only the field tells whether `128` is a number or a texture's name.
    value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (field, value) = text.split_once('=').ok_or(FORM)?;
        let field = field.to_ascii_lowercase();
        let &[kind, number, key] = field.split(':').map(str::trim).collect::<Vec<_>>().as_slice() else {
            return Err(FORM);
        };
        let index = number.parse::<u32>().or(Err("N should be a number"))? as usize;
        let element = match kind {
            "line" | "linedef" => Element::Line(index.into()),
            "side" | "sidedef" => Element::Side(index.into()),
            "sector" => Element::Sector(index.into()),
            "thing" => Element::Thing(index.into()),
            _ => return Err("KIND should be sector, line, side or thing"),
        };
        let is_identifier = key.starts_with(|first: char| !first.is_ascii_digit())
            && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_identifier {
            return Err("FIELD should be a UDMF name, such as heightfloor");
        }
        Ok(Self { element, key: key.into(), value: value.trim().into() })
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}={}", self.element.kind(), self.element.number(), self.key, self.value)
    }
}

impl Assignment {
    /// Makes the change. The error says why it cannot be made as it was asked for.
    pub fn apply(&self, map: &mut Map) -> Result<(), String> {
        let Self { element, key, value: typed } = self;
        if !map.has(*element) {
            let count = map.elements().filter(|other| other.kind() == element.kind()).count();
            return Err(format!("{} has no {} {}; it has {count}", map.name, element.kind(), element.number()));
        }
        let unquoted = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let as_text = Value::text(unquoted.unwrap_or(typed));
        let holds_text = matches!(map.fields_of(*element).get(key), Some(Value::Text(_)));
        let value = number_or_flag(typed).filter(|_| !holds_text).unwrap_or_else(|| as_text.clone());
        if let Err(expected) = map.set_field(*element, key, &value) {
            return map.set_field(*element, key, &as_text).or(Err(format!("expected {expected}")));
        }
        // A reader rounds or clamps what a file gives it. A request is either met or refused.
        match map.fields_of(*element).get(key) {
            Some(held) if held.number().is_some() && !held.means(&value) => {
                Err(format!("the nearest it can be is {held}"))
            }
            _ => Ok(()),
        }
    }
}

fn number_or_flag(text: &str) -> Option<Value> {
    let flag = text.to_ascii_lowercase().parse().ok().map(Value::Flag);
    let hexadecimal = || i32::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    let integer = || text.parse().ok().or_else(hexadecimal).map(Value::Integer);
    let number = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
    flag.or_else(integer).or_else(number)
}
