use glam::DVec2;
use wadscope_wad::{SectorId, Table};

use super::Shape;
use crate::math::OrientedTree;

/// The triangles of all sectors in one tree. Sectors inside each other have boxes that overlap; triangles do not.
pub(super) struct Ground {
    /// Each triangle's sector, and its number there.
    owners: Vec<(SectorId, usize)>,
    tree: OrientedTree,
}

impl Ground {
    pub(super) fn new(shapes: &Table<SectorId, Shape>) -> Self {
        let numbered = |(sector, shape): (SectorId, &Shape)| (0..shape.triangles.len()).map(move |at| (sector, at));
        let owners: Vec<_> = shapes.entries().flat_map(numbered).collect();
        let triangles: Vec<_> = owners.iter().map(|(sector, triangle)| shapes[*sector].corners(*triangle)).collect();
        Self { tree: OrientedTree::new(&triangles), owners }
    }

    /// With repeats, where the point lies on a side of two triangles.
    pub(super) fn sectors_at(&self, shapes: &Table<SectorId, Shape>, point: DVec2) -> impl Iterator<Item = SectorId> {
        let near = self.tree.near_segment([point; 2], 0.0).map(|index| self.owners[index]);
        near.filter(move |(sector, triangle)| shapes[*sector].triangle_contains(*triangle, point))
            .map(|(sector, _)| sector)
    }
}
