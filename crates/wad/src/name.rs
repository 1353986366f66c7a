use std::{fmt, ops::Deref};

use lean_string::LeanString;
use smol_str::StrExt;

/// The name of a lump, texture or map. Names ignore letter case, so they are kept in upper case.
// A side has three, so it matters that one takes 16 bytes, even as an `Option`.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(LeanString);

impl Name {
    /// The bytes that a WAD has for a name.
    pub(crate) const LUMP_LENGTH: usize = 8;

    pub fn new(text: &str) -> Self {
        Self(text.to_ascii_uppercase_smolstr().as_str().into())
    }

    /// The name in a texture slot, where `-` and the empty string mean no texture.
    pub fn of_texture(text: &str) -> Option<Self> {
        (!matches!(text, "" | "-")).then(|| Self::new(text))
    }

    /// A fixed-width field. Editors leave rubbish after the first NUL, and some pad with spaces.
    pub(crate) fn from_padded(bytes: &[u8]) -> Self {
        let end = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
        Self::new(String::from_utf8_lossy(&bytes[..end]).trim_end_matches(' '))
    }

    /// The first eight characters, which is all that a lump's name holds.
    pub(crate) fn short(&self) -> Self {
        Self(self.0.chars().take(Self::LUMP_LENGTH).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
