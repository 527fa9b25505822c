//! Lights the rock's relief, and colours it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
use glam::Vec2;
use raster::Image;
use raster::colour::eight::{self, Tones};
use raster::colour::{CLEAR, Colour, Tone, mean, tone};
use raster::noise::{Smoothed, speckle_row};
use raster::wide::{self, LANES};
use sim_kit::math::ease;

use super::camera::Lens;
use super::grid::Grid;
use super::holds;
use super::relief::{JUT, Relief};
use super::site::Site;

/// How far above a band the rock can be that shades it.
const LONGEST_SHADOW: f32 = 24.0;
/// The ground hides all rock below this height.
const BURIED: f32 = -10.0;
const LICHEN: Tone = tone(0xa9ad62);

/// `relief` is scratch space.
pub(super) fn paint(
    site: &Site,
    lens: &Lens,
    image: &mut Image,
    top_row: i32,
    relief: &mut Relief,
) {
    let rows = lens.rows_above(BURIED, image, top_row);
    let (top, bottom) = (lens.y(top_row), lens.y(top_row + rows as i32));
    if rows == 0 || bottom > site.height + 200.0 {
        return;
    }
    let edges = [top, (top + bottom) / 2.0, bottom].map(|y| site.edges(y));
    let left = edges.iter().fold(f32::MAX, |left, edge| left.min(edge[0])) - JUT - 15.0;
    let right = edges.iter().fold(f32::MIN, |right, edge| right.max(edge[1])) + JUT + 15.0;
    let columns = lens.column(left)..lens.column(right);

    // A small frame is carved finer than its pixels, or the holds would fall between them.
    let fineness =
        if lens.is_wide() && lens.is_fine() { 1 } else { ((0.9 / lens.scale) as usize + 1).min(4) };
    let step = 1.0 / (lens.scale * fineness as f32);
    let margin = (LONGEST_SHADOW / step) as usize + 1;
    let first =
        Vec2::new(lens.x(columns.start), top) + Vec2::new(-0.5, 0.5) * (1.0 / lens.scale - step);
    let corner = first + Vec2::new(-step, margin as f32 * step);
    let size = [columns.len() * fineness + 2 + LANES, rows * fineness + margin + 1];
    relief.carve(site, Grid::new(site, corner, step, size), lens.is_fine());
    holds::carve(site, relief);
    relief.cast_shadows(site.open_side);
    let mut surface = Surface::new(site, relief, lens.is_fine());

    let mut samples = vec![vec![CLEAR; columns.len() * fineness]; fineness];
    for y in 0..rows {
        for (part, pixels) in samples.iter_mut().enumerate() {
            let row = margin + y * fineness + part;
            surface.move_to(row);
            dispatch!(Level::new(), simd => surface.shade_row(simd, row, top_row + y as i32, pixels));
        }
        shrink(&samples, &mut image.row_mut(y)[columns.clone()]);
    }
}

/// Makes each pixel the mean of a square of samples.
fn shrink(samples: &[Vec<Colour>], pixels: &mut [Colour]) {
    let side = samples.len();
    if side == 1 {
        return pixels.copy_from_slice(&samples[0]);
    }
    for (x, pixel) in pixels.iter_mut().enumerate() {
        *pixel = mean(samples.iter().flat_map(|row| &row[x * side..][..side]).copied());
    }
}

struct Surface<'a> {
    site: &'a Site,
    relief: &'a Relief,
    is_fine: bool,
    /// Broad patches of colour, beds, water streaks and lichen.
    patches: Smoothed,
    beds: Smoothed,
    streaks: Smoothed,
    lichen: Smoothed,
}

impl<'a> Surface<'a> {
    fn new(site: &'a Site, relief: &'a Relief, is_fine: bool) -> Self {
        let grid = &relief.grid;
        let [patches, beds, streaks, lichen] = [[6.0, 6.0], [7.0, 2.0], [1.6, 8.0], [1.1, 1.1]]
            .map(|spacing| Smoothed::new(grid.width, spacing.map(|size| grid.stride(size))));
        Self { site, relief, is_fine, patches, beds, streaks, lichen }
    }

    fn move_to(&mut self, row: usize) {
        let (Site { noise, dip, .. }, grid) = (self.site, &self.relief.grid);
        let noise_of = |[wide, high]: [f32; 2]| {
            move |column, row| noise.at(grid.x(column) / wide, grid.y(row) / high)
        };
        self.patches.move_to(row, noise_of([210.0, 260.0]));
        self.streaks.move_to(row, noise_of([46.0, 700.0]));
        self.beds.move_to(row, |column, row| {
            let x = grid.x(column);
            noise.at(x / 1500.0, (grid.y(row) - dip * x) / 120.0 + 0.05 * self.patches.at(column))
        });
        if self.is_fine {
            self.lichen.move_to(row, |column, row| match self.patches.at(column) {
                bare if bare < 0.15 => 0.0,
                patch => noise_of([11.0; 2])(column, row) + 0.8 * patch - 0.88,
            });
        }
    }

