//! Exact shadows: what is left of a polygon when the shadow volumes of the polygons in front of it are cut away.
//!
//! Only faces that look at the light cast a shadow, since every ray that enters something solid passes one. Points
//! are relative to the light.

use std::ops::Range;

use glam::{DVec3, DVec4};
use smallvec::SmallVec;

use super::bearings::Bearings;
use crate::{
    limits,
    model::{Finish, Surface},
};

/// A point this near to a plane lies on it. So no surface shades itself, and no sliver is left between two shadows.
const ON_PLANE: f64 = 1e-4;
/// A face that the light lies on is moved back this far, or it would be edge-on and hide nothing.
const LEAST_DISTANCE: f64 = 1e-2;

/// Convex.
pub(super) type Corners = SmallVec<[DVec3; 8]>;

impl Surface {
    /// Light passes what can be seen through or walked through, such as a grating, glass or water.
    pub fn casts_shadows(&self) -> bool {
        self.is_solid && self.finish == Finish::Opaque
    }
}

struct Occluder {
    /// No point of it is nearer.
    distance: f64,
    bearings: Bearings,
    /// Its shadow is on the positive side of all of these. The first is its own plane.
    planes: Range<usize>,
}

/// The polygons that cast shadows around one light, nearest first.
pub(super) struct Occluders {
    /// How far the light gets. That is less than its radius if there are too many polygons within that.
    pub(super) reach: f64,
    polygons: Vec<Occluder>,
    planes: Vec<DVec4>,
}

impl Occluders {
    pub(super) fn new<'a>(light: DVec3, radius: f64, surfaces: impl Iterator<Item = &'a Surface>) -> Self {
        let mut occluders = Self { reach: radius, polygons: Vec::new(), planes: Vec::new() };
        for surface in surfaces.filter(|surface| surface.casts_shadows()) {
            let height = surface.normal.dot(light - surface.points[0]);
            if (-ON_PLANE..radius).contains(&height) {
                let origin = light + surface.normal * (LEAST_DISTANCE - height).max(0.0);
                each_polygon_within(surface, origin, radius, |corners| occluders.add(corners, surface.normal));
            }
        }
        occluders.polygons.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        if let Some(left_out) = occluders.polygons.get(limits::OCCLUDERS_PER_LIGHT) {
            occluders.reach = left_out.distance;
            occluders.polygons.truncate(limits::OCCLUDERS_PER_LIGHT);
        }
        occluders
    }

    fn add(&mut self, corners: &[DVec3], normal: DVec3) {
        let first_plane = self.planes.len();
        let height = -normal.dot(corners[0]);
        self.planes.push(-normal.extend(height));
        let inside: DVec3 = corners.iter().sum();
        let mut from = corners[corners.len() - 1];
        for to in corners {
            let across = from.cross(*to);
            self.planes.extend((across * across.dot(inside).signum()).try_normalize().map(|inward| inward.extend(0.0)));
            from = *to;
        }
        // With fewer than three edges it has no area, and its planes would not close its shadow in.
        if self.planes.len() - first_plane < 4 {
            return self.planes.truncate(first_plane);
        }
        let distance = distance_to_box_around(corners).max(height);
        self.polygons.push(Occluder {
            distance,
            bearings: Bearings::of(corners),
            planes: first_plane..self.planes.len(),
        });
    }

    /// Calls `lit` with each piece of a polygon that the light gets to. Returns whether any of it is in shadow.
    pub(super) fn cut(&self, polygon: Corners, mut lit: impl FnMut(&[DVec3])) -> bool {
        let mut cuts = 0;
        // Each piece, with the first occluder that it has not been tried against.
        let mut pending = SmallVec::<[(Corners, usize); 8]>::new();
        pending.push((polygon, 0));
        'pieces: while let Some((piece, first)) = pending.pop() {
            let bearings = Bearings::of(&piece);
            let furthest = piece.iter().map(|corner| corner.length_squared()).fold(0.0, f64::max).sqrt();
            for (index, occluder) in (first..).zip(&self.polygons[first..]) {
                if occluder.distance >= furthest {
                    break;
                }
                if !occluder.bearings.overlap(bearings) {
                    continue;
                }
                let planes = &self.planes[occluder.planes.clone()];
                if planes.iter().any(|plane| piece.iter().all(|corner| height_over(*plane, *corner) <= ON_PLANE)) {
                    continue;
                }
                let before = pending.len();
                if !subtract(&piece, planes, |outside| pending.push((outside, index + 1))) {
                    pending.truncate(before);
                    continue;
                }
                cuts += 1;
                if cuts == limits::SHADOWS_PER_POLYGON {
                    return true;
                }
                continue 'pieces;
            }
            lit(&piece);
        }
        cuts > 0
    }
}

