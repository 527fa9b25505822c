//! Smooth discs and their kin, for when there are too many for a [`Pen`](crate::Pen).
//!
//! A shape says how much of a pixel it covers from its distance to the pixel's centre, eight
//! pixels at a time. No path is built and nothing is allocated. The arithmetic is the same with
//! every instruction set, so the pixels are too.

mod bands;
mod shapes;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u8x32, u16x16, u32x8};

use crate::colour::OPAQUE;
use crate::{Damage, Image, Rect};
pub use bands::Bands;
pub use shapes::{Disc, Glow, Ring, Streak, Thread, Triangle};

const LANES: usize = 8;

/// An area with soft edges. Places are in pixels, so the first pixel's centre is at (0.5, 0.5).
pub trait Shape: Copy {
    /// The least and greatest y of any pixel centre that it covers at all.
    fn heights(&self) -> [f32; 2];

    /// The least and greatest x of any such centre between two heights.
    fn span(&self, heights: [f32; 2]) -> [f32; 2];

    /// How much it covers of the pixels with these centres. Below 0 counts as 0, above 1 as 1.
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S>;
}

/// A colour, and how it goes onto what is there.
#[derive(Clone, Copy, Debug)]
pub struct Coat {
    colour: u32,
    opacity: f32,
    adds: bool,
}

impl Coat {
    /// Paint, which hides what is under it as far as `opacity` goes, from 0 to 1.
    pub fn paint(colour: u32, opacity: f32) -> Self {
        Self { colour: colour | OPAQUE, opacity: opacity.clamp(0.0, 1.0), adds: false }
    }

    /// Light, which is added to what is under it.
    pub fn light(colour: u32, strength: f32) -> Self {
        Self { adds: true, ..Self::paint(colour, strength) }
    }
}

/// Draws one shape, and tells `touched` of areas that hold every pixel changed.
pub fn draw(image: &mut Image, shape: impl Shape, coat: Coat, mut touched: impl FnMut(Rect)) {
    // Band by band, since the box around a long diagonal is mostly empty.
    let [mut top, bottom] = pixels_between(shape.heights(), image.height());
    while top < bottom {
        let end = (top + 1).next_multiple_of(Damage::TILE).min(bottom);
        let [left, right] = pixels_between(shape.span([top as f32, end as f32]), image.width());
        touched(Rect {
            left: left as i32,
            top: top as i32,
            right: right as i32,
            bottom: end as i32,
        });
        top = end;
    }
    draw_at(Level::new(), image, shape, coat);
}

fn draw_at(level: Level, image: &mut Image, shape: impl Shape, coat: Coat) {
    dispatch!(level, simd => rasterize(simd, image, 0..usize::MAX, shape, coat));
}

/// Draws the part of a shape that lies in some rows, in blocks of up to eight by eight pixels.
#[inline(always)]
fn rasterize<S: Simd>(
    simd: S,
    image: &mut Image,
    rows: Range<usize>,
    shape: impl Shape,
    coat: Coat,
) {
    let width = image.width();
    let [top, bottom] = pixels_between(shape.heights(), image.height());
    let (mut top, bottom) = (top.max(rows.start), bottom.min(rows.end));
    let centres = f32x8::from_fn(simd, |lane| lane as f32 + 0.5);
    let (pixels, zero) = (image.pixels_mut(), f32x8::splat(simd, 0.0));
    let place = |pixel: usize| pixel as i32 as f32;
    while top < bottom {
        let below = (top + LANES).min(bottom);
        let span = shape.span([place(top) + 0.5, place(below) - 0.5]);
        let [mut left, right] = pixels_between(span, width);
        while left < right {
            let (x, mut y) = (centres + place(left), place(top) + 0.5);
            // Lanes past the end of a row run into the next, which a weight of 0 leaves alone.
            let most = x.simd_lt(place(right)).select(zero + coat.opacity * 256.0, zero);
            for row in top..below {
                // Written so that a coverage that is not a number counts as none.
                let coverage = shape.coverage(x, y);
                let weights = coverage.simd_gt(zero).select(coverage.min(1.0), zero) * most + 0.5;
                let weights = weights.to_int::<i32x8<S>>().bitcast();
                let rest = &mut pixels[row * width as usize + left..];
                match rest.first_chunk_mut() {
                    Some(eight) => blend(simd, eight, weights, coat),
                    None => blend_last(simd, rest, weights, coat),
                }
                y += 1.0;
            }
            left += LANES;
        }
        top = below;
    }
}

/// For the very end of an image, where fewer than eight pixels are left.
#[cold]
#[inline(never)]
fn blend_last<S: Simd>(simd: S, pixels: &mut [u32], weights: u32x8<S>, coat: Coat) {
    let mut eight = [0; LANES];
    eight[..pixels.len()].copy_from_slice(pixels);
    blend(simd, &mut eight, weights, coat);
    pixels.copy_from_slice(&eight[..pixels.len()]);
}

/// Puts a coat on eight pixels, each by its weight in 256ths.
#[inline(always)]
fn blend<S: Simd>(simd: S, pixels: &mut [u32; LANES], weights: u32x8<S>, coat: Coat) {
    // A 16-bit lane works on its low byte and its high byte in turn.
    let weights: u16x16<S> = (weights | (weights << 16)).bitcast();
    let old: u16x16<S> = u32x8::load_array_ref(simd, pixels).bitcast();
    let colour: u16x16<S> = u32x8::splat(simd, coat.colour).bitcast();
    let (low, high) = ((colour & 0xff) * weights + 128, (colour >> 8) * weights + 128);
    let new: u32x8<S> = if coat.adds {
        let light: u8x32<S> = ((low >> 8) | (high & 0xff00)).bitcast();
        light.saturating_add(old.bitcast::<u8x32<S>>()).bitcast()
    } else {
        let rest = u16x16::splat(simd, 256) - weights;
        (((low + (old & 0xff) * rest) >> 8) | ((high + (old >> 8) * rest) & 0xff00)).bitcast()
    };
    new.store_array(pixels);
}

/// The first pixel, and one past the last, whose centre is between two places.
#[inline(always)]
fn pixels_between(ends: [f32; 2], count: u32) -> [usize; 2] {
    let pixel = |end: f32| ((end + 0.5) as u32).min(count) as usize;
    [pixel(ends[0]), pixel(ends[1])]
}
