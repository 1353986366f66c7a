//! Which source port a map is for. That decides what its numbers beyond Boom's mean.

use std::ops::RangeInclusive;

use crate::{Format, Game, LevelInfo, Map, Stack, actors::RISEN3D_MARKERS};

/// With those that ZDoom took over from Doom Legacy and EDGE.
const ZDOOM_SPECIALS: [RangeInclusive<i32>; 7] =
    [280..=282, 284..=289, 300..=306, 332..=354, 400..=417, 422..=428, 434..=439];
/// Its portals and slopes, where ZDoom has no special.
const ETERNITY_SPECIALS: [RangeInclusive<i32>; 4] = [290..=299, 358..=361, 376..=377, 385..=396];
const ZDOOM_PHASED_LIGHT: RangeInclusive<i32> = 21..=24;
/// Boom keeps flags above a sector's type.
const SECTOR_TYPE_MASK: i32 = 31;
const ZDOOM_THINGS: [RangeInclusive<i32>; 2] = [1500..=1505, 9001..=9999];

const ETERNITY_LUMPS: [&str; 2] = ["EMAPINFO", "EDFROOT"];
const ZDOOM_LUMPS: [&str; 4] = ["ZSCRIPT", "DECORATE", "TEXTURES", "LOADACS"];
/// A WAD for any port may carry these, to give ZDoom its titles and lights.
const ZDOOM_COURTESY_LUMPS: [&str; 3] = ["ZMAPINFO", "MAPINFO", "GLDEFS"];
/// Whoever adds these means the maps to run outside ZDoom too.
const BOOM_LUMPS: [&str; 3] = ["DEHACKED", "UMAPINFO", "COMPLVL"];

/// An engine that adds to a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Port {
    /// Doom itself, Boom, MBF and those that keep to them.
    Boom,
    Risen3d,
    /// ZDoom, GZDoom and Zandronum.
    ZDoom,
    Eternity,
    Dsda,
    EdgeClassic,
}

impl Port {
    pub const ALL: &[Self] = &[Self::Boom, Self::Risen3d, Self::ZDoom, Self::Eternity, Self::Dsda, Self::EdgeClassic];

    pub fn name(self) -> &'static str {
        match self {
            Self::Boom => "boom",
            Self::Risen3d => "risen3d",
            Self::ZDoom => "zdoom",
            Self::Eternity => "eternity",
            Self::Dsda => "dsda",
            Self::EdgeClassic => "edge-classic",
        }
    }

    /// The port of a map whose game is known, and the reason. `None` is the game's own engine.
    pub(crate) fn detect(stack: &Stack, map: &Map) -> (Option<Self>, String) {
        let plain = || ((map.game == Game::Doom).then_some(Self::Boom), "nothing in it needs another engine".into());
        if map.game == Game::Srb2 {
            return plain();
        }
        let signs = stack.port_by_lumps.get_or_init(|| PortByLumps::of(stack));
        let found = match map.format {
            Format::Hexen if map.game == Game::Hexen => signs.port(),
            Format::Hexen => Some((Self::ZDoom, "it is in Hexen's format, and not for Hexen".into())),
            Format::Udmf => by_namespace(&map.namespace).or_else(|| by_numbers(stack, map, signs)),
            Format::Doom => by_numbers(stack, map, signs).or_else(|| signs.port()),
        };
        found.map_or_else(plain, |(port, reason)| (Some(port), reason))
    }
}

/// `None` for the namespaces of the original games, which any port may read.
fn by_namespace(namespace: &str) -> Option<(Port, String)> {
    let port = match namespace {
        "doom" | "heretic" | "strife" => return None,
        "zdoom" | "zdoomtranslated" | "vavoom" | "hexen" => Port::ZDoom,
        "eternity" => Port::Eternity,
        "dsda" => Port::Dsda,
        "edge" | "edge-classic" => Port::EdgeClassic,
        _ => return Some((Port::ZDoom, "its namespace is unknown, and most UDMF maps are ZDoom's".into())),
    };
    Some((port, format!("its namespace is {namespace}")))
}

fn by_numbers(stack: &Stack, map: &Map, signs: &PortByLumps) -> Option<(Port, String)> {
    let is_among = |ranges: &[RangeInclusive<i32>], number| ranges.iter().any(|range| range.contains(&number));
    let by_line = |port, ranges: &[RangeInclusive<i32>]| {
        let (id, line) = map.lines.entries().find(|(_, line)| line.special != 0 && is_among(ranges, line.special))?;
        Some((port, format!("line {id} has special {}", line.special)))
    };
    let by_thing = |port, ranges: &[RangeInclusive<i32>]| {
        let mut things = map.things.entries().filter(|(_, thing)| is_among(ranges, thing.kind)).peekable();
        things.peek()?;
        let definitions = LevelInfo::read(stack, map).definitions;
        let (id, thing) = things.find(|(_, thing)| !definitions.defines_thing(thing.kind))?;
        Some((port, format!("thing {id} has type {}", thing.kind)))
    };
    // Heretic's currents have these numbers.
    let by_sector = || {
        let mut sectors = map.sectors.entries().filter(|_| map.game == Game::Doom);
        let (id, sector) =
            sectors.find(|(_, sector)| ZDOOM_PHASED_LIGHT.contains(&(sector.special & SECTOR_TYPE_MASK)))?;
        Some((Port::ZDoom, format!("sector {id} has type {}", sector.special)))
    };
    // Where the two ports share a number, only the files can tell them apart.
    let owner_of_shared_numbers = if signs.eternity.is_some() { Port::Eternity } else { Port::ZDoom };
    by_line(Port::Eternity, &ETERNITY_SPECIALS)
        .or_else(|| by_line(owner_of_shared_numbers, &ZDOOM_SPECIALS))
        .or_else(|| by_thing(Port::ZDoom, &ZDOOM_THINGS))
        .or_else(|| by_thing(Port::Risen3d, &[RISEN3D_MARKERS]))
        .or_else(by_sector)
}

/// The lumps that show a project to be for one port alone. The base game's do not count.
pub(crate) struct PortByLumps {
    zdoom: Option<&'static str>,
    eternity: Option<&'static str>,
}

impl PortByLumps {
    fn of(stack: &Stack) -> Self {
        let first_of = |names: &[&'static str]| names.iter().copied().find(|name| stack.defines(name));
        let has_map_folder = stack.own().iter().any(|archive| archive.map_wads().next().is_some());
        let any_zdoom = first_of(&ZDOOM_LUMPS).or_else(|| first_of(&ZDOOM_COURTESY_LUMPS));
        let is_for_boom = first_of(&BOOM_LUMPS).is_some();
        Self {
            zdoom: if has_map_folder { any_zdoom } else { first_of(&ZDOOM_LUMPS).filter(|_| !is_for_boom) },
            eternity: first_of(&ETERNITY_LUMPS).filter(|_| any_zdoom.is_none()),
        }
    }

    fn port(&self) -> Option<(Port, String)> {
        let (port, lump) =
            self.zdoom.map(|lump| (Port::ZDoom, lump)).or(self.eternity.map(|lump| (Port::Eternity, lump)))?;
        Some((port, format!("the files hold {lump}")))
    }
}
