//! The search through packed rows. Its loops over lanes are written for the compiler to turn
//! into vector instructions, and are inlined so that it may use the ones picked at run time.

use core::array::from_fn;
use core::ops::Range;

pub(super) const LANES: usize = 8;
/// The index of no point.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) index: u32,
}

/// Eight points of one row, in order of x.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    x: [f32; LANES],
    y: [f32; LANES],
    pub(super) index: [u32; LANES],
    pub(super) top: f32,
    pub(super) bottom: f32,
    row: u32,
}

impl Block {
    #[inline]
    pub(super) fn new(points: [Point; LANES], row: usize) -> Self {
        let y = points.map(|point| point.y);
        Self {
            x: points.map(|point| point.x),
            y,
            index: points.map(|point| point.index),
            top: y.into_iter().fold(y[0], smaller),
            bottom: y.into_iter().fold(y[0], larger),
            row: row as u32,
        }
    }

    fn left(&self) -> f32 {
        self.x[0]
    }

    fn right(&self) -> f32 {
        self.x[LANES - 1]
    }
}

/// A band of the plane. Every point in it has a smaller y than every point in the next.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) number: usize,
    pub(super) blocks: Range<usize>,
    pub(super) top: f32,
    pub(super) bottom: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) rows: &'a [Row],
    pub(super) blocks: &'a [Block],
}

impl Table<'_> {
    /// Answers for the blocks from `first` on.
    pub(super) fn search(self, first: usize, found: &mut [[u32; LANES]]) {
        #[cfg(feature = "simd")]
        fearless_simd::dispatch!(fearless_simd::Level::new(), _ => self.search_each(first, found));
        #[cfg(not(feature = "simd"))]
        self.search_each(first, found);
    }

    #[inline(always)]
    fn search_each(self, first: usize, found: &mut [[u32; LANES]]) {
        for (number, found) in (first..).zip(found) {
            *found = self.closest(&self.blocks[number], Some(number));
        }
    }

    /// The closest point to each of `queries`, which is the block `number` if it is in the table.
    #[inline(always)]
    pub(super) fn closest(self, queries: &Block, number: Option<usize>) -> [u32; LANES] {
        let mut best = Best { queries, distance: [f32::INFINITY; LANES], index: [NONE; LANES] };
        let home = queries.row as usize;
        let row = &self.rows[home];
        best.scan(row, self.blocks, number.map(|number| number - row.blocks.start));

        // Going both ways by turns finds close points early, and those rule out the most.
        let (mut above, mut below) = (&self.rows[..home], &self.rows[home + 1..]);
        while !(above.is_empty() && below.is_empty()) {
            if let [rest @ .., row] = above {
                above = if best.scan(row, self.blocks, None) { rest } else { &[] };
            }
            if let [row, rest @ ..] = below {
                below = if best.scan(row, self.blocks, None) { rest } else { &[] };
            }
        }
        best.index
    }
}

/// The closest points so far, with their squared distances.
struct Best<'a> {
    queries: &'a Block,
    distance: [f32; LANES],
    index: [u32; LANES],
}

impl Best<'_> {
    /// Searches a row outward from its block `start`. False if the whole row is out of reach,
    /// and so are those beyond it.
    #[inline(always)]
    fn scan(&mut self, row: &Row, blocks: &[Block], start: Option<usize>) -> bool {
        let blocks = &blocks[row.blocks.clone()];
        if blocks.is_empty() {
            return true;
        }
        let Block { x, y, .. } = self.queries;
        let dy = gaps(y, row.top, row.bottom);
        if !self.reaches([0.0; LANES], dy) {
            return false;
        }
        let middle = x[LANES / 2];
        let start = start.unwrap_or_else(|| blocks.partition_point(|block| block.right() < middle));
        for block in &blocks[start..] {
            if !self.reaches(gaps(x, block.left(), f32::INFINITY), dy) {
                break;
            }
            self.compare(block);
        }
        for block in blocks[..start].iter().rev() {
            if !self.reaches(gaps(x, f32::NEG_INFINITY, block.right()), dy) {
                break;
            }
            self.compare(block);
        }
        true
    }

    /// Whether a point this far away could win or tie in any lane. Rounding never reverses an
    /// order, so a gap is a true lower bound for the distances of `compare`.
    #[inline(always)]
    fn reaches(&self, dx: [f32; LANES], dy: [f32; LANES]) -> bool {
        let mut any = false;
        for lane in 0..LANES {
            any |= dx[lane] * dx[lane] + dy[lane] * dy[lane] <= self.distance[lane];
        }
        any
    }

    #[inline(always)]
    fn compare(&mut self, block: &Block) {
        let queries = self.queries;
        for other in 0..LANES {
            let (x, y, index) = (block.x[other], block.y[other], block.index[other]);
            for lane in 0..LANES {
                let (dx, dy) = (queries.x[lane] - x, queries.y[lane] - y);
                let (distance, best) = (dx * dx + dy * dy, self.distance[lane]);
                let closer = (distance < best) | (distance == best) & (index < self.index[lane]);
                let wins = closer & (index != queries.index[lane]);
                self.distance[lane] = if wins { distance } else { best };
                self.index[lane] = if wins { index } else { self.index[lane] };
            }
        }
    }
}

/// How far each value lies outside `low..=high`.
#[inline(always)]
fn gaps(values: &[f32; LANES], low: f32, high: f32) -> [f32; LANES] {
    from_fn(|lane| larger(larger(low - values[lane], values[lane] - high), 0.0))
}

// Unlike `f32::min` and `f32::max`, these are single instructions.
#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
