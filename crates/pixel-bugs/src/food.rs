//! Food that comes back: by regrowing, or from a brush.

use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND, math};

use crate::Config;

/// The radii of the garden and the brush, as shares of the picture's shorter side.
const GARDEN: f32 = 0.13;
const BRUSH: f32 = 0.04;

#[derive(Clone, Default)]
pub(crate) struct Sower {
    /// The parts of a cell that are still owed to all the picture, and to the garden.
    owed: [f32; 2],
    brush: Option<[u16; 2]>,
}

impl Sower {
    /// Calls `sow` with each cell that is to have its food in this tick.
    pub(crate) fn regrow(&mut self, config: &Config, rng: &mut Rng, mut sow: impl FnMut([u16; 2])) {
        let size = [config.picture.width, config.picture.height];
        let [width, height] = size.map(f32::from);
        let (share, radius) =
            (config.regrow / (100 * 60 * TICKS_PER_SECOND) as f32, GARDEN * width.min(height));
        self.owed[0] += share * width * height;
        // For the square around the garden, whose corners are then left out.
        self.owed[1] += share * (config.garden - 1.0) * 4.0 * radius * radius;
        let [anywhere, in_garden] = self.owed.map(|owed| owed as u32);
        self.owed = [self.owed[0] - anywhere as f32, self.owed[1] - in_garden as f32];
        for _ in 0..anywhere {
            sow(size.map(|side| rng.below(side.into()) as u16));
        }
        for _ in 0..in_garden {
            let [x, y] = [(); 2].map(|()| rng.between(-radius, radius));
            if x * x + y * y < radius * radius {
                sow([(width / 2.0 + x) as u16, (height / 2.0 + y) as u16]);
            }
        }
    }

    /// Calls `sow` with each cell that the brush has passed over since the tick before.
    pub(crate) fn paint(
        &mut self,
        brush: Option<[u16; 2]>,
        size: [u16; 2],
        mut sow: impl FnMut([u16; 2]),
    ) {
        let before = core::mem::replace(&mut self.brush, brush);
        let Some(to) = brush else { return };
        let ([from_x, from_y], [to_x, to_y]) =
            (before.unwrap_or(to).map(f32::from), to.map(f32::from));
        let radius = (BRUSH * f32::from(size[0].min(size[1]))).max(1.5);
        let span = |from: f32, to: f32, side: u16| {
            (from.min(to) - radius) as u16..=((from.max(to) + radius) as u16).min(side - 1)
        };
        let (along_x, along_y) = (to_x - from_x, to_y - from_y);
        let length_squared = (along_x * along_x + along_y * along_y).max(1.0);
        for row in span(from_y, to_y, size[1]) {
            for column in span(from_x, to_x, size[0]) {
                let (x, y) = (f32::from(column) - from_x, f32::from(row) - from_y);
                let share = ((x * along_x + y * along_y) / length_squared).clamp(0.0, 1.0);
                let (x, y) = (x - along_x * share, y - along_y * share);
                if math::sqrt(x * x + y * y) <= radius {
                    sow([column, row]);
                }
            }
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.floats(&self.owed);
        self.brush.into_iter().flatten().for_each(|along| hasher.unsigned(along));
    }
}
