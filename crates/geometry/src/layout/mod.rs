//! The map seen from above: which lines bound which sectors, and the triangles that fill them. Nothing here
//! changes when a map moves, and none of it needs a node builder.

mod ground;
mod groups;
mod outline;
mod self_referencing;
mod shape;
mod triangulate;
mod winding;

use std::sync::OnceLock;

use glam::DVec2;
use rayon::prelude::*;
use wadscope_wad::{Face, LineId, Map, SectorId, Table, VertexId};

use self::{ground::Ground, groups::Groups, self_referencing::SelfReferencing, shape::Shape};
use crate::math::{BoxTree, OrientedTree, Rect};

/// Where the boxes of more sectors than this hold a point, it is looked up among the triangles instead.
const FEW_SECTORS: usize = 48;

/// Where a map's sectors and lines lie.
pub struct Layout {
    sides: Groups<(LineId, Face)>,
    lines_at: Groups<LineId>,
    pub(crate) shapes: Table<SectorId, Shape>,
    sector_tree: BoxTree,
    line_tree: BoxTree,
    self_referencing: SelfReferencing,
    /// These two are built when first needed, since no map needs them to be shown.
    oriented_line_tree: OnceLock<OrientedTree>,
    ground: OnceLock<Ground>,
}

impl Layout {
    pub(crate) fn new(map: &Map) -> Self {
        let has_length = |line: LineId| matches!(map.ends(line, Face::Front), [start, end] if start != end);
        let lines = || map.lines.entries().filter(|(id, line)| has_length(*id) && line.facings().next().is_some());
        let sides = Groups::new(map.sectors.len(), || {
            lines().flat_map(|(id, line)| line.facings().map(move |(face, facing)| (facing.sector.into(), (id, face))))
        });
        let index_sectors = || {
            let sectors = (0..map.sectors.len()).into_par_iter();
            let shapes: Vec<_> = sectors.map(|sector| Shape::new(map, sides.get(sector))).collect();
            let tree = BoxTree::new(shapes.iter().map(|shape| shape.bounds));
            (shapes, tree)
        };
        let index_lines = || {
            let lines_at = Groups::new(map.vertices.len(), || {
                lines().flat_map(|(id, line)| line.vertices.map(|vertex| (vertex.into(), id)))
            });
            let bounds = |line| if has_length(line) { Rect::around(map.ends(line, Face::Front)) } else { Rect::EMPTY };
            (lines_at, BoxTree::new(map.lines.ids().map(bounds)))
        };
        let ((shapes, sector_tree), (lines_at, line_tree)) = rayon::join(index_sectors, index_lines);
        let self_referencing = SelfReferencing::new(map, &shapes);
        Self {
            sides,
            lines_at,
            shapes: shapes.into(),
            sector_tree,
            line_tree,
            self_referencing,
            oriented_line_tree: OnceLock::new(),
            ground: OnceLock::new(),
        }
    }

    /// Around every line; empty if there are none.
    pub fn bounds(&self) -> Rect {
        self.line_tree.bounds()
    }

    /// The faces of lines that look into a sector, in line order. Lines of no length are left out.
    pub fn sides(&self, sector: SectorId) -> &[(LineId, Face)] {
        self.sides.get(sector.into())
    }

    /// A sector's vertices, each once.
    pub fn vertices(&self, map: &Map, sector: SectorId) -> Vec<VertexId> {
        let mut vertices: Vec<_> = self.sides(sector).iter().flat_map(|(line, _)| map.lines[*line].vertices).collect();
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }

    /// Of a sector's floor, seen from above.
    pub fn area(&self, sector: SectorId) -> f64 {
        self.shapes[sector].area
    }

    /// A point well inside a sector.
    pub fn interior_point(&self, sector: SectorId) -> DVec2 {
        self.shapes[sector].interior_point()
    }

    /// The sector whose floor is seen at a point. Where sectors overlap, it is the smallest.
    pub fn sector_at(&self, point: DVec2) -> Option<SectorId> {
        let by_area = |a: &SectorId, b: &SectorId| self.area(*a).total_cmp(&self.area(*b)).then(a.cmp(b));
        let mut around = self.sectors_where(|rect| rect.contains(point));
        let holders = around.by_ref().take(FEW_SECTORS).filter(|sector| self.shapes[*sector].contains(point));
        let smallest = holders.min_by(by_area);
        if around.next().is_none() {
            return smallest;
        }
        self.ground.get_or_init(|| Ground::new(&self.shapes)).sectors_at(&self.shapes, point).min_by(by_area)
    }

    /// The sector that a body stands in at a point: a self-referencing one, or else the one that is seen there.
    pub fn standing_sector_at(&self, point: DVec2) -> Option<SectorId> {
        self.sector_at(point).map(|seen| self.self_referencing_sector_at(point).unwrap_or(seen))
    }

    pub(crate) fn self_referencing_sector_at(&self, point: DVec2) -> Option<SectorId> {
        self.self_referencing.at(point)
    }

    /// The lines whose bounding boxes touch `area`.
    pub fn lines_in(&self, area: Rect) -> impl Iterator<Item = LineId> {
        self.lines_where(move |rect| rect.touches(&area))
    }

    /// The lines whose bounding boxes pass `test`, which must hold for any box around one for which it holds.
    pub(crate) fn lines_where(&self, test: impl Fn(&Rect) -> bool) -> impl Iterator<Item = LineId> {
        self.line_tree.find(test).map(LineId::from)
    }

    /// Every line within `distance` of a segment, and only a few more, however long and slanted the lines are.
    pub(crate) fn lines_near(&self, map: &Map, ends: [DVec2; 2], distance: f64) -> impl Iterator<Item = LineId> {
        let index = || OrientedTree::new(&map.lines.ids().map(|line| map.ends(line, Face::Front)).collect::<Vec<_>>());
        self.oriented_line_tree.get_or_init(index).near_segment(ends, distance).map(LineId::from)
    }

    pub(crate) fn sectors_where(&self, test: impl Fn(&Rect) -> bool) -> impl Iterator<Item = SectorId> {
        self.sector_tree.find(test).map(SectorId::from)
    }

    pub(crate) fn lines_at(&self, vertex: VertexId) -> &[LineId] {
        self.lines_at.get(vertex.into())
    }

    /// Whether `other` lies across more than one of a sector's lines, as the room around it would.
    pub(crate) fn borders_twice(&self, map: &Map, sector: SectorId, other: SectorId) -> bool {
        self.neighbours(map, sector).filter(|across| *across == other).nth(1).is_some()
    }

    /// The sector across each of a sector's two-sided lines, so with repeats.
    pub(crate) fn neighbours(&self, map: &Map, sector: SectorId) -> impl Iterator<Item = SectorId> {
        let across = self.sides(sector).iter().filter_map(|(line, face)| map.lines[*line].sector(face.other()));
        across.filter(move |other| *other != sector)
    }
}
