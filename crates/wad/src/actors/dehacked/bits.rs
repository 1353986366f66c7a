//! A thing's `Bits`, by Boom's names.

use crate::{ActorFlags, Name};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(super) struct Bits: u32 {
        const SPECIAL = 1;
        const SOLID = 1 << 1;
        const SHOOTABLE = 1 << 2;
        const NOSECTOR = 1 << 3;
        const NOBLOCKMAP = 1 << 4;
        const AMBUSH = 1 << 5;
        const JUSTHIT = 1 << 6;
        const JUSTATTACKED = 1 << 7;
        const SPAWNCEILING = 1 << 8;
        const NOGRAVITY = 1 << 9;
        const DROPOFF = 1 << 10;
        const PICKUP = 1 << 11;
        const NOCLIP = 1 << 12;
        const SLIDE = 1 << 13;
        const FLOAT = 1 << 14;
        const TELEPORT = 1 << 15;
        const MISSILE = 1 << 16;
        const DROPPED = 1 << 17;
        const SHADOW = 1 << 18;
        const NOBLOOD = 1 << 19;
        const CORPSE = 1 << 20;
        const INFLOAT = 1 << 21;
        const COUNTKILL = 1 << 22;
        const COUNTITEM = 1 << 23;
        const SKULLFLY = 1 << 24;
        const NOTDMATCH = 1 << 25;
        const TRANSLATION1 = 1 << 26;
        const TRANSLATION2 = 1 << 27;
        const TOUCHY = 1 << 28;
        const BOUNCES = 1 << 29;
        const FRIEND = 1 << 30;
        const TRANSLUCENT = 1 << 31;
    }
}

impl Bits {
    /// Those that ZDoom has as flags.
    pub(super) const FLAGS: [(Self, ActorFlags); 6] = [
        (Self::SOLID, ActorFlags::SOLID),
        (Self::NOSECTOR, ActorFlags::NOSECTOR),
        (Self::SPAWNCEILING, ActorFlags::SPAWNCEILING),
        (Self::NOGRAVITY, ActorFlags::NOGRAVITY),
        (Self::COUNTKILL, ActorFlags::COUNTKILL),
        (Self::COUNTITEM, ActorFlags::COUNTITEM),
    ];

    /// Numbers and names, as in `SOLID+SHOOTABLE`.
    pub(super) fn parse(text: &str) -> Self {
        let term = |word: &str| match (word.parse::<i64>(), Name::new(word).as_str()) {
            (Ok(number), _) => Some(Self::from_bits_retain(number as u32)),
            (_, "TRANSLATION") => Some(Self::TRANSLATION1),
            (_, name) => Self::from_name(name),
        };
        text.split(['+', '|', ',', ' ', '\t']).filter_map(term).collect()
    }

    /// Which of the other players' colours it has, counted from 0.
    pub(super) fn player_colour(self) -> Option<usize> {
        let number =
            usize::from(self.contains(Self::TRANSLATION1)) + 2 * usize::from(self.contains(Self::TRANSLATION2));
        number.checked_sub(1)
    }
}
