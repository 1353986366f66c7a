use glam::DVec2;

use super::{BoxTree, Rect};

/// Shapes this near to each other count as touching. It is more than any tolerance of the tests that follow a search.
const MARGIN: f64 = 1.0 / 64.0;

/// A [`BoxTree`] for lines or triangles that may be long and slanted. The upright boxes of such shapes overlap though
/// the shapes do not, so each node also has a box that is turned to lie along its shapes.
pub(crate) struct OrientedTree {
    tree: BoxTree,
    nodes: Vec<OrientedBox>,
}

#[derive(Clone, Copy)]
struct OrientedBox {
    /// The rotation that lays its shapes along the x axis.
    rotation: DVec2,
    /// Around the rotated shapes.
    bounds: Rect,
}

impl OrientedTree {
    /// Shapes are known by their place in `shapes`. One whose first two corners are the same is left out.
    pub(crate) fn new<const CORNERS: usize>(shapes: &[[DVec2; CORNERS]]) -> Self {
        let bounds = |shape: &[DVec2; CORNERS]| if shape[0] == shape[1] { Rect::EMPTY } else { Rect::around(*shape) };
        let tree = BoxTree::new(shapes.iter().map(bounds));
        let longest_sides: Vec<_> = shapes
            .iter()
            .map(|shape| longest((0..CORNERS).map(|corner| shape[(corner + 1) % CORNERS] - shape[corner])))
            .collect();
        let nodes = tree.for_each_node(|items| {
            let along = longest(items.iter().map(|item| longest_sides[item.index as usize])).normalize_or(DVec2::X);
            let rotation = along.with_y(-along.y);
            let corners = items.iter().flat_map(|item| shapes[item.index as usize]);
            OrientedBox { rotation, bounds: Rect::around(corners.map(|corner| rotation.rotate(corner))) }
        });
        Self { tree, nodes }
    }

    /// Every shape within `distance` of a segment, and a few more. The segment's ends may be one point.
    pub(crate) fn near_segment(&self, ends: [DVec2; 2], distance: f64) -> impl Iterator<Item = usize> {
        let around = Rect::around(ends).grown(distance + MARGIN);
        let enters = move |node: usize| {
            let OrientedBox { rotation, bounds } = self.nodes[node];
            bounds.grown(distance + MARGIN).touches_segment(ends.map(|end| rotation.rotate(end)))
        };
        self.tree.find_under(enters, move |rect| rect.touches(&around))
    }
}

fn longest(vectors: impl Iterator<Item = DVec2>) -> DVec2 {
    vectors.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(DVec2::X)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::polygon::turn;

    /// The sides of regular polygons that lie inside each other, 4 units apart.
    fn nested(count: u32, corners: u32, radians: f64) -> Vec<[DVec2; 2]> {
        let corner = |ring: u32, index: u32| {
            let angle = radians + std::f64::consts::TAU * f64::from(index % corners) / f64::from(corners);
            DVec2::from_angle(angle) * 4.0 * f64::from(ring)
        };
        (1..=count).flat_map(|ring| (0..corners).map(move |at| [corner(ring, at), corner(ring, at + 1)])).collect()
    }

    #[test]
    fn every_crossing_segment_is_found() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut point = || DVec2::new(random.i32(0..40).into(), random.i32(0..40).into());
        let segments: Vec<_> = (0..300).map(|_| [point(), point()]).filter(|[start, end]| start != end).collect();
        let tree = OrientedTree::new(&segments);
        let straddles = |line, [start, end]: [DVec2; 2]| turn(line, start) * turn(line, end) <= 0.0;
        for &ends in &segments {
            let found: Vec<_> = tree.near_segment(ends, 0.0).collect();
            for (index, &other) in segments.iter().enumerate() {
                let meets = straddles(ends, other) && straddles(other, ends);
                let touches = meets && Rect::around(ends).touches(&Rect::around(other));
                assert!(!touches || found.contains(&index), "{ends:?} meets {other:?}");
            }
        }
    }

    #[test]
    fn a_search_finds_few_however_deep_the_nesting() {
        for (corners, radians) in [(4, 0.0), (4, std::f64::consts::FRAC_PI_4), (4, 0.3), (3, 1.0), (7, 0.1)] {
            let sides = nested(2000, corners, radians);
            let tree = OrientedTree::new(&sides);
            let found: usize = sides.iter().map(|ends| tree.near_segment(*ends, 0.0).count()).sum();
            assert!(found < 60 * sides.len(), "{corners} corners at {radians}: {} each", found / sides.len());
        }
    }
}
