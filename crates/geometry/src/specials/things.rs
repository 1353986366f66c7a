//! The games' own kinds of thing, by editor number.

use super::{risen3d, tables};

pub(crate) const PLAYER_1_START: i32 = 1;
pub(crate) const PLAYER_2_START: i32 = 2;
pub(crate) const PLAYER_3_START: i32 = 3;
pub(crate) const PLAYER_4_START: i32 = 4;
pub(crate) const DEATHMATCH_START: i32 = 11;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThingTable {
    Doom,
    Heretic,
    Hexen,
    Srb2,
}

/// A row of a table of things.
#[derive(Debug, Clone, Copy)]
pub(crate) struct StockThing {
    pub(crate) name: &'static str,
    /// The sprite's name and the letter of its first frame.
    pub(crate) sprite: &'static str,
    pub(crate) height: f64,
    pub(crate) hangs: bool,
    pub(crate) is_bright: bool,
    pub(crate) is_fuzzy: bool,
    pub(crate) works_in_void: bool,
}

impl ThingTable {
    pub(crate) fn get(self, editor_number: i32) -> Option<StockThing> {
        let own = match self {
            Self::Doom => tables::doom_things(),
            Self::Heretic => tables::heretic_things(),
            Self::Hexen => tables::hexen_things(),
            Self::Srb2 => tables::srb2_things(),
        };
        let from_a_port = || match self {
            // Risen3D's markers count in every game.
            _ if risen3d::thing::MARKERS.contains(&editor_number) => tables::doom_things().get(&editor_number),
            Self::Srb2 => None,
            _ => tables::zdoom_things().get(&editor_number),
        };
        let &[sprite, height, flags, name] = own.get(&editor_number).or_else(from_a_port)?.as_slice() else {
            return None;
        };
        Some(StockThing {
            name,
            sprite,
            height: height.parse().ok()?,
            hangs: flags.contains("hangs"),
            is_bright: flags.contains("bright"),
            is_fuzzy: flags.contains("fuzzy"),
            works_in_void: flags.contains("anywhere"),
        })
    }
}
