//! UDMF fields that the model has no member for.

use std::fmt;

use smol_str::SmolStr;
use thin_vec::ThinVec;

use crate::limits;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Flag(bool),
    Integer(i32),
    Number(f64),
    Text(SmolStr),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// The value if it is a finite number, kept within the range that geometry can work with.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(value) => Some(value.into()),
            Self::Number(value) if value.is_finite() => Some(value.clamp(i32::MIN.into(), i32::MAX.into())),
            _ => None,
        }
    }

    /// UDMF's grammar has no exponent without a decimal point, which Rust would write for a very small number.
    pub(super) fn written(&self) -> String {
        match self {
            Self::Number(number) if number.fract() == 0.0 => format!("{number:.1}"),
            Self::Number(number) => number.to_string(),
            _ => self.to_string(),
        }
    }

    pub(crate) fn integer(&self) -> Option<i32> {
        self.number().map(|value| value as i32)
    }
}

/// As it is written in UDMF.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Number(value) => write!(f, "{value:?}"),
            Self::Text(text) => write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        }
    }
}

/// Fields by their lower-case names, in the order that they were written. Most elements have none, so it is one word.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Fields(ThinVec<(SmolStr, Value)>);

impl Fields {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.number()
    }

    pub fn integer(&self, key: &str) -> Option<i32> {
        self.get(key)?.integer()
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key) == Some(&Value::Flag(true))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn set(&mut self, key: &str, value: Value) {
        match self.0.iter().position(|(name, _)| name == key) {
            Some(index) => self.0[index].1 = value,
            None if self.0.len() < limits::BLOCK_FIELDS => self.0.push((key.into(), value)),
            None => {}
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|(name, _)| name != key);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The tags in `moreids`.
    pub(crate) fn more_ids(&self) -> impl Iterator<Item = i32> {
        self.text("moreids").into_iter().flat_map(str::split_ascii_whitespace).filter_map(|word| word.parse().ok())
    }
}
