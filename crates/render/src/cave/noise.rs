//! Random patterns that tile.

use glam::Vec2;
use sim_kit::{Rng, math};

/// A number for each texel of a square whose side is a power of two.
pub(super) struct Field {
    side: usize,
    values: Vec<f32>,
}

impl Field {
    pub(super) fn from_fn(side: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(side * side);
        (0..side).for_each(|y| values.extend((0..side).map(|x| value(x, y))));
        Self { side, values }
    }

    /// Smooth noise round 0. The first layer has `bumps` across and down and reaches 1; each
    /// further one has twice as many, and `persistence` times the height.
    pub(super) fn clouds(
        side: usize,
        bumps: [usize; 2],
        layers: u32,
        persistence: f32,
        rng: &mut Rng,
    ) -> Self {
        let (mut values, mut height) = (vec![0.0; side * side], 1.0);
        for layer in 0..layers {
            let [across, down] = bumps.map(|count| (count << layer).min(side));
            let taps = |count: usize| -> Vec<_> {
                let tap = |at: usize| {
                    let share = (at % side) as f32 / side as f32;
                    (at / side, (at / side + 1) % count, math::ease(share))
                };
                (0..side).map(|texel| tap(texel * count)).collect()
            };
            let columns = taps(across);
            let line = |_| {
                let knots: Vec<_> = (0..across).map(|_| rng.between(-height, height)).collect();
                columns.iter().map(|&(a, b, share)| math::lerp(knots[a], knots[b], share)).collect()
            };
            let lines: Vec<Vec<f32>> = (0..down).map(line).collect();
            for (row, (a, b, share)) in values.chunks_mut(side).zip(taps(down)) {
                for ((value, &above), &below) in row.iter_mut().zip(&lines[a]).zip(&lines[b]) {
                    *value += math::lerp(above, below, share);
                }
            }
            height *= persistence;
        }
        Self { side, values }
    }

    #[inline]
    pub(super) fn at(&self, x: usize, y: usize) -> f32 {
        self.values[(y & (self.side - 1)) * self.side + (x & (self.side - 1))]
    }

    /// How much a height field faces the top left.
    #[inline]
    pub(super) fn relief(&self, x: usize, y: usize) -> f32 {
        let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
        self.at(x, y + 1) - self.at(x, up) + 0.4 * (self.at(x + 1, y) - self.at(left, y))
    }
}

/// Scattered points, each of which owns what lies nearest to it.
pub(super) struct Cells {
    /// Powers of two.
    counts: [usize; 2],
    /// One for each square of a grid, which holds one seed.
    neighbourhoods: Vec<Neighbourhood>,
}

/// The seeds of a square and the eight round it, measured from its corner.
struct Neighbourhood {
    xs: [f32; 9],
    ys: [f32; 9],
    /// Each one's number, from -1 to 1.
    lucks: [f32; 9],
}

/// Where a point lies among [`Cells`], in units of their grid.
pub(super) struct Cell {
    /// From the nearest seed.
    pub(super) offset: Vec2,
    /// How much further the next nearest is.
    pub(super) margin: f32,
    /// The nearest one's number.
    pub(super) luck: f32,
}

impl Cells {
    pub(super) fn new(counts: [usize; 2], rng: &mut Rng) -> Self {
        let [across, down] = counts;
        let seed = |_| (Vec2::new(rng.unit(), rng.unit()), rng.between(-1.0, 1.0));
        let seeds: Vec<_> = (0..across * down).map(seed).collect();
        let around = |square: usize| {
            let nine: [_; 9] = std::array::from_fn(|neighbour| {
                let (right, lower) = (neighbour % 3, neighbour / 3);
                let column = (square + across - 1 + right) % across;
                let row = (square / across + down - 1 + lower) % down;
                let (place, luck) = seeds[row * across + column];
                (place + Vec2::new(right as f32, lower as f32) - 1.0, luck)
            });
            let (xs, ys) = (nine.map(|seed| seed.0.x), nine.map(|seed| seed.0.y));
            Neighbourhood { xs, ys, lucks: nine.map(|seed| seed.1) }
        };
        Self { counts, neighbourhoods: (0..seeds.len()).map(around).collect() }
    }

    /// The pattern repeats every 1, and `point` may be as low as -1.
    #[inline(always)]
    pub(super) fn at(&self, point: Vec2) -> Cell {
        let [across, down] = self.counts;
        let point = (point + 2.0) * Vec2::new(across as f32, down as f32);
        let (column, row) = (point.x as i32, point.y as i32);
        let Vec2 { x, y } = point - Vec2::new(column as f32, row as f32);
        let square = (row as usize & (down - 1)) * across + (column as usize & (across - 1));
        let Neighbourhood { xs, ys, lucks } = &self.neighbourhoods[square];
        // A distance carries its seed's number in its lowest bits, which saves branching.
        let (mut least, mut next) = (u32::MAX, u32::MAX);
        for seed in 0..9 {
            let offset = Vec2::new(x - xs[seed], y - ys[seed]);
            let squared = offset.length_squared().to_bits() & !15 | seed as u32;
            (least, next) = (least.min(squared), next.min(squared.max(least)));
        }
        let nearest = least as usize & 15;
        Cell {
            offset: Vec2::new(x - xs[nearest], y - ys[nearest]),
            margin: f32::from_bits(next).sqrt() - f32::from_bits(least).sqrt(),
            luck: lucks[nearest],
        }
    }
}
