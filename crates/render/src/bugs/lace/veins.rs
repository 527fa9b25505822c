//! A tile of a leaf's veins: a few thick ones, and a fine net between them.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use raster::View;
use raster::curves::{sine, unit};
use raster::noise::Cells;
use raster::wide::{self, LANES};
use sim_kit::Rng;

pub(super) struct Veins {
    side: usize,
    /// From 0 to 1. Each row goes on into a copy of its start, so that it can be read from anywhere.
    tile: Vec<f32>,
}

impl Veins {
    pub(super) fn new(view: View) -> Self {
        let side = (0.44 * (view.width as f32 * view.height as f32).sqrt()).clamp(8.0, 1024.0);
        let mut rng = Rng::new(0, 0);
        let [thick, fine] = [4, 16].map(|count| Cells::new([count; 2], &mut rng));
        // Among few pixels, veins would look like bugs.
        let strength = unit(side / 150.0 - 0.5);
        let line = |cells: &Cells, count: f32, at: Vec2, width: f32| {
            unit(0.5 + (width - cells.at(at).margin / count) * side * 0.55)
        };
        let (side, per_pixel) = (side as usize, side.floor().recip());
        let mut tile = vec![0.0; side * (side + LANES)];
        for (y, row) in tile.chunks_mut(side + LANES).enumerate() {
            for (x, vein) in row[..side].iter_mut().enumerate() {
                let at = Vec2::new(x as f32, y as f32) * per_pixel;
                let bent =
                    at + Vec2::new(sine(3.0 * at.y + at.x), sine(3.0 * at.x - 2.0 * at.y)) * 0.014;
                *vein = strength
                    * (0.7 * line(&thick, 4.0, bent, 0.0022))
                        .max(0.55 * line(&fine, 16.0, bent, 0.0014));
            }
            row.copy_within(..LANES, side);
        }
        Self { side, tile }
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, x: usize, y: usize) -> f32x8<S> {
        wide::load(simd, &self.tile, y % self.side * (self.side + LANES) + x % self.side)
    }
}
