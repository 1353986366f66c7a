use std::sync::Arc;

use glam::DVec2;
use wadscope_wad::{Face, LineId, Map};

use super::{
    outline::Outline,
    triangulate::{Filling, fill},
};
use crate::math::{BoxTree, Rect, polygon::turn};

/// Sectors with more triangles than this get a tree of them.
const FEW_TRIANGLES: usize = 24;

/// The ground that a sector covers.
pub(crate) struct Shape {
    pub(crate) points: Vec<DVec2>,
    /// Anticlockwise from above.
    pub(crate) triangles: Arc<[[u32; 3]]>,
    /// Around all of the sector's lines.
    pub(crate) bounds: Rect,
    pub(crate) area: f64,
    /// Where its outline breaks off.
    pub(crate) loose_ends: Vec<DVec2>,
    /// Its lines bound exactly its triangles.
    pub(crate) is_sound: bool,
    tree: Option<Box<BoxTree>>,
}

impl Shape {
    pub(super) fn new(map: &Map, sides: &[(LineId, Face)]) -> Self {
        let outline = Outline::new(map, sides);
        let Filling { points, triangles, has_crossings } = fill(&outline.edges);
        let corners = |triangle: &[u32; 3]| triangle.map(|index| points[index as usize]);
        let area = triangles.iter().map(corners).map(|[a, b, c]| turn([a, b], c) / 2.0).sum::<f64>();
        let fills_outline = (area - outline.area()).abs() <= 1e-3 + 1e-9 * area;
        Self {
            tree: (triangles.len() > FEW_TRIANGLES)
                .then(|| Box::new(BoxTree::new(triangles.iter().map(corners).map(Rect::around)))),
            bounds: Rect::around(sides.iter().flat_map(|(line, face)| map.ends(*line, *face))),
            is_sound: outline.loose_ends.is_empty() && !has_crossings && fills_outline,
            loose_ends: outline.loose_ends,
            triangles: triangles.into(),
            points,
            area,
        }
    }

    pub(crate) fn corners(&self, triangle: usize) -> [DVec2; 3] {
        self.triangles[triangle].map(|index| self.points[index as usize])
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        let holds = |triangle: usize| {
            let [a, b, c] = self.corners(triangle);
            [[a, b], [b, c], [c, a]].iter().all(|edge| turn(*edge, point) >= -1e-7)
        };
        match &self.tree {
            Some(tree) => tree.find(|rect| rect.contains(point)).any(holds),
            None => (0..self.triangles.len()).any(holds),
        }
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
