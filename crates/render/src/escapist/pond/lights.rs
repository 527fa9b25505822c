//! The light that fish throw on a pond, worked out in 16-bit lanes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, u16x16, u32x16};
use glam::Vec2;
use raster::colour::{self, BLACK, Colour, channels};
use raster::curves::positive;
use raster::{Canvas, Image, Rect};

use super::shimmer::{FULL, Shimmer};
use super::surface::{PackedSurface, RUN, Surfaces, halves};

/// The brightness of a leaf that is lit from beneath.
const THROUGH_LEAF: u16 = FULL * 5 / 4;
/// A light's reach, in the fixed point of distances from it.
const REACH: i16 = 128;
/// With a lesser reach, distances along a run would overflow.
const LEAST_REACH: f32 = 1.5;

/// Measured in pixels.
#[derive(Clone, Copy)]
pub(in crate::escapist) struct PondLight {
    pub(in crate::escapist) centre: Vec2,
    pub(in crate::escapist) reach: f32,
    pub(in crate::escapist) colour: Colour,
    /// From 0 to 1, at which what lies right under it shows about as in daylight.
    pub(in crate::escapist) strength: f32,
}

/// What is the same in each row that a light reaches.
struct Beam<'a, S: Simd> {
    centre: Vec2,
    /// Sixteenths of the fixed point of distances, to a pixel.
    per_pixel: f32,
    /// How far each pixel of a run is from its first, in those sixteenths.
    ramp: i16x16<S>,
    /// Red, green and blue, to 255.
    colour: [u16; 3],
    surfaces: &'a [PackedSurface],
    shimmer: &'a Shimmer,
}

impl PondLight {
    /// Lights the pond's `surfaces` in a band of rows of its image.
    pub(super) fn shine(
        &self,
        surfaces: &[PackedSurface],
        shimmer: &Shimmer,
        canvas: &mut Canvas<'_>,
    ) {
        if self.reach < LEAST_REACH {
            return;
        }
        let band = canvas.clip();
        // The row nearest to the centre is the widest.
        let widest = self.in_row((self.centre.y as i32).clamp(band.top, band.bottom - 1));
        let area = Rect { top: band.top, bottom: band.bottom, ..widest };
        canvas.edit(area, |image, area| self.shine_within(area, surfaces, shimmer, image));
    }

    fn shine_within(
        &self,
        area: Rect,
        surfaces: &[PackedSurface],
        shimmer: &Shimmer,
        image: &mut Image,
    ) {
        fetch(surfaces, image, area);
        let colour = channels(colour::mix(BLACK, self.colour, self.strength)).map(u16::from);
        let per_pixel = 16.0 * f32::from(REACH) / self.reach;
        dispatch!(Level::new(), simd => {
            let ramp = i16x16::from_fn(simd, |lane| lane as i16) * (per_pixel + 0.5) as i16;
            let beam = Beam { centre: self.centre, per_pixel, ramp, colour, surfaces, shimmer };
            for y in area.top..area.bottom {
                beam.shine(simd, self.in_row(y).intersect(area), image);
            }
        });
    }

    /// The pixels that it reaches in a row.
    #[inline(always)]
    pub(super) fn in_row(&self, y: i32) -> Rect {
        let down = y as f32 + 0.5 - self.centre.y;
        let across = positive(self.reach * self.reach - down * down).sqrt();
        let edge = |to_edge: f32| (self.centre.x + to_edge + 0.5) as i32;
        Rect { left: edge(-across), top: y, right: edge(across), bottom: y + 1 }
    }
}

impl<S: Simd> Beam<'_, S> {
    /// Lights part of a row. The image is taken in whole runs, so what is left over at its very
    /// end is never lit.
    #[inline(always)]
    fn shine(&self, simd: S, lit: Rect, image: &mut Image) {
        let first = lit.top as usize * image.width() as usize + lit.left as usize;
        let (pixels, surfaces) =
            (image.pixels_mut().as_chunks_mut().0, self.surfaces.as_chunks().0);
        let runs = first / RUN..(first + lit.width() as usize).div_ceil(RUN).min(pixels.len());
        let left = lit.left - (first % RUN) as i32;
        let away = (Vec2::new(left as f32, lit.top as f32) + 0.5 - self.centre) * self.per_pixel;
        let down = ((away.y / 16.0) as i16).clamp(-REACH, REACH);
        let (mut along, step) =
            ((away.x * 256.0) as i32, (self.per_pixel * (RUN * 256) as f32) as i32);
        // The first run starts before the part, and the last may go on into another row.
        let mut x = u16x16::from_fn(simd, |lane| lane as u16) - (first % RUN) as u16;
        let mut net = self.shimmer.along(left, lit.top as usize);
        for (pixels, surfaces) in pixels[runs.clone()].iter_mut().zip(&surfaces[runs]) {
            let across = ((self.ramp + (along >> 8) as i16) >> 4).max(-REACH).min(REACH);
            let surfaces = Surfaces::load(simd, surfaces);
            let through =
                surfaces.are_afloat().select(u16x16::splat(simd, THROUGH_LEAF), net.next_run(simd));
            let gain = gain(across, down, surfaces, through);
            let gain = x.simd_lt(lit.width() as u16).select(gain, u16x16::splat(simd, 0));
            self.add(gain, surfaces, pixels);
            (along, x) = (along.wrapping_add(step), x + RUN as u16);
        }
    }

    /// Adds the surfaces' colours, times the light's and `gain`.
    #[inline(always)]
    fn add(&self, gain: u16x16<S>, surfaces: Surfaces<S>, pixels: &mut [Colour; RUN]) {
        let pixels: &mut [u32; RUN] = bytemuck::must_cast_mut(pixels);
        let (low, high) = halves(gain.simd, pixels);
        let [red, green, blue] = surfaces.in_light(self.colour);
        let low = screen(low & 0xff, blue, gain) | (screen(low >> 8, green, gain) << 8);
        let high = screen(high & 0xff, red, gain) | 0xff00;
        low.zip_low(high).combine(low.zip_high(high)).bitcast::<u32x16<S>>().store_array(pixels);
    }
}

