//! The map seen from above: which lines bound which sectors, and the triangles that fill them. Nothing here
//! changes when a map moves, and none of it needs a node builder.

mod outline;
mod triangulate;
mod unseen;

use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use wadscope_wad::{Face, LineId, Map, SectorId, Table, VertexId};

use crate::{
    bounds::{BoxTree, Rect},
    polygon::turn,
};

/// Sectors with more triangles than this get a tree of them.
const FEW_TRIANGLES: usize = 24;

pub(crate) struct Layout {
    sides: Groups<(LineId, Face)>,
    lines_at: Groups<LineId>,
    pub(crate) shapes: Table<SectorId, Shape>,
    sector_tree: BoxTree,
    line_tree: BoxTree,
    unseen: unseen::Unseen,
}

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
    fn new(map: &Map, sides: &[(LineId, Face)]) -> Self {
        let outline = outline::Outline::new(map, sides);
        let (points, triangles, crossed) = triangulate::fill(&outline.edges);
        let corners = |triangle: &[u32; 3]| triangle.map(|index| points[index as usize]);
        let area = triangles.iter().map(corners).map(|[a, b, c]| turn([a, b], c) / 2.0).sum::<f64>();
        Self {
            tree: (triangles.len() > FEW_TRIANGLES)
                .then(|| Box::new(BoxTree::new(triangles.iter().map(corners).map(Rect::around)))),
            bounds: Rect::around(sides.iter().flat_map(|(line, face)| map.ends(*line, *face))),
            is_sound: outline.loose_ends.is_empty() && !crossed && (area - outline.area()).abs() <= 1e-3 + 1e-9 * area,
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
    pub(crate) fn heart(&self) -> DVec2 {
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

impl Layout {
    pub(crate) fn new(map: &Map) -> Self {
        let has_length = |line: LineId| matches!(map.ends(line, Face::Front), [start, end] if start != end);
        let lines = || map.lines.entries().filter(|(id, line)| has_length(*id) && line.facings().next().is_some());
        let sides = Groups::new(map.sectors.len(), || {
            lines().flat_map(|(id, line)| line.facings().map(move |(face, facing)| (facing.sector.into(), (id, face))))
        });
        let ((shapes, sector_tree), (lines_at, line_tree)) = rayon::join(
            || {
                let shapes: Vec<_> =
                    (0..map.sectors.len()).into_par_iter().map(|sector| Shape::new(map, sides.get(sector))).collect();
                let tree = BoxTree::new(shapes.iter().map(|shape| shape.bounds));
                (shapes, tree)
            },
            || {
                let lines_at = Groups::new(map.vertices.len(), || {
                    lines().flat_map(|(id, line)| line.vertices.map(|vertex| (vertex.into(), id)))
                });
                let bounds =
                    |line| if has_length(line) { Rect::around(map.ends(line, Face::Front)) } else { Rect::EMPTY };
                (lines_at, BoxTree::new(map.lines.ids().map(bounds)))
            },
        );
        Self {
            unseen: unseen::Unseen::new(map, &shapes),
            sides,
            lines_at,
            shapes: shapes.into(),
            sector_tree,
            line_tree,
        }
    }

    /// The faces of lines that look into a sector, in line order. Lines of no length are left out.
    pub(crate) fn sides(&self, sector: SectorId) -> &[(LineId, Face)] {
        self.sides.get(sector.into())
    }

    pub(crate) fn neighbours(&self, map: &Map, sector: SectorId) -> impl Iterator<Item = SectorId> {
        self.sides(sector)
            .iter()
            .filter_map(|(line, face)| map.lines[*line].sector(face.other()))
            .filter(move |other| *other != sector)
    }

    pub(crate) fn lines_at(&self, vertex: VertexId) -> &[LineId] {
        self.lines_at.get(vertex.into())
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.line_tree.bounds()
    }

    pub(crate) fn lines_in(&self, test: impl Fn(&Rect) -> bool) -> impl Iterator<Item = LineId> {
        self.line_tree.find(test).map(LineId::from)
    }

    pub(crate) fn sectors_in(&self, test: impl Fn(&Rect) -> bool) -> impl Iterator<Item = SectorId> {
        self.sector_tree.find(test).map(SectorId::from)
    }

    /// The sector whose floor is stood on at a point. It is the one that is seen there, but for a trick.
    pub(crate) fn footing_at(&self, point: DVec2) -> Option<SectorId> {
        self.sector_at(point).map(|seen| self.footing_in(seen, point))
    }

    pub(crate) fn footing_in(&self, seen: SectorId, point: DVec2) -> SectorId {
        self.unseen.at(point).unwrap_or(seen)
    }

    /// Where sectors overlap, the smallest.
    pub(crate) fn sector_at(&self, point: DVec2) -> Option<SectorId> {
        let holders =
            self.sectors_in(|rect| rect.contains(point)).filter(|sector| self.shapes[*sector].contains(point));
        holders.min_by(|a, b| self.shapes[*a].area.total_cmp(&self.shapes[*b].area).then(a.cmp(b)))
    }
}

/// Many short lists in one allocation.
struct Groups<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Groups<T> {
    fn new<I: Iterator<Item = (usize, T)>>(count: usize, members: impl Fn() -> I) -> Self {
        let mut starts = vec![0u32; count + 2];
        members().for_each(|(group, _)| starts[group + 2] += 1);
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut items = members().next().map_or(Vec::new(), |(_, any)| vec![any; starts[count + 1] as usize]);
        // Each group's slot counts up from its start as it fills, and so ends as the start of the next.
        for (group, item) in members() {
            items[starts[group + 1] as usize] = item;
            starts[group + 1] += 1;
        }
        Self { starts, items }
    }

    fn get(&self, group: usize) -> &[T] {
        &self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
