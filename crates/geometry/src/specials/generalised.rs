//! Boom's generalised specials, whose numbers are bit fields.

use wadscope_wad::PlaneKind::{self, Ceiling, Floor};

use super::{
    Afterwards, Destination, FlatSource, PlaneAction, StairPath, Stairs,
    zdoom::{
        self,
        lock::{ANY_KEY, EVERY_KEY, SKULL_IS_CARD},
    },
};

// The first number of each kind.
const CRUSHERS: i32 = 0x2F80;
const STAIRS: i32 = 0x3000;
const LIFTS: i32 = 0x3400;
pub(super) const LOCKED_DOORS: i32 = 0x3800;
pub(super) const DOORS: i32 = 0x3C00;
const CEILINGS: i32 = 0x4000;
const FLOORS: i32 = 0x6000;
const END: i32 = 0x8000;

/// An open door stays this far under its lowest neighbour's ceiling.
const DOOR_LIP: f64 = 4.0;
const DOOR_WAIT: u32 = 150;
/// A crusher stops this far above the floor.
const CRUSHER_GAP: f64 = 8.0;

#[derive(Clone, Copy)]
struct Bits(i32);

impl Bits {
    fn is_set(self, bit: u32) -> bool {
        self.0 >> bit & 1 != 0
    }

    /// The choice that the field starting at `bit` makes. `N` is a power of two.
    fn choose<T: Copy, const N: usize>(self, bit: u32, choices: [T; N]) -> T {
        choices[(self.0 >> bit) as usize % N]
    }

    fn direction(self, bit: u32) -> f64 {
        self.choose(bit, [-1.0, 1.0])
    }
}

/// As editors abbreviate it.
pub(super) fn trigger_name(special: i32) -> Option<&'static str> {
    (CRUSHERS..END)
        .contains(&special)
        .then(|| Bits(special).choose(0, ["W1", "WR", "S1", "SR", "G1", "GR", "D1", "DR"]))
}

pub(super) fn decode(special: i32) -> Option<PlaneAction> {
    let bits = Bits(special);
    let speed = bits.choose(3, [1.0, 2.0, 4.0, 8.0]);
    let base = PlaneAction { direction: -1.0, ..PlaneAction::new(Floor, Destination::Here, speed) };
    Some(match special {
        FLOORS..END => floor_or_ceiling(bits, Floor, base),
        CEILINGS..FLOORS => floor_or_ceiling(bits, Ceiling, base),
        DOORS..CEILINGS => {
            let opening = PlaneAction { wait: bits.choose(8, [35, DOOR_WAIT, 300, 1050]), ..door(bits, base) };
            let closing = PlaneAction { direction: -1.0, destination: Destination::Own(Floor), offset: 0.0, ..opening };
            bits.choose(6, [opening, closing])
        }
        LOCKED_DOORS..DOORS => door(bits, base),
        LIFTS..LOCKED_DOORS => lift(bits, base),
        STAIRS..LIFTS => PlaneAction {
            speed: bits.choose(3, [0.25, 0.5, 2.0, 4.0]),
            offset: bits.choose(6, [4.0, 8.0, 16.0, 24.0]) * bits.direction(8),
            direction: bits.direction(8),
            destination: Destination::Stairs(Stairs {
                path: bits.choose(9, [StairPath::SameFlat, StairPath::AnyFlat]),
                ..Stairs::default()
            }),
            ..base
        },
        CRUSHERS..STAIRS => PlaneAction {
            plane: Ceiling,
            destination: Destination::Own(Floor),
            offset: CRUSHER_GAP,
            afterwards: Afterwards::Cycle,
            ..base
        },
        _ => return None,
    })
}

fn floor_or_ceiling(bits: Bits, plane: PlaneKind, base: PlaneAction) -> PlaneAction {
    let direction = bits.direction(6);
    let nearest_opposite = if plane == Floor { Destination::Lowest(Ceiling) } else { Destination::Highest(Floor) };
    let destinations = [
        (Destination::Highest(plane), 0.0),
        (Destination::Lowest(plane), 0.0),
        (Destination::Next(plane), 0.0),
        (nearest_opposite, 0.0),
        (Destination::Own(plane.other()), 0.0),
        (Destination::ShortestTexture, 0.0),
        (Destination::Here, 24.0 * direction),
        (Destination::Here, 32.0 * direction),
    ];
    let (destination, offset) = bits.choose(7, destinations);
    let changes_flat = bits.is_set(10) || bits.is_set(11);
    let new_flat = changes_flat.then(|| bits.choose(5, [FlatSource::Line, FlatSource::Neighbour]));
    PlaneAction { plane, direction, destination, offset, new_flat, ..base }
}

