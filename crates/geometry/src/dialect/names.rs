//! The names in a map, and those of its numbers. None of this needs the map to be built.

use rustc_hash::FxHashSet;
use wadscope_wad::{Format, LevelInfo, Line, Map, Name, PlaneKind, Slot, Usage, Value};

use crate::{model::GameRules, specials::risen3d::NameMeaning};

pub fn line_special_name(map: &Map, special: i32) -> Option<String> {
    GameRules::of(map).specials.line_special_name(special)
}

pub fn sector_type_name(map: &Map, special: i32) -> Option<String> {
    GameRules::of(map).specials.sector_type_name(special)
}

/// The flags that are set on a line, by their UDMF names.
pub fn line_flag_names(map: &Map, line: &Line) -> Vec<String> {
    const SHARED_BITS: usize = 5;
    let count = if map.format == Format::Udmf { SHARED_BITS } else { usize::MAX };
    let bit_names = GameRules::of(map).specials.flag_bit_names().take(count);
    let bits = bit_names.zip(0..).filter(|(_, bit)| line.bit(*bit)).map(|(name, _)| name);
    let fields = line.fields.iter().filter(|(_, value)| **value == Value::Flag(true)).map(|(key, _)| key);
    bits.map(String::from).chain(fields.map(String::from)).collect()
}

/// Every name that a map may want a picture for, each once.
pub fn pictures_used(map: &Map, info: &LevelInfo) -> Vec<(Usage, Name)> {
    let rules = GameRules::of(map);
    let mut used = FxHashSet::default();
    for line in map.lines.iter() {
        for (face, facing) in line.facings() {
            let side = &map.sides[facing.side];
            let is_picture = |slot: Slot, name: &Name| {
                !NameMeaning::may_be_instruction(name)
                    && (line.special == 0 || !rules.specials.holds_data(line, face, slot, name))
            };
            let walls =
                Slot::ALL.into_iter().filter_map(|slot| side.texture(slot).filter(|name| is_picture(slot, name)));
            used.extend(walls.chain(side.edges().map(|(_, _, name)| name)).map(|name| (Usage::Wall, name)));
        }
    }
    for flat in map.sectors.iter().flat_map(|sector| PlaneKind::BOTH.map(|kind| sector.flat(kind))).flatten() {
        if rules.flats.is_sky(info, Some(flat)) {
            let sky = info.skies.definitions.flats.get(flat).or(info.sky.as_ref());
            used.extend(sky.into_iter().flat_map(|sky| info.pictures_of_sky(sky)).map(|name| (Usage::Wall, name)));
        } else {
            used.insert((Usage::Flat, flat));
        }
    }
    let mut used: Vec<_> = used.into_iter().map(|(usage, name)| (usage, name.clone())).collect();
    used.sort_unstable();
    used
}
