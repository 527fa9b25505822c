//! The shape of the rock: how far it stands out at each point of a band.
//!
//! The wall is a heap of chiselled blocks, each the least of a few planes. Holds are small blocks
//! on top of those, and cracks are cut in, so one light shades them all alike.

use std::ops::Range;

use climber_ik::{Hold, HoldKind};
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use sim_kit::Rng;
use sim_kit::math::{ease, floor, lerp};

use super::block::{Block, lesser};
use super::noise::fill_smoothly;
use super::site::Site;

/// The depth of the gaps between blocks. There is no rock where the depth is below 0.
const FLOOR: f32 = 3.0;
/// No block juts out farther than this from the solid rock.
pub(super) const JUT: f32 = 55.0;

/// Samples on a square grid, in rows from the top.
pub(super) struct Relief {
    /// The world point of the first sample, and the distance between two.
    pub corner: Vec2,
    pub step: f32,
    pub width: usize,
    pub height: usize,
    /// How far the blocks stand out. It gives the outline, and the gloom in the gaps.
    pub blocks: Vec<f32>,
    /// The whole surface.
    pub depth: Vec<f32>,
    /// The block's colour, from 0 (dark) to 1 (pale).
    pub tint: Vec<f32>,
    /// Up to 1 on a hold, and down to -1 in a crack.
    pub marks: Vec<f32>,
    /// How far each column is nudged up and each row sideways, so that no edge is ruler-straight.
    waver: [Vec<f32>; 2],
    /// The depths of one row of a block.
    scratch: Vec<f32>,
}

impl Relief {
    pub(super) fn carve(
        site: &Site,
        corner: Vec2,
        step: f32,
        [width, height]: [usize; 2],
        fine: bool,
    ) -> Self {
        let plane = |value| vec![value; width * height];
        let (blocks, tint, marks) = (plane(-1.0), plane(0.3), plane(0.0));
        let wavering = |count: usize, first: f32, step: f32| {
            (0..count)
                .map(|index| 2.0 * site.noise.along((first + index as f32 * step) / 66.0))
                .collect()
        };
        let waver = [wavering(width, corner.x, step), wavering(height, corner.y, -step)];
        let (depth, scratch) = (Vec::new(), vec![0.0; width]);
        let mut relief =
            Self { corner, step, width, height, blocks, depth, tint, marks, waver, scratch };
        relief.lay_floor(site);
        let block = Vec2::from(site.stone.block);
        relief.heap(site, 10, block * 1.7, 1.0, 12.0..30.0);
        relief.heap(site, 11, block * 0.85, 0.8, 12.0..33.0);
        relief.heap(site, 12, block * 0.42, 0.35, 12.0..27.0);
        relief.cut_skyline(site);
        relief.weather(site, fine);
        if fine {
            relief.scatter_flakes(site);
        }
        let (top, bottom) = (relief.y(0) + 45.0, relief.y(height) - 10.0);
        for hold in site.holds.iter().filter(|hold| hold.from[1] < top && hold.to[1] > bottom) {
            relief.set_hold(site, hold);
        }
        relief
    }

    pub(super) fn x(&self, column: usize) -> f32 {
        self.corner.x + column as f32 * self.step
    }

    pub(super) fn y(&self, row: usize) -> f32 {
        self.corner.y - row as f32 * self.step
    }

    /// How many samples make a distance, and at least one.
    pub(super) fn stride(&self, distance: f32) -> usize {
        ((distance / self.step) as usize).max(1)
    }

    fn columns(&self, left: f32, right: f32) -> Range<usize> {
        let column = |x: f32| (((x - self.corner.x) / self.step + 1.0) as usize).min(self.width);
        column(left)..column(right.max(left))
    }

    fn rows(&self, top: f32, bottom: f32) -> Range<usize> {
        let row = |y: f32| (((self.corner.y - y) / self.step + 1.0) as usize).min(self.height);
        row(top)..row(bottom)
    }

