//! Every point's closest neighbour, exactly as brute force finds it.
//!
//! The plane is cut into rows that hold about the same number of points, so rows are thin where
//! points pile up. Each row is sorted by x and packed into blocks of eight, so blocks are narrow
//! there too. The eight points of a block then search together, one to a vector lane.

mod search;

use alloc::vec::Vec;
use core::ops::Range;

use crate::parallel::Workers;
use search::{Block, LANES, Point, Row, Table};

/// How many points are sorted into rows at a time: few enough to stay in the cache.
const BATCH: usize = 8192;
/// How many points are sampled for each row, to place the cuts between rows.
const SAMPLES_PER_ROW: usize = 8;
/// How many blocks search as one piece of work.
const BLOCKS_PER_PIECE: usize = 128;

/// A run of the input, grouped by row.
#[derive(Clone, Debug, Default)]
struct Batch {
    points: Vec<Point>,
    /// Where each row starts in `points`. One more row holds the items that were left out.
    starts: Vec<u32>,
    row_of_item: Vec<u16>,
}

/// The search, and the memory that it reuses from one call to the next.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    /// The heights at which one row ends and the next begins.
    cuts: Vec<f32>,
    batches: Vec<Batch>,
    rows: Vec<Row>,
    blocks: Vec<Block>,
    sort_keys: Vec<[u64; LANES]>,
    found: Vec<[u32; LANES]>,
    closest: Vec<u32>,
}

impl Neighbours {
    /// The answer for an item that has no neighbour, or was left out.
    pub const NONE: u32 = search::NONE;

    /// Finds the closest other item of each item. The lowest index wins a tie. `place` gives an
    /// item's finite position, or `None` to leave it out.
    pub fn find<T: Sync>(&mut self, items: &[T], place: impl Fn(&T) -> Option<[f32; 2]> + Sync) {
        let workers = Workers::for_runners(items.len());
        workers.enter(|| {
            self.choose_cuts(items, &place);
            self.batches.resize_with(items.len().div_ceil(BATCH), Batch::default);
            let group = |number: usize, batch: &mut [Batch]| {
                for batch in batch {
                    batch.group(items, number * BATCH, &self.cuts, &place);
                }
            };
            workers.pieces((0, &mut self.batches), 1, &group, |(), ()| ());
            self.pack(items.len(), workers);
            self.search(items.len(), workers);
        });
    }

    /// What the last [`find`](Self::find) found, for each item.
    pub fn closest(&self) -> &[u32] {
        &self.closest
    }

    /// The item closest to any place, among those of the last [`find`](Self::find).
    pub fn closest_to(&self, [x, y]: [f32; 2]) -> u32 {
        let query = Block::new([Point { x, y, index: Self::NONE }; LANES], row_at(&self.cuts, y));
        Table { rows: &self.rows, blocks: &self.blocks }.closest(&query, None, &mut [0; 2])[0]
    }

    fn choose_cuts<T>(&mut self, items: &[T], place: impl Fn(&T) -> Option<[f32; 2]>) {
        // This many rows make the blocks about square.
        let rows = (items.len().isqrt() / 4).max(1);
        let samples = rows * SAMPLES_PER_ROW;
        let stride = (items.len() / samples).max(1);
        let sampled = items.iter().step_by(stride).take(samples);
        self.cuts.clear();
        self.cuts.extend(sampled.map(|item| place(item).map_or(0.0, |[_, y]| y)));
        self.cuts.sort_unstable_by_key(|&y| sortable(y));
        for row in 1..rows {
            self.cuts[row - 1] = self.cuts[row * SAMPLES_PER_ROW];
        }
        self.cuts.truncate(rows - 1);
    }

    fn pack(&mut self, items: usize, workers: Workers) {
        let mut end = 0;
        self.rows.clear();
        self.rows.extend((0..=self.cuts.len()).map(|number| {
            let points: usize = self.batches.iter().map(|batch| batch.row(number).len()).sum();
            let start = end;
            end += points.div_ceil(LANES);
            Row { number, blocks: start..end, top: f32::INFINITY, bottom: f32::NEG_INFINITY }
        }));
        // Room for the worst case, so that no later call has to allocate.
        let most = items / LANES + self.rows.len();
        self.blocks.resize(most, Block::default());
        self.sort_keys.resize(most, [0; LANES]);
        self.found.resize(most, [0; LANES]);
        let (blocks, keys) = (&mut self.blocks[..end], &mut self.sort_keys[..end]);
        pack_rows(&mut self.rows, blocks, keys, &self.batches, workers);
    }

