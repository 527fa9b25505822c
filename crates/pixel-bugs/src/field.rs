use alloc::vec::Vec;
use core::sync::atomic::AtomicU16;
use core::sync::atomic::Ordering::Relaxed;

use sim_kit::{Rng, StateHasher};

use crate::Config;

const STRIP: usize = 8;
/// The index of a cell outside the picture that is always black, for bugs that are not eating.
pub(crate) const NO_CELL: u32 = 0;

/// What is left of the picture, two bytes a cell.
///
/// A cell holds 0 when black, and otherwise its calories plus one: a colour may be worth nothing
/// and still be there to eat. Cells are atomic only so that threads can share the field. No two
/// threads touch one cell (see `swarm`), so plain loads and stores are enough.
///
/// Cells lie in strips of [`STRIP`] rows, column by column. A cache line is then a patch of 4 by 8
/// cells, which a bug is slow to leave. A black column comes first, for [`NO_CELL`], and the last
/// strip is padded with black.
pub(crate) struct Field {
    pub(crate) width: u16,
    pub(crate) height: u16,
    cells: Vec<AtomicU16>,
}

impl Field {
    pub(crate) fn new(config: &Config) -> Self {
        let picture = &config.picture;
        let food = |&colour| food_of(colour, config);
        let width = usize::from(picture.width);
        let mut cells =
            Vec::with_capacity(STRIP + width * usize::from(picture.height).next_multiple_of(STRIP));
        cells.resize_with(STRIP, AtomicU16::default);
        for strip in picture.colours.chunks(width * STRIP) {
            for x in 0..width {
                cells.extend(
                    (0..STRIP).map(|y| AtomicU16::new(strip.get(y * width + x).map_or(0, food))),
                );
            }
        }
        Self { width: picture.width, height: picture.height, cells }
    }

    #[inline]
    pub(crate) fn field_view(&self) -> FieldView<'_> {
        FieldView { width: self.width, height: self.height, cells: &self.cells }
    }

    /// Gives a cell its food back, and returns whether it had been eaten.
    pub(crate) fn restore(&mut self, [x, y]: [u16; 2], config: &Config) -> bool {
        let colour =
            config.picture.colours[usize::from(y) * usize::from(self.width) + usize::from(x)];
        let (food, index) = (food_of(colour, config), self.field_view().index([x, y]));
        core::mem::replace(self.cells[index as usize].get_mut(), food) != food
    }

    /// A cell with colour in the middle third of each side, if one is soon found.
    pub(crate) fn middle_cell(&self, rng: &mut Rng) -> Option<[u16; 2]> {
        let (view, size) = (self.field_view(), [self.width, self.height]);
        let tries =
            (0..64).map(|_| size.map(|side| (f32::from(side) * rng.between(0.35, 0.65)) as u16));
        tries.into_iter().find(|&cell| view.food(view.index(cell)) != 0)
    }

    pub(crate) fn coloured(&self) -> usize {
        self.coloured_cells().count()
    }

    fn coloured_cells(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.cells.len()).filter(|&index| self.cells[index].load(Relaxed) != 0)
    }

    pub(crate) fn place(&self, index: usize) -> [u16; 2] {
        let (width, column) = (usize::from(self.width), index / STRIP - 1);
        [(column % width) as u16, (column / width * STRIP + index % STRIP) as u16]
    }

    /// Any cell, each as likely.
    pub(crate) fn any_cell(&self, rng: &mut Rng) -> [u16; 2] {
        [self.width, self.height].map(|side| rng.below(side.into()) as u16)
    }

    /// One of the `coloured` cells that are left, each as likely; a corner if none is.
    pub(crate) fn random_cell(&self, coloured: usize, rng: &mut Rng) -> [u16; 2] {
        let mut anywhere = || rng.below(self.cells.len() as u32) as usize;
        let lucky = (0..64).map(|_| anywhere()).find(|&i| self.cells[i].load(Relaxed) != 0);
        let counted = || self.coloured_cells().nth(rng.below(coloured as u32) as usize);
        self.place(lucky.or_else(counted).unwrap_or(STRIP))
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

fn food_of(colour: [u8; 3], config: &Config) -> u16 {
    if colour == [0; 3] { 0 } else { config.calories(colour) as u16 + 1 }
}

impl Clone for Field {
    fn clone(&self) -> Self {
        let cells = self.cells.iter().map(|cell| AtomicU16::new(cell.load(Relaxed))).collect();
        Self { cells, ..*self }
    }
}

/// A field by value, which a hot loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct FieldView<'a> {
    pub(crate) width: u16,
    pub(crate) height: u16,
    cells: &'a [AtomicU16],
}

impl FieldView<'_> {
    /// A cell's index is the sum of a part for its column and a part for its row.
    #[inline]
    fn column_part(x: u16) -> u32 {
        (u32::from(x) + 1) * STRIP as u32
    }

    #[inline]
    fn row_part(self, y: u16) -> u32 {
        let within = y % STRIP as u16;
        u32::from(y - within) * u32::from(self.width) + u32::from(within)
    }

    #[inline]
    pub(crate) fn index(self, [x, y]: [u16; 2]) -> u32 {
        Self::column_part(x) + self.row_part(y)
    }

    /// 0 if the cell is black, and otherwise its calories plus one.
    #[inline]
    pub(crate) fn food(self, index: u32) -> u16 {
        self.cells[index as usize].load(Relaxed)
    }

    /// The food of a cell's eight neighbours, in reading order.
    #[inline(always)]
    pub(crate) fn food_around(self, [x, y]: [u16; 2]) -> [u16; 8] {
        let before = |at: u16, size: u16| if at == 0 { size - 1 } else { at - 1 };
        let after = |at: u16, size: u16| if at + 1 == size { 0 } else { at + 1 };
        let rows = [before(y, self.height), y, after(y, self.height)].map(|y| self.row_part(y));
        let row = |part: u32| -> [u16; 3] {
            if x == 0 || x + 1 == self.width {
                [before(x, self.width), x, after(x, self.width)]
                    .map(|x| self.food(Self::column_part(x) + part))
            } else {
                // Away from the sides, one bounds check serves three cells.
                let cells = &self.cells[(Self::column_part(x - 1) + part) as usize..][..=2 * STRIP];
                [cells[0].load(Relaxed), cells[STRIP].load(Relaxed), cells[2 * STRIP].load(Relaxed)]
            }
        };
        let ([a, b, c], [d, _, e], [f, g, h]) = (row(rows[0]), row(rows[1]), row(rows[2]));
        [a, b, c, d, e, f, g, h]
    }

    /// Leaves a cell black, and returns the [`FieldView::food`] that it had.
    #[inline]
    pub(crate) fn eat(self, index: u32) -> u16 {
        let cell = &self.cells[index as usize];
        let food = cell.load(Relaxed);
        cell.store(0, Relaxed);
        food
    }
}
