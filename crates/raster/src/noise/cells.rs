//! Worley noise that tiles.

use glam::Vec2;
use sim_kit::Rng;

/// Scattered points, each of which owns what lies nearest to it.
pub struct Cells {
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
pub struct Cell {
    /// From the nearest seed.
    pub offset: Vec2,
    /// How much further the next nearest is.
    pub margin: f32,
    /// The nearest one's number.
    pub luck: f32,
}

impl Cells {
    /// On a grid of so many squares across and down, which are powers of two.
    pub fn new(counts: [usize; 2], rng: &mut Rng) -> Self {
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
    pub fn at(&self, point: Vec2) -> Cell {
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
