//! Keys, and the locks that ask for them. Hexen's keys are carried from map to map, so its locks are left out.

use smallvec::{SmallVec, smallvec};
use wadscope_wad::Line;

use super::{
    Numbering, Specials, boom, generalised,
    things::ThingTable,
    zdoom::{
        self,
        lock::{ANY_KEY, EVERY_KEY, SKULL_IS_CARD},
    },
};

/// A set of Doom's six keys. Heretic's three count as cards, its green one as the red.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Keys(u8);

/// In the order of Boom's and ZDoom's lock numbers, from 1.
const DOOM_KEYS: [(i32, &str); 6] = [
    (13, "the red keycard"),
    (5, "the blue keycard"),
    (6, "the yellow keycard"),
    (38, "the red skull key"),
    (40, "the blue skull key"),
    (39, "the yellow skull key"),
];
const HERETIC_KEYS: [(i32, &str); 3] = [(73, "the green key"), (79, "the blue key"), (80, "the yellow key")];

impl Keys {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0b111_111);
    const RED: Self = Self(0b001_001);
    const BLUE: Self = Self(0b010_010);
    const YELLOW: Self = Self(0b100_100);
    const COLOURS: [Self; 3] = [Self::RED, Self::BLUE, Self::YELLOW];

    fn single(index: usize) -> Self {
        Self(1 << index)
    }

    /// The key that a thing is, if any.
    pub(crate) fn of_thing(table: ThingTable, editor_number: i32) -> Self {
        keys_of(table).iter().position(|(number, _)| *number == editor_number).map_or(Self::NONE, Self::single)
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Any one of them, in a mapper's words.
    pub(crate) fn describe(self, table: ThingTable) -> String {
        let colour = Self::COLOURS.into_iter().zip(["red", "blue", "yellow"]).find(|(keys, _)| *keys == self);
        match colour {
            _ if self == Self::ALL => "a key".into(),
            Some((_, colour)) if table == ThingTable::Doom => format!("a {colour} key"),
            _ => self.members(table).map(|(_, name)| name).next().unwrap_or("a key").into(),
        }
    }

    /// Their editor numbers and names.
    pub(crate) fn members(self, table: ThingTable) -> impl Iterator<Item = (i32, &'static str)> {
        keys_of(table)
            .iter()
            .enumerate()
            .filter(move |(index, _)| self.overlaps(Self::single(*index)))
            .map(|(_, key)| *key)
    }
}

fn keys_of(table: ThingTable) -> &'static [(i32, &'static str)] {
    match table {
        ThingTable::Doom => &DOOM_KEYS,
        ThingTable::Heretic => &HERETIC_KEYS,
        ThingTable::Hexen | ThingTable::Srb2 => &[],
    }
}

/// It opens for one key out of each of its sets. With no sets, it is no lock.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Lock(pub(crate) SmallVec<[Keys; 6]>);

impl Lock {
    pub(crate) fn opens_with(&self, held: Keys) -> bool {
        self.0.iter().all(|wanted| wanted.overlaps(held))
    }

    fn any_of(keys: Keys) -> Self {
        Self(smallvec![keys])
    }

    fn all_six() -> Self {
        Self((0..DOOM_KEYS.len()).map(Keys::single).collect())
    }

    fn each_colour() -> Self {
        Self(Keys::COLOURS.into_iter().collect())
    }

    /// One of the locks that ZDoom defines itself. Any other number is some project's own.
    fn of_zdoom_number(number: i32, table: ThingTable) -> Self {
        const FIRST_COLOUR: i32 = SKULL_IS_CARD + 1;
        const LAST_COLOUR: i32 = SKULL_IS_CARD + DOOM_KEYS.len() as i32;
        const ANY_COLOUR: i32 = SKULL_IS_CARD + ANY_KEY;
        const EACH_COLOUR: i32 = SKULL_IS_CARD + EVERY_KEY;
        match number {
            1.. if number as usize <= keys_of(table).len() => Self::any_of(Keys::single(number as usize - 1)),
            ANY_KEY | ANY_COLOUR => Self::any_of(Keys::ALL),
            EVERY_KEY if table == ThingTable::Doom => Self::all_six(),
            EVERY_KEY | EACH_COLOUR => Self::each_colour(),
            FIRST_COLOUR..=LAST_COLOUR => Self::any_of(Keys::COLOURS[(number - FIRST_COLOUR) as usize % 3]),
            _ => Self::default(),
        }
    }
}

impl Specials {
    pub(crate) fn lock(self, line: &Line, table: ThingTable) -> Lock {
        match line.special {
            _ if keys_of(table).is_empty() => Lock::default(),
            special if self.numbering == Numbering::ZDoom => {
                let number = match special {
                    zdoom::DOOR_LOCKED_RAISE | zdoom::DOOR_ANIMATED => line.args[3],
                    zdoom::ACS_LOCKED_EXECUTE | zdoom::ACS_LOCKED_EXECUTE_DOOR | zdoom::GENERIC_DOOR => line.args[4],
                    _ => 0,
                };
                Lock::of_zdoom_number(
                    line.fields.integer("locknumber").filter(|lock| *lock != 0).unwrap_or(number),
                    table,
                )
            }
            special if !self.is_booms(special) => Lock::default(),
            special if boom::RED_DOORS.contains(&special) => Lock::any_of(Keys::RED),
            special if boom::BLUE_DOORS.contains(&special) => Lock::any_of(Keys::BLUE),
            special if boom::YELLOW_DOORS.contains(&special) => Lock::any_of(Keys::YELLOW),
            special @ generalised::LOCKED_DOORS..generalised::DOORS => {
                Lock::of_zdoom_number(generalised::zdoom_lock(special), ThingTable::Doom)
            }
            _ => Lock::default(),
        }
    }
}
