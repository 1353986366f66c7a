//! Binary SRB2 maps spell a special's arguments with many special numbers, line flags and texture names.

use std::ops::RangeInclusive;

use wadscope_wad::{Face, Line, LineId};

use super::binary_fofs;
use crate::{
    dialect::lowering::{ControlLine, Lowering},
    specials::srb2::{self, LineFlag, binary::*, planes, slope},
};

/// A UDMF special and its arguments.
pub(super) type Renumbered = (i32, [i32; 5]);

pub(super) fn offsets(lowering: &mut Lowering, line: LineId, face: Face) -> [i32; 2] {
    lowering.control_side(line, face).map_or([0; 2], |side| side.offset.as_ivec2().to_array())
}

pub(super) fn renumber(lowering: &mut Lowering, control: ControlLine) -> Renumbered {
    let line = control.line;
    let tag = line.id;
    let slope_to_line = |floor, ceiling| {
        let flags = when(has(line, LineFlag::Transfer), slope::COPY_TO_OTHER_SIDE) | dynamic(line);
        (srb2::SLOPE_TO_LINE, [floor, ceiling, flags, 0, 0])
    };
    match line.special {
        srb2::ALIGN_FLATS => {
            let planes = match (has(line, LineFlag::NetOnly), has(line, LineFlag::NoNet)) {
                (true, _) => planes::CEILING,
                (false, true) => planes::FLOOR,
                (false, false) => planes::BOTH,
            };
            (srb2::ALIGN_FLATS, [tag, planes, 0, 0, 0])
        }
        special if srb2::fof::ALL.contains(&special) => binary_fofs::renumber(lowering, control),
        TRANSFER_FLOOR_LIGHT => (srb2::TRANSFER_PLANE_LIGHT, [tag, planes::FLOOR, 0, 0, 0]),
        TRANSFER_CEILING_LIGHT => (srb2::TRANSFER_PLANE_LIGHT, [tag, planes::CEILING, 0, 0, 0]),
        SLOPE_FRONT_FLOOR => slope_to_line(slope::FRONT, slope::NEITHER),
        SLOPE_FRONT_CEILING => slope_to_line(slope::NEITHER, slope::FRONT),
        SLOPE_FRONT_PLANES => slope_to_line(slope::FRONT, slope::FRONT),
        SLOPE_FRONT_FLOOR_BACK_CEILING => slope_to_line(slope::FRONT, slope::BACK),
        SLOPE_BACK_FLOOR => slope_to_line(slope::BACK, slope::NEITHER),
        SLOPE_BACK_CEILING => slope_to_line(slope::NEITHER, slope::BACK),
        SLOPE_BACK_PLANES => slope_to_line(slope::BACK, slope::BACK),
        SLOPE_BACK_FLOOR_FRONT_CEILING => slope_to_line(slope::BACK, slope::FRONT),
        SLOPE_FRONT_FLOOR_BY_THINGS => slope_through_things(lowering, control, Face::Front, planes::FLOOR),
        SLOPE_FRONT_CEILING_BY_THINGS => slope_through_things(lowering, control, Face::Front, planes::CEILING),
        SLOPE_BACK_FLOOR_BY_THINGS => slope_through_things(lowering, control, Face::Back, planes::FLOOR),
        SLOPE_BACK_CEILING_BY_THINGS => slope_through_things(lowering, control, Face::Back, planes::CEILING),
        srb2::MOVE_SLOPE_VERTEX => (srb2::MOVE_SLOPE_VERTEX, [has(line, LineFlag::NoClimb).into(), 0, 0, 0, 0]),
        special => copy_slope(special, tag).unwrap_or((special, [tag, 0, 0, 0, 0])),
    }
}

fn slope_through_things(lowering: &mut Lowering, control: ControlLine, face: Face, plane: i32) -> Renumbered {
    let tag = control.line.id;
    let [second, third] =
        if has(control.line, LineFlag::Effect6) { offsets(lowering, control.id, face) } else { [tag; 2] };
    (srb2::SLOPE_THROUGH_THINGS, [2 * face as i32 + plane, tag, second, third, dynamic(control.line)])
}

fn dynamic(line: &Line) -> i32 {
    when(has(line, LineFlag::NoNet), slope::DYNAMIC)
}

fn copy_slope(special: i32, tag: i32) -> Option<Renumbered> {
    // `floor` and `ceiling` for the planes that the special copies, if it is one of `specials`; otherwise 0.
    let copied = |specials: RangeInclusive<i32>, floor, ceiling| match special.saturating_sub(*specials.start()) {
        planes::FLOOR => [floor, 0],
        planes::CEILING => [0, ceiling],
        planes::BOTH => [floor, ceiling],
        _ => [0, 0],
    };
    let [front_floor, front_ceiling] = copied(COPY_TAGGED_TO_FRONT, tag, tag);
    let [back_floor, back_ceiling] = copied(COPY_TAGGED_TO_BACK, tag, tag);
    let to_back = copied(COPY_FRONT_TO_BACK, slope::FLOOR_TO_BACK, slope::CEILING_TO_BACK);
    let to_front = copied(COPY_BACK_TO_FRONT, slope::FLOOR_TO_FRONT, slope::CEILING_TO_FRONT);
    let across = to_back.into_iter().chain(to_front).sum();
    let args = [front_floor, front_ceiling, back_floor, back_ceiling, across];
    (args != [0; 5]).then_some((srb2::COPY_SLOPE, args))
}

/// A binary sector has one tag, and four specials give it more.
pub(super) fn add_extra_tags(lowering: &mut Lowering, controls: &[ControlLine]) {
    for &ControlLine { id, line, .. } in controls {
        let faces = match line.special {
            TAG_FRONT_SECTOR => &[Face::Front][..],
            TAG_BACK_SECTOR => &[Face::Back],
            TAG_BOTH_SECTORS => &Face::BOTH,
            _ => continue,
        };
        let mut tags = vec![line.id];
        for (flag, face) in [(LineFlag::Effect6, Face::Front), (LineFlag::Transfer, Face::Back)] {
            if has(line, flag) {
                tags.extend(offsets(lowering, id, face));
            }
        }
        for sector in faces.iter().filter_map(|face| line.sector(*face)) {
            tags.iter().for_each(|tag| lowering.effects.tags.add_sector(*tag, sector));
        }
    }
    for control in controls.iter().filter(|control| control.line.special == GIVE_FRONT_TAG_TO_TAGGED) {
        for target in lowering.tagged_sectors(control.line.id) {
            lowering.effects.tags.add_sector(lowering.map.sectors[control.front].id, target);
        }
    }
}
