//! UDMF fields as values, for maps whose fields are worked out rather than typed.

use std::{
    collections::BTreeMap,
    fmt::{self, Debug, Display},
};

/// The keys and values of one block. Displayed, it is the text that a [`crate::Sketch`] takes.
#[derive(Debug, Clone, Default)]
pub struct Fields(BTreeMap<String, String>);

impl Fields {
    /// `Debug` spells numbers, flags and plain strings as UDMF does.
    pub fn set(&mut self, key: &str, value: impl Debug) {
        self.0.insert(key.into(), format!("{value:?}"));
    }

    pub fn with(mut self, key: &str, value: impl Debug) -> Self {
        self.set(key, value);
        self
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// The same values, under keys that start with `prefix`.
    pub fn prefixed(&self, prefix: &str) -> Self {
        Self(self.0.iter().map(|(key, value)| (format!("{prefix}{key}"), value.clone())).collect())
    }
}

pub fn field(key: &str, value: impl Debug) -> Fields {
    Fields::default().with(key, value)
}

impl Display for Fields {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value)| write!(out, "{key}={value};"))
    }
}
