/// Lists of indices, one for each group, kept end to end. They keep their memory between sorts.
#[derive(Default)]
pub(crate) struct Groups {
    /// Where each list starts in `indices`, and where the last one ends.
    starts: Vec<u32>,
    indices: Vec<u32>,
}

impl Groups {
    pub(crate) fn reserve(&mut self, indices: usize) {
        self.indices.reserve(indices);
    }

    /// Lists each item's index in each of its groups, which are below `count`, in rising order.
    #[inline]
    pub(crate) fn sort<T, G: Iterator<Item = usize>>(
        &mut self,
        count: usize,
        items: &[T],
        groups_of: impl Fn(&T) -> G,
    ) {
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        for item in items {
            groups_of(item).for_each(|group| self.starts[group] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Filling each list from its end leaves `starts` at the beginnings.
        self.indices.resize(total as usize, 0);
        for (index, item) in items.iter().enumerate().rev() {
            groups_of(item).for_each(|group| {
                self.starts[group] -= 1;
                self.indices[self.starts[group] as usize] = index as u32;
            });
        }
    }

    #[inline]
    pub(crate) fn get(&self, group: usize) -> &[u32] {
        &self.indices[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
