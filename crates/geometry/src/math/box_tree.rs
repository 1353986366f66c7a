use smallvec::SmallVec;

use super::Rect;

const LEAF_ITEMS: usize = 8;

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
        let mut nodes = vec![Rect::EMPTY; 2 * items.len().div_ceil(LEAF_ITEMS).next_power_of_two()];
        divide(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.nodes[0]
    }

    /// `test` must hold for any box around one for which it holds.
    pub(crate) fn find(&self, test: impl Fn(&Rect) -> bool) -> impl Iterator<Item = usize> {
        let mut pending = SmallVec::<[Subtree; 24]>::new();
        pending.push(Subtree { node: 0, start: 0, end: self.items.len() as u32 });
        let mut leaf = self.items[..0].iter();
        std::iter::from_fn(move || {
            loop {
                if let Some((_, index)) = leaf.find(|(rect, _)| test(rect)) {
                    return Some(*index as usize);
                }
                let Subtree { node, start, end } = pending.pop()?;
                if !test(&self.nodes[node as usize]) {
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
}

/// A node, and the range of the items under it.
struct Subtree {
    node: u32,
    start: u32,
    end: u32,
}

fn divide(nodes: &mut [Rect], node: usize, items: &mut [(Rect, u32)]) {
    nodes[node] = items.iter().fold(Rect::EMPTY, |all, (rect, _)| all.union(*rect));
    if items.len() > LEAF_ITEMS {
        let axis = nodes[node].size().max_position();
        let key = |rect: &Rect| rect.min[axis] + rect.max[axis];
        items.select_nth_unstable_by(items.len() / 2, |(a, _), (b, _)| key(a).total_cmp(&key(b)));
        let (low, high) = items.split_at_mut(items.len() / 2);
        divide(nodes, 2 * node + 1, low);
        divide(nodes, 2 * node + 2, high);
    }
}
