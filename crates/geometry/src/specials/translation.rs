//! The numbers that later ports add to Doom's. Each stands for one of ZDoom's specials with fixed arguments.

use std::borrow::Cow;

use wadscope_wad::Line;

use super::{Numbering, Specials, TagSource, boom, tables, zdoom};

/// Whose numbers follow Boom's. The two ports give the same numbers different meanings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Translation {
    ZDoom,
    Eternity,
}

/// A row of a table of translated lines.
#[derive(Clone, Copy)]
pub(super) struct Translated {
    /// Such as `W1`; `None` for a special that acts as the map loads.
    pub(super) trigger: Option<&'static str>,
    pub(super) special: i32,
    arguments: &'static str,
}

impl Translated {
    pub(super) fn of_row(cells: &[&'static str]) -> Option<Self> {
        let &[trigger, special, arguments, ..] = cells else { return None };
        Some(Self { trigger: (trigger != "-").then_some(trigger), special: special.parse().ok()?, arguments })
    }

    pub(super) fn arguments(self, tag: i32) -> [i32; 5] {
        let mut words = self.arguments.split(' ');
        std::array::from_fn(|_| match words.next() {
            Some("tag") => tag,
            word => word.and_then(|word| word.parse().ok()).unwrap_or(0),
        })
    }
}

impl Specials {
    /// How to read the lines that [`Self::as_zdoom`] gives.
    pub(crate) const ZDOOM: Self =
        Self { numbering: Numbering::ZDoom, tag_source: TagSource::FirstArgument, translation: None };

    pub(super) fn translated(self, special: i32) -> Option<Translated> {
        let table = match self.translation? {
            Translation::ZDoom => tables::zdoom_translated_lines(),
            Translation::Eternity => tables::eternity_translated_lines(),
        };
        Translated::of_row(table.get(&special)?)
    }

    /// A line as ZDoom numbers it. `None` if its special is one of Doom's, Boom's or another game's.
    pub(crate) fn as_zdoom(self, line: &Line) -> Option<Cow<'_, Line>> {
        if self.numbering == Numbering::ZDoom {
            return Some(Cow::Borrowed(line));
        }
        let translated = self.translated(line.special)?;
        let mut copy = line.clone();
        copy.special = translated.special;
        copy.args = translated.arguments(self.tag(line));
        Some(Cow::Owned(copy))
    }

    /// A sector's type as ZDoom numbers it, without the flags above it. `None` if the map's port has no such types.
    pub(crate) fn zdoom_sector_type(self, special: i32) -> Option<i32> {
        let own = self.doom_sector_type(special)?;
        match (self.numbering, self.translation, own) {
            (Numbering::ZDoom, ..) => Some(own + zdoom::sector::DOOM_TYPES_OFFSET),
            (Numbering::Boom, Some(Translation::ZDoom), _) if boom::sector::ZDOOM_PHASED_LIGHT.contains(&own) => {
                Some(own - boom::sector::LAST_BEFORE_PHASED_LIGHT)
            }
            (Numbering::Boom, Some(Translation::ZDoom), 1..=boom::sector::LAST_BEFORE_PHASED_LIGHT) => {
                Some(own + zdoom::sector::DOOM_TYPES_OFFSET)
            }
            (Numbering::Heretic, _, boom::heretic::LAVA_FLOWING_EAST) => Some(zdoom::sector::LAVA_FLOWING_EAST),
            (Numbering::Heretic, ..) if boom::heretic::CARRY_EAST.contains(&own) => {
                Some(own - boom::heretic::CARRY_EAST.start() + zdoom::sector::CARRY_EAST.start())
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::specials::Triggers;

    #[test]
    fn every_row_is_understood_and_names_a_special_of_zdooms() {
        for (translation, table) in [
            (Translation::ZDoom, tables::zdoom_translated_lines()),
            (Translation::Eternity, tables::eternity_translated_lines()),
        ] {
            let specials =
                Specials { numbering: Numbering::Boom, tag_source: TagSource::Id, translation: Some(translation) };
            for number in table.keys() {
                let row = specials.translated(*number).unwrap();
                assert!(tables::zdoom_lines().contains_key(&row.special), "{number}");
                assert!(row.trigger.is_none_or(|trigger| Triggers::of_abbreviation(trigger).is_some()), "{number}");
                let is_argument = |word: &str| matches!(word, "tag" | "-") || word.parse::<u8>().is_ok();
                assert!(row.arguments.split(' ').all(is_argument), "{number}");
            }
        }
    }
}