    /// Premultiplied pixels for a row of the relief, from its second column on.
    #[inline(always)]
    fn shade_row<S: Simd>(&self, simd: S, row: usize, grain_row: i32, pixels: &mut [Colour]) {
        let Self { site, relief, .. } = self;
        let Grid { width, step, .. } = relief.grid;
        let grain = if self.is_fine { 3.0 * site.light.ambient.y } else { 0.0 };
        // The face is in cool shade. The sun rakes it from the open side, and more strongly higher up.
        let (light, y) = (&site.light, relief.grid.y(row));
        let shade = light.ambient.lerp(light.zenith, 0.3) * Tone::new(1.06, 1.1, 1.3) + 0.06;
        let air = Tones::splat(simd, light.hills.lerp(light.mid_sky, 0.4).lerp(light.zenith, 0.25));
        let (height, edge) =
            (ease(y / site.height.max(900.0)), site.edges(y)[usize::from(site.open_side > 0.0)]);
        for (chunk, pixels) in pixels.chunks_mut(LANES).enumerate() {
            let column = 1 + chunk * LANES;
            let index = row * width + column;
            let blocks = wide::load(simd, &relief.blocks, index);
            let across = wide::load(simd, &relief.depth, index - 1)
                - wide::load(simd, &relief.depth, index + 1);
            let upward = wide::load(simd, &relief.depth, index + width)
                - wide::load(simd, &relief.depth, index - width);
            let outward = 2.0 * step;
            let length = (across * across + upward * upward + outward * outward).sqrt();
            let (facing_sun, facing_up) = (
                (across * (0.8 * site.open_side) + upward * 0.55 + outward * 0.1) / length,
                upward / length,
            );
            let clearance =
                wide::load(simd, &relief.depth, index) - wide::load(simd, &relief.shadows, index);
            let inward =
                wide::unit((-relief.grid.xs(simd, column) + edge) * (site.open_side / 520.0));
            let nearness = (-inward + 1.0) * (-inward + 1.0);
            let direct = wide::ease(facing_sun * 1.5 - 0.08)
                * wide::ease(clearance * 0.6 + 1.0)
                * (nearness * 0.78 + 0.1)
                * (0.85 + 0.3 * height);

            let mark = wide::load(simd, &relief.marks, index);
            let openness = (wide::ease(blocks * (1.0 / 24.0)) * 0.06 + 0.94)
                * (mark.min(0.0) * 0.62 + 1.0)
                * (inward * -0.36 + 1.0);
            let worn = wide::unit(mark);
            let albedo = self.albedo(simd, column, wide::load(simd, &relief.tint, index));
            let tones = albedo
                .mix(
                    Tones::splat(simd, site.hold_tone),
                    (worn * (0.7 + 3.0 * site.hold_paint)).min(1.0),
                )
                .lit(
                    (shade, (facing_up * 0.24 + facing_sun * 0.12 + worn * 0.06 + 0.92) * openness),
                    (light.sun * Tone::new(1.3, 1.02, 0.66), (direct * openness).max(worn * 0.36)),
                )
                .mix(air, f32x8::splat(simd, 0.28 - 0.1 * height))
                .mix(Tones::splat(simd, light.horizon), nearness * nearness * nearness * 0.05);
            let colour = tones.pixels(speckle_row(simd, column, grain_row) * grain);
            // The outline is one sample wide, however gently the rock comes down to it.
            let slope = (across.abs() + upward.abs()).max(step).min(4.0 * step) * 0.5;
            let coverage = eight::weights(wide::unit(blocks / slope));
            eight::write(eight::blend(u32x8::splat(simd, 0), colour, coverage), pixels);
        }
    }

    #[inline(always)]
    fn albedo<S: Simd>(&self, simd: S, column: usize, tint: f32x8<S>) -> Tones<S> {
        let stone = &self.site.stone;
        let patch = self.patches.load(simd, column);
        let bed = self.beds.load(simd, column) * (0.4 * stone.strata);
        let paleness = wide::unit(tint * 0.55 + patch * 0.35 + bed + 0.24);
        let streak = self.streaks.load(simd, column) - patch * 0.5 - tint * 0.35;
        let lichen = wide::ease(self.lichen.load(simd, column) * 6.0);
        Tones::splat(simd, stone.dark)
            .mix(Tones::splat(simd, stone.pale), paleness)
            .mix(Tones::splat(simd, stone.stain), wide::ease(streak * 1.7) * 0.16)
            .mix(Tones::splat(simd, LICHEN), lichen * 0.1)
    }
}
