//! Wall polygons in the wall's own plane: x runs from 0 at its left end to 1 at its right, y is the height.

use glam::DVec2;
use smallvec::SmallVec;

use crate::{Plane, polygon::ring};

/// Thinner than this, a wall is only rounding.
const THINNEST: f64 = 1.0 / 16384.0;

/// A straight line along a wall: its heights at the left and right ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rail(pub(crate) [f64; 2]);

impl Rail {
    pub(crate) fn level(height: f64) -> Self {
        Self([height; 2])
    }

    pub(crate) fn along(plane: &Plane, ends: [DVec2; 2]) -> Self {
        Self(ends.map(|end| plane.height_at(end)))
    }

    /// Exact at both ends, and all along a level rail.
    pub(crate) fn at(self, x: f64) -> f64 {
        let [left, right] = self.0;
        if x == 1.0 { right } else { left + (right - left) * x }
    }

    pub(crate) fn raised(self, by: f64) -> Self {
        Self(self.0.map(|height| height + by))
    }

    /// The lower of the two at each end.
    pub(crate) fn min(self, other: Self) -> Self {
        Self([0, 1].map(|end| self.0[end].min(other.0[end])))
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self([0, 1].map(|end| self.0[end].max(other.0[end])))
    }

    pub(crate) fn is_nowhere_below(self, other: Self) -> bool {
        self.max(other) == self
    }
}

/// A convex polygon, anticlockwise as seen; empty if it has no area.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Panel(pub(super) SmallVec<[DVec2; 6]>);

impl Panel {
    /// Where `top` is above `bottom`: a triangle if they cross.
    pub(super) fn between(bottom: Rail, top: Rail) -> Self {
        let [left, right] = [0, 1].map(|end| top.0[end] - bottom.0[end]);
        let corner = |x: f64, rail: Rail| DVec2::new(x, rail.at(x));
        let meeting = || corner((left / (left - right)).clamp(0.0, 1.0), bottom);
        Self(match (left > 0.0, right > 0.0) {
            _ if left.max(right) < THINNEST => SmallVec::new(),
            (true, true) => {
                smallvec::smallvec![corner(0.0, bottom), corner(1.0, bottom), corner(1.0, top), corner(0.0, top)]
            }
            (true, false) => smallvec::smallvec![corner(0.0, bottom), meeting(), corner(0.0, top)],
            (false, _) => smallvec::smallvec![meeting(), corner(1.0, bottom), corner(1.0, top)],
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn above(&self, rail: Rail) -> Self {
        self.beyond(rail, 1.0)
    }

    pub(super) fn below(&self, rail: Rail) -> Self {
        self.beyond(rail, -1.0)
    }

    /// The part above `rail` if `way` is 1, or below it if `way` is -1.
    pub(super) fn beyond(&self, rail: Rail, way: f64) -> Self {
        let clearance = |point: &DVec2| (point.y - rail.at(point.x)) * way;
        if self.0.iter().all(|point| clearance(point) > -THINNEST) {
            return self.clone();
        }
        let mut kept = SmallVec::new();
        if self.0.iter().any(|point| clearance(point) >= THINNEST) {
            for (from, to) in ring(&self.0) {
                let (start, end) = (clearance(&from), clearance(&to));
                if start >= 0.0 {
                    kept.push(from);
                }
                if start * end < 0.0 {
                    let x = from.x + (to.x - from.x) * start / (start - end);
                    kept.push(DVec2::new(x, rail.at(x)));
                }
            }
        }
        Self(kept)
    }

    /// How far it reaches above `rail` if `way` is 1, or below it if `way` is -1.
    pub(super) fn reach(&self, rail: Rail, way: f64) -> f64 {
        self.0.iter().map(|point| (point.y - rail.at(point.x)) * way).fold(f64::NEG_INFINITY, f64::max)
    }
}
