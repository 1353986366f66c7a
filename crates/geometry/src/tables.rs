//! What the numbers in a map mean, from the tables under `assets/tables`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use wadscope_wad::{Dialect, Format, Game, Line, Map, Value};

use crate::motion;

/// The cells after the first, by the number in the first.
pub(crate) type Rows = FxHashMap<i32, Vec<&'static str>>;

pub(crate) fn rows(text: &'static str) -> Rows {
    let row = |line: &'static str| {
        let mut cells = line.split('\t');
        Some((cells.next()?.parse().ok()?, cells.collect()))
    };
    text.lines().filter_map(row).collect()
}

macro_rules! table {
    ($name:literal) => {{
        static ROWS: LazyLock<Rows> =
            LazyLock::new(|| rows(include_str!(concat!("../../../assets/tables/", $name, ".tsv"))));
        &*ROWS
    }};
}

pub(crate) fn movers() -> &'static Rows {
    table!("movers")
}

/// The sprite, height, flags and name of a kind of thing.
pub(crate) fn thing(map: &Map, kind: i32) -> Option<&'static [&'static str]> {
    let own = match map.game {
        Game::Doom => table!("doom-things"),
        Game::Heretic => table!("heretic-things"),
        Game::Hexen => table!("hexen-things"),
        Game::Srb2 => table!("srb2-things"),
    };
    let borrowed = || match kind {
        // Risen3D's markers count in every game.
        15500..=15503 => table!("doom-things").get(&kind),
        _ if map.game == Game::Srb2 => None,
        _ => table!("zdoom-things").get(&kind),
    };
    own.get(&kind).or_else(borrowed).map(Vec::as_slice)
}

fn line(map: &Map, special: i32) -> Option<&'static Vec<&'static str>> {
    match map.dialect() {
        // Heretic's own specials start here.
        Dialect::Boom if map.game == Game::Heretic && special >= 99 => None,
        Dialect::Boom => table!("boom-lines").get(&special),
        Dialect::ZDoom => table!("zdoom-lines").get(&special),
        Dialect::Srb2 => table!("srb2-lines").get(&special),
    }
}

/// What a line special's tag names, and whether it is useless without a match.
pub(crate) enum Target {
    Sectors { required: bool },
    Lines { required: bool },
    Nothing,
}

pub(crate) fn line_target(map: &Map, special: i32) -> Target {
    match (line(map, special).map(|row| row[0]), motion::Special::of(map, special)) {
        (Some(target @ ("sector" | "sector?")), _) => Target::Sectors { required: target == "sector" },
        (Some(target @ ("line" | "line?")), _) => Target::Lines { required: target == "line" },
        (None, Some(special)) if !special.is_manual() => Target::Sectors { required: true },
        _ => Target::Nothing,
    }
}

pub fn line_special_name(map: &Map, special: i32) -> Option<String> {
    line(map, special)
        .map(|row| row[1].into())
        .or_else(|| motion::Special::of(map, special).map(|special| special.describe()))
}

pub fn sector_type_name(map: &Map, special: i32) -> Option<String> {
    // Boom and ZDoom keep the old types in the low bits, and a flag in each bit above.
    let (table, bits) = match map.dialect() {
        Dialect::Boom if map.game == Game::Doom => (table!("boom-sectors"), 5),
        Dialect::ZDoom => (table!("zdoom-sectors"), 8),
        _ => return None,
    };
    let (base, flags) = (special & ((1 << bits) - 1), special >> bits);
    let damage = ["", "5 damage", "10 damage", "20 damage"][flags as usize & 3];
    let named = [(4, "secret"), (8, "friction"), (16, "wind")]
        .into_iter()
        .filter(|(bit, _)| flags & bit != 0)
        .map(|(_, name)| name);
    let parts: Vec<_> = table
        .get(&base)
        .map(|row| row[0])
        .into_iter()
        .chain([damage])
        .chain(named)
        .filter(|part| !part.is_empty())
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// The flags that are set on a line, by their UDMF names.
pub fn line_flag_names(map: &Map, line: &Line) -> Vec<String> {
    const SHARED: &str = "blocking blockmonsters twosided dontpegtop dontpegbottom";
    let rest = match (map.format, map.dialect()) {
        (Format::Udmf, _) => "",
        (_, Dialect::Boom) => {
            "secret blocksound dontdraw mapped passuse midtex3d reserved blocklandmonsters blockplayers"
        }
        (_, Dialect::ZDoom) => {
            "secret blocksound dontdraw mapped repeatspecial activation1 activation2 activation4 monsteractivate blockplayers blockeverything"
        }
        (_, Dialect::Srb2) => "skewtd noclimb noskew midpeg midsolid wrapmidtex netonly nonet effect6 bouncy transfer",
    };
    let bits = SHARED
        .split(' ')
        .chain(rest.split_whitespace())
        .zip(0..)
        .filter(|(_, bit)| line.bit(*bit))
        .map(|(name, _)| name);
    let fields = line.fields.iter().filter(|(_, value)| **value == Value::Flag(true)).map(|(key, _)| key);
    bits.chain(fields).map(String::from).collect()
}
