//! Outlines. The demo gives a rectangle by its ranges, so that mirroring one is a change of sign.

use glam::{DVec2, dvec2};
pub(crate) use wadscope_sketch::shapes::{Segment, covers, heading, polygon, sides};

pub(crate) fn point(x: i32, y: i32) -> DVec2 {
    dvec2(x.into(), y.into())
}

/// Anticlockwise from the corner of the first `x` and `y`, if both ranges ascend.
pub(crate) fn rectangle([left, right]: [i32; 2], [near, far]: [i32; 2]) -> [DVec2; 4] {
    [point(left, near), point(right, near), point(right, far), point(left, far)]
}
