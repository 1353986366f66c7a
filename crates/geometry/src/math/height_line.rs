use glam::DVec2;

use super::Plane;

/// Where a plane meets a wall: the heights at the wall's two ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct HeightLine {
    pub(crate) left: f64,
    pub(crate) right: f64,
}

impl HeightLine {
    pub(crate) fn level(height: f64) -> Self {
        Self { left: height, right: height }
    }

    pub(crate) fn along(plane: &Plane, [left, right]: [DVec2; 2]) -> Self {
        Self { left: plane.height_at(left), right: plane.height_at(right) }
    }

    /// `x` runs from 0 at the left to 1 at the right. Exact at both ends, and all along a level line.
    pub(crate) fn at(self, x: f64) -> f64 {
        if x == 1.0 { self.right } else { self.left + (self.right - self.left) * x }
    }

    pub(crate) fn raised(self, by: f64) -> Self {
        Self { left: self.left + by, right: self.right + by }
    }

    /// The lower of the two at each end.
    pub(crate) fn min(self, other: Self) -> Self {
        Self { left: self.left.min(other.left), right: self.right.min(other.right) }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { left: self.left.max(other.left), right: self.right.max(other.right) }
    }

    pub(crate) fn lowest(self) -> f64 {
        self.left.min(self.right)
    }

    pub(crate) fn highest(self) -> f64 {
        self.left.max(self.right)
    }

    pub(crate) fn is_nowhere_below(self, other: Self) -> bool {
        self.max(other) == self
    }
}
