//! The texture names that Risen3D reads as instructions.

use std::fmt;

use wadscope_wad::Name;

/// `$A` or `$B` and six digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Definition {
    /// `$B` lifts both ends of its line; `$A` lifts the vertex opposite.
    pub lifts_line: bool,
    /// 0 asks for the height to be worked out.
    pub amount: u32,
}

impl Definition {
    pub const LARGEST_AMOUNT: u32 = 999_999;

    pub fn parse(name: &Name) -> Option<Self> {
        let [b'$', kind @ (b'A' | b'B'), digits @ ..] = name.as_bytes() else { return None };
        let is_number = digits.len() == 6 && digits.iter().all(u8::is_ascii_digit);
        Some(Self { lifts_line: *kind == b'B', amount: name[2..].parse().ok().filter(|_| is_number)? })
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}{:06}", if self.lifts_line { 'B' } else { 'A' }, self.amount)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Texture,
    Definition(Definition),
    Misspelt,
    ThreeDLine,
}

impl Reading {
    pub(super) fn of(name: &Name, has_3d_lines: bool) -> Self {
        match name.as_bytes() {
            [b'$', b'A'..=b'C', _, _, _, _, _] | [b'$', b'0'..=b'9', ..] if has_3d_lines => Self::ThreeDLine,
            [b'$', b'A' | b'B', ..] => Definition::parse(name).map_or(Self::Misspelt, Self::Definition),
            _ => Self::Texture,
        }
    }
}

/// How to mend a misspelt definition.
pub(super) fn respell(name: &Name) -> String {
    match name[2..].parse::<u32>() {
        Ok(amount @ ..=Definition::LARGEST_AMOUNT) => format!(
            "write {}: the amount takes exactly six digits",
            Definition { lifts_line: name.starts_with("$B"), amount }
        ),
        _ => format!("write {} and exactly six digits, such as {}000064", &name[..2], &name[..2]),
    }
}
