//! The things and texture names that Risen3D reads as instructions.

use std::fmt;

use wadscope_wad::{Face, LineId, Name, PlaneKind, Slot};

/// Marker things, each of which switches features on for the whole map.
pub(crate) mod thing {
    pub(crate) const WATER_DYNAMICS: i32 = 15500;
    pub(crate) const ALL_FEATURES: i32 = 15501;
    pub(crate) const SLOPES: i32 = 15503;
    pub(crate) const MARKERS: std::ops::RangeInclusive<i32> = WATER_DYNAMICS..=SLOPES;
}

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

/// One texture slot of one side. It displays as the words that lead a mapper there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: LineId,
    pub(crate) face: Face,
    pub(crate) slot: Slot,
}

impl Place {
    /// The plane that a definition here slopes; `None` in the middle slot.
    pub(crate) fn plane_kind(self) -> Option<PlaneKind> {
        PlaneKind::BOTH.into_iter().find(|kind| kind.slot() == self.slot)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {} slot of line {}", self.face.name(), self.slot.name(), self.line)
    }
}

/// The word for moving a plane the way that its slopes go.
pub(crate) fn raise_or_lower(kind: PlaneKind) -> &'static str {
    if kind == PlaneKind::Floor { "raise" } else { "lower" }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum NameMeaning {
    Texture,
    Definition(Definition),
    Misspelt,
    Line3d,
}

impl NameMeaning {
    /// Whether a name could be anything but a texture.
    pub(crate) fn may_be_instruction(name: &Name) -> bool {
        name.starts_with('$')
    }

    pub(crate) fn of(name: &Name, has_3d_lines: bool) -> Self {
        match name.as_bytes() {
            [b'$', b'A'..=b'C', _, _, _, _, _] | [b'$', b'0'..=b'9', ..] if has_3d_lines => Self::Line3d,
            [b'$', b'A' | b'B', ..] => Definition::parse(name).map_or(Self::Misspelt, Self::Definition),
            _ => Self::Texture,
        }
    }
}

/// The definition that a name was meant to be, if it has too few or too many zeros, or the letter O for one.
pub(crate) fn respell(name: &Name) -> Option<Definition> {
    let digits = name.strip_prefix("$A").or_else(|| name.strip_prefix("$B"))?;
    let amount = digits.replace('O', "0").parse().ok().filter(|amount| *amount <= Definition::LARGEST_AMOUNT)?;
    Some(Definition { lifts_line: name.starts_with("$B"), amount })
}
