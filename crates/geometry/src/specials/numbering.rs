//! Looking up a map's line specials and sector types, in whichever game's numbers they are.

use wadscope_wad::{Face, Line, Name, Sector, Slot};

use super::{Translation, boom, boom_actions, generalised, srb2, tables, zdoom};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// Doom's, with those of Boom and MBF.
    Boom,
    Heretic,
    /// Hexen's, with those of ZDoom.
    ZDoom,
    Srb2Binary,
    Srb2Udmf,
}

/// Where a line keeps the tag that its special acts on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TagSource {
    Id,
    /// Doom's specials in UDMF, which editors write either way.
    IdOrFirstArgument,
    FirstArgument,
    /// Hexen's format, whose arguments are one byte each.
    FirstByteArgument,
}

/// What a line special's tag names. A special that `requires` a match does nothing useful without one.
pub(crate) enum Target {
    Sectors { required: bool },
    Lines { required: bool },
    Nothing,
}

/// How to read the specials of one map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Specials {
    pub(crate) numbering: Numbering,
    pub(crate) tag_source: TagSource,
    /// The port whose numbers are added to Doom's.
    pub(crate) translation: Option<Translation>,
}

impl Specials {
    /// The number by which a line's special names what it acts on.
    pub(crate) fn tag(self, line: &Line) -> i32 {
        match self.tag_source {
            TagSource::Id => line.id,
            TagSource::IdOrFirstArgument if line.id != 0 => line.id,
            TagSource::FirstByteArgument if zdoom::has_tag_high_byte(line) => line.args[0] + 256 * line.args[4],
            _ => line.args[0],
        }
    }

    pub(crate) fn is_srb2(self) -> bool {
        matches!(self.numbering, Numbering::Srb2Binary | Numbering::Srb2Udmf)
    }

    pub(crate) fn is_booms(self, special: i32) -> bool {
        self.numbering == Numbering::Boom
            || (self.numbering == Numbering::Heretic && special < boom::heretic::FIRST_OWN_SPECIAL)
    }

    /// What a special targets, and its name.
    pub(super) fn row(self, special: i32) -> Option<(&'static str, &'static str)> {
        if let Some(translated) = self.translated(special) {
            return Self::ZDOOM.row(translated.special);
        }
        let table = match self.numbering {
            Numbering::Boom | Numbering::Heretic => self.is_booms(special).then(tables::boom_lines)?,
            Numbering::ZDoom => tables::zdoom_lines(),
            Numbering::Srb2Binary | Numbering::Srb2Udmf => tables::srb2_lines(),
        };
        table.get(&special).map(|row| (row[0], row[1]))
    }

    pub(crate) fn target(self, special: i32) -> Target {
        match self.row(special).map(|(target, _)| target) {
            Some(target @ ("sector" | "sector?")) => Target::Sectors { required: target == "sector" },
            Some("mover" | "door") => Target::Sectors { required: false },
            Some(target @ ("line" | "line?")) => Target::Lines { required: target == "line" },
            None if boom_actions::moves_tagged(self, special) => Target::Sectors { required: true },
            _ => Target::Nothing,
        }
    }

    pub(crate) fn line_special_name(self, special: i32) -> Option<String> {
        let listed = self.row(special).map(|(_, name)| match self.translated(special).and_then(|row| row.trigger) {
            Some(trigger) => format!("{trigger} {name}"),
            None => name.into(),
        });
        listed.or_else(|| {
            let trigger = boom_actions::trigger_name(self, special)?;
            match generalised::decode(special) {
                Some(action) => Some(format!("{trigger} generalised: {}", action.describe())),
                None => boom_actions::heretic_name(self, special),
            }
        })
    }

    /// Boom and ZDoom keep the old types in the low bits, and damage and three flags in the bits above.
    pub(crate) fn sector_type_name(self, special: i32) -> Option<String> {
        let (table, type_bits) = match self.numbering {
            Numbering::Boom => (tables::boom_sectors(), boom::sector::TYPE_BITS),
            Numbering::ZDoom => (tables::zdoom_sectors(), zdoom::sector::TYPE_BITS),
            _ => return None,
        };
        let flags = special >> type_bits;
        let added_by_zdoom = || tables::zdoom_sectors().get(&self.zdoom_sector_type(special)?);
        let old_type = table.get(&low_bits(special, type_bits)).or_else(added_by_zdoom).map(|row| row[0]);
        let damage = [None, Some("5 damage"), Some("10 damage"), Some("20 damage")][flags as usize & 3];
        let named =
            [(4, "secret"), (8, "friction"), (16, "wind")].map(|(bit, name)| (flags & bit != 0).then_some(name));
        let parts: Vec<_> = [old_type, damage].into_iter().chain(named).flatten().collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    pub(crate) fn is_secret(self, sector: &Sector) -> bool {
        match self.numbering {
            Numbering::Boom | Numbering::Heretic
                if self.doom_sector_type(sector.special) == Some(boom::sector::SECRET) =>
            {
                true
            }
            Numbering::Boom => sector.special & boom::sector::SECRET_FLAG != 0,
            Numbering::ZDoom => sector.special & zdoom::sector::SECRET_FLAG != 0,
            _ => false,
        }
    }

    /// A sector's type as Doom numbers it, if it may be one of Doom's.
    pub(crate) fn doom_sector_type(self, special: i32) -> Option<i32> {
        match self.numbering {
            Numbering::Boom => Some(low_bits(special, boom::sector::TYPE_BITS)),
            Numbering::Heretic => Some(special),
            Numbering::ZDoom => Some(low_bits(special, zdoom::sector::TYPE_BITS) - zdoom::sector::DOOM_TYPES_OFFSET),
            Numbering::Srb2Binary | Numbering::Srb2Udmf => None,
        }
    }

    /// Whether a line's special uses a texture slot for a number, a colour or the name of something else.
    pub(crate) fn holds_data(self, line: &Line, face: Face, slot: Slot, name: &Name) -> bool {
        if let Some(translated) = self.translated(line.special) {
            return face == Face::Front && zdoom::holds_data(translated.special, slot);
        }
        match self.numbering {
            Numbering::Boom | Numbering::Heretic => face == Face::Front && boom::holds_data(line.special, slot),
            Numbering::ZDoom => face == Face::Front && zdoom::holds_data(line.special, slot),
            Numbering::Srb2Binary => srb2::binary::takes_text(line.special) || name.starts_with('#'),
            Numbering::Srb2Udmf => false,
        }
    }

    /// The UDMF names of a binary line's flag bits, from the lowest.
    pub(crate) fn flag_bit_names(self) -> impl Iterator<Item = &'static str> {
        let own = match self.numbering {
            Numbering::Boom | Numbering::Heretic => boom::FLAG_BIT_NAMES,
            Numbering::ZDoom => zdoom::FLAG_BIT_NAMES,
            Numbering::Srb2Binary | Numbering::Srb2Udmf => srb2::FLAG_BIT_NAMES,
        };
        ["blocking", "blockmonsters", "twosided", "dontpegtop", "dontpegbottom"].into_iter().chain(own.split(' '))
    }
}

fn low_bits(number: i32, count: u32) -> i32 {
    number & ((1 << count) - 1)
}
