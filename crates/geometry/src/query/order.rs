//! Puts see-through polygons in the order in which to blend them.
//!
//! No sort by distance is right for a large pool and a pane that stands in it, so the polygons are partitioned by
//! each other's planes, and cut where they straddle one.

use glam::DVec3;

use super::ClipPlane;
use crate::{
    math::polygon::{Polygon, clip},
    model::Surface,
};

const ON_PLANE: f64 = 1.0 / 1024.0;
/// Comparisons for each polygon, after which the rest are merely sorted by distance.
const EFFORT: usize = 96;
/// Comparisons on top of those, so that a small scene is always exact.
const FREE_EFFORT: usize = 50_000;

/// A convex part of a surface. `tag` is the caller's.
#[derive(Clone)]
pub struct Piece<T> {
    pub tag: T,
    normal: DVec3,
    points: Polygon,
}

impl<T: Copy> Piece<T> {
    pub fn of(surface: &Surface, tag: T) -> impl Iterator<Item = Self> {
        surface.polygons().map(move |points| Self { tag, normal: surface.normal, points })
    }

    /// For what is never cut, such as a sprite. It faces along `normal`, or against it.
    pub fn at(point: DVec3, normal: DVec3, tag: T) -> Self {
        Self { tag, normal, points: [point].into_iter().collect() }
    }

    pub fn clipped(self, plane: &ClipPlane) -> Option<Self> {
        let points = clip(&self.points, |point| plane.clearance(point));
        (!points.is_empty()).then_some(Self { points, ..self })
    }

    /// Anticlockwise as seen.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }
}

enum Task<T> {
    Order(Vec<Piece<T>>),
    Emit(Vec<Piece<T>>),
}

/// Furthest from `eye` first. Pieces in one plane keep their order.
pub fn back_to_front<T: Copy>(pieces: Vec<Piece<T>>, eye: DVec3) -> Vec<Piece<T>> {
    let mut ordered = Vec::with_capacity(pieces.len());
    let mut effort = FREE_EFFORT + EFFORT * pieces.len();
    let mut tasks = vec![Task::Order(pieces)];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Order(pieces) if pieces.len() > 1 && effort >= pieces.len() => {
                effort -= pieces.len();
                let [far, on, near] = partition(pieces, eye);
                tasks.extend([Task::Order(near), Task::Emit(on), Task::Order(far)]);
            }
            Task::Order(mut pieces) => {
                let distance = |piece: &Piece<T>| {
                    (piece.points.iter().sum::<DVec3>() / piece.points.len() as f64).distance_squared(eye)
                };
                pieces.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
                ordered.append(&mut pieces);
            }
            Task::Emit(mut pieces) => ordered.append(&mut pieces),
        }
    }
    ordered
}

/// Level planes divide first: they cut only walls, and take whole pools out of the rest of the work.
fn partition<T: Copy>(pieces: Vec<Piece<T>>, eye: DVec3) -> [Vec<Piece<T>>; 3] {
    let (first_half, second_half) = pieces.split_at(pieces.len() / 2);
    let divider =
        second_half.iter().chain(first_half).find(|piece| piece.normal.z.abs() == 1.0).unwrap_or(&second_half[0]);
    let anchor = divider.points[0];
    let normal = divider.normal;
    let toward_eye = normal * normal.dot(eye - anchor).signum();
    let height = |point: DVec3| toward_eye.dot(point - anchor);

    let [mut far, mut on, mut near] = [(); 3].map(|()| Vec::new());
    for piece in pieces {
        let reaches = |way: f64| piece.points.iter().any(|point| height(*point) * way > ON_PLANE);
        match (reaches(-1.0), reaches(1.0)) {
            (false, false) => on.push(piece),
            (true, false) => far.push(piece),
            (false, true) => near.push(piece),
            (true, true) => {
                far.push(Piece { points: clip(&piece.points, |point| -height(point)), ..piece });
                near.push(Piece { points: clip(&piece.points, height), ..piece });
            }
        }
    }
    [far, on, near]
}
