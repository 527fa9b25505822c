//! Lights the rock's relief, and colours it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
use glam::Vec2;

use super::camera::Lens;
use super::light::{Tone, tone};
use super::noise::fill_smoothly;
use super::relief::{JUT, Relief};
use super::site::Site;
use super::wide::{self, LANES, Tones};
use crate::Image;

/// How far above a band the rock can be that shades it.
const LONGEST_SHADOW: f32 = 26.0;
/// For each unit that a ray of sun drops, how far it goes sideways, and how far into the wall.
const RAY_SIDEWAYS: f32 = 0.8;
const RAY_INWARD: f32 = 1.15;
const LICHEN: Tone = tone(0xa9ad62);

pub(super) fn paint(site: &Site, lens: &Lens, image: &mut Image, top_row: i32) {
    let rows = image.height() as usize;
    let (top, bottom) = (lens.y(top_row), lens.y(top_row + rows as i32));
    if top < -20.0 || bottom > site.height + 200.0 {
        return;
    }
    let edges = [top, (top + bottom) / 2.0, bottom].map(|y| site.edges(y));
    let left = edges.iter().fold(f32::MAX, |left, edge| left.min(edge[0])) - JUT - 15.0;
    let right = edges.iter().fold(f32::MIN, |right, edge| right.max(edge[1])) + JUT + 15.0;
    let column = |x: f32| ((lens.origin + x * lens.scale) as usize).min(image.width() as usize);
    let columns = column(left)..column(right);

    // A small frame is carved finer than its pixels, or the holds would fall between them.
    let fineness = ((0.9 / lens.scale) as usize + 1).min(4);
    let step = 1.0 / (lens.scale * fineness as f32);
    let margin = (LONGEST_SHADOW / step) as usize + 1;
    let first =
        Vec2::new(lens.x(columns.start), top) + Vec2::new(-0.5, 0.5) * (1.0 / lens.scale - step);
    let corner = first + Vec2::new(-step, margin as f32 * step);
    let size = [columns.len() * fineness + 2 + LANES, rows * fineness + margin + 1];
    let relief = Relief::carve(site, corner, step, size, lens.is_fine());
    let mut surface = Surface::new(site, relief, lens.is_fine());

    let mut samples = vec![vec![0; columns.len() * fineness]; fineness];
    for y in 0..rows {
        for (part, pixels) in samples.iter_mut().enumerate() {
            let row = margin + y * fineness + part;
            surface.weather_row(row, y == 0 && part == 0);
            dispatch!(Level::new(), simd => surface.shade_row(simd, row, top_row + y as i32, pixels));
        }
        shrink(&samples, &mut image.row_mut(y)[columns.clone()]);
    }
}

/// Makes each pixel the mean of a square of samples, of which there are at most 16.
fn shrink(samples: &[Vec<u32>], pixels: &mut [u32]) {
    let side = samples.len();
    if side == 1 {
        return pixels.copy_from_slice(&samples[0]);
    }
    for (x, pixel) in pixels.iter_mut().enumerate() {
        let mut sums = [0; 4];
        for sample in samples.iter().flat_map(|row| &row[x * side..][..side]) {
            sums.iter_mut()
                .zip(sample.to_le_bytes())
                .for_each(|(sum, byte)| *sum += usize::from(byte));
        }
        *pixel = u32::from_le_bytes(sums.map(|sum| (sum / (side * side)) as u8));
    }
}

/// For each sample, the depth below which the sun does not reach. Each row inherits it from the
/// row above, a little to the sunny side, which also softens a shadow as it lengthens.
fn cast_shadows(relief: &Relief, sun_side: f32) -> Vec<f32> {
    let (width, descent) = (relief.width, RAY_INWARD * relief.step);
    let mut shadows = relief.depth.clone();
    for row in 1..relief.height {
        let (above, here) = shadows[(row - 1) * width..].split_at_mut(width);
        let sunward = if sun_side < 0.0 { &above[..] } else { &above[2..] };
        for ((here, above), sunward) in here[1..width - 1].iter_mut().zip(&above[1..]).zip(sunward)
        {
            let ray = above + (sunward - above) * RAY_SIDEWAYS - descent;
            *here = if ray > *here { ray } else { *here };
        }
    }
    shadows
}

struct Surface<'a> {
    site: &'a Site,
    relief: Relief,
    shadows: Vec<f32>,
    is_fine: bool,
    /// Along the row in hand: broad patches of colour, beds, water streaks and lichen.
    patches: Vec<f32>,
    beds: Vec<f32>,
    streaks: Vec<f32>,
    lichen: Vec<f32>,
}

impl<'a> Surface<'a> {
    fn new(site: &'a Site, relief: Relief, is_fine: bool) -> Self {
        let shadows = cast_shadows(&relief, site.open_side);
        let [patches, beds, streaks, lichen] = [(); 4].map(|()| vec![0.0; relief.width]);
        Self { site, relief, shadows, is_fine, patches, beds, streaks, lichen }
    }

