//! Smooth noise, read from one small tile.

use std::sync::LazyLock;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use sim_kit::Rng;
use sim_kit::math::{ease, lerp};

use crate::wide;

const SIDE: usize = 256;

/// Five octaves of value noise that wrap around. The broadest has a bump every 32 texels.
static TILE: LazyLock<Box<[f32; SIDE * SIDE]>> = LazyLock::new(|| {
    let mut rng = Rng::new(0, 0);
    let mut tile = vec![0.0; SIDE * SIDE];
    for (cell, amplitude) in [(32, 0.8), (16, 0.44), (8, 0.25), (4, 0.14), (2, 0.08)] {
        let count = SIDE / cell;
        let knots: Vec<f32> = (0..count * count).map(|_| rng.between(-1.0, 1.0)).collect();
        let knot = |x: usize, y: usize| knots[y % count * count + x % count];
        // Each octave is shifted, so that their grids do not line up.
        let split = |at: usize| ((at + cell / 3) / cell, (at + cell / 3) % cell);
        for (y, row) in tile.chunks_mut(SIDE).enumerate() {
            let (down, below) = split(y);
            let v = ease(below as f32 / cell as f32);
            let line: Vec<f32> =
                (0..count + 2).map(|x| lerp(knot(x, down), knot(x, down + 1), v)).collect();
            for (x, texel) in row.iter_mut().enumerate() {
                let (across, beside) = split(x);
                let u = ease(beside as f32 / cell as f32);
                *texel += amplitude * lerp(line[across], line[across + 1], u);
            }
        }
    }
    tile.into_boxed_slice().try_into().expect("the tile has its own size")
});

/// Noise from about -1 to 1, with a bump for each unit of its arguments.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    tile: &'static [f32; SIDE * SIDE],
    offset: [i32; 2],
}

impl Noise {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self { tile: &TILE, offset: [(); 2].map(|()| rng.below(1 << 16) as i32) }
    }

    #[inline]
    pub(super) fn at(&self, x: f32, y: f32) -> f32 {
        // In 256ths of a texel.
        let x = ((x * 8192.0) as i32).wrapping_add(self.offset[0]);
        let y = ((y * 8192.0) as i32).wrapping_add(self.offset[1]);
        let (column, row) = ((x >> 8) as u8, (y >> 8) as u8);
        let texel = |column: u8, row: u8| self.tile[usize::from(row) * SIDE + usize::from(column)];
        let (u, v) = (f32::from(x as u8) / 256.0, f32::from(y as u8) / 256.0);
        let along = |row| lerp(texel(column, row), texel(column.wrapping_add(1), row), u);
        lerp(along(row), along(row.wrapping_add(1)), v)
    }

    /// Noise of one variable. It crosses the tile at a slant, so it is slow to repeat.
    #[inline]
    pub(super) fn along(&self, x: f32) -> f32 {
        self.at(x, x * 0.137)
    }
}

/// Fills a row with a smooth function of the column, which is asked only every `stride` columns.
#[inline]
pub(super) fn fill_smoothly(
    row: &mut [f32],
    stride: usize,
    mut value_at: impl FnMut(usize) -> f32,
) {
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
pub(super) struct Smoothed {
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
    pub(super) fn new(width: usize, strides: [usize; 2]) -> Self {
        let (above, below) = (vec![0.0; width], vec![0.0; width]);
        Self { strides, above, below, row_above: None, share: 0.0 }
    }

    /// Takes a row in hand. `value_at` is given a column and a row.
    pub(super) fn move_to(&mut self, row: usize, value_at: impl Fn(usize, usize) -> f32) {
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
    pub(super) fn at(&self, column: usize) -> f32 {
        let column = column.min(self.above.len() - 1);
        lerp(self.above[column], self.below[column], self.share)
    }

    /// Eight values in the row in hand.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, column: usize) -> f32x8<S> {
        let above = wide::load(simd, &self.above, column);
        above + (wide::load(simd, &self.below, column) - above) * self.share
    }
}

/// A number from -0.5 to 0.5 that depends on two whole numbers and follows no pattern.
#[inline]
pub(super) fn scatter(x: i32, y: i32) -> f32 {
    let bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as f32 / 255.0 - 0.5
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