/// Calls `visit` with each convex polygon of a surface that may come within `radius` of `origin`, relative to that.
pub(super) fn each_polygon_within(surface: &Surface, origin: DVec3, radius: f64, mut visit: impl FnMut(&[DVec3])) {
    let mut offer = |corners: &[DVec3]| {
        if distance_to_box_around(corners) < radius {
            visit(corners);
        }
    };
    if surface.mesh.is_some() {
        surface.corners().for_each(|corners| offer(&corners.map(|corner| corner - origin)));
    } else {
        offer(&without_seams(&surface.points, origin));
    }
}

/// A wall has a point wherever its neighbours have a corner. Those that lie within an upright edge are left out.
fn without_seams(points: &[DVec3], origin: DVec3) -> Corners {
    let ground = |index: usize| points[index % points.len()].truncate();
    let is_seam = |index: usize| ground(index - 1) == ground(index) && ground(index) == ground(index + 1);
    let kept = (1..=points.len()).filter(|index| points.len() <= 4 || !is_seam(*index));
    kept.map(|index| points[index % points.len()] - origin).collect()
}

pub(super) fn distance_to_box_around(corners: &[DVec3]) -> f64 {
    let least = corners.iter().copied().fold(DVec3::INFINITY, DVec3::min);
    let most = corners.iter().copied().fold(DVec3::NEG_INFINITY, DVec3::max);
    least.max(-most).max(DVec3::ZERO).length()
}

fn height_over(plane: DVec4, point: DVec3) -> f64 {
    plane.truncate().dot(point) + plane.w
}

/// Calls `outside` with the pieces of a polygon that lie outside a convex volume. Returns whether any is inside.
fn subtract(polygon: &[DVec3], planes: &[DVec4], mut outside: impl FnMut(Corners)) -> bool {
    let mut rest = Corners::from_slice(polygon);
    for plane in planes {
        if let Some(behind) = split_off(&mut rest, *plane) {
            if rest.is_empty() {
                return false;
            }
            outside(behind);
        }
    }
    true
}

/// Takes away the part of a polygon that is on the negative side of a plane, if there is one.
pub(super) fn split_off(polygon: &mut Corners, plane: DVec4) -> Option<Corners> {
    let heights = || polygon.iter().map(|corner| height_over(plane, *corner));
    if heights().all(|height| height >= -ON_PLANE) {
        return None;
    }
    if heights().all(|height| height <= ON_PLANE) {
        return Some(std::mem::take(polygon));
    }
    let mut in_front = Corners::new();
    let mut behind = Corners::new();
    let mut from = polygon[polygon.len() - 1];
    let mut start = height_over(plane, from);
    for (to, end) in polygon.iter().copied().zip(heights()) {
        if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
            let crossing = from + (to - from) * (start / (start - end));
            in_front.push(crossing);
            behind.push(crossing);
        }
        if end >= -ON_PLANE {
            in_front.push(to);
        }
        if end <= ON_PLANE {
            behind.push(to);
        }
        from = to;
        start = end;
    }
    *polygon = in_front;
    Some(behind)
}