    fn weather_row(&mut self, row: usize, is_first: bool) {
        let Self { site: Site { noise, dip, .. }, relief, patches, .. } = self;
        let y = relief.y(row);
        // These two change little from row to row.
        if is_first || row.is_multiple_of(relief.stride(1.5)) {
            fill_smoothly(patches, relief.stride(6.0), |at| {
                noise.at(relief.x(at) / 210.0, y / 260.0)
            });
            fill_smoothly(&mut self.streaks, relief.stride(1.6), |at| {
                noise.at(relief.x(at) / 46.0, y / 700.0)
            });
        }
        let patch = |column: usize| patches[column.min(relief.width - 1)];
        fill_smoothly(&mut self.beds, relief.stride(7.0), |column| {
            let x = relief.x(column);
            noise.at(x / 1500.0, (y - *dip * x) / 120.0 + 0.05 * patch(column))
        });
        if self.is_fine {
            fill_smoothly(&mut self.lichen, relief.stride(1.1), |column| match patch(column) {
                bare if bare < 0.15 => 0.0,
                patch => noise.at(relief.x(column) / 11.0, y / 11.0) + 0.8 * patch - 0.88,
            });
        }
    }

    /// Premultiplied pixels for a row of the relief, from its second column on.
    #[inline(always)]
    fn shade_row<S: Simd>(&self, simd: S, row: usize, grain_row: i32, pixels: &mut [u32]) {
        let Self { site, relief, .. } = self;
        let grain = if self.is_fine { 7.0 * site.light.ambient.y } else { 0.0 };
        for (chunk, pixels) in pixels.chunks_mut(LANES).enumerate() {
            let column = 1 + chunk * LANES;
            let index = row * relief.width + column;
            let blocks = wide::load(simd, &relief.blocks, index);
            let across = wide::load(simd, &relief.depth, index - 1)
                - wide::load(simd, &relief.depth, index + 1);
            let upward = wide::load(simd, &relief.depth, index + relief.width)
                - wide::load(simd, &relief.depth, index - relief.width);
            let outward = 2.0 * relief.step;
            let length = (across * across + upward * upward + outward * outward).sqrt();
            let (facing_sun, facing_up) = (
                (across * (0.6 * site.open_side) + upward * 0.56 + outward * 0.57) / length,
                upward / length,
            );
            let clearance =
                wide::load(simd, &relief.depth, index) - wide::load(simd, &self.shadows, index);
            let direct = facing_sun.max(0.0) * wide::ease(clearance * 0.6 + 1.0) * 1.2;

            let mark = wide::load(simd, &relief.marks, index);
            let openness =
                (wide::ease(blocks * (1.0 / 24.0)) * 0.42 + 0.6) * (mark.min(0.0) * 0.62 + 1.0);
            let worn = wide::unit(mark) * wide::unit(facing_up * 0.75 + 0.22);
            let albedo = self.albedo(simd, column, wide::load(simd, &relief.tint, index));
            let tones = albedo
                .mix(
                    Tones::splat(simd, site.hold_tone),
                    (worn + wide::unit(mark) * site.hold_paint).min(1.0),
                )
                .lit(
                    (site.light.ambient, (facing_up * 0.2 + 0.95) * openness),
                    (site.light.sun, direct * (openness * 0.6 + 0.4)),
                );
            let colour = tones.pixels(wide::speckle(simd, column, grain_row) * grain);
            // The outline is one sample wide, however gently the rock comes down to it.
            let slope = (across.abs() + upward.abs()).max(0.05).min(4.0 * relief.step) * 0.5;
            let coverage = wide::weights(wide::unit(blocks / slope));
            wide::write(wide::blend(simd, u32x8::splat(simd, 0), colour, coverage), pixels);
        }
    }

    #[inline(always)]
    fn albedo<S: Simd>(&self, simd: S, column: usize, tint: f32x8<S>) -> Tones<S> {
        let stone = &self.site.stone;
        let patch = wide::load(simd, &self.patches, column);
        let bed = wide::load(simd, &self.beds, column) * (0.8 * stone.strata);
        let paleness = wide::unit(tint * 0.55 + patch * 0.35 + bed + 0.24);
        let streak = wide::load(simd, &self.streaks, column) - patch * 0.5 - tint * 0.35;
        let lichen = wide::ease(wide::load(simd, &self.lichen, column) * 6.0);
        Tones::splat(simd, stone.dark)
            .mix(Tones::splat(simd, stone.pale), paleness)
            .mix(Tones::splat(simd, stone.stain), wide::ease(streak * 1.7) * 0.5)
            .mix(Tones::splat(simd, LICHEN), lichen * 0.36)
    }
}
