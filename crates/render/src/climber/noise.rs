//! The noise that shapes a crag, read from one small tile.

use std::sync::LazyLock;

use raster::noise::{Field, Octave};
use sim_kit::Rng;

const SIDE: usize = 256;

/// Five octaves. The broadest has a bump every 32 texels.
static TILE: LazyLock<Field> = LazyLock::new(|| {
    let octave = |(cell, height)| Octave { knots: [SIDE / cell; 2], height, shift: cell / 3 };
    let octaves = [(32, 0.8), (16, 0.44), (8, 0.25), (4, 0.14), (2, 0.08)].map(octave);
    Field::noise(SIDE, octaves, &mut Rng::new(0, 0))
});

/// Noise from about -1 to 1, with a bump for each unit of its arguments.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    tile: &'static Field,
    offset: [i32; 2],
}

impl Noise {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self { tile: &TILE, offset: [(); 2].map(|()| rng.below(1 << 16) as i32) }
    }

    #[inline]
    pub(super) fn at(&self, x: f32, y: f32) -> f32 {
        let place =
            |along: f32, axis: usize| ((along * 8192.0) as i32).wrapping_add(self.offset[axis]);
        self.tile.between(place(x, 0), place(y, 1))
    }

    /// Noise of one variable. It crosses the tile at a slant, so it is slow to repeat.
    #[inline]
    pub(super) fn along(&self, x: f32) -> f32 {
        self.at(x, x * 0.137)
    }
}