/// Reads a little from each cache line of an area. After a frame's sleep its short rows come from
/// memory much sooner like this, all at once, than one by one between the work on them.
fn fetch(surfaces: &[PackedSurface], image: &Image, area: Rect) {
    let surfaces: &[u32] = bytemuck::must_cast_slice(surfaces);
    let (pixels, width) = (image.words(), image.width() as usize);
    let mut all = 0;
    for y in area.rows() {
        for x in area.columns().step_by(RUN).chain([area.right as usize - 1]) {
            all ^= surfaces[y * width + x] ^ pixels[y * width + x];
        }
    }
    std::hint::black_box(all);
}

/// How brightly surfaces are lit, at a distance `across` and `down` from a light.
#[inline(always)]
fn gain<S: Simd>(
    across: i16x16<S>,
    down: i16,
    surfaces: Surfaces<S>,
    through: u16x16<S>,
) -> u16x16<S> {
    let inside: u16x16<S> =
        ((-across * across + (REACH * REACH - 1 - down * down)).max(0) >> 6).bitcast();
    // The further from the light, the more it rakes across slopes.
    let [slope_across, slope_down] = surfaces.slopes();
    let facing =
        (-((slope_across * across + slope_down * down) >> 4) + FULL as i16).max(0).min(255);
    let shade = ((facing.bitcast::<u16x16<S>>() * through) >> 6).min(255);
    (((inside * inside) >> 8) * shade) >> 8
}

/// Light takes a share of the room that is left in a channel, so it is slow to burn out.
#[inline(always)]
fn screen<S: Simd>(old: u16x16<S>, colour: u16x16<S>, gain: u16x16<S>) -> u16x16<S> {
    old + (((old ^ 0xff) * ((colour * gain) >> 6).min(256) + 128) >> 8)
}

#[cfg(test)]
mod tests {
    use raster::Damage;
    use raster::colour::{Tone, hex};

    use super::*;
    use crate::escapist::pond::surface::Surface;

    #[test]
    fn light_agrees_with_plain_arithmetic_up_to_every_edge() {
        let surface =
            Surface { colour: Tone::new(0.6, 0.5, 0.4), slope: Vec2::new(0.3, -0.2), afloat: 1.0 };
        for (x, y, reach) in
            [(40.0, 30.0, 25.0), (2.5, 60.0, 90.0), (82.0, 0.0, 9.0), (50.2, 9.9, 1.6)]
        {
            let light =
                PondLight { centre: Vec2::new(x, y), reach, colour: hex(0xff80c0), strength: 0.8 };
            let (mut image, surfaces) = (Image::new(83, 64), vec![surface.pack(0.0); 83 * 64]);
            let mut noted = Damage::with_tile(83, 64, 1);
            let mut canvas = Canvas::new(&mut image).noting(&mut noted);
            light.shine(&surfaces, &Shimmer::new(1.0, 1.0), &mut canvas);
            for (index, &pixel) in (0..).zip(image.pixels()) {
                let (x, y) = (index % 83, index / 83);
                let away = (Vec2::new(x as f32, y as f32) + 0.5 - light.centre) / reach;
                let inside = positive(1.0 - away.length_squared());
                let gain = inside * inside * positive(1.0 - 4.0 * surface.slope.dot(away)) * 1.25;
                let expected = surface.colour * light.colour.tone() * 0.8 * gain * 255.0;
                let found = Tone::from(channels(pixel).map(f32::from));
                assert!(found.abs_diff_eq(expected, 12.0), "{found} for {expected} at {x}, {y}");
                assert!(pixel == BLACK || noted.rects().any(|area| area.contains(x, y)));
            }
        }
    }
}
