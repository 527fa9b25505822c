/// Lists, one for each group, kept end to end. They keep their memory between sorts.
pub struct Groups<T> {
    /// Where each list starts in `members`, and where the last one ends.
    starts: Vec<u32>,
    members: Vec<T>,
}

impl<T> Default for Groups<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), members: Vec::new() }
    }
}

impl<T: Copy> Groups<T> {
    /// Makes room for so many members in all.
    pub fn reserve(&mut self, members: usize) {
        self.members.reserve(members.saturating_sub(self.members.len()));
    }

    /// A counting sort. Each item's `member`, which is made from its index and itself, is listed in
    /// each of its groups, which are below `count`. Within a group the items keep their order.
    #[inline]
    pub fn sort<I, G: Iterator<Item = usize>>(
        &mut self,
        count: usize,
        items: &[I],
        member: impl Fn(usize, &I) -> T,
        groups_of: impl Fn(&I) -> G,
    ) {
        // Each group counts two places on, so that filling it leaves its end in the next one's place.
        self.starts.clear();
        self.starts.resize(count + 2, 0);
        for item in items {
            groups_of(item).for_each(|group| self.starts[group + 2] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        let Some(first) = items.first() else { return };
        self.members.resize(total as usize, member(0, first));
        for (index, item) in items.iter().enumerate() {
            groups_of(item).for_each(|group| {
                self.members[self.starts[group + 1] as usize] = member(index, item);
                self.starts[group + 1] += 1;
            });
        }
    }

    /// One group's members.
    #[inline]
    pub fn get(&self, group: usize) -> &[T] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}

#[test]
fn each_number_is_listed_under_its_divisors_in_order() {
    let (mut groups, numbers) = (Groups::default(), [6, 4, 9, 7]);
    groups.sort(
        4,
        &numbers,
        |_, &number| number,
        |&number| (2..4).filter(move |by| number % by == 0),
    );
    assert_eq!([0, 2, 3].map(|group| groups.get(group)), [&[][..], &[6, 4], &[6, 9]]);
}
