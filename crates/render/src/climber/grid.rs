//! The places at which a band of rock is sampled.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use raster::wide::{self, LANES};
use sim_kit::Rng;
use sim_kit::math::floor;

use super::block::Block;
use super::site::Site;

/// About the farthest that a sample is nudged.
const WAVER: f32 = 1.2;

/// Samples on a square grid, in rows from the top. Its width is a multiple of [`LANES`].
#[derive(Default)]
pub(super) struct Grid {
    /// The world point of the first sample, and the distance between two.
    corner: Vec2,
    pub step: f32,
    pub width: usize,
    pub height: usize,
    /// How far each column is nudged up and each row sideways, so that no edge is ruler-straight.
    waver: [Vec<f32>; 2],
}

impl Grid {
    pub(super) fn new(site: &Site, corner: Vec2, step: f32, [width, height]: [usize; 2]) -> Self {
        let width = width.next_multiple_of(LANES);
        let wavering = |count: usize, first: f32, step: f32| {
            let nudge = |index| WAVER * site.noise.along((first + index as f32 * step) / 66.0);
            (0..count).map(nudge).collect()
        };
        let waver = [wavering(width, corner.x, step), wavering(height, corner.y, -step)];
        Self { corner, step, width, height, waver }
    }

    /// The x of eight columns.
    #[inline(always)]
    pub(super) fn xs<S: Simd>(&self, simd: S, first: usize) -> f32x8<S> {
        wide::count(simd, first) * self.step + self.corner.x
    }

    pub(super) fn x(&self, column: usize) -> f32 {
        self.corner.x + column as i32 as f32 * self.step
    }

    pub(super) fn y(&self, row: usize) -> f32 {
        self.corner.y - row as i32 as f32 * self.step
    }

    /// How many samples make a distance, and at least one.
    pub(super) fn stride(&self, distance: f32) -> usize {
        ((distance / self.step) as usize).max(1)
    }

    pub(super) fn columns(&self, left: f32, right: f32) -> Range<usize> {
        let column = |x: f32| (((x - self.corner.x) / self.step + 1.0) as usize).min(self.width);
        column(left)..column(right.max(left))
    }

    pub(super) fn rows(&self, top: f32, bottom: f32) -> Range<usize> {
        let row = |y: f32| (((self.corner.y - y) / self.step + 1.0) as usize).min(self.height);
        row(top)..row(bottom)
    }

    /// The centres and generators of a jittered grid's cells that can touch the band.
    pub(super) fn cells<'a>(
        &self,
        site: &'a Site,
        kind: u8,
        cell: Vec2,
    ) -> impl Iterator<Item = (Vec2, Rng)> + use<'a> {
        let margin = Vec2::splat(cell.x * 0.7 + cell.y * 0.3 + 100.0) + cell * 0.6;
        let indices =
            |low: f32, high: f32, size: f32| floor(low / size) as i32..=floor(high / size) as i32;
        let columns = indices(self.x(0) - margin.x, self.x(self.width) + margin.x, cell.x);
        let rows = indices(self.y(self.height) - margin.y, self.y(0) + margin.y, cell.y);
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row))).map(
            move |(column, row)| {
                let mut dice = site.dice(kind, column, row);
                (Vec2::new(column as f32 + dice.unit(), row as f32 + dice.unit()) * cell, dice)
            },
        )
    }

    /// Calls `apply` for every eight samples that a block reaches, with the index of the first and
    /// the block's depths.
    #[inline(always)]
    pub(super) fn trace<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        mut apply: impl FnMut(usize, f32x8<S>),
    ) {
        for row in self.rows(block.centre.y + block.reach, block.centre.y - block.reach) {
            let (middle, rise) =
                (block.centre.x + self.waver[1][row], self.y(row) - block.centre.y);
            let [left, right] = block.span(rise, 1.3 * WAVER);
            let columns = self.columns(middle + left, middle + right);
            if columns.is_empty() {
                continue;
            }
            for column in (columns.start / LANES * LANES..columns.end).step_by(LANES) {
                let y = wide::load(simd, &self.waver[0], column) + rise;
                apply(row * self.width + column, block.depths(self.xs(simd, column) - middle, y));
            }
        }
    }
}
