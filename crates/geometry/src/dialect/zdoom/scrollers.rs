//! ZDoom's scrollers: line specials and UDMF fields.

use glam::DVec2;
use wadscope_wad::{
    Face, Fields,
    PlaneKind::{self, Ceiling, Floor},
    SectorId, Slot,
};

use crate::{
    dialect::{
        lowering::{ControlLine, Lowering},
        scrollers::Scroll,
        transfers::{SCROLL_LENGTH, line_vector},
    },
    math::PerPlane,
    model::Drive,
    specials::zdoom::{self, scroll},
};

/// A wall scroller's argument of this much moves one texel a tic.
const ONE_TEXEL: f64 = 64.0;
/// A flat scroller's argument of this much stands still.
const STILL: f64 = 128.0;
/// Eternity's fields move a flat one unit a tic for this much.
const ETERNITY_UNIT: f64 = 3.2;

const SIDE_KEYS: [&str; 2] = ["xscroll", "yscroll"];
/// By slot. They take the place of [`SIDE_KEYS`].
const PART_KEYS: [[&str; 2]; 3] =
    [["xscrolltop", "yscrolltop"], ["xscrollmid", "yscrollmid"], ["xscrollbottom", "yscrollbottom"]];

struct FlatKeys {
    velocity: [&'static str; 2],
    mode: &'static str,
    eternity_velocity: [&'static str; 2],
    eternity_mode: &'static str,
}

const FLAT_KEYS: PerPlane<FlatKeys> = PerPlane {
    floor: FlatKeys {
        velocity: ["xscrollfloor", "yscrollfloor"],
        mode: "scrollfloormode",
        eternity_velocity: ["scroll_floor_x", "scroll_floor_y"],
        eternity_mode: "scroll_floor_type",
    },
    ceiling: FlatKeys {
        velocity: ["xscrollceiling", "yscrollceiling"],
        mode: "scrollceilingmode",
        eternity_velocity: ["scroll_ceil_x", "scroll_ceil_y"],
        eternity_mode: "scroll_ceil_type",
    },
};

pub(super) fn lower(lowering: &mut Lowering, controls: &[ControlLine]) {
    controls.iter().for_each(|control| lower_special(lowering, *control));
    for control in controls.iter().filter(|control| control.line.special == zdoom::SECTOR_COPY_SCROLLER) {
        copy_scrollers(lowering, *control);
    }
    lower_sector_fields(lowering);
    lower_side_fields(lowering);
}

fn lower_special(lowering: &mut Lowering, control: ControlLine) {
    let ControlLine { id, line, front } = control;
    let texels = |argument: i32| f64::from(argument) / ONE_TEXEL;
    let mut scroll_own = |direction: DVec2, speed: i32, parts: i32| {
        lowering.scroll_parts(id, Face::Front, &slots_named_by(parts), (direction * texels(speed)).into());
    };
    match (line.special, line.args) {
        (zdoom::SCROLL_TEXTURE_LEFT, [speed, parts, ..]) => scroll_own(DVec2::X, speed, parts),
        (zdoom::SCROLL_TEXTURE_RIGHT, [speed, parts, ..]) => scroll_own(DVec2::NEG_X, speed, parts),
        (zdoom::SCROLL_TEXTURE_UP, [speed, parts, ..]) => scroll_own(DVec2::Y, speed, parts),
        (zdoom::SCROLL_TEXTURE_DOWN, [speed, parts, ..]) => scroll_own(DVec2::NEG_Y, speed, parts),
        (zdoom::SCROLL_TEXTURE_BOTH, [0, left, right, down, up]) => {
            lowering.scroll_wall(id, DVec2::new(texels(left) - texels(right), texels(up) - texels(down)));
        }
        (zdoom::SCROLL_TEXTURE_MODEL, [0, flags, ..]) => lowering.scroll_walls_like(id, [id], driver(front, flags)),
        (zdoom::SCROLL_TEXTURE_MODEL, [tag, flags, ..]) => {
            lowering.scroll_walls_like(id, lowering.other_tagged_lines(id, tag), driver(front, flags));
        }
        (zdoom::SCROLL_TEXTURE_OFFSETS, _) => scroll_by_offsets(lowering, control),
        (zdoom::SCROLL_FLOOR, [_, _, what, ..]) if what != scroll::THINGS_ONLY => {
            scroll_flats(lowering, control, Floor)
        }
        (zdoom::SCROLL_CEILING, _) => scroll_flats(lowering, control, Ceiling),
        _ => {}
    }
}

fn driver(control: SectorId, flags: i32) -> Option<(SectorId, Drive)> {
    let drive = if flags & scroll::ACCELERATIVE != 0 { Drive::Acceleration } else { Drive::Displacement };
    (flags & (scroll::ACCELERATIVE | scroll::DISPLACEMENT) != 0).then_some((control, drive))
}

/// One bit for each part, from the upper. Any other number means all three.
fn slots_named_by(parts: i32) -> Vec<Slot> {
    let names_some = (1..1 << Slot::ALL.len()).contains(&parts);
    Slot::ALL.into_iter().filter(|slot| !names_some || parts & (1 << *slot as u32) != 0).collect()
}

fn scroll_by_offsets(lowering: &mut Lowering, ControlLine { id, line, front }: ControlLine) {
    let [parts, tag, flags, divisor, _] = line.args;
    let side = lowering.control_side(id, Face::Front);
    let of_middle = side.map_or(DVec2::ZERO, |side| vector(&side.fields, ["offsetx_mid", "offsety_mid"]));
    let velocity = (lowering.velocity_by_offsets(id) + of_middle.with_x(-of_middle.x)) / f64::from(divisor.max(1));
    let slots = slots_named_by(parts);
    for wall in if tag == 0 { vec![id] } else { lowering.tagged_lines(tag) } {
        lowering.scroll_parts(wall, Face::Front, &slots, Scroll { velocity, driven_by: driver(front, flags) });
    }
}

fn scroll_flats(lowering: &mut Lowering, control: ControlLine, kind: PlaneKind) {
    let [tag, flags, _, x, y] = control.line.args;
    let vector = match flags & scroll::BY_LINE_VECTOR {
        0 => DVec2::new(x.into(), y.into()) - STILL,
        _ => line_vector(lowering.map, control.id),
    };
    let scroll = Scroll { velocity: vector / SCROLL_LENGTH, driven_by: driver(control.front, flags) };
    lowering.scroll_tagged_flats(tag, kind, scroll);
}

fn copy_scrollers(lowering: &mut Lowering, ControlLine { line, front, .. }: ControlLine) {
    let [tag, flags, ..] = line.args;
    let scrolls_already = lowering.map.sectors[front].tags().any(|own| own == tag);
    for (flag, kind) in [(scroll::COPY_CEILING, Ceiling), (scroll::COPY_FLOOR, Floor)] {
        if flags & flag != 0 && !scrolls_already {
            lowering.copy_flat_scrollers(tag, kind, front);
        }
    }
}

fn vector(fields: &Fields, keys: [&str; 2]) -> DVec2 {
    keys.map(|key| fields.number(key).unwrap_or(0.0)).into()
}

fn lower_sector_fields(lowering: &mut Lowering) {
    for (id, sector) in lowering.map.sectors.entries().filter(|(_, sector)| !sector.fields.is_empty()) {
        let fields = &sector.fields;
        for kind in PlaneKind::BOTH {
            let keys = &FLAT_KEYS[kind];
            let is_visual = |mode: &str| ["visual", "both"].iter().any(|word| mode.eq_ignore_ascii_case(word));
            if fields.integer(keys.mode).is_some_and(|mode| mode & scroll::MODE_TEXTURES != 0)
                || fields.text(keys.eternity_mode).is_some_and(is_visual)
            {
                let velocity = vector(fields, keys.velocity) + vector(fields, keys.eternity_velocity) / ETERNITY_UNIT;
                lowering.scroll_flats(&[id], &[kind], velocity);
            }
        }
    }
}

/// Whether any of a side's fields is one that scrolls it.
pub(in crate::dialect) fn has_scroll_fields(fields: &Fields) -> bool {
    fields.iter().any(|(key, _)| SIDE_KEYS.iter().any(|start| key.starts_with(start)))
}

fn lower_side_fields(lowering: &mut Lowering) {
    let map = lowering.map;
    lowering.inputs.reads_side_fields = true;
    for (id, line) in map.lines.entries() {
        for (face, facing) in line.facings().filter(|(_, facing)| has_scroll_fields(&map.sides[facing.side].fields)) {
            lowering.inputs.sides.insert(facing.side);
            let fields = &map.sides[facing.side].fields;
            for slot in Slot::ALL {
                let own = vector(fields, PART_KEYS[slot as usize]);
                let velocity = if own == DVec2::ZERO { vector(fields, SIDE_KEYS) } else { own };
                lowering.scroll_parts(id, face, &[slot], velocity.into());
            }
        }
    }
}
