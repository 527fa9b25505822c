//! Bugs, kept in columns so that a move is a few loops that the compiler can vectorize.

use alloc::vec::Vec;
use core::ops::Range;

use sim_kit::Rng;

use crate::turns::Genes;

/// Bugs take their turns in this many shifts, so that slow ones do not all step together.
pub(crate) const SHIFTS: u8 = 16;

/// A run of shifts, which may wrap round.
#[derive(Clone, Copy)]
pub(crate) struct Shifts {
    pub(crate) first: u8,
    pub(crate) count: u8,
}

impl Shifts {
    pub(crate) const ALL: Self = Self { first: 0, count: SHIFTS };

    #[inline]
    pub(crate) fn include(self, shift: u8) -> bool {
        shift.wrapping_sub(self.first) % SHIFTS < self.count
    }
}

/// Declares the fields once, for one bug, for the columns, and for a run of their rows. Genes are
/// a further column, which only a colony that needs it has.
macro_rules! columns {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)+) => {
        #[derive(Clone, Copy)]
        pub(crate) struct Bug {
            $($(#[$doc])* pub(crate) $field: $type,)+
            pub(crate) genes: Genes,
        }

        #[derive(Clone)]
        pub(crate) struct Bugs {
            $(pub(crate) $field: Vec<$type>,)+
            pub(crate) genes: Option<Vec<u32>>,
        }

        pub(crate) struct BugSlice<'a> {
            $(pub(crate) $field: &'a mut [$type],)+
            pub(crate) genes: Option<&'a mut [u32]>,
        }

        impl Bugs {
            pub(crate) fn with_capacity(capacity: usize, has_genes: bool) -> Self {
                let genes = has_genes.then(|| Vec::with_capacity(capacity));
                Self { $($field: Vec::with_capacity(capacity),)+ genes }
            }

            #[inline]
            pub(crate) fn get(&self, slot: usize) -> Bug {
                let genes = self.genes.as_ref().map_or(Genes::EVEN, |genes| Genes(genes[slot]));
                Bug { $($field: self.$field[slot],)+ genes }
            }

            pub(crate) fn push(&mut self, bug: Bug) {
                $(self.$field.push(bug.$field);)+
                self.genes.iter_mut().for_each(|genes| genes.push(bug.genes.0));
            }

            pub(crate) fn swap_remove(&mut self, slot: usize) -> Bug {
                let genes = self.genes.as_mut().map_or(Genes::EVEN, |it| Genes(it.swap_remove(slot)));
                Bug { $($field: self.$field.swap_remove(slot),)+ genes }
            }

            pub(crate) fn all(&mut self) -> BugSlice<'_> {
                BugSlice { $($field: &mut self.$field,)+ genes: self.genes.as_deref_mut() }
            }

            /// Keeps the slots named in the low halves of `order`, in that order. The high halves
            /// carry one column at a time, so that there is no need of a second set.
            pub(crate) fn rearrange(&mut self, order: &mut [u64]) {
                $(rearrange(&mut self.$field, order, |it| it as u64, |it| it as $type);)+
                if let Some(genes) = &mut self.genes {
                    rearrange(genes, order, u64::from, |it| it as u32);
                }
            }
        }

        impl<'a> BugSlice<'a> {
            #[inline]
            pub(crate) fn part(&mut self, rows: Range<usize>) -> BugSlice<'_> {
                let genes = self.genes.as_mut().map(|genes| &mut genes[rows.clone()]);
                BugSlice { $($field: &mut self.$field[rows.clone()],)+ genes }
            }

            pub(crate) fn split_at(self, row: usize) -> (Self, Self) {
                $(let $field = self.$field.split_at_mut(row);)+
                let (first, second) = self.genes.map(|genes| genes.split_at_mut(row)).unzip();
                (Self { $($field: $field.0,)+ genes: first }, Self { $($field: $field.1,)+ genes: second })
            }

            pub(crate) fn swap(&mut self, a: usize, b: usize) {
                $(self.$field.swap(a, b);)+
                self.genes.iter_mut().for_each(|genes| genes.swap(a, b));
            }
        }
    };
}

fn rearrange<T: Copy>(
    column: &mut Vec<T>,
    order: &mut [u64],
    widen: impl Fn(T) -> u64,
    narrow: impl Fn(u64) -> T,
) {
    for entry in order.iter_mut() {
        let slot = *entry as u32;
        *entry = widen(column[slot as usize]) << 32 | u64::from(slot);
    }
    column.clear();
    column.extend(order.iter().map(|entry| narrow(entry >> 32)));
}

columns! {
    x: u16,
    y: u16,
    reserve: i32,
    /// Calories eaten since the last check for a cull.
    eaten: u32,
    /// Which of its eight neighbours a scout, or a bug with genes, last went to, counted in reading order.
    heading: u8,
    shift: u8,
    /// 1 for a scout, and 0 for a wanderer.
    scout: u8,
    /// 1 if a scout's last meal was a good one.
    content: u8,
}

impl Bug {
    pub(crate) fn hatch(
        [x, y]: [u16; 2],
        reserve: i32,
        scouts_percent: u32,
        rng: &mut Rng,
    ) -> Self {
        let [heading, shift, ..] = rng.next_u32().to_le_bytes();
        let scout = (rng.below(100) < scouts_percent).into();
        Self {
            x,
            y,
            reserve,
            eaten: 0,
            heading: heading % 8,
            shift: shift % SHIFTS,
            scout,
            content: 0,
            genes: Genes::EVEN,
        }
    }
}

impl Bugs {
    pub(crate) fn len(&self) -> usize {
        self.x.len()
    }
}

impl BugSlice<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.x.len()
    }

    /// Moves the bugs that `is_dead` picks to the end, asking once about each. Returns how many.
    pub(crate) fn put_last(&mut self, mut is_dead: impl FnMut(&Self, usize) -> bool) -> usize {
        let mut alive = self.len();
        for row in (0..self.len()).rev() {
            if is_dead(self, row) {
                alive -= 1;
                self.swap(row, alive);
            }
        }
        self.len() - alive
    }
}
