//! Polygons in a wall's own plane: x runs from 0 at its left end to 1 at its right, and y is the height.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};
use wadscope_wad::PlaneKind;

use crate::math::{HeightLine, PerPlane, polygon::ring};

/// Thinner than this, a wall is only rounding.
const THINNEST: f64 = 1.0 / 16384.0;

/// Convex, and anticlockwise as seen; empty if it has no area.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct WallPolygon(SmallVec<[DVec2; 6]>);

impl WallPolygon {
    /// Where `top` is above `bottom`: a triangle if they cross.
    pub(super) fn between(bottom: HeightLine, top: HeightLine) -> Self {
        let left = top.left - bottom.left;
        let right = top.right - bottom.right;
        let corner = |x: f64, line: HeightLine| DVec2::new(x, line.at(x));
        let meeting = || corner((left / (left - right)).clamp(0.0, 1.0), bottom);
        Self(match (left > 0.0, right > 0.0) {
            _ if left.max(right) < THINNEST => SmallVec::new(),
            (true, true) => smallvec![corner(0.0, bottom), corner(1.0, bottom), corner(1.0, top), corner(0.0, top)],
            (true, false) => smallvec![corner(0.0, bottom), meeting(), corner(0.0, top)],
            (false, _) => smallvec![meeting(), corner(1.0, bottom), corner(1.0, top)],
        })
    }

    pub(super) fn spanning(limits: PerPlane<HeightLine>) -> Self {
        Self::between(limits.floor, limits.ceiling)
    }

    pub(super) fn points(&self) -> &[DVec2] {
        &self.0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn above(&self, line: HeightLine) -> Self {
        self.inward_of(line, PlaneKind::Floor)
    }

    pub(super) fn below(&self, line: HeightLine) -> Self {
        self.inward_of(line, PlaneKind::Ceiling)
    }

    /// The part that would be in the room if `line` were a plane of this kind: above a floor, or below a ceiling.
    pub(super) fn inward_of(&self, line: HeightLine, kind: PlaneKind) -> Self {
        let clearance = |point: &DVec2| (point.y - line.at(point.x)) * kind.inward();
        if self.0.iter().all(|point| clearance(point) > -THINNEST) {
            return self.clone();
        }
        let mut kept = SmallVec::new();
        if self.0.iter().any(|point| clearance(point) >= THINNEST) {
            for (from, to) in ring(&self.0) {
                let start = clearance(&from);
                let end = clearance(&to);
                if start >= 0.0 {
                    kept.push(from);
                }
                if start * end < 0.0 {
                    let x = from.x + (to.x - from.x) * start / (start - end);
                    kept.push(DVec2::new(x, line.at(x)));
                }
            }
        }
        Self(kept)
    }

    /// How far it reaches above a floor, or below a ceiling.
    pub(super) fn reach_from(&self, line: HeightLine, kind: PlaneKind) -> f64 {
        self.0.iter().map(|point| (point.y - line.at(point.x)) * kind.inward()).fold(f64::NEG_INFINITY, f64::max)
    }
}
