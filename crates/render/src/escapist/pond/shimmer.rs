//! The net of light that plays on the bed: two copies of one tile, which slide across each other.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};
use glam::Vec2;
use raster::curves::to_bits;

use super::caustics::caustics;
use super::surface::RUN;

/// A factor of 1, in light's fixed point.
pub(super) const FULL: u16 = 64;
/// The side of the tile, in units of the pond.
const SIDE: f32 = 190.0;
/// Units that each copy slides in a tick, across and down.
const DRIFTS: [[f64; 2]; 2] = [[0.26, 0.11], [-0.17, 0.22]];
/// A texel between the lines, as a share of one on a line.
const DIMMEST: f32 = 0.3;
/// A texel on a line, as a share of the most that a byte holds.
const BRIGHTEST: f32 = 0.37;

pub(super) struct Shimmer {
    /// Each row goes on into a copy of its start, so that a run can be read from anywhere.
    tile: Vec<u16>,
    side: usize,
    /// Pixels to a unit of the pond.
    scale: f32,
    /// How far each copy has slid.
    shifts: [[usize; 2]; 2],
}

/// A walk along a row of the frame.
pub(super) struct Walk<'a> {
    /// Each copy's row, and the column in it.
    copies: [(&'a [u16], usize); 2],
    side: usize,
}

impl Shimmer {
    /// `contrast` goes from 0 to 1.
    pub(super) fn new(scale: f32, contrast: f32) -> Self {
        let side = ((SIDE * scale) as usize).max(RUN);
        let (mut tile, per_texel) = (vec![0; side * (side + RUN)], 1.0 / side as f32);
        dispatch!(Level::new(), _simd => {
            for (y, row) in tile.chunks_mut(side + RUN).enumerate() {
                for (x, texel) in row.iter_mut().enumerate() {
                    let net = caustics(Vec2::new(x as i32 as f32, y as f32) * per_texel);
                    let net = 0.25 + (net - 0.25) * contrast;
                    *texel = to_bits((DIMMEST + (1.0 - DIMMEST) * net) * BRIGHTEST, 255) as u16;
                }
            }
        });
        Self { tile, side, scale, shifts: [[0; 2]; 2] }
    }

    pub(super) fn slide_to(&mut self, tick: u64) {
        let pixels = |drift: f64| (drift * f64::from(self.scale) * tick as f64) as i64;
        let shift = |drift| pixels(drift).rem_euclid(self.side as i64) as usize;
        self.shifts = DRIFTS.map(|drifts| drifts.map(shift));
    }

    /// Starts at a pixel, which may be up to a run left of the frame.
    #[inline(always)]
    pub(super) fn along(&self, x: i32, y: usize) -> Walk<'_> {
        let x = (x + RUN as i32) as usize;
        Walk { copies: [self.copy_at(0, x, y), self.copy_at(1, x, y)], side: self.side }
    }

    #[inline(always)]
    fn copy_at(&self, copy: usize, x: usize, y: usize) -> (&[u16], usize) {
        let ([across, down], side, stride) = (self.shifts[copy], self.side as u32, self.side + RUN);
        let (column, row) = ((x + across) as u32 % side, (y + down) as u32 % side);
        (&self.tile[row as usize * stride..][..stride], column as usize)
    }
}

impl Walk<'_> {
    /// What the light is multiplied by, which is about [`FULL`] on the whole.
    #[inline(always)]
    pub(super) fn next_run<S: Simd>(&mut self, simd: S) -> u16x16<S> {
        // As a product, so that lines sparkle where they cross.
        ((self.next_of(simd, 0) * self.next_of(simd, 1)) >> 6) + FULL / 2
    }

    #[inline(always)]
    fn next_of<S: Simd>(&mut self, simd: S, copy: usize) -> u16x16<S> {
        let (row, column) = &mut self.copies[copy];
        let texels = u16x16::from_slice(simd, &row[*column..*column + RUN]);
        *column += RUN;
        if *column >= self.side {
            *column -= self.side;
        }
        texels
    }
}
