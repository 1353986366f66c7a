/// Many short lists in one allocation.
pub(super) struct Groups<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Groups<T> {
    pub(super) fn new<I: Iterator<Item = (usize, T)>>(count: usize, members: impl Fn() -> I) -> Self {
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

    pub(super) fn get(&self, group: usize) -> &[T] {
        &self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
