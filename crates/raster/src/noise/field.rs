//! Value noise that tiles, worked out once and then looked up.

use sim_kit::Rng;
use sim_kit::math::{ease, lerp};

/// A number for each texel of a square whose side is a power of two. It repeats both ways.
pub struct Field {
    side: usize,
    values: Vec<f32>,
}

/// One layer of noise: random heights on a grid, eased into each other.
#[derive(Clone, Copy, Debug)]
pub struct Octave {
    /// The grid's knots across and down.
    pub knots: [usize; 2],
    /// The most that it strays from 0.
    pub height: f32,
    /// The texels by which the grid is moved, so that it does not line up with another's.
    pub shift: usize,
}

impl Field {
    /// With a function's value at each texel.
    pub fn from_fn(side: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(side * side);
        (0..side).for_each(|y| values.extend((0..side).map(|x| value(x, y))));
        Self { side, values }
    }

    /// The sum of some octaves.
    pub fn noise(side: usize, octaves: impl IntoIterator<Item = Octave>, rng: &mut Rng) -> Self {
        let mut values = vec![0.0; side * side];
        for Octave { knots: [across, down], height, shift } in octaves {
            let taps = |count: usize| -> Vec<_> {
                let tap = |at: usize| {
                    (
                        at / side % count,
                        (at / side + 1) % count,
                        ease((at % side) as f32 / side as f32),
                    )
                };
                (0..side).map(|texel| tap((texel + shift) * count)).collect()
            };
            let columns = taps(across);
            let line = |_| {
                let knots: Vec<_> = (0..across).map(|_| rng.between(-height, height)).collect();
                columns.iter().map(|&(a, b, share)| lerp(knots[a], knots[b], share)).collect()
            };
            let lines: Vec<Vec<f32>> = (0..down).map(line).collect();
            for (row, (a, b, share)) in values.chunks_mut(side).zip(taps(down)) {
                for ((value, &above), &below) in row.iter_mut().zip(&lines[a]).zip(&lines[b]) {
                    *value += lerp(above, below, share);
                }
            }
        }
        Self { side, values }
    }

    /// Noise whose first octave has `knots` and reaches 1. Each further one has twice as many, and
    /// `persistence` times the height.
    pub fn clouds(
        side: usize,
        knots: [usize; 2],
        octaves: u32,
        persistence: f32,
        rng: &mut Rng,
    ) -> Self {
        let heights = std::iter::successors(Some(1.0), |height: &f32| Some(height * persistence));
        let octave = |(doublings, height): (u32, f32)| Octave {
            knots: knots.map(|count| (count << doublings).min(side)),
            height,
            shift: 0,
        };
        Self::noise(side, (0..octaves).zip(heights).map(octave), rng)
    }

    /// One texel.
    #[inline(always)]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[(y & (self.side - 1)) * self.side + (x & (self.side - 1))]
    }

    /// Between texels, at a place that is given in 256ths of one.
    #[inline(always)]
    pub fn between(&self, x: i32, y: i32) -> f32 {
        let (column, row) = ((x.cast_unsigned() >> 8) as usize, (y.cast_unsigned() >> 8) as usize);
        let (across, down) = (f32::from(x as u8) / 256.0, f32::from(y as u8) / 256.0);
        let upper = lerp(self.at(column, row), self.at(column + 1, row), across);
        let lower = lerp(self.at(column, row + 1), self.at(column + 1, row + 1), across);
        lerp(upper, lower, down)
    }

    /// How much a height field faces the top left.
    #[inline]
    pub fn relief(&self, x: usize, y: usize) -> f32 {
        let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
        self.at(x, y + 1) - self.at(x, up) + 0.4 * (self.at(x + 1, y) - self.at(left, y))
    }
}

#[test]
fn an_octave_passes_through_its_knots_and_tiles() {
    let octave = Octave { knots: [2, 1], height: 3.0, shift: 1 };
    let (field, mut rng) = (Field::noise(8, [octave], &mut Rng::new(1, 0)), Rng::new(1, 0));
    let [first, second] = [(); 2].map(|()| rng.between(-3.0, 3.0));
    assert_eq!([field.at(7, 5), field.at(3, 0), field.at(11, 8)], [first, second, second]);
    assert_eq!(field.at(1, 2), lerp(first, second, 0.5));
    assert_eq!(field.between(-128, 0), lerp(first, field.at(0, 0), 0.5));
}
