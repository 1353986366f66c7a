//! Doom's and Boom's numbers as a map in ZDoom's own namespace writes them.

use wadscope_wad::Line;

use super::{Specials, boom, generalised, tables, translation::Translated, zdoom};

pub(crate) struct ZDoomSpecial {
    pub(crate) special: i32,
    pub(crate) args: [i32; 5],
    /// The UDMF flags that say what sets it off.
    pub(crate) activation: Vec<&'static str>,
}

impl ZDoomSpecial {
    fn new(special: i32, args: [i32; 5], trigger: Option<&str>, options: &str) -> Self {
        let trigger = trigger.unwrap_or_default();
        let flags = [
            ("playercross", trigger.starts_with('W')),
            ("playeruse", trigger.starts_with(['S', 'D'])),
            ("impact", trigger.starts_with('G')),
            ("monstercross", trigger.starts_with('M')),
            ("repeatspecial", trigger.ends_with('R')),
            ("monsteractivate", options.contains("monsters")),
            ("firstsideonly", options.contains("front")),
        ];
        Self { special, args, activation: flags.into_iter().filter_map(|(key, is_on)| is_on.then_some(key)).collect() }
    }
}

impl Specials {
    /// `None` if ZDoom has nothing for the line's special.
    pub(crate) fn line_for_zdoom(self, line: &Line) -> Option<ZDoomSpecial> {
        let tag = self.tag(line);
        if let Some((special, args)) = generalised::as_zdoom(line.special, tag) {
            let options = if generalised::answers_monsters(line.special) { "monsters" } else { "" };
            return Some(ZDoomSpecial::new(special, args, generalised::trigger_name(line.special), options));
        }
        let (row, options) = match tables::boom_as_zdoom().get(&line.special) {
            Some(cells) => (Translated::of_row(cells)?, *cells.last()?),
            None => (self.translated(line.special)?, ""),
        };
        Some(ZDoomSpecial::new(row.special, row.arguments(tag), row.trigger, options))
    }

    /// `None` if ZDoom has nothing for the type.
    pub(crate) fn sector_type_for_zdoom(self, special: i32) -> Option<i32> {
        let flags = special >> boom::sector::TYPE_BITS << zdoom::sector::TYPE_BITS;
        let own = match self.doom_sector_type(special)? {
            0 => 0,
            boom::sector::SECRET => zdoom::sector::SECRET_FLAG,
            own @ ..=boom::sector::LAST_BEFORE_PHASED_LIGHT => own + zdoom::sector::DOOM_TYPES_OFFSET,
            _ => self.zdoom_sector_type(special)?,
        };
        Some(own | flags)
    }
}
