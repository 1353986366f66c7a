//! Which things a skill or a mode has.

use wadscope_wad::{Map, Thing, ThingId};

use super::Things;
use crate::{
    model::{GameRules, rules::ThingEncoding},
    specials::things::{DEATHMATCH_START, PLAYER_1_START, PLAYER_4_START},
};

// The flags of a binary thing.
const EASY: u16 = 1;
const MEDIUM: u16 = 1 << 1;
const HARD: u16 = 1 << 2;
/// Doom's and Boom's, by [`Mode`].
const NOT_IN_MODE: [u16; 3] = [1 << 4, 1 << 6, 1 << 5];
/// Hexen's.
const IN_MODE: [u16; 3] = [1 << 8, 1 << 9, 1 << 10];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Single,
    Cooperative,
    Deathmatch,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Single, Self::Cooperative, Self::Deathmatch];

    /// As its UDMF flag is called.
    pub fn name(self) -> &'static str {
        ["single", "coop", "dm"][self as usize]
    }
}

/// Which things are shown. `None` lets every skill or mode through.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ThingFilter {
    /// From 1 to 5.
    pub skill: Option<u8>,
    pub mode: Option<Mode>,
}

impl ThingFilter {
    pub fn admits(&self, map: &Map, thing: &Thing) -> bool {
        self.admits_under(&GameRules::of(map), thing)
    }

    pub(crate) fn admits_under(&self, rules: &GameRules, thing: &Thing) -> bool {
        let at_skill = |skill: u8| {
            let index = usize::from(skill.clamp(1, 5)) - 1;
            match rules.things.encoding {
                ThingEncoding::Udmf => thing.fields.flag(["skill1", "skill2", "skill3", "skill4", "skill5"][index]),
                _ => thing.bits & [EASY, EASY, MEDIUM, HARD, HARD][index] != 0,
            }
        };
        let in_mode = |mode: Mode| match rules.things.encoding {
            ThingEncoding::Udmf => thing.fields.flag(mode.name()),
            ThingEncoding::Hexen => thing.bits & IN_MODE[mode as usize] != 0,
            _ => thing.bits & NOT_IN_MODE[mode as usize] == 0,
        };
        let is_start = matches!(thing.kind, PLAYER_1_START..=PLAYER_4_START | DEATHMATCH_START);
        !rules.has_skills || is_start || (self.skill.is_none_or(at_skill) && self.mode.is_none_or(in_mode))
    }
}

impl Things<'_> {
    pub(crate) fn is_removed(&self, thing: ThingId) -> bool {
        self.index.placed[thing].is_removed
    }

    /// What a script has spawned is there at every skill, and what one has removed at none.
    pub fn is_admitted(&self, thing: ThingId, filter: ThingFilter) -> bool {
        let placed = &self.index.placed[thing];
        !placed.is_removed
            && (placed.is_spawned || filter.admits_under(&self.model.rules, &self.model.map.things[thing]))
    }

    /// Those that a thing appears in, from 1 to 5.
    pub fn skills(self, thing: ThingId) -> impl Iterator<Item = u8> {
        (1..=5).filter(move |skill| self.is_admitted(thing, ThingFilter { skill: Some(*skill), mode: None }))
    }

    /// Likewise.
    pub fn modes(self, thing: ThingId) -> impl Iterator<Item = Mode> {
        Mode::ALL
            .into_iter()
            .filter(move |mode| self.is_admitted(thing, ThingFilter { skill: None, mode: Some(*mode) }))
    }
}
