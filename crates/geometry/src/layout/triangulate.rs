//! Fills an outline with triangles. Every point of the outline is a corner, so neighbours never crack apart.

use glam::DVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, handles::FixedVertexHandle};

use super::winding::Windings;
use crate::{limits, math::polygon::turn};

pub(super) type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;

#[derive(Default)]
pub(super) struct Filling {
    pub(super) points: Vec<DVec2>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) has_crossings: bool,
}

pub(super) fn fill(edges: &[[DVec2; 2]]) -> Filling {
    if let Some(points) = convex_loop(edges) {
        let fan = (2..points.len() as u32).map(|index| [0, index - 1, index]).collect();
        return Filling { points, triangles: fan, has_crossings: false };
    }
    let Some((mesh, has_crossings)) = constrain(edges) else { return Filling::default() };
    let points: Vec<_> = mesh.vertices().map(|vertex| DVec2::new(vertex.position().x, vertex.position().y)).collect();
    let triangles = inside(&mesh, &points, edges);
    Filling { points, triangles, has_crossings }
}

/// Most sectors of most maps are one triangle or quadrangle, and need no search.
fn convex_loop(edges: &[[DVec2; 2]]) -> Option<Vec<DVec2>> {
    let mut edge = *edges.first().filter(|_| matches!(edges.len(), 3 | 4))?;
    let mut points = Vec::with_capacity(edges.len());
    for _ in edges {
        let next = edges.iter().find(|next| next[0] == edge[1])?;
        if turn(edge, next[1]) <= 0.0 || points.contains(&edge[0]) {
            return None;
        }
        points.push(edge[0]);
        edge = *next;
    }
    (edge == edges[0]).then_some(points)
}

/// A triangulation of the edges' convex hull in which every edge appears, and whether any of them cross.
fn constrain(edges: &[[DVec2; 2]]) -> Option<(Mesh, bool)> {
    let points =
        edges.as_flattened().iter().map(|point| spade::mitigate_underflow(Point2::new(point.x, point.y))).collect();
    let pairs = (0..edges.len()).map(|edge| [2 * edge, 2 * edge + 1]).collect();
    let mut crossing = Vec::new();
    let mut mesh = Mesh::try_bulk_load_cdt(points, pairs, |pair| crossing.push(pair)).ok()?;
    let most_vertices = mesh.num_vertices() + limits::CROSSINGS_PER_SECTOR;
    for pair in crossing.iter().take(limits::CROSSINGS_PER_SECTOR) {
        let [from, to] = pair.map(FixedVertexHandle::from_index);
        if mesh.num_vertices() < most_vertices {
            split_across(&mut mesh, from, to);
        }
    }
    Some((mesh, !crossing.is_empty()))
}

/// Adds an edge that crosses others, with a new point at each crossing.
fn split_across(mesh: &mut Mesh, from: FixedVertexHandle, to: FixedVertexHandle) {
    let place = |point: Point2<f64>| DVec2::new(point.x, point.y);
    let path = [from, to].map(|vertex| place(mesh.vertex(vertex).position()));
    let crossed: Vec<_> = mesh
        .get_conflicting_edges_between_vertices(from, to)
        .take(limits::CROSSINGS_PER_SECTOR)
        .map(|edge| (edge.as_undirected().fix(), edge.vertices().map(|end| end.fix()), edge.positions().map(place)))
        .collect();
    for (edge, ..) in &crossed {
        mesh.remove_constraint_edge(*edge);
    }
    let mut last = from;
    for (_, ends, segment) in crossed {
        let [start, end] = path.map(|point| turn(segment, point));
        let at = path[0].lerp(path[1], start / (start - end));
        let Ok(middle) = mesh.insert(spade::mitigate_underflow(Point2::new(at.x, at.y))) else { continue };
        for other in [ends[0], ends[1], last] {
            mesh.try_add_constraint(other, middle);
        }
        last = middle;
    }
    mesh.try_add_constraint(last, to);
}

/// The edges cut the mesh into regions. A region is inside if the outline winds around it anticlockwise.
fn inside(mesh: &Mesh, points: &[DVec2], edges: &[[DVec2; 2]]) -> Vec<[u32; 3]> {
    let mut windings = Windings::new(mesh, edges);
    let mut reached = vec![false; mesh.num_all_faces()];
    let mut kept = Vec::new();
    let mut region = Vec::new();
    for seed in mesh.inner_faces() {
        let mut pending = vec![seed];
        region.clear();
        while let Some(face) = pending.pop() {
            if !std::mem::replace(&mut reached[face.fix().index()], true) {
                region.push(face.vertices().map(|vertex| vertex.fix().index() as u32));
                let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                pending.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
            }
        }
        let size = |[a, b, c]: &[DVec2; 3]| turn([*a, *b], *c);
        let corners = region.iter().map(|triangle| triangle.map(|index| points[index as usize]));
        if let Some([a, b, c]) = corners.max_by(|a, b| size(a).total_cmp(&size(b)))
            && windings.around(seed.fix(), (a + b + c) / 3.0) > 0
        {
            kept.extend_from_slice(&region);
        }
    }
    kept
}