    /// The centres and generators of a jittered grid's cells that can touch the band.
    fn cells<'a>(
        &self,
        site: &'a Site,
        kind: u8,
        cell: Vec2,
    ) -> impl Iterator<Item = (Vec2, Rng)> + use<'a> {
        let margin = Vec2::splat(cell.x * 0.7 + cell.y * 0.3 + 25.0) + cell * 0.6;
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

    /// Calls `apply` with each row of a block: its first sample, and its depths.
    fn trace(&mut self, block: &Block, mut apply: impl FnMut(&mut Self, usize, &[f32])) {
        let mut scratch = std::mem::take(&mut self.scratch);
        for row in self.rows(block.centre.y + block.reach, block.centre.y - block.reach) {
            let rise = self.y(row) - block.centre.y;
            let middle = block.centre.x + self.waver[1][row];
            let (mut left, mut right) = (f32::MIN, f32::MAX);
            for plane in &block.planes {
                let root = -(plane.z + plane.y * rise + 2.6 * plane.y.abs() + 1.0) / plane.x;
                if plane.x >= 0.0 { left = left.max(root) } else { right = right.min(root) }
            }
            let columns = self.columns(middle + left, middle + right);
            let (first, step) = (self.x(columns.start) - middle, self.step);
            let (depths, waver) = (&mut scratch[..columns.len()], &self.waver[0][columns.clone()]);
            dispatch!(Level::new(), _ => block.depths(Vec2::new(first, rise), step, waver, depths));
            apply(self, row * self.width + columns.start, depths);
        }
        self.scratch = scratch;
    }

    fn lay_floor(&mut self, site: &Site) {
        for row in 0..self.height {
            let [left, right] = site.edges(self.y(row));
            let (columns, step) = (self.columns(left - 1.0, right + 1.0), self.step);
            let first = self.x(columns.start);
            for (index, depth) in self.blocks[row * self.width..][columns].iter_mut().enumerate() {
                let x = first + index as i32 as f32 * step;
                *depth = lesser(lesser(x - left, right - x), FLOOR);
            }
        }
    }

    fn heap(&mut self, site: &Site, kind: u8, cell: Vec2, share: f32, tops: Range<f32>) {
        for (mut centre, mut dice) in self.cells(site, kind, cell) {
            let half = cell * Vec2::new(dice.between(0.45, 0.75), dice.between(0.45, 0.75));
            let [left, right] = site.edges(centre.y);
            if !dice.chance(share)
                || !(left - half.x * 0.5..right + half.x * 0.5).contains(&centre.x)
            {
                continue;
            }
            // A block at the edge is pushed in, until it only just juts out.
            let inset = half.x - dice.between(8.0, 30.0);
            centre.x = centre.x.max(left + inset).min(right - inset);
            let block =
                Block::rough(centre, half, dice.between(tops.start, tops.end), site, &mut dice);
            let tint = dice.unit();
            self.trace(&block, |relief, first, depths| {
                let samples = relief.blocks[first..].iter_mut().zip(&mut relief.tint[first..]);
                for ((old, old_tint), &depth) in samples.zip(depths) {
                    *old_tint += (tint - *old_tint) * (0.5 + depth - *old).clamp(0.0, 1.0);
                    *old = if depth > *old { depth } else { *old };
                }
            });
        }
    }

    fn cut_skyline(&mut self, site: &Site) {
        if self.y(0) < site.height - 200.0 {
            return;
        }
        for column in 0..self.width {
            let skyline = site.skyline(self.x(column));
            for row in 0..self.height {
                let limit = (skyline - self.y(row)) * 3.0;
                let depth = &mut self.blocks[row * self.width + column];
                *depth = depth.min(limit);
            }
        }
    }

    /// Rounds the wall off towards its edges, and roughens it.
    fn weather(&mut self, site: &Site, fine: bool) {
        self.depth = vec![0.0; self.blocks.len()];
        let (mut beds, mut rough) = (vec![0.0; self.width], vec![0.0; self.width]);
        for row in 0..self.height {
            let y = self.y(row);
            if fine {
                fill_smoothly(&mut rough, self.stride(1.6), |at| {
                    site.noise.at(self.x(at) / 46.0, y / 52.0)
                });
                fill_smoothly(&mut beds, self.stride(5.0), |column| {
                    let x = self.x(column);
                    site.stone.strata * site.noise.at(x / 400.0, (y - site.dip * x) / 38.0)
                });
            }
            let ([left, right], first, step) = (site.edges(y), self.corner.x, self.step);
            let samples = row * self.width..(row + 1) * self.width;
            let surface = self.blocks[samples.clone()].iter_mut().zip(&mut self.depth[samples]);
            for (column, ((blocks, depth), (bed, rough))) in
                surface.zip(beds.iter().zip(&rough)).enumerate()
            {
                let x = first + column as i32 as f32 * step;
                let inside = lesser(x - left, right - x) + JUT;
                *blocks = lesser(*blocks, inside * 1.5);
                let outside = lesser(inside * (1.0 / 150.0) - 1.0, 0.0);
                *depth = *blocks - 44.0 * outside * outside + 1.1 * rough + 1.3 * bed;
            }
        }
    }

    /// Thin flakes everywhere, and small edges away from the route, which keep the holds company.
    fn scatter_flakes(&mut self, site: &Site) {
        let cell = Vec2::from(site.stone.block) * 0.2 + 14.0;
        for (centre, mut dice) in self.cells(site, 13, cell) {
            let is_off_route = !(site.route[0] + 30.0..site.route[1] - 30.0).contains(&centre.x);
            let block = if is_off_route && dice.chance(0.25) {
                Block::edge(centre, dice.between(4.0, 16.0), dice.between(1.0, 5.0), &mut dice)
            } else if dice.chance(0.3) {
                let half = cell * Vec2::new(dice.between(0.4, 0.9), dice.between(0.4, 0.9));
                Block::flake(centre, half, site, &mut dice)
            } else {
                continue;
            };
            self.raise(&block, 0.0);
        }
    }

    fn raise(&mut self, block: &Block, mark: f32) {
        self.trace(block, |relief, first, depths| {
            let samples = relief.depth[first..].iter_mut().zip(&mut relief.marks[first..]);
            for ((old, old_mark), &depth) in samples.zip(depths) {
                *old += depth.max(0.0);
                *old_mark += mark * (depth * 0.7).clamp(0.0, 1.0);
            }
        });
    }

    fn set_hold(&mut self, site: &Site, hold: &Hold) {
        let (from, to) = (Vec2::from(hold.from), Vec2::from(hold.to));
        let mut dice = site.dice(14, 0, hold.id as i32);
        match hold.kind {
            HoldKind::Crack => self.cut_crack(site, from, to),
            HoldKind::Ledge if from.y < site.height => {
                let block =
                    Block::edge((from + to) / 2.0, (to.x - from.x) / 2.0 + 7.0, 10.0, &mut dice);
                self.raise(&block, 0.8);
            }
            HoldKind::Ledge => {}
            _ => {
                let half_width = lerp(3.0, 9.0, hold.size) * dice.between(0.85, 1.3);
                let thickness = lerp(1.5, 6.5, hold.size * hold.size);
                self.raise(&Block::edge(from, half_width, thickness, &mut dice), 1.0);
            }
        }
    }

    fn cut_crack(&mut self, site: &Site, from: Vec2, to: Vec2) {
        const TAIL: f32 = 16.0;
        for row in self.rows(to.y + TAIL, from.y - TAIL) {
            let y = self.y(row);
            let along = ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
            let middle = lerp(from.x, to.x, along) + 2.6 * site.noise.along(y / 26.0);
            let open = ease((y - from.y + TAIL) / TAIL).min(ease((to.y + TAIL - y) / TAIL));
            let half_width = 0.01 + open * (2.8 + 1.9 * site.noise.along(y / 33.0 + 6.0));
            for column in self.columns(middle - half_width, middle + half_width) {
                let cut = (half_width - (self.x(column) - middle).abs()).max(0.0);
                let index = row * self.width + column;
                self.depth[index] -= 1.5 * cut;
                self.marks[index] = self.marks[index].min(-(cut * 0.55).min(1.0));
            }
        }
    }
}
