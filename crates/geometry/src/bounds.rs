//! Bounding boxes seen from above, and a tree of them.

use glam::DVec2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub(crate) const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(Self { min: point, max: point }))
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn centre(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.touches(&Self { min: point, max: point })
    }

    pub(crate) fn touches_segment(&self, [from, to]: [DVec2; 2]) -> bool {
        let across = (to - from).perp();
        let reach = across.abs().dot(self.size()) / 2.0;
        self.touches(&Self::around([from, to])) && across.dot(self.centre() - from).abs() <= reach * (1.0 + 1e-9) + 1e-6
    }
}

const LEAF: usize = 8;

/// Finds the boxes that pass a test, without trying them all. It is an implicit binary tree: node `n` has the
/// children `2n + 1` and `2n + 2`, which share its items half and half.
#[derive(Debug, Clone, Default)]
pub(crate) struct BoxTree {
    nodes: Vec<Rect>,
    items: Vec<(Rect, u32)>,
}

impl BoxTree {
    /// Boxes are known by their place in `boxes`.
    pub(crate) fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let mut items: Vec<_> = boxes.zip(0..).filter(|(rect, _)| !rect.is_empty()).collect();
        let mut nodes = vec![Rect::EMPTY; 2 * items.len().div_ceil(LEAF).next_power_of_two()];
        divide(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.nodes[0]
    }

    /// `test` must hold for any box around one for which it holds.
    pub(crate) fn find(&self, test: impl Fn(&Rect) -> bool) -> impl Iterator<Item = usize> {
        let mut pending = smallvec::SmallVec::<[(u32, u32, u32); 24]>::from_slice(&[(0, 0, self.items.len() as u32)]);
        let mut leaf = self.items[..0].iter();
        std::iter::from_fn(move || {
            loop {
                if let Some((_, index)) = leaf.find(|(rect, _)| test(rect)) {
                    return Some(*index as usize);
                }
                let (node, start, end) = pending.pop()?;
                let middle = start + (end - start) / 2;
                match test(&self.nodes[node as usize]) {
                    true if (end - start) as usize <= LEAF => leaf = self.items[start as usize..end as usize].iter(),
                    true => {
                        pending.push((2 * node + 2, middle, end));
                        pending.push((2 * node + 1, start, middle));
                    }
                    false => {}
                }
            }
        })
    }
}

fn divide(nodes: &mut [Rect], node: usize, items: &mut [(Rect, u32)]) {
    nodes[node] = items.iter().fold(Rect::EMPTY, |all, (rect, _)| all.union(*rect));
    if items.len() > LEAF {
        let axis = nodes[node].size().max_position();
        let key = |rect: &Rect| rect.min[axis] + rect.max[axis];
        items.select_nth_unstable_by(items.len() / 2, |(a, _), (b, _)| key(a).total_cmp(&key(b)));
        let (low, high) = items.split_at_mut(items.len() / 2);
        divide(nodes, 2 * node + 1, low);
        divide(nodes, 2 * node + 2, high);
    }
}