    fn search(&mut self, items: usize, workers: Workers) {
        let used = self.rows.last().map_or(0, |row| row.blocks.end);
        let (table, found) =
            (Table { rows: &self.rows, blocks: &self.blocks }, &mut self.found[..used]);
        let search = |first: usize, found: &mut [[u32; LANES]]| table.search(first, found);
        workers.pieces((0, found), BLOCKS_PER_PIECE, &search, |(), ()| ());

        self.closest.clear();
        self.closest.resize(items, Self::NONE);
        for (block, found) in self.blocks.iter().zip(found) {
            for (&index, &neighbour) in block.index.iter().zip(&*found) {
                self.closest[index as usize] = neighbour;
            }
        }
    }
}

impl Batch {
    /// Takes the items from `first` on, and groups them with a counting sort.
    fn group<T>(
        &mut self,
        items: &[T],
        first: usize,
        cuts: &[f32],
        place: impl Fn(&T) -> Option<[f32; 2]>,
    ) {
        let items = &items[first..items.len().min(first + BATCH)];
        let left_out = cuts.len() + 1;
        self.row_of_item.resize(items.len(), 0);
        for (items, rows) in items.chunks(LANES).zip(self.row_of_item.chunks_mut(LANES)) {
            let places: [_; LANES] = core::array::from_fn(|lane| items.get(lane).and_then(&place));
            let found = rows_at(cuts, places.map(|place| place.map_or(0.0, |[_, y]| y)));
            for (lane, row) in rows.iter_mut().enumerate() {
                *row = if places[lane].is_some() { found[lane] } else { left_out } as u16;
            }
        }

        self.starts.clear();
        self.starts.resize(left_out + 1, 0);
        for &row in &self.row_of_item {
            self.starts[usize::from(row)] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        // Filling each row from its end leaves `starts` at the beginnings.
        self.points.resize(items.len(), Point::default());
        for ((index, item), &row) in (first as u32..).zip(items).zip(&self.row_of_item) {
            let [x, y] = place(item).unwrap_or_default();
            let slot = &mut self.starts[usize::from(row)];
            *slot -= 1;
            self.points[*slot as usize] = Point { x, y, index };
        }
    }

    fn row(&self, number: usize) -> Range<usize> {
        self.starts[number] as usize..self.starts[number + 1] as usize
    }
}

/// Fills `blocks`, which are exactly those of `rows`.
fn pack_rows(
    rows: &mut [Row],
    blocks: &mut [Block],
    keys: &mut [[u64; LANES]],
    batches: &[Batch],
    workers: Workers,
) {
    if let [row] = rows {
        return pack_row(row, blocks, keys.as_flattened_mut(), batches);
    }
    let (upper, lower) = rows.split_at_mut(rows.len() / 2);
    let split = lower[0].blocks.start - upper[0].blocks.start;
    let (blocks, keys) = (blocks.split_at_mut(split), keys.split_at_mut(split));
    workers.join(
        || pack_rows(upper, blocks.0, keys.0, batches, workers),
        || pack_rows(lower, blocks.1, keys.1, batches, workers),
    );
}

fn pack_row(row: &mut Row, blocks: &mut [Block], keys: &mut [u64], batches: &[Batch]) {
    // A key is a point's x, then where to find the point.
    let mut count = 0;
    for (number, batch) in batches.iter().enumerate() {
        for slot in batch.row(row.number) {
            let x = sortable(batch.points[slot].x);
            keys[count] = u64::from(x) << 32 | (number * BATCH + slot) as u64;
            count += 1;
        }
    }
    keys[..count].sort_unstable();

    for (number, block) in blocks.iter_mut().enumerate() {
        let points = core::array::from_fn(|lane| {
            // Spare lanes repeat the last point, which changes no answer.
            let slot = keys[(number * LANES + lane).min(count - 1)] as u32 as usize;
            batches[slot / BATCH].points[slot % BATCH]
        });
        *block = Block::new(points, row.number);
        row.top = row.top.min(block.top);
        row.bottom = row.bottom.max(block.bottom);
    }
}

fn row_at(cuts: &[f32], y: f32) -> usize {
    rows_at(cuts, [y])[0]
}

/// How many cuts lie at or above each height. The binary searches run in step, so that the CPU
/// overlaps their loads.
fn rows_at<const N: usize>(cuts: &[f32], heights: [f32; N]) -> [usize; N] {
    let (mut rows, mut candidates) = ([0; N], cuts.len() + 1);
    while candidates > 1 {
        let half = candidates / 2;
        for (row, y) in rows.iter_mut().zip(heights) {
            *row = core::hint::select_unpredictable(cuts[*row + half - 1] <= y, *row + half, *row);
        }
        candidates -= half;
    }
    rows
}

/// Bits that sort as the numbers do.
fn sortable(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}
