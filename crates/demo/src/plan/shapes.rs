//! Outlines, and the little geometry that turns them into lines.

use glam::{DVec2, dvec2};

pub(crate) type Segment = [DVec2; 2];

/// Points this close are one vertex.
pub(super) const NEAR: f64 = 0.02;

pub(crate) fn point(x: i32, y: i32) -> DVec2 {
    dvec2(x.into(), y.into())
}

/// Anticlockwise from the corner of the first `x` and `y`, if both ranges ascend.
pub(crate) fn rectangle([left, right]: [i32; 2], [near, far]: [i32; 2]) -> [DVec2; 4] {
    [point(left, near), point(right, near), point(right, far), point(left, far)]
}

pub(crate) fn heading(degrees: f64) -> DVec2 {
    DVec2::from_angle(degrees.to_radians())
}

/// A regular polygon, anticlockwise. Its first side faces east, `apothem` away from the centre.
pub(crate) fn polygon(centre: DVec2, apothem: f64, sides: u32) -> Vec<DVec2> {
    let step = 360.0 / f64::from(sides);
    let radius = apothem / heading(step / 2.0).x;
    (0..sides).map(|corner| centre + heading(step * (f64::from(corner) - 0.5)) * radius).collect()
}

pub(crate) fn sides(outline: &[DVec2]) -> impl Iterator<Item = Segment> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(start, end)| [*start, *end])
}

pub(super) fn encloses(outline: &[DVec2], point: DVec2) -> bool {
    let crosses_east = |[a, b]: &Segment| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides(outline).filter(crosses_east).count() % 2 == 1
}

pub(super) fn lies_on([start, end]: Segment, point: DVec2) -> bool {
    let share = (point - start).dot(end - start) / start.distance_squared(end);
    start.lerp(end, share.clamp(0.0, 1.0)).distance(point) < NEAR
}

pub(super) fn covers(segment: Segment, piece: Segment) -> bool {
    piece.iter().all(|end| lies_on(segment, *end))
}
