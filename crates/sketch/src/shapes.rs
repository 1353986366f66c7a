//! Outlines, and the little geometry that turns them into lines.

use glam::DVec2;

pub type Segment = [DVec2; 2];

/// Points this close are one vertex.
pub(crate) const NEAR: f64 = 0.02;

pub fn point<T: Into<f64>>([x, y]: [T; 2]) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

/// Clockwise from its first corner.
pub fn rectangle([left, bottom]: [i32; 2], [right, top]: [i32; 2]) -> [DVec2; 4] {
    [[left, bottom], [left, top], [right, top], [right, bottom]].map(point)
}

/// The unit vector at an angle anticlockwise from the east.
pub fn heading(degrees: f64) -> DVec2 {
    DVec2::from_angle(degrees.to_radians())
}

/// A regular polygon, anticlockwise. Its first side faces east, `apothem` away from the centre.
pub fn polygon(centre: DVec2, apothem: f64, sides: u32) -> Vec<DVec2> {
    let step = 360.0 / f64::from(sides);
    let radius = apothem / heading(step / 2.0).x;
    (0..sides).map(|corner| centre + heading(step * (f64::from(corner) - 0.5)) * radius).collect()
}

pub fn sides(outline: &[DVec2]) -> impl Iterator<Item = Segment> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(start, end)| [*start, *end])
}

/// Whether all of `piece` lies on `segment`.
pub fn covers(segment: Segment, piece: Segment) -> bool {
    piece.iter().all(|end| lies_on(segment, *end))
}

pub(crate) fn lies_on([start, end]: Segment, point: DVec2) -> bool {
    let share = (point - start).dot(end - start) / start.distance_squared(end);
    start.lerp(end, share.clamp(0.0, 1.0)).distance(point) < NEAR
}

pub(crate) fn encloses(outline: &[DVec2], point: DVec2) -> bool {
    let crosses_east = |[a, b]: &Segment| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides(outline).filter(crosses_east).count() % 2 == 1
}

pub(crate) fn is_clockwise(outline: &[DVec2]) -> bool {
    let twice_the_area: f64 = sides(outline).map(|[start, end]| (start - outline[0]).perp_dot(end - outline[0])).sum();
    twice_the_area < 0.0
}
