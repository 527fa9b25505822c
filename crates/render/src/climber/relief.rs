//! The shape of the rock: how far it stands out at each point of a band.
//!
//! The wall is a heap of chiselled blocks, each the least of a few planes. Holds and cracks are
//! cut into those, so one light shades them all alike.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use raster::noise::Smoothed;
use raster::wide::{self, LANES};

use super::block::Block;
use super::grid::Grid;
use super::site::Site;

/// The depth of the gaps between blocks. There is no rock where the depth is below 0.
const FLOOR: f32 = 3.0;
/// No block juts out farther than this from the solid rock.
pub(super) const JUT: f32 = 55.0;

/// For each unit that a ray of sun drops, how far it goes sideways, and how far into the wall.
const RAY_SIDEWAYS: f32 = 0.95;
const RAY_INWARD: f32 = 0.8;

/// Values for each sample of a grid. One relief is carved again and again, for its memory.
#[derive(Default)]
pub(super) struct Relief {
    pub grid: Grid,
    /// How far the blocks stand out. It gives the outline, and the gloom in the gaps.
    pub blocks: Vec<f32>,
    /// The whole surface.
    pub depth: Vec<f32>,
    /// The block's colour, from 0 (dark) to 1 (pale).
    pub tint: Vec<f32>,
    /// Up to 1 on a hold's lip, and down to -1 under it or in a crack.
    pub marks: Vec<f32>,
    /// The depth below which the sun does not reach.
    pub shadows: Vec<f32>,
}

impl Relief {
    /// All but the holds, and the shadows that are cast last.
    pub(super) fn carve(&mut self, site: &Site, grid: Grid, fine: bool) {
        let Self { blocks, depth, tint, marks, shadows, .. } = self;
        let count = grid.width * grid.height;
        // These two are written before they are read.
        depth.resize(count, 0.0);
        shadows.resize(count, 0.0);
        for (plane, value) in [(blocks, -1.0), (tint, 0.3), (marks, 0.0)] {
            plane.clear();
            plane.resize(count, value);
        }
        self.grid = grid;
        self.lay_floor(site);
        let block = Vec2::from(site.stone.block);
        self.heap(site, 10, block * 2.0, 1.0, 16.0..32.0);
        self.heap(site, 11, block * 1.1, 0.6, 20.0..38.0);
        self.cut_skyline(site);
        dispatch!(Level::new(), simd => self.weather(simd, site, fine));
    }

    fn lay_floor(&mut self, site: &Site) {
        let grid = &self.grid;
        for (row, depths) in self.blocks.chunks_mut(grid.width).enumerate() {
            let [left, right] = site.edges(grid.y(row));
            // It slopes as gently as the blocks do, or the sun would outline it.
            let ramp = 4.0 * FLOOR;
            depths[grid.columns(left + ramp, right - ramp)].fill(FLOOR);
            for column in
                grid.columns(left - 4.0, left + ramp).chain(grid.columns(right - ramp, right + 4.0))
            {
                depths[column] = (grid.x(column) - left).min(right - grid.x(column)) / 4.0;
            }
        }
    }

    fn heap(&mut self, site: &Site, kind: u8, cell: Vec2, share: f32, tops: Range<f32>) {
        for (mut centre, mut dice) in self.grid.cells(site, kind, cell) {
            let half = cell * Vec2::new(dice.between(0.45, 0.75), dice.between(0.45, 0.75));
            let [left, right] = site.edges(centre.y);
            if !dice.chance(share)
                || !(left - half.x * 0.5..right + half.x * 0.5).contains(&centre.x)
            {
                continue;
            }
            // A block at the edge is pushed in, until it only just juts out.
            let inset = half.x + dice.between(8.0, 44.0);
            centre.x = centre.x.max(left + inset).min(right - inset);
            let block =
                Block::rough(centre, half, dice.between(tops.start, tops.end), site, &mut dice);
            let tint = dice.unit();
            let Self { grid, blocks, tint: tints, .. } = self;
            dispatch!(Level::new(), simd => grid.trace(simd, &block, #[inline(always)] |index, depth| {
                let (old, old_tint) = (wide::load(simd, blocks, index), wide::load(simd, tints, index));
                let share = wide::unit(depth - old + 0.5);
                wide::store(old_tint + (-old_tint + tint) * share, tints, index);
                wide::store(old.max(depth), blocks, index);
            }));
        }
    }

    fn cut_skyline(&mut self, site: &Site) {
        if self.grid.y(0)
            < site.lowest_skyline([0, self.grid.width].map(|column| self.grid.x(column)))
        {
            return;
        }
        for column in 0..self.grid.width {
            let skyline = site.skyline(self.grid.x(column));
            for row in 0..self.grid.height {
                let limit = (skyline - self.grid.y(row)) * 0.9;
                let depth = &mut self.blocks[row * self.grid.width + column];
                *depth = depth.min(limit);
            }
        }
    }

    /// Turns the wall away at its edges, along a crease that follows the blocks, and roughens it.
    #[inline(always)]
    fn weather<S: Simd>(&mut self, simd: S, site: &Site, fine: bool) {
        let (grid, noise) = (&self.grid, &site.noise);
        let mut rough = Smoothed::new(grid.width, [1.6, 1.6].map(|size| grid.stride(size)));
        for row in 0..grid.height {
            if fine {
                rough.move_to(row, |column, row| {
                    noise.at(grid.x(column) / 46.0, grid.y(row) / 52.0)
                });
            }
            let [left, right] = site.edges(grid.y(row));
            for column in (0..grid.width).step_by(LANES) {
                let (index, x) = (row * grid.width + column, grid.xs(simd, column));
                let inside = (x - left).min(-x + right) + JUT;
                let blocks = wide::load(simd, &self.blocks, index);
                let beyond_crease = (blocks * 1.3 - inside + 82.0).max(0.0);
                let texture = rough.load(simd, column) * 0.05;
                wide::store(blocks.min(inside * 0.6), &mut self.blocks, index);
                wide::store(blocks - beyond_crease * 0.5 + texture, &mut self.depth, index);
            }
        }
    }

    /// Each row inherits its shadows from the row above, a little to the sunny side, which also
    /// softens a shadow as it lengthens.
    pub(super) fn cast_shadows(&mut self, sun_side: f32) {
        let (width, descent) = (self.grid.width, RAY_INWARD * self.grid.step);
        self.shadows.copy_from_slice(&self.depth);
        for row in 1..self.grid.height {
            let (above, here) = self.shadows[(row - 1) * width..].split_at_mut(width);
            let sunward = if sun_side < 0.0 { &above[..] } else { &above[2..] };
            for ((here, above), sunward) in
                here[1..width - 1].iter_mut().zip(&above[1..]).zip(sunward)
            {
                let ray = above + (sunward - above) * RAY_SIDEWAYS - descent;
                // Unlike `f32::max` this has no care for NaN, so it becomes vector code.
                *here = if ray > *here { ray } else { *here };
            }
        }
    }
}
