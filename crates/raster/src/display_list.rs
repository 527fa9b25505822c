use std::ops::Range;

use crate::{Damage, Rect};

/// Things that mostly keep still. They are listed anew for each frame and compared with the last
/// list, so a [`Repainter`](crate::Repainter) can treat them as part of its background.
pub struct DisplayList<T> {
    now: List<T>,
    before: List<T>,
}

struct List<T> {
    items: Vec<T>,
    /// Items that are repainted together when any of them changes, and the pixels that they touch.
    groups: Vec<(Range<usize>, Rect)>,
}

impl<T> List<T> {
    fn group(&self, index: usize) -> (&[T], Rect) {
        self.groups
            .get(index)
            .map_or((&[], Rect::default()), |(items, bounds)| (&self.items[items.clone()], *bounds))
    }
}

impl<T: PartialEq> DisplayList<T> {
    /// An empty list, which need not grow until it has so many items.
    pub fn with_room_for(items: usize) -> Self {
        let list =
            || List { items: Vec::with_capacity(items), groups: Vec::with_capacity(items / 8) };
        Self { now: list(), before: list() }
    }

    /// Starts the next frame's list.
    pub fn begin(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.items.clear();
        self.now.groups.clear();
    }

    /// Starts a group. It is compared with the last list's group of the same number.
    pub fn begin_group(&mut self) {
        let next = self.now.items.len();
        self.now.groups.push((next..next, Rect::default()));
    }

    /// Adds an item to the last group, with the pixels that it may touch.
    pub fn push(&mut self, item: T, bounds: Rect) {
        let (items, all) = self.now.groups.last_mut().expect("a group has been begun");
        (items.end, *all) = (items.end + 1, all.union(bounds));
        self.now.items.push(item);
    }

    /// Notes where it differs from the last list.
    pub fn changes(&self, changed: &mut Damage) {
        for index in 0..self.now.groups.len().max(self.before.groups.len()) {
            let (now, before) = (self.now.group(index), self.before.group(index));
            if now != before {
                changed.add(now.1);
                changed.add(before.1);
            }
        }
    }

    /// The groups that may touch an area, in order.
    pub fn groups_in(&self, area: Rect) -> impl Iterator<Item = &[T]> {
        let near = self.now.groups.iter().filter(move |group| group.1.overlaps(area));
        near.map(|group| &self.now.items[group.0.clone()])
    }
}

#[test]
fn groups_that_change_come_or_go_are_noted_and_still_ones_are_not() {
    let (mut list, tile) =
        (DisplayList::with_room_for(4), |row: i32| Rect::new(0, 16 * row, 16, 16));
    for rows in [&[0, 1, 5][..], &[0, 3]] {
        list.begin();
        for &row in rows {
            list.begin_group();
            list.push(row, tile(row));
        }
    }
    let mut changed = Damage::new(16, 160);
    list.changes(&mut changed);
    assert!(changed.rects().eq([1, 3, 5].map(tile)));
    assert!(list.groups_in(tile(3)).eq([[3]]));
}
