//! The flag bits of binary lines and things, under the names that UDMF has for them.

use super::{Format, Map, Value};
use crate::Game;

/// A flag is on while the bits under `mask` equal `pattern`.
pub(super) struct Flag {
    key: &'static str,
    mask: u16,
    pattern: u16,
}

const fn bit(key: &'static str, number: u32) -> Flag {
    Flag { key, mask: 1 << number, pattern: 1 << number }
}

/// Doom's bit says where a thing is absent, and UDMF's flag where it is present.
const fn cleared_bit(key: &'static str, number: u32) -> Flag {
    Flag { key, mask: 1 << number, pattern: 0 }
}

/// A Hexen line has one way to be set off, as a number in three bits.
const fn activation(key: &'static str, number: u16) -> Flag {
    Flag { key, mask: 7 << 10, pattern: number << 10 }
}

/// Past those of [`super::LineFlags`].
const DOOM_LINE: &[Flag] = &[
    bit("secret", 5),
    bit("blocksound", 6),
    bit("dontdraw", 7),
    bit("mapped", 8),
    bit("passuse", 9),
    bit("midtex3d", 10),
    bit("blocklandmonsters", 12),
    bit("blockplayers", 13),
];
const HEXEN_LINE: &[Flag] = &[
    bit("secret", 5),
    bit("blocksound", 6),
    bit("dontdraw", 7),
    bit("mapped", 8),
    bit("repeatspecial", 9),
    activation("playeruse", 1),
    activation("monstercross", 2),
    activation("impact", 3),
    activation("playerpush", 4),
    activation("missilecross", 5),
    bit("monsteractivate", 13),
    bit("blockplayers", 14),
    bit("blockeverything", 15),
];
const SRB2_LINE: &[Flag] = &[
    bit("skewtd", 5),
    bit("noclimb", 6),
    bit("noskew", 7),
    bit("midpeg", 8),
    bit("midsolid", 9),
    bit("wrapmidtex", 10),
    bit("netonly", 11),
    bit("nonet", 12),
    bit("effect6", 13),
    bit("bouncy", 14),
    bit("transfer", 15),
];
const DOOM_THING: &[Flag] = &[
    bit("skill1", 0),
    bit("skill2", 0),
    bit("skill3", 1),
    bit("skill4", 2),
    bit("skill5", 2),
    bit("ambush", 3),
    cleared_bit("single", 4),
    cleared_bit("dm", 5),
    cleared_bit("coop", 6),
    bit("friend", 7),
];
const HEXEN_THING: &[Flag] = &[
    bit("skill1", 0),
    bit("skill2", 0),
    bit("skill3", 1),
    bit("skill4", 2),
    bit("skill5", 2),
    bit("ambush", 3),
    bit("dormant", 4),
    bit("class1", 5),
    bit("class2", 6),
    bit("class3", 7),
    bit("single", 8),
    bit("coop", 9),
    bit("dm", 10),
    bit("translucent", 11),
    bit("invisible", 12),
    bit("friend", 13),
    bit("standing", 14),
];
const SRB2_THING: &[Flag] = &[bit("extra", 0), bit("flip", 1), bit("objectspecial", 2), bit("ambush", 3)];

/// The field that holds, as a number, the bits that no flag accounts for.
pub(super) const OTHER_BITS: &str = "flags";

/// The flags of one kind of record in one map. A UDMF map has none: its flags are fields like any other.
#[derive(Clone, Copy)]
pub(super) struct FlagBits(&'static [Flag]);

impl FlagBits {
    pub(super) fn of_lines(map: &Map) -> Self {
        Self(match map.format {
            Format::Udmf => &[],
            Format::Hexen => HEXEN_LINE,
            Format::Doom if map.game == Game::Srb2 => SRB2_LINE,
            Format::Doom => DOOM_LINE,
        })
    }

    pub(super) fn of_things(map: &Map) -> Self {
        Self(match map.format {
            Format::Udmf => &[],
            Format::Hexen => HEXEN_THING,
            Format::Doom if map.game == Game::Srb2 => SRB2_THING,
            Format::Doom => DOOM_THING,
        })
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.0.iter().any(|flag| flag.key == key)
    }

    /// The flags that are on, and any bits that are left over.
    pub(super) fn fields(self, bits: u16) -> Vec<(String, Value)> {
        let on: Vec<_> = self.0.iter().filter(|flag| bits & flag.mask == flag.pattern).collect();
        let cleared = self.0.iter().filter(|flag| flag.pattern == 0);
        let other_bits = on.iter().copied().chain(cleared).fold(bits, |bits, flag| bits & !flag.mask);
        let mut fields: Vec<_> = on.iter().map(|flag| (flag.key.into(), Value::Flag(true))).collect();
        fields.extend((other_bits != 0).then(|| (OTHER_BITS.into(), Value::Integer(other_bits.into()))));
        fields
    }

    /// `bits` with a flag turned on or off. Flags that share a bit, as two skills do, change together.
    pub(super) fn with(self, bits: u16, key: &str, is_on: bool) -> u16 {
        let Some(flag) = self.0.iter().find(|flag| flag.key == key) else { return bits };
        let off_pattern = if flag.pattern == 0 { flag.mask } else { 0 };
        let was_on = bits & flag.mask == flag.pattern;
        match (was_on, is_on) {
            (_, true) => bits & !flag.mask | flag.pattern,
            (true, false) => bits & !flag.mask | off_pattern,
            (false, false) => bits,
        }
    }
}