fn door(bits: Bits, base: PlaneAction) -> PlaneAction {
    PlaneAction {
        plane: Ceiling,
        direction: 1.0,
        destination: Destination::Lowest(Ceiling),
        offset: -DOOR_LIP,
        speed: 2.0 * base.speed,
        afterwards: bits.choose(5, [Afterwards::Return, Afterwards::Stay]),
        wait: DOOR_WAIT,
        ..base
    }
}

fn lift(bits: Bits, base: PlaneAction) -> PlaneAction {
    let destination = bits.choose(
        8,
        [Destination::Lowest(Floor), Destination::Next(Floor), Destination::Lowest(Ceiling), Destination::Perpetual],
    );
    PlaneAction {
        destination,
        speed: 2.0 * base.speed,
        afterwards: if destination == Destination::Perpetual { Afterwards::Cycle } else { Afterwards::Return },
        wait: bits.choose(6, [35, 105, 175, 350]),
        ..base
    }
}

/// ZDoom's number for the lock of a locked door.
pub(super) fn zdoom_lock(special: i32) -> i32 {
    let bits = Bits(special);
    bits.choose(6, [ANY_KEY, 1, 2, 3, 4, 5, 6, EVERY_KEY]) | bits.choose(9, [0, SKULL_IS_CARD])
}

/// Whether monsters set it off too.
pub(super) fn answers_monsters(special: i32) -> bool {
    let bits = Bits(special);
    match special {
        CEILINGS..END => bits.is_set(5) && bits.choose(10, [true, false, false, false]),
        DOORS..CEILINGS => bits.is_set(7),
        LOCKED_DOORS..DOORS => false,
        _ => bits.is_set(5),
    }
}

/// The special of ZDoom's that does the same, and its arguments. Their speeds are in eighths of a unit a tic, and
/// their delays in eighths of a second.
pub(super) fn as_zdoom(special: i32, tag: i32) -> Option<(i32, [i32; 5])> {
    const CRUSH_DAMAGE: i32 = 10;
    const DOOR_OF_BOOM: i32 = 64;
    let bits = Bits(special);
    let flag = |bit, value| bits.choose(bit, [0, value]);
    let speed = bits.choose(3, [8, 16, 32, 64]);
    let is_manual = trigger_name(special)?.starts_with('D');
    // Tag 0 is the sector behind the line. A manual door keeps its tag, for the light.
    let moved = if is_manual { 0 } else { tag };
    let door_tag_use = if is_manual { zdoom::DOOR_TAG_IS_FOR_LIGHT } else { 0 };
    Some(match special {
        CEILINGS..END => {
            let [target, distance] = bits.choose(7, [[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [0, 24], [0, 32]]);
            let change_model_up_crush = bits.choose(10, [0, 1, 2, 3]) | flag(5, 4) | flag(6, 8) | flag(12, 16);
            let generic = if special < FLOORS { zdoom::GENERIC_CEILING } else { zdoom::GENERIC_FLOOR };
            (generic, [moved, speed, distance, target, change_model_up_crush])
        }
        DOORS..CEILINGS => {
            let kind = bits.choose(5, [0, 1, 2, 3]) | DOOR_OF_BOOM | door_tag_use;
            (zdoom::GENERIC_DOOR, [tag, 2 * speed, kind, bits.choose(8, [8, 34, 69, 240]), 0])
        }
        LOCKED_DOORS..DOORS => (
            zdoom::GENERIC_DOOR,
            [tag, 2 * speed, flag(5, 1) | door_tag_use, bits.choose(5, [34, 0]), zdoom_lock(special)],
        ),
        LIFTS..LOCKED_DOORS => {
            (zdoom::GENERIC_LIFT, [moved, 2 * speed, bits.choose(6, [8, 24, 40, 80]), bits.choose(8, [1, 2, 3, 4]), 0])
        }
        STAIRS..LIFTS => {
            let up_and_any_flat = flag(8, 1) | flag(9, 2);
            let step = bits.choose(6, [4, 8, 16, 24]);
            (zdoom::GENERIC_STAIRS, [moved, bits.choose(3, [2, 4, 16, 32]), step, up_and_any_flat, 0])
        }
        _ => {
            let crusher =
                bits.choose(6, [zdoom::CEILING_CRUSH_AND_RAISE_DIST, zdoom::CEILING_CRUSH_AND_RAISE_SILENT_DIST]);
            (crusher, [moved, CRUSHER_GAP as i32, speed, CRUSH_DAMAGE, 0])
        }
    })
}
