use std::sync::{Arc, OnceLock};

use glam::DVec2;
use wadscope_wad::{Face, LineId, Map};

use super::{
    outline::Outline,
    triangulate::{Filling, fill},
};
use crate::math::{BoxTree, OrientedTree, Rect, polygon::turn};

/// Sectors with more triangles than this get a tree of them.
const FEW_TRIANGLES: usize = 24;

/// The ground that a sector covers.
pub(crate) struct Shape {
    pub(crate) points: Box<[DVec2]>,
    /// Anticlockwise from above.
    pub(crate) triangles: Arc<[[u32; 3]]>,
    /// Around all of the sector's lines.
    pub(crate) bounds: Rect,
    pub(crate) area: f64,
    /// Where its outline breaks off.
    pub(crate) loose_ends: Box<[DVec2]>,
    /// Its lines bound exactly its triangles.
    pub(crate) is_sound: bool,
    trees: Option<Box<TriangleTrees>>,
}

struct TriangleTrees {
    upright: BoxTree,
    /// Built once the upright boxes of many triangles are found to hold one point.
    oriented: OnceLock<OrientedTree>,
}

impl Shape {
    pub(super) fn new(map: &Map, sides: &[(LineId, Face)]) -> Self {
        let outline = Outline::new(map, sides);
        let Filling { points, triangles, has_crossings } = fill(&outline.edges);
        let corners = |triangle: &[u32; 3]| triangle.map(|index| points[index as usize]);
        let area = triangles.iter().map(corners).map(|[a, b, c]| turn([a, b], c) / 2.0).sum::<f64>();
        let fills_outline = (area - outline.area()).abs() <= 1e-3 + 1e-9 * area;
        Self {
            trees: (triangles.len() > FEW_TRIANGLES).then(|| {
                let upright = BoxTree::new(triangles.iter().map(corners).map(Rect::around));
                Box::new(TriangleTrees { upright, oriented: OnceLock::new() })
            }),
            bounds: Rect::around(sides.iter().flat_map(|(line, face)| map.ends(*line, *face))),
            is_sound: outline.loose_ends.is_empty() && !has_crossings && fills_outline,
            loose_ends: outline.loose_ends.into(),
            triangles: triangles.into(),
            points: points.as_slice().into(),
            area,
        }
    }

    pub(crate) fn corners(&self, triangle: usize) -> [DVec2; 3] {
        self.triangles[triangle].map(|index| self.points[index as usize])
    }

    pub(super) fn triangle_contains(&self, triangle: usize, point: DVec2) -> bool {
        let [a, b, c] = self.corners(triangle);
        [[a, b], [b, c], [c, a]].iter().all(|edge| turn(*edge, point) >= -1e-7)
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        let holds = |triangle: usize| self.triangle_contains(triangle, point);
        let all = 0..self.triangles.len();
        let Some(trees) = &self.trees else { return all.into_iter().any(holds) };
        let mut around = trees.upright.find(|rect| rect.contains(point));
        if around.by_ref().take(FEW_TRIANGLES).any(holds) {
            return true;
        }
        let orient = || OrientedTree::new(&all.map(|triangle| self.corners(triangle)).collect::<Vec<_>>());
        around.next().is_some() && trees.oriented.get_or_init(orient).near_segment([point; 2], 0.0).any(holds)
    }

    /// A point well inside, or failing that the middle of its lines.
    pub(crate) fn interior_point(&self) -> DVec2 {
        let size = |[a, b, c]: &[DVec2; 3]| turn([*a, *b], *c);
        let largest =
            (0..self.triangles.len()).map(|index| self.corners(index)).max_by(|a, b| size(a).total_cmp(&size(b)));
        match largest {
            Some(_) if self.triangles.len() == 2 && self.contains(self.bounds.centre()) => self.bounds.centre(),
            Some([a, b, c]) => (a + b + c) / 3.0,
            None if self.bounds.is_empty() => DVec2::ZERO,
            None => self.bounds.centre(),
        }
    }
}
