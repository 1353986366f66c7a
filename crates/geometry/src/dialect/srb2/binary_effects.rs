//! The scrollers and light effects of binary maps, as their UDMF twins. Most take their speed from their line's length.

use wadscope_wad::Face;

use super::{Action, binary::offsets};
use crate::{
    dialect::{
        lowering::{ControlLine, Lowering},
        transfers::{SCROLL_LENGTH, line_vector},
    },
    specials::srb2::{self, LineFlag, binary::*, blink, faces, planes},
};

/// `None` for any other special.
pub(super) fn renumber(lowering: &mut Lowering, control: ControlLine) -> Option<Action> {
    let (special, args) = match control.line.special {
        SCROLL_WALL_LEFT => (srb2::SCROLL_WALL, [faces::FRONT, -1, 0, 0, 0]),
        SCROLL_WALL_RIGHT => (srb2::SCROLL_WALL, [faces::FRONT, 1, 0, 0, 0]),
        srb2::SCROLL_TAGGED_WALLS => (srb2::SCROLL_TAGGED_WALLS, scroll_tagged_walls(lowering, control)),
        SCROLL_FRONT_BY_FRONT_OFFSETS => scroll_by_offsets(lowering, control, faces::FRONT, Face::Front),
        SCROLL_FRONT_BY_BACK_OFFSETS => scroll_by_offsets(lowering, control, faces::FRONT, Face::Back),
        SCROLL_BACK_BY_FRONT_OFFSETS => scroll_by_offsets(lowering, control, faces::BACK, Face::Front),
        SCROLL_BACK_BY_BACK_OFFSETS => scroll_by_offsets(lowering, control, faces::BACK, Face::Back),
        SCROLL_FLOOR | SCROLL_FLOOR_AND_THINGS => scroll_planes(lowering, control, planes::FLOOR),
        SCROLL_CEILING | SCROLL_CEILING_AND_THINGS => scroll_planes(lowering, control, planes::CEILING),
        SCROLL_PLANES | SCROLL_PLANES_AND_THINGS => scroll_planes(lowering, control, planes::BOTH),
        srb2::PULSE_LIGHT | srb2::FLICKER_LIGHT | srb2::BLINK_LIGHT | BLINK_LIGHT_IN_STEP => {
            return Some(light_effect(lowering, control));
        }
        _ => return None,
    };
    Some(Action::new(control, special, args))
}

fn scroll_tagged_walls(lowering: &mut Lowering, control: ControlLine) -> [i32; 5] {
    let line = control.line;
    let [x, y] = if has(line, LineFlag::NoSkew) {
        offsets(lowering, control.id, Face::Front).map(|offset| offset.saturating_mul(SCROLL_LENGTH as i32))
    } else {
        line_vector(lowering.map, control.id).as_ivec2().to_array()
    };
    let sides = if has(line, LineFlag::PegMiddle) { faces::BACK } else { faces::FRONT };
    [line.id, sides, x, y, 0]
}

fn scroll_by_offsets(lowering: &mut Lowering, control: ControlLine, sides: i32, offsets_of: Face) -> (i32, [i32; 5]) {
    let [x, y] = offsets(lowering, control.id, offsets_of);
    (srb2::SCROLL_WALL, [sides, x, y, 0, 0])
}

fn scroll_planes(lowering: &mut Lowering, control: ControlLine, planes: i32) -> (i32, [i32; 5]) {
    let speed = if has(control.line, LineFlag::Effect6) {
        offsets(lowering, control.id, Face::Front)[0]
    } else {
        line_vector(lowering.map, control.id).length() as i32
    };
    (srb2::SCROLL_PLANES, [control.line.id, planes, 0, speed, 0])
}

/// The light moves between the front sector's and the target's own, or with the no-climb flag the back sector's.
fn light_effect(lowering: &mut Lowering, control: ControlLine) -> Action {
    let line = control.line;
    let extent = line_vector(lowering.map, control.id).abs().as_ivec2();
    let first = lowering.control_light(control.front);
    let back = line.sector(Face::Back).filter(|_| has(line, LineFlag::NoClimb));
    let second = back.map_or(0, |back| lowering.control_light(back));
    if matches!(line.special, srb2::PULSE_LIGHT | srb2::FLICKER_LIGHT) {
        return Action::new(
            control,
            line.special,
            [line.id, rough_length(extent), first, back.is_none().into(), second],
        );
    }
    let flags = when(back.is_none(), blink::USES_OWN_LIGHT) | when(line.special == BLINK_LIGHT_IN_STEP, blink::IN_STEP);
    let args = [line.id, extent.x, extent.y, first, flags];
    Action { sixth_argument: second, ..Action::new(control, srb2::BLINK_LIGHT, args) }
}
