use glam::{Vec2, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

use super::Rect;

const LEAF_ITEMS: usize = 8;

/// Finds the boxes that pass a test, without trying them all. It is an implicit binary tree: node `n` has the
/// children `2n + 1` and `2n + 2`, which share its items half and half.
#[derive(Debug, Clone, Default)]
pub(crate) struct BoxTree {
    nodes: Vec<Rect>,
    items: Vec<Item>,
}

/// A box in half the memory. It is rounded outward, and whole map units need no rounding.
#[derive(Debug, Clone)]
pub(super) struct Item {
    min: Vec2,
    max: Vec2,
    pub(super) index: u32,
}

impl Item {
    fn new((rect, index): (Rect, u32)) -> Self {
        let at_most =
            |exact: f64| if f64::from(exact as f32) > exact { (exact as f32).next_down() } else { exact as f32 };
        let min = Vec2::from(rect.min.to_array().map(at_most));
        let max = -Vec2::from((-rect.max).to_array().map(at_most));
        Self { min, max, index }
    }

    fn bounds(&self) -> Rect {
        Rect { min: self.min.as_dvec2(), max: self.max.as_dvec2() }
    }
}

impl BoxTree {
    /// Boxes are known by their place in `boxes`.
    pub(crate) fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let mut items: Vec<_> = boxes.zip(0..).filter(|(rect, _)| !rect.is_empty()).map(Item::new).collect();
        let mut nodes = vec![Rect::EMPTY; 2 * items.len().div_ceil(LEAF_ITEMS).next_power_of_two()];
        divide(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.nodes[0]
    }

    /// `test` must hold for any box around one for which it holds.
    pub(crate) fn find(&self, test: impl Fn(&Rect) -> bool) -> impl Iterator<Item = usize> {
        self.find_under(|_| true, test)
    }

    /// As [`Self::find`], but only in the nodes that `enters` lets through.
    pub(super) fn find_under(
        &self,
        enters: impl Fn(usize) -> bool,
        test: impl Fn(&Rect) -> bool,
    ) -> impl Iterator<Item = usize> {
        let mut pending = SmallVec::<[Subtree; 24]>::new();
        pending.push(Subtree { node: 0, start: 0, end: self.items.len() as u32 });
        let mut leaf = self.items[..0].iter();
        std::iter::from_fn(move || {
            loop {
                if let Some(item) = leaf.find(|item| test(&item.bounds())) {
                    return Some(item.index as usize);
                }
                let Subtree { node, start, end } = pending.pop()?;
                if !test(&self.nodes[node as usize]) || !enters(node as usize) {
                    continue;
                }
                if (end - start) as usize <= LEAF_ITEMS {
                    leaf = self.items[start as usize..end as usize].iter();
                } else {
                    let middle = start + (end - start) / 2;
                    pending.push(Subtree { node: 2 * node + 2, start: middle, end });
                    pending.push(Subtree { node: 2 * node + 1, start, end: middle });
                }
            }
        })
    }

    /// A value for each node, made from the boxes under it and their places.
    pub(super) fn for_each_node<T>(&self, make: impl Fn(&[Item]) -> T) -> Vec<T> {
        let mut under = vec![&self.items[..0]; self.nodes.len()];
        under[0] = &self.items;
        for node in 0..under.len() {
            if under[node].len() > LEAF_ITEMS {
                (under[2 * node + 1], under[2 * node + 2]) = under[node].split_at(under[node].len() / 2);
            }
        }
        under.into_iter().map(make).collect()
    }
}

/// A node, and the range of the items under it.
struct Subtree {
    node: u32,
    start: u32,
    end: u32,
}

/// Splits by whichever of the boxes' four sides varies most. Their centres would not tell nested boxes apart.
fn divide(nodes: &mut [Rect], node: usize, items: &mut [Item]) {
    let sides = |item: &Item| Vec4::from((item.min, item.max));
    let mut least = Vec4::INFINITY;
    let mut most = Vec4::NEG_INFINITY;
    for item in &*items {
        least = least.min(sides(item));
        most = most.max(sides(item));
    }
    nodes[node] = Rect { min: least.xy().as_dvec2(), max: most.zw().as_dvec2() };
    if items.len() > LEAF_ITEMS {
        let side = (most - least).max_position();
        items.select_nth_unstable_by(items.len() / 2, |a, b| sides(a)[side].total_cmp(&sides(b)[side]));
        let (low, high) = items.split_at_mut(items.len() / 2);
        divide(nodes, 2 * node + 1, low);
        divide(nodes, 2 * node + 2, high);
    }
}
