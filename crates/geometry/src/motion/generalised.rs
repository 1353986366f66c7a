//! Boom's generalised specials, whose numbers are bit fields.

use wadscope_wad::PlaneKind::{self, Ceiling, Floor};

use super::specials::{Goal, Special, Then, Trigger};

const DOOR_LIP: f64 = -4.0;

pub(super) fn decode(number: i32) -> Option<Special> {
    let field = |shift: u32, bits: u32| (number >> shift) as usize & ((1 << bits) - 1);
    let way = |shift| if field(shift, 1) == 1 { 1.0 } else { -1.0 };
    let pace = [1.0, 2.0, 4.0, 8.0][field(3, 2)];
    let base = Special {
        trigger: Trigger::ALL[field(1, 2)].0,
        repeats: field(0, 1) == 1,
        level: Floor,
        is_elevator: false,
        direction: -1.0,
        goal: Goal::Here,
        offset: 0.0,
        speed: pace,
        then: Then::Stay,
        wait: 0,
    };
    let plane = |level: PlaneKind| {
        let across = if level == Floor { Goal::Lowest(Ceiling) } else { Goal::Highest(Floor) };
        let goals = [
            Goal::Highest(level),
            Goal::Lowest(level),
            Goal::Next(level),
            across,
            Goal::Own(level.other()),
            Goal::ShortestTexture,
        ];
        let (goal, offset) =
            goals.get(field(7, 3)).map_or((Goal::Here, [24.0, 32.0][field(7, 1)] * way(6)), |goal| (*goal, 0.0));
        Special { level, direction: way(6), goal, offset, ..base }
    };
    let door = |closes: bool, stays: bool, wait: u32| Special {
        level: Ceiling,
        direction: if closes { -1.0 } else { 1.0 },
        goal: if closes { Goal::Own(Floor) } else { Goal::Lowest(Ceiling) },
        offset: if closes { 0.0 } else { DOOR_LIP },
        speed: 2.0 * pace,
        then: if stays { Then::Stay } else { Then::Return },
        wait,
        ..base
    };
    Some(match number {
        0x6000..0x8000 => plane(Floor),
        0x4000..0x6000 => plane(Ceiling),
        0x3C00..0x4000 => door(field(6, 1) == 1, field(5, 1) == 1, [35, 150, 300, 1050][field(8, 2)]),
        0x3800..0x3C00 => door(false, field(5, 1) == 1, 150),
        0x3400..0x3800 => {
            let goal = [Goal::Lowest(Floor), Goal::Next(Floor), Goal::Lowest(Ceiling), Goal::Perpetual][field(8, 2)];
            let then = if goal == Goal::Perpetual { Then::Cycle } else { Then::Return };
            Special { goal, speed: 2.0 * pace, then, wait: [35, 105, 175, 350][field(6, 2)], ..base }
        }
        0x3000..0x3400 => Special {
            direction: way(8),
            goal: Goal::Stairs { any_flat: field(9, 1) == 1 },
            offset: [4.0, 8.0, 16.0, 24.0][field(6, 2)] * way(8),
            speed: [0.25, 0.5, 2.0, 4.0][field(3, 2)],
            ..base
        },
        0x2F80..0x3000 => Special { level: Ceiling, goal: Goal::Own(Floor), offset: 8.0, then: Then::Cycle, ..base },
        _ => return None,
    })
}
