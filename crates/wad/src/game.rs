//! Which game a map is for. Nothing in a binary map says so, so its resources have to.

use std::ops::RangeInclusive;

use crate::{Format, Map, Port, Stack, archive::Namespace};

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
/// Other games' patches and actors, which may give a thing any number.
const THING_LUMPS: [&str; 5] = ["DEHACKED", "DECORATE", "ZSCRIPT", "EDFROOT", "DDFTHING"];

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

/// Why a map is taken to be for its game and its port. Each continues a sentence after "because".
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    pub game: String,
    pub port: String,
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

    /// With the reason.
    pub(crate) fn detect(stack: &Stack, map: &Map) -> (Self, String) {
        let by_lumps = stack.game_by_lumps.get_or_init(|| GameByLumps::of(stack));
        let by_namespace = |game| Some((game, format!("its namespace is {}", map.namespace)));
        let by_map = match (map.format, map.namespace.as_str()) {
            (Format::Udmf, "srb2") => by_namespace(Self::Srb2),
            (Format::Udmf, "heretic") => by_namespace(Self::Heretic),
            (Format::Doom, _) if by_lumps.has_srb2_resources => {
                Some((Self::Srb2, "the files hold a SOC or Lua".into()))
            }
            (Format::Doom, _) => srb2_numbers(map, by_lumps.defines_things).map(|reason| (Self::Srb2, reason)),
            _ => None,
        };
        by_map.unwrap_or_else(|| (by_lumps.otherwise, by_lumps.reason.into()))
    }

    /// Any game but SRB2, by which lumps the files have, and the reason.
    pub(crate) fn by_resources(has: impl Fn(&str) -> bool) -> (Self, &'static str) {
        match has("TINTTAB") {
            true if has("FOGMAP") => (Self::Hexen, "the files hold TINTTAB and FOGMAP"),
            true => (Self::Heretic, "the files hold TINTTAB"),
            false if has("MUS_E1M1") => (Self::Heretic, "the files hold MUS_E1M1"),
            false => (Self::Doom, "nothing points to another game"),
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
            (_, Format::Hexen, _) | (_, Format::Udmf, "zdoom" | "hexen" | "vavoom" | "dsda" | "eternity") => {
                Dialect::ZDoom
            }
            _ if matches!(self.port, Some(Port::Boom | Port::Risen3d | Port::EdgeClassic)) => Dialect::Boom,
            _ => Dialect::ZDoom,
        }
    }
}

pub(crate) struct GameByLumps {
    has_srb2_resources: bool,
    defines_things: bool,
    /// The game, unless it is SRB2.
    otherwise: Game,
    reason: &'static str,
}

impl GameByLumps {
    fn of(stack: &Stack) -> Self {
        let (otherwise, reason) = Game::by_resources(|name| stack.find(name).is_some());
        Self {
            has_srb2_resources: stack.lumps().any(|lump| matches!(lump.namespace, Namespace::Soc | Namespace::Lua)),
            defines_things: THING_LUMPS.iter().any(|name| stack.defines(name)),
            otherwise,
            reason,
        }
    }
}

/// Doom and Boom leave these numbers unused. One odd number may be a slip, so it takes two different ones.
fn srb2_numbers(map: &Map, defines_things: bool) -> Option<String> {
    let is_srb2_special = |special: &i32| SRB2_SPECIALS.iter().any(|range| range.contains(special));
    let specials = map.lines.iter().map(|line| line.special).filter(is_srb2_special);
    let things = map.things.iter().map(|thing| thing.kind).filter(|kind| !defines_things && SRB2_THINGS.contains(kind));
    let mut signs = specials.map(|number| ("special", number)).chain(things.map(|number| ("thing type", number)));
    let first = signs.next()?;
    let second = signs.find(|sign| *sign != first)?;
    Some(format!("it uses {} {} and {} {}", first.0, first.1, second.0, second.1))
}
