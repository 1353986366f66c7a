//! Binary SRB2 maps spell a special's arguments with many special numbers, line flags and texture names.

use wadscope_wad::{Face, Line, LineId, Map, Slot};

use super::{
    Lowering,
    slabs::{INSIDES, NO_PLANES, NO_SHADOW, NO_SIDES, SPLAT},
};

const NO_CLIMB: u32 = 6;
const EFFECT_6: u32 = 13;

/// `value` if `on`.
fn when(on: bool, value: i32) -> i32 {
    if on { value } else { 0 }
}

pub(super) fn renumber(map: &Map, id: LineId) -> (i32, [i32; 5]) {
    let line = &map.lines[id];
    let (special, tag) = (line.special, line.id);
    let offsets = |face| map.side(id, face).map_or([0; 2], |side| side.offset.as_ivec2().to_array());
    let [start, end] = map.ends(id, Face::Front);
    match special {
        7 => (
            7,
            [
                tag,
                if line.bit(11) {
                    1
                } else if line.bit(12) {
                    0
                } else {
                    2
                },
                0,
                0,
                0,
            ],
        ),
        100..=299 => slab(map, id),
        500 | 501 => (500, [0, if special == 500 { -1 } else { 1 }, 0, 0, 0]),
        510 | 513 | 530 | 533 => (510, [tag, (special % 10 == 3).into(), 0, start.distance(end) as i32, 0]),
        600 | 601 => (600, [tag, special - 600, 0, 0, 0]),
        700..=703 | 710..=713 => {
            let (own, other) = if special < 710 { (1, 2) } else { (2, 1) };
            let [floor, ceiling] = [[own, 0], [0, own], [own, own], [own, other]][special as usize % 10];
            (700, [floor, ceiling, when(line.bit(15), 4), 0, 0])
        }
        704 | 705 | 714 | 715 => {
            let face = if special < 710 { Face::Front } else { Face::Back };
            let [second, third] = if line.bit(EFFECT_6) { offsets(face) } else { [tag; 2] };
            (704, [2 * face as i32 + special % 2, tag, second, third, 0])
        }
        720..=725 | 730..=735 => {
            let (to_back, planes) = (special % 10 >= 3, special % 10 % 3);
            let (floor, ceiling) = (planes != 1, planes != 0);
            let [floor_tag, ceiling_tag] = [floor, ceiling].map(|on| when(on, tag));
            match (special < 730, to_back) {
                (true, false) => (720, [floor_tag, ceiling_tag, 0, 0, 0]),
                (true, true) => (720, [0, 0, floor_tag, ceiling_tag, 0]),
                (false, to_front) => (720, [0, 0, 0, 0, (when(floor, 1) | when(ceiling, 4)) << i32::from(to_front)]),
            }
        }
        _ => (special, [tag, 0, 0, 0, 0]),
    }
}

/// The alpha and blend that a front upper texture such as `#127` or `#2551` spells, and whether it asks for holes.
fn spelt_alpha(map: &Map, line: LineId) -> (i32, i32, bool) {
    let digits =
        map.side(line, Face::Front).and_then(|side| side.texture(Slot::Upper)).and_then(|name| name.strip_prefix('#'));
    let number = |range: std::ops::Range<usize>| digits.and_then(|digits: &str| digits.get(range)?.parse::<i32>().ok());
    let alpha = number(0..3).map_or(128, |alpha| alpha + 1);
    (alpha.min(255), number(3..4).unwrap_or(0), alpha > 255)
}

fn slab(map: &Map, id: LineId) -> (i32, [i32; 5]) {
    let line: &Line = &map.lines[id];
    let (special, no_climb) = (line.special, line.bit(NO_CLIMB));
    let custom =
        map.side(id, Face::Back).and_then(|side| u32::from_str_radix(side.texture(Slot::Upper)?, 16).ok()).unwrap_or(0);
    let is_translucent = matches!(
        special,
        102 | 121 | 123..=125 | 141 | 142 | 144 | 145 | 174 | 175 | 192 | 195 | 221 | 253 | 256 | 258
    ) || (special == 259 && custom & 0x1000 != 0);
    let (alpha, blend, splat) = if is_translucent { spelt_alpha(map, id) } else { (255, 0, false) };
    let splat = splat || line.bit(EFFECT_6);
    let drawn = |special, looks: i32, more| (special, [line.id, alpha, blend, looks, more]);
    let masked = |special, looks: i32| drawn(special, looks | when(splat, SPLAT), 0);
    let unseen = NO_PLANES | NO_SIDES | NO_SHADOW;
    match special {
        100 => masked(100, 0),
        101 => masked(100, NO_SHADOW),
        102 => masked(100, NO_SHADOW | when(no_climb, INSIDES)),
        103 => masked(100, NO_PLANES | NO_SHADOW),
        104 => masked(100, NO_SIDES | when(!no_climb, NO_SHADOW)),
        105 | 193 => masked(100, unseen),
        120..=125 => {
            masked(120, when(matches!(special, 122 | 123 | 125), 1) | when(no_climb, 2) | when(line.bit(9), 4))
        }
        140 | 143 => masked(100, when(no_climb, NO_SHADOW)),
        141 | 144 => masked(100, when(no_climb, INSIDES | NO_SHADOW)),
        142 | 145 => masked(100, NO_SIDES | when(no_climb, INSIDES | NO_SHADOW)),
        146 => masked(100, NO_PLANES),
        150..=153 => drawn(150, 0, 0),
        170..=180 => {
            let is_platform = (172..=175).contains(&special);
            drawn(170, when(is_platform, 2), when(is_platform && no_climb, 1) | when(splat, 16))
        }
        190 => masked(190, 0),
        191 | 192 => masked(190, NO_SHADOW),
        194 | 195 => masked(190, INSIDES | when(no_climb, NO_SHADOW)),
        200 | 201 => (200, [line.id, special - 200, 0, 0, 0]),
        220 => masked(220, 0),
        221 => masked(220, INSIDES | when(!no_climb, NO_SHADOW)),
        222 => masked(220, NO_PLANES | when(!no_climb, NO_SHADOW)),
        250 => (250, [line.id, when(line.bit(5), 2), 0, 0, 0]),
        252..=256 => drawn(254, 0, when(splat, 8)),
        258 => drawn(258, when(splat, 2), 0),
        259 => drawn(
            259,
            (custom & 0x0FFF_FFFF) as i32 | when(custom >> 31 != 0, 0x1000_0000) | when(splat, 0x4000_0000),
            0,
        ),
        _ => drawn(special, 0, 0),
    }
}

/// A binary sector has one tag; lines 96 to 99 give it more.
pub(super) fn add_extra_tags(lowering: &mut Lowering) {
    let map = lowering.map;
    for (id, line, _) in lowering.specials().filter(|(_, line, _)| matches!(line.special, 97..=99)) {
        let offsets = |face, bit| {
            map.side(id, face).filter(|_| line.bit(bit)).map_or([0; 2], |side| side.offset.as_ivec2().to_array())
        };
        let tags = [[line.id, 0], offsets(Face::Front, EFFECT_6), offsets(Face::Back, 15)];
        for (_, facing) in line.facings().filter(|(face, _)| line.special == 99 || line.special == 97 + *face as i32) {
            tags.as_flattened().iter().for_each(|tag| lowering.scenery.tags.add_sector(*tag, facing.sector));
        }
    }
    for (_, line, front) in lowering.specials().filter(|(_, line, _)| line.special == 96) {
        for target in lowering.tagged(line.id) {
            lowering.scenery.tags.add_sector(map.sectors[front].id, target);
        }
    }
}
