//! Small facts of plane geometry.

use glam::{DAffine3, DVec2, DVec3};
use smallvec::SmallVec;

pub(crate) type Polygon = SmallVec<[DVec3; 4]>;

/// The part of a convex polygon where `height` is positive. `height` must be linear.
pub(crate) fn clip(polygon: &[DVec3], height: impl Fn(DVec3) -> f64) -> Polygon {
    let mut kept = Polygon::new();
    for (from, to) in ring(polygon) {
        let start = height(from);
        let end = height(to);
        if start >= 0.0 {
            kept.push(from);
        }
        if start * end < 0.0 {
            kept.push(from.lerp(to, start / (start - end)));
        }
    }
    if kept.len() < 3 { Polygon::new() } else { kept }
}

/// Each item with the one after it, the last with the first.
pub(crate) fn ring<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().copied().zip(items.iter().copied().cycle().skip(1))
}

/// Positive when `point` is to the left of the way from `from` to `to`; twice the area of their triangle.
pub(crate) fn turn([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    (to - from).perp_dot(point - from)
}

pub(crate) fn nearest_on_segment([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from + (to - from) * along.clamp(0.0, 1.0)
}

/// How far along `path` it crosses `segment`, from 0 to 1. Arriving on the segment from its right counts, and
/// leaving it to the right does, so that a walk in steps meets it exactly once.
pub(crate) fn crossing(path: [DVec2; 2], segment: [DVec2; 2]) -> Option<f64> {
    let [start, end] = path.map(|point| turn(segment, point));
    let [first, second] = segment.map(|point| turn(path, point));
    ((start < 0.0) != (end < 0.0) && first * second <= 0.0).then(|| start / (start - end))
}

/// The way that a wall between these ends faces.
pub(crate) fn facing([left, right]: [DVec2; 2]) -> DVec2 {
    (left - right).perp().normalize_or_zero()
}

/// The least distance between two segments that do not cross.
pub(crate) fn distance_between(first: [DVec2; 2], second: [DVec2; 2]) -> f64 {
    let from_ends = |ends: [DVec2; 2], segment| ends.map(|end| nearest_on_segment(segment, end).distance_squared(end));
    [from_ends(first, second), from_ends(second, first)].as_flattened().iter().copied().fold(f64::MAX, f64::min).sqrt()
}

/// The turn and shift that bring the middle of one segment to that of another, so that they run opposite ways.
pub(crate) fn back_to_back(from: [DVec2; 2], to: [DVec2; 2]) -> DAffine3 {
    let [from_middle, to_middle] = [from, to].map(|[start, end]| start.midpoint(end).extend(0.0));
    let turn = DAffine3::from_rotation_z((to[0] - to[1]).to_angle() - (from[1] - from[0]).to_angle());
    DAffine3::from_translation(to_middle) * turn * DAffine3::from_translation(-from_middle)
}
