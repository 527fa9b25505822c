use alloc::vec::Vec;
use core::sync::atomic::AtomicU16;
use core::sync::atomic::Ordering::Relaxed;

use sim_kit::{Rng, StateHasher};

use crate::Config;

/// What is left of the picture, two bytes a cell.
///
/// A cell holds 0 when black, and otherwise its calories plus one: a colour may be worth nothing
/// and still be there to eat. Cells are atomic only so that threads can share the field. No two
/// threads touch one cell (see `swarm`), so plain loads and stores are enough.
pub(crate) struct Field {
    pub(crate) width: u16,
    pub(crate) height: u16,
    cells: Vec<AtomicU16>,
}

impl Field {
    pub(crate) fn new(config: &Config) -> Self {
        let picture = &config.picture;
        let food = |&colour| if colour == [0; 3] { 0 } else { config.calories(colour) as u16 + 1 };
        let cells = picture.colours.iter().map(food).map(AtomicU16::new).collect();
        Self { width: picture.width, height: picture.height, cells }
    }

    #[inline]
    pub(crate) fn plane(&self) -> Plane<'_> {
        Plane { width: self.width, height: self.height, cells: &self.cells }
    }

    pub(crate) fn coloured(&self) -> usize {
        self.coloured_cells().count()
    }

    fn coloured_cells(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.cells.len()).filter(|&index| self.cells[index].load(Relaxed) != 0)
    }

    fn place(&self, index: usize) -> [u16; 2] {
        let width = usize::from(self.width);
        [(index % width) as u16, (index / width) as u16]
    }

    /// One of the `coloured` cells that are left, each as likely; any cell if none is.
    pub(crate) fn random_cell(&self, coloured: usize, rng: &mut Rng) -> [u16; 2] {
        let mut anywhere = || rng.below(self.cells.len() as u32) as usize;
        let fallback = anywhere();
        let lucky = (0..64).map(|_| anywhere()).find(|&i| self.cells[i].load(Relaxed) != 0);
        let counted = || self.coloured_cells().nth(rng.below(coloured as u32) as usize);
        self.place(lucky.or_else(counted).unwrap_or(fallback))
    }

    /// Calls `found` with `count` of the `coloured` cells. They differ, as far as there are enough.
    pub(crate) fn random_cells(
        &self,
        count: usize,
        coloured: usize,
        rng: &mut Rng,
        mut found: impl FnMut([u16; 2], &mut Rng),
    ) {
        if count == 1 || coloured == 0 {
            (0..count).for_each(|_| found(self.random_cell(coloured, rng), rng));
            return;
        }
        // Selection sampling: each cell is taken with the chance wanted / left.
        let (each, mut wanted) = (count / coloured, count % coloured);
        for (left, index) in (1..=coloured).rev().zip(self.coloured_cells()) {
            let extra = usize::from((rng.below(left as u32) as usize) < wanted);
            wanted -= extra;
            (0..each + extra).for_each(|_| found(self.place(index), rng));
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        // The picture's own hash covers the calories, so one bit a cell says the rest.
        for cells in self.cells.chunks(64) {
            let bits = |word: u64, cell: &AtomicU16| word << 1 | u64::from(cell.load(Relaxed) != 0);
            hasher.unsigned(cells.iter().fold(0, bits));
        }
    }
}

impl Clone for Field {
    fn clone(&self) -> Self {
        let cells = self.cells.iter().map(|cell| AtomicU16::new(cell.load(Relaxed))).collect();
        Self { cells, ..*self }
    }
}

/// A field by value, which a hot loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Plane<'a> {
    pub(crate) width: u16,
    pub(crate) height: u16,
    cells: &'a [AtomicU16],
}

impl Plane<'_> {
    #[inline]
    fn cell(&self, [x, y]: [u16; 2]) -> &AtomicU16 {
        &self.cells[usize::from(y) * usize::from(self.width) + usize::from(x)]
    }

    #[inline]
    pub(crate) fn has_colour(self, at: [u16; 2]) -> bool {
        self.cell(at).load(Relaxed) != 0
    }

    #[inline]
    pub(crate) fn calories(self, at: [u16; 2]) -> u16 {
        self.cell(at).load(Relaxed).saturating_sub(1)
    }

    /// Leaves a cell black. Returns its calories, and whether it had colour.
    #[inline]
    pub(crate) fn eat(self, at: [u16; 2]) -> (u16, bool) {
        let cell = self.cell(at);
        let food = cell.load(Relaxed);
        cell.store(0, Relaxed);
        (food.saturating_sub(1), food != 0)
    }
}
