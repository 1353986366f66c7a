//! SRB2's scrollers.

use glam::DVec2;

use super::{Action, Lowering, tagged_or_front};
use crate::{
    dialect::{
        scrollers::Scroll,
        transfers::{SCROLL_LENGTH, line_vector},
    },
    model::Drive,
    specials::srb2::{self, faces_named_by, planes_named_by, scroll},
};

pub(super) fn lower(lowering: &mut Lowering, action: &Action) {
    let line = action.line;
    let driven = |velocity: DVec2, flags: i32| {
        let drive =
            if flags & scroll::BY_HEIGHTS == scroll::ACCELERATIVE { Drive::Acceleration } else { Drive::Displacement };
        Scroll { velocity, driven_by: (flags & scroll::BY_HEIGHTS != 0).then_some((action.front, drive)) }
    };
    match (action.special, action.args) {
        (srb2::SCROLL_WALL, [sides, x, y, ..]) => {
            for face in faces_named_by(sides) {
                lowering.scroll_side(line, *face, DVec2::new(-f64::from(x), y.into()));
            }
        }
        (srb2::SCROLL_TAGGED_WALLS, [tag, sides, x, y, flags]) => {
            let velocity = DVec2::new(x.into(), y.into()) / SCROLL_LENGTH;
            for wall in lowering.other_tagged_lines(line, tag) {
                for face in faces_named_by(sides) {
                    lowering.scroll_side(wall, *face, driven(velocity, flags));
                }
            }
        }
        (srb2::SCROLL_PLANES, [_, planes, what, speed, flags]) if what != scroll::THINGS_ONLY => {
            let velocity = line_vector(lowering.map, line).normalize_or_zero() * f64::from(speed) / SCROLL_LENGTH;
            lowering.scroll_flats(&tagged_or_front(lowering, action), planes_named_by(planes), driven(velocity, flags));
        }
        _ => {}
    }
}
