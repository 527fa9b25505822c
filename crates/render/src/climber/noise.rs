//! Smooth noise, read from one small tile.

use std::sync::LazyLock;

use sim_kit::Rng;
use sim_kit::math::{ease, lerp};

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

/// A number from -0.5 to 0.5 that depends on two whole numbers and follows no pattern.
#[inline]
pub(super) fn scatter(x: i32, y: i32) -> f32 {
    let bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as f32 / 255.0 - 0.5
}
