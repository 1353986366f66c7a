//! How often a sector's outline winds around each face of its triangulation. Anticlockwise counts as positive.

use glam::DVec2;
use rustc_hash::FxHashMap;
use spade::{
    Point2, Triangulation,
    handles::{FixedFaceHandle, InnerTag},
};

use super::triangulate::Mesh;
use crate::{
    limits,
    math::{BoxTree, Rect, polygon::turn},
};

/// With no more edges than this, rays cost less than the table that walking needs.
const FEW_EDGES: usize = 64;

pub(super) enum Windings<'a> {
    /// By face.
    Walked(Vec<i32>),
    /// A ray is cast for each region. That suits any outline, but a ray may cross all the other regions.
    ByRays { edges: &'a [[DVec2; 2]], tree: BoxTree, steps: usize },
}

impl<'a> Windings<'a> {
    pub(super) fn new(mesh: &Mesh, edges: &'a [[DVec2; 2]]) -> Self {
        match (edges.len() > FEW_EDGES).then(|| walk(mesh, edges)).flatten() {
            Some(windings) => Self::Walked(windings),
            None => Self::ByRays { edges, tree: BoxTree::new(edges.iter().map(|edge| Rect::around(*edge))), steps: 0 },
        }
    }

    /// `probe` is a point well inside the region that `face` belongs to.
    pub(super) fn around(&mut self, face: FixedFaceHandle<InnerTag>, probe: DVec2) -> i32 {
        match self {
            Self::Walked(windings) => windings[face.index()],
            Self::ByRays { steps, .. } if *steps >= limits::SEARCH_STEPS => 0,
            Self::ByRays { edges, tree, steps } => {
                let ray = Rect { min: probe, max: probe.with_x(f64::INFINITY) };
                tree.find(|rect| rect.touches(&ray))
                    .inspect(|_| *steps += 1)
                    .map(|edge| winds(edges[edge], probe))
                    .sum()
            }
        }
    }
}

/// Walks from the outside to every face, counting the edges that it steps over. `None` if the mesh has had to cut an
/// edge, where it crosses another or passes through a vertex.
fn walk(mesh: &Mesh, edges: &[[DVec2; 2]]) -> Option<Vec<i32>> {
    // Adding zero turns -0 into 0.
    let key = |ends: [DVec2; 2]| ends.map(|end| (end + 0.0).to_array().map(f64::to_bits));
    let mut gains = FxHashMap::<_, i32>::default();
    for &[start, end] in edges {
        *gains.entry(key([start, end])).or_default() += 1;
        *gains.entry(key([end, start])).or_default() -= 1;
    }
    // What a step onto the left of a mesh's edge adds.
    let gain = |ends: [Point2<f64>; 2]| gains.get(&key(ends.map(|end| DVec2::new(end.x, end.y))));
    let whole_edges =
        mesh.directed_edges().filter(|edge| edge.is_constraint_edge() && gain(edge.positions()).is_some());
    if whole_edges.count() != gains.len() {
        return None;
    }

    let mut windings = vec![None; mesh.num_all_faces()];
    let mut pending: Vec<_> = mesh.convex_hull().map(|outer| (outer.rev(), 0)).collect();
    while let Some((entrance, before)) = pending.pop() {
        let Some(face) = entrance.face().as_inner().filter(|face| windings[face.fix().index()].is_none()) else {
            continue;
        };
        let winding = before + gain(entrance.positions()).unwrap_or(&0);
        windings[face.fix().index()] = Some(winding);
        pending.extend(face.adjacent_edges().map(|edge| (edge.rev(), winding)));
    }
    Some(windings.into_iter().map(Option::unwrap_or_default).collect())
}

/// What an edge adds to the winding number, by how it crosses the ray that runs east from `point`.
pub(super) fn winds(edge: [DVec2; 2], point: DVec2) -> i32 {
    match (edge[0].y <= point.y, edge[1].y <= point.y) {
        (true, false) if turn(edge, point) > 0.0 => 1,
        (false, true) if turn(edge, point) < 0.0 => -1,
        _ => 0,
    }
}
