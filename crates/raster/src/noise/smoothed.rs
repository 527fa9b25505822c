//! Smooth functions that are asked seldom, and filled in between.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use sim_kit::math::lerp;

use crate::wide;

/// Fills a row with a smooth function of the column, which is asked only every `stride` columns.
#[inline]
pub fn fill_smoothly(row: &mut [f32], stride: usize, mut value_at: impl FnMut(usize) -> f32) {
    let (mut left, per_column) = (value_at(0), 1.0 / stride as f32);
    for (index, piece) in row.chunks_mut(stride).enumerate() {
        let right = value_at((index + 1) * stride);
        let change = (right - left) * per_column;
        for value in piece {
            *value = left;
            left += change;
        }
        left = right;
    }
}

/// A smooth function over a grid, which is asked only every few columns and rows.
pub struct Smoothed {
    /// Across and down.
    strides: [usize; 2],
    /// The rows that were asked above and below the row in hand, and the number of the first.
    above: Vec<f32>,
    below: Vec<f32>,
    row_above: Option<usize>,
    /// How far the row in hand is from the one above to the one below.
    share: f32,
}

impl Smoothed {
    /// It is 0 everywhere until it is moved to a row.
    pub fn new(width: usize, strides: [usize; 2]) -> Self {
        let (above, below) = (vec![0.0; width], vec![0.0; width]);
        Self { strides, above, below, row_above: None, share: 0.0 }
    }

    /// Takes a row in hand. `value_at` is given a column and a row.
    pub fn move_to(&mut self, row: usize, value_at: impl Fn(usize, usize) -> f32) {
        let [across, down] = self.strides;
        let row_above = row / down * down;
        self.share = (row - row_above) as f32 / down as f32;
        match self.row_above.replace(row_above) {
            Some(last) if last == row_above => return,
            Some(last) if last + down == row_above => {
                std::mem::swap(&mut self.above, &mut self.below)
            }
            _ => fill_smoothly(&mut self.above, across, |column| value_at(column, row_above)),
        }
        fill_smoothly(&mut self.below, across, |column| value_at(column, row_above + down));
    }

    /// The value in the row in hand. Past its end, the last value goes on.
    #[inline]
    pub fn at(&self, column: usize) -> f32 {
        let column = column.min(self.above.len() - 1);
        lerp(self.above[column], self.below[column], self.share)
    }

    /// Eight values in the row in hand.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, column: usize) -> f32x8<S> {
        let above = wide::load(simd, &self.above, column);
        above + (wide::load(simd, &self.below, column) - above) * self.share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smoothing_keeps_a_plane_in_whatever_order_rows_are_taken() {
        let plane = |column: usize, row: usize| 0.5 * column as f32 - 3.0 * row as f32;
        let mut smoothed = Smoothed::new(10, [4, 2]);
        for row in [3, 4, 5, 6, 11, 0] {
            smoothed.move_to(row, plane);
            assert!((0..10).all(|column| smoothed.at(column) == plane(column, row)), "{row}");
        }
    }
}
