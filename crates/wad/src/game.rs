//! Which game a map is for. Nothing in a binary map says so, so its resources have to.

use std::ops::RangeInclusive;

use crate::{Format, Map, Stack, archive::Namespace};

const SRB2_SPECIALS: [RangeInclusive<i32>; 2] = [
    600..=799, // lighting and slopes
    900..=940, // translucent walls
];
const SRB2_THINGS: [i32; 7] = [
    300, // ring
    501, // signpost
    502, // star post
    750, // slope vertex
    760, // polyobject anchor
    761, // polyobject spawn point
    780, // skybox viewpoint
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Game {
    #[default]
    Doom,
    Heretic,
    Hexen,
    Srb2,
}

/// The numbering of line specials, and the UDMF fields that count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Doom's and Heretic's specials, with those of Boom and MBF.
    Boom,
    /// Hexen's specials, with those of ZDoom.
    ZDoom,
    Srb2,
}

impl Game {
    pub const ALL: [Self; 4] = [Self::Doom, Self::Heretic, Self::Hexen, Self::Srb2];

    pub fn name(self) -> &'static str {
        match self {
            Self::Doom => "doom",
            Self::Heretic => "heretic",
            Self::Hexen => "hexen",
            Self::Srb2 => "srb2",
        }
    }

    pub(crate) fn detect(stack: &Stack, map: &Map) -> Self {
        let by_lumps = stack.game_by_lumps.get_or_init(|| GameByLumps::of(stack));
        match (map.format, map.namespace.as_str()) {
            (Format::Udmf, "srb2") => Self::Srb2,
            (Format::Udmf, "heretic") => Self::Heretic,
            (Format::Doom, _) if by_lumps.has_srb2_resources || has_srb2_numbers(map) => Self::Srb2,
            _ => by_lumps.otherwise,
        }
    }

    /// The flat that stands for the sky.
    pub fn sky_flat(self) -> &'static str {
        if self == Self::Hexen { "F_SKY" } else { "F_SKY1" }
    }
}

impl Map {
    pub fn dialect(&self) -> Dialect {
        match (self.game, self.format, self.namespace.as_str()) {
            (Game::Srb2, ..) => Dialect::Srb2,
            (_, Format::Doom, _) | (_, Format::Udmf, "doom" | "heretic" | "strife" | "zdoomtranslated") => {
                Dialect::Boom
            }
            _ => Dialect::ZDoom,
        }
    }
}

pub(crate) struct GameByLumps {
    has_srb2_resources: bool,
    /// The game, unless it is SRB2.
    otherwise: Game,
}

impl GameByLumps {
    fn of(stack: &Stack) -> Self {
        let has = |name| stack.find(name).is_some();
        let otherwise = match has("TINTTAB") {
            true if has("FOGMAP") => Game::Hexen,
            true => Game::Heretic,
            false if has("MUS_E1M1") => Game::Heretic,
            false => Game::Doom,
        };
        let has_srb2_resources = stack.lumps().any(|lump| matches!(lump.namespace, Namespace::Soc | Namespace::Lua));
        Self { has_srb2_resources, otherwise }
    }
}

/// Doom and Boom leave these numbers unused. One odd number may be a slip, so it takes two different ones.
fn has_srb2_numbers(map: &Map) -> bool {
    #[derive(PartialEq)]
    enum Sign {
        Special(i32),
        Thing(i32),
    }
    let is_srb2_special = |special: &i32| SRB2_SPECIALS.iter().any(|range| range.contains(special));
    let specials = map.lines.iter().map(|line| line.special).filter(is_srb2_special).map(Sign::Special);
    let things = map.things.iter().map(|thing| thing.kind).filter(|kind| SRB2_THINGS.contains(kind)).map(Sign::Thing);
    let mut signs = specials.chain(things);
    signs.next().is_some_and(|first| signs.any(|sign| sign != first))
}
