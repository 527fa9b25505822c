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
        let mut hints = [0; 2];
        for (number, found) in (first..).zip(found) {
            *found = self.closest(&self.blocks[number], Some(number), &mut hints);
        }
    }

    /// The closest point to each of `queries`, which is the block `number` if it is in the table.
    /// `hints` are where the last search began in the next row up and down. Any will do.
    #[inline(always)]
    pub(super) fn closest(
        self,
        queries: &Block,
        number: Option<usize>,
        hints: &mut [usize; 2],
    ) -> [u32; LANES] {
        let mut best = Best { queries, distance: [f32::INFINITY; LANES], index: [NONE; LANES] };
        let home = queries.row as usize;
        let (row, dy) = (&self.rows[home], [0.0; LANES]);
        if let Some(number) = number {
            best.compare(queries, true);
            let (before, after) = (row.blocks.start..number, number + 1..row.blocks.end);
            best.scan_outward(&self.blocks[before], &self.blocks[after], dy);
        } else {
            best.scan(row, self.blocks, &mut 0);
        }

        // Going both ways by turns finds close points early, and those rule out the most.
        let (mut above, mut below) = (&self.rows[..home], &self.rows[home + 1..]);
        let mut is_next = true;
        while !(above.is_empty() && below.is_empty()) {
            let [upper, lower] =
                if core::mem::take(&mut is_next) { &mut *hints } else { &mut [0; 2] };
            if let [rest @ .., row] = above {
                above = if best.scan(row, self.blocks, upper) { rest } else { &[] };
            }
            if let [row, rest @ ..] = below {
                below = if best.scan(row, self.blocks, lower) { rest } else { &[] };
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
    /// Searches a row outward from the queries, which are likely at its block `start` or just after.
    /// False if the whole row is out of reach, and so are those beyond it.
    #[inline(always)]
    fn scan(&mut self, row: &Row, blocks: &[Block], start: &mut usize) -> bool {
        let blocks = &blocks[row.blocks.clone()];
        if blocks.is_empty() {
            return true;
        }
        let Block { x, y, .. } = self.queries;
        let dy = gaps(y, row.top, row.bottom);
        if !self.reaches([0.0; LANES], dy) {
            return false;
        }
        let is_before = |block: &Block| block.right() < x[LANES / 2];
        *start = match blocks.get(start.wrapping_sub(1)..).and_then(<[_]>::first_chunk::<5>) {
            Some([first, near @ .., last]) if is_before(first) & !is_before(last) => {
                *start + near.iter().filter(|block| is_before(block)).count()
            }
            _ => blocks.partition_point(is_before),
        };
        let (before, after) = blocks.split_at(*start);
        self.scan_outward(before, after, dy);
        true
    }

    /// Searches the two parts of a row that is `dy` away, for as long as they are within reach.
    #[inline(always)]
    fn scan_outward(&mut self, before: &[Block], after: &[Block], dy: [f32; LANES]) {
        let x = &self.queries.x;
        for block in after {
            if !self.reaches(gaps(x, block.left(), f32::INFINITY), dy) {
                break;
            }
            self.compare(block, false);
        }
        for block in before.iter().rev() {
            if !self.reaches(gaps(x, f32::NEG_INFINITY, block.right()), dy) {
                break;
            }
            self.compare(block, false);
        }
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

    /// All eight distances come first, and then the winner, so that no step waits for the last.
    #[inline(always)]
    fn compare(&mut self, block: &Block, is_home: bool) {
        let queries = self.queries;
        let (mut distances, mut indices) = ([[0.0; LANES]; LANES], [[NONE; LANES]; LANES]);
        let mut least = [f32::INFINITY; LANES];
        for other in 0..LANES {
            let (x, y, index) = (block.x[other], block.y[other], block.index[other]);
            for lane in 0..LANES {
                let (dx, dy) = (queries.x[lane] - x, queries.y[lane] - y);
                let is_own = is_home & (index == queries.index[lane]);
                distances[other][lane] = if is_own { f32::INFINITY } else { dx * dx + dy * dy };
                indices[other][lane] = if is_own { NONE } else { index };
                least[lane] = smaller(distances[other][lane], least[lane]);
            }
        }
        for (lane, least) in least.into_iter().enumerate() {
            let least = smaller(least, self.distance[lane]);
            let if_least = |distance: f32, index: u32| if distance == least { index } else { NONE };
            let mut first = if_least(self.distance[lane], self.index[lane]);
            for other in 0..LANES {
                first = first.min(if_least(distances[other][lane], indices[other][lane]));
            }
            (self.distance[lane], self.index[lane]) = (least, first);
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
