//! Overwriting fields in the fixed-size records of Doom and Hexen maps.

use std::ops::RangeInclusive;

use self::Cell::{Byte, Flags, Signed, Texture, Unsigned};
use super::Refusal;
use crate::{
    Element, FieldChange, Format, LineFlags, Map, Name, Value,
    map::flag_bits::{FlagBits, OTHER_BITS},
};

/// How a field is stored.
#[derive(Clone, Copy)]
enum Cell {
    Byte,
    Signed,
    Unsigned,
    Texture,
    /// The sixteen bits that all flags share.
    Flags,
}

impl Cell {
    fn size(self) -> usize {
        match self {
            Byte => 1,
            Signed | Unsigned | Flags => 2,
            Texture => Name::LUMP_LENGTH,
        }
    }
}

/// A record's fields, in order.
type Layout = &'static [(&'static str, Cell)];

const VERTEX: Layout = &[("x", Signed), ("y", Signed)];
const SIDE: Layout = &[
    ("offsetx", Signed),
    ("offsety", Signed),
    ("texturetop", Texture),
    ("texturebottom", Texture),
    ("texturemiddle", Texture),
    ("sector", Unsigned),
];
const SECTOR: Layout = &[
    ("heightfloor", Signed),
    ("heightceiling", Signed),
    ("texturefloor", Texture),
    ("textureceiling", Texture),
    ("lightlevel", Signed),
    ("special", Unsigned),
    ("id", Unsigned),
];
const DOOM_LINE: Layout = &[
    ("v1", Unsigned),
    ("v2", Unsigned),
    (OTHER_BITS, Flags),
    ("special", Unsigned),
    ("id", Unsigned),
    ("sidefront", Unsigned),
    ("sideback", Unsigned),
];
const HEXEN_LINE: Layout = &[
    ("v1", Unsigned),
    ("v2", Unsigned),
    (OTHER_BITS, Flags),
    ("special", Byte),
    ("arg0", Byte),
    ("arg1", Byte),
    ("arg2", Byte),
    ("arg3", Byte),
    ("arg4", Byte),
    ("sidefront", Unsigned),
    ("sideback", Unsigned),
];
const DOOM_THING: Layout = &[("x", Signed), ("y", Signed), ("angle", Signed), ("type", Unsigned), (OTHER_BITS, Flags)];
const HEXEN_THING: Layout = &[
    ("id", Unsigned),
    ("x", Signed),
    ("y", Signed),
    ("height", Signed),
    ("angle", Signed),
    ("type", Unsigned),
    (OTHER_BITS, Flags),
    ("special", Byte),
    ("arg0", Byte),
    ("arg1", Byte),
    ("arg2", Byte),
    ("arg3", Byte),
    ("arg4", Byte),
];

pub(super) fn lump_of(element: Element) -> &'static str {
    match element {
        Element::Vertex(_) => "VERTEXES",
        Element::Line(_) => "LINEDEFS",
        Element::Side(_) => "SIDEDEFS",
        Element::Sector(_) => "SECTORS",
        Element::Thing(_) => "THINGS",
    }
}

/// `changes` are all to the one kind of element that `lump` holds.
pub(super) fn patch<'a>(lump: &mut [u8], edited: &Map, changes: &'a [FieldChange]) -> Vec<Refusal<'a>> {
    let refusal = |change| write(lump, edited, change).err().map(|why| Refusal { change, why });
    changes.iter().filter_map(refusal).collect()
}

fn write(lump: &mut [u8], edited: &Map, FieldChange { element, key, after, .. }: &FieldChange) -> Result<(), String> {
    let is_hexen = edited.format == Format::Hexen;
    let format = if is_hexen { "Hexen's map format" } else { "Doom's map format" };
    let (layout, bits, is_flag) = match *element {
        Element::Vertex(_) => (VERTEX, 0, false),
        Element::Side(_) => (SIDE, 0, false),
        Element::Sector(_) => (SECTOR, 0, false),
        Element::Line(id) => {
            let is_flag = FlagBits::of_lines(edited).has(key) || LineFlags::KEYS.iter().any(|(name, _)| name == key);
            (if is_hexen { HEXEN_LINE } else { DOOM_LINE }, edited.lines[id].flags.bits(), is_flag)
        }
        Element::Thing(id) => {
            let is_flag = FlagBits::of_things(edited).has(key);
            (if is_hexen { HEXEN_THING } else { DOOM_THING }, edited.things[id].bits, is_flag)
        }
    };
    let column = layout.iter().position(|(name, _)| *name == if is_flag { OTHER_BITS } else { key });
    let column = column.ok_or_else(|| format!("{format} has no such field"))?;

    let whole_number = |range: RangeInclusive<i32>| {
        let number = after.as_ref().and_then(Value::number).filter(|number| number.fract() == 0.0);
        let number = number.map(|number| number as i32).filter(|number| range.contains(number));
        let why = || format!("{format} holds whole numbers from {} to {} there", range.start(), range.end());
        number.map(|number| number.to_le_bytes().to_vec()).ok_or_else(why)
    };
    let cell = layout[column].1;
    let mut bytes = match (cell, after) {
        (Byte, _) => whole_number(0..=u8::MAX.into())?,
        (Signed, _) => whole_number(i16::MIN.into()..=i16::MAX.into())?,
        (Unsigned, _) => whole_number(0..=u16::MAX.into())?,
        (Flags, _) => bits.to_le_bytes().to_vec(),
        (Texture, Some(Value::Text(name))) if name.len() <= Name::LUMP_LENGTH && name.is_ascii() => {
            name.as_bytes().into()
        }
        (Texture, _) => return Err(format!("{format} holds names of up to eight ASCII characters")),
    };
    bytes.resize(cell.size(), 0);

    let size_of = |cells: &[(&str, Cell)]| cells.iter().map(|(_, cell)| cell.size()).sum::<usize>();
    let start = element.number() as usize * size_of(layout) + size_of(&layout[..column]);
    lump.get_mut(start..start + cell.size()).ok_or("the file has no record of it")?.copy_from_slice(&bytes);
    Ok(())
}
