//! SRB2's scrollers. Those that follow a moving sector stand still, as they do until it moves.

use glam::DVec2;
use wadscope_wad::Face;

use super::{Action, Lowering, planes_named_by, tagged_or_front};
use crate::{
    dialect::transfers::{SCROLL_LENGTH, line_vector},
    specials::srb2::{self, scroll},
};

pub(super) fn lower(lowering: &mut Lowering, action: &Action) {
    let line = action.line;
    match (action.special, action.args) {
        (srb2::SCROLL_WALL, [sides, x, y, ..]) => {
            for face in faces_named_by(sides) {
                lowering.scroll_side(line, *face, DVec2::new(-f64::from(x), y.into()));
            }
        }
        (srb2::SCROLL_TAGGED_WALLS, [tag, sides, x, y, flags]) if flags & scroll::BY_HEIGHTS == 0 => {
            let velocity = DVec2::new(x.into(), y.into()) / SCROLL_LENGTH;
            for wall in lowering.other_tagged_lines(line, tag) {
                for face in faces_named_by(sides) {
                    lowering.scroll_side(wall, *face, velocity);
                }
            }
        }
        (srb2::SCROLL_PLANES, [_, planes, what, speed, flags])
            if what != scroll::THINGS_ONLY && flags & scroll::BY_HEIGHTS == 0 =>
        {
            let velocity = line_vector(lowering.map, line).normalize_or_zero() * f64::from(speed) / SCROLL_LENGTH;
            lowering.scroll_flats(&tagged_or_front(lowering, action), planes_named_by(planes), velocity);
        }
        _ => {}
    }
}

fn faces_named_by(argument: i32) -> &'static [Face] {
    match argument {
        scroll::FRONT => &[Face::Front],
        scroll::BACK => &[Face::Back],
        _ => &Face::BOTH,
    }
}
