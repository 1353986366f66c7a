//! The keys and values of one UDMF block.

use std::{
    collections::BTreeMap,
    fmt::{self, Debug, Display},
};

#[derive(Clone, Default)]
pub(crate) struct Fields(BTreeMap<String, String>);

impl Fields {
    /// `Debug` spells numbers, flags and plain strings as UDMF does.
    pub(crate) fn set(&mut self, key: &str, value: impl Debug) {
        self.0.insert(key.into(), format!("{value:?}"));
    }

    pub(crate) fn with(mut self, key: &str, value: impl Debug) -> Self {
        self.set(key, value);
        self
    }

    /// Takes over the fields of `other`, each under a key that starts with `prefix`.
    pub(crate) fn adopt(&mut self, prefix: &str, other: &Self) {
        self.0.extend(other.0.iter().map(|(key, value)| (format!("{prefix}{key}"), value.clone())));
    }
}

pub(crate) fn field(key: &str, value: impl Debug) -> Fields {
    Fields::default().with(key, value)
}

impl Display for Fields {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("{")?;
        self.0.iter().try_for_each(|(key, value)| write!(out, "{key}={value};"))?;
        out.write_str("}")
    }
}
