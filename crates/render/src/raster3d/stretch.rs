use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::{Image, wide};

/// Scales pictures of one size to another with a bilinear filter, quickly enough for every frame.
/// Halving averages each four pixels, and anything smaller skips some.
pub struct Stretcher {
    source: [u32; 2],
    /// For each target column, the source column to its left and its 256ths of the way on.
    /// They are padded to whole vectors.
    columns: Vec<u32>,
    shares: Vec<u32>,
    /// Two source rows, stretched across.
    rows: [Vec<u32>; 2],
    /// A source row with its last pixel repeated.
    padded: Vec<u32>,
}

/// The source pixel before the middle of a target pixel, and the 256ths of the way to the next.
fn tap(index: u32, source: u32, target: u32) -> (u32, u32) {
    let middle = (2 * u64::from(index) + 1) * u64::from(source) * 128 / u64::from(target);
    let at = (middle as u32).saturating_sub(128).min((source - 1) * 256);
    (at / 256, at % 256)
}

impl Stretcher {
    /// A stretcher for these widths and heights.
    pub fn new(source: [u32; 2], target: [u32; 2]) -> Self {
        let taps = (0..target[0].next_multiple_of(8)).map(|x| tap(x, source[0], target[0]));
        let (columns, shares): (Vec<_>, _) = taps.unzip();
        let row = vec![0; columns.len()];
        let padded = vec![0; source[0] as usize + 1];
        Self { source, columns, shares, rows: [row.clone(), row], padded }
    }

    /// Fills `target` from `source`, which have the sizes given at the start.
    pub fn stretch(&mut self, source: &Image, target: &mut Image) {
        dispatch!(Level::new(), simd => self.stretch_with(simd, source, target));
    }

    #[inline(always)]
    fn stretch_with<S: Simd>(&mut self, simd: S, source: &Image, target: &mut Image) {
        let mut held = [u32::MAX; 2];
        for y in 0..target.height() {
            let (above, share) = tap(y, self.source[1], target.height());
            if held[1] == above {
                held.swap(0, 1);
                self.rows.swap(0, 1);
            }
            for (slot, wanted) in
                [above, (above + 1).min(self.source[1] - 1)].into_iter().enumerate()
            {
                if std::mem::replace(&mut held[slot], wanted) != wanted {
                    self.stretch_across(simd, source.row(wanted as usize), slot);
                }
            }
            let share = u32x8::splat(simd, share);
            let pairs = self.rows[0].chunks_exact(8).zip(self.rows[1].chunks_exact(8));
            for (pixels, (upper, lower)) in target.row_mut(y as usize).chunks_mut(8).zip(pairs) {
                let mixed = wide::blend(
                    u32x8::from_slice(simd, upper),
                    u32x8::from_slice(simd, lower),
                    share,
                );
                wide::write(mixed, pixels);
            }
        }
    }

    #[inline(always)]
    fn stretch_across<S: Simd>(&mut self, simd: S, row: &[u32], slot: usize) {
        self.padded[..row.len()].copy_from_slice(row);
        self.padded[row.len()] = row[row.len() - 1];
        let taps = self.columns.chunks_exact(8).zip(self.shares.chunks_exact(8));
        for (pixels, (columns, shares)) in self.rows[slot].chunks_exact_mut(8).zip(taps) {
            let mut pairs = [[0; 2]; 8];
            for (pair, &column) in pairs.iter_mut().zip(columns) {
                pair.copy_from_slice(&self.padded[column as usize..column as usize + 2]);
            }
            let (first, second) = pairs.as_flattened().split_at(8);
            let (left, right) =
                u32x8::from_slice(simd, first).deinterleave(u32x8::from_slice(simd, second));
            wide::blend(left, right, u32x8::from_slice(simd, shares)).store_slice(pixels);
        }
    }
}
