//! Where a lightmap's texels lie on a surface.

use glam::{DVec2, DVec3, IVec2};

use crate::math::Rect;

/// So many texels of a row are worked out at once. Every row starts and ends on a multiple of it.
pub(super) const LANES: usize = 4;

/// Two directions at right angles in a plane, the first of them level. Surfaces in one plane share them.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub(super) across: DVec3,
    pub(super) up: DVec3,
}

impl Axes {
    pub(super) fn of(normal: DVec3) -> Self {
        let across = normal.truncate().perp().normalize_or(DVec2::X).extend(0.0);
        Self { across, up: normal.cross(across) }
    }

    pub(super) fn flatten(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.across.dot(point), self.up.dot(point))
    }
}

/// A rectangle of texels. The centre of texel `n` lies at `n * spacing` along the [`Axes`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Grid {
    pub(super) first: IVec2,
    pub(super) size: IVec2,
    pub(super) spacing: f64,
}

impl Grid {
    /// The texels that light within `area` falls on, and a dark border around them.
    pub(super) fn around(area: Rect, spacing: f64) -> Self {
        let first = (area.min / spacing).floor().as_ivec2() - 1;
        let end = (area.max / spacing).ceil().as_ivec2() + 2;
        let lane_start = |x: i32| x - x.rem_euclid(LANES as i32);
        let first = first.with_x(lane_start(first.x));
        Self { first, size: end.with_x(lane_start(end.x + LANES as i32 - 1)) - first, spacing }
    }

    pub(super) fn texels(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// How many groups of [`LANES`] texels a row has.
    pub(super) fn groups_per_row(&self) -> usize {
        self.size.x as usize / LANES
    }

    /// For each row of a grid that lies within this one, the index of its first group.
    pub(super) fn row_starts(&self, inner: &Self) -> impl Iterator<Item = usize> + use<> {
        let corner = inner.first - self.first;
        let stride = self.groups_per_row();
        (corner.y..corner.y + inner.size.y).map(move |row| row as usize * stride + corner.x as usize / LANES)
    }
}
