//! Smooth discs, strokes and their kin: all that is flat and drawn frame after frame. Paths of any
//! form are for a [`Pen`](crate::Pen), which is slower and allocates.
//!
//! A shape says how much of a pixel it covers from its distance to the pixel's centre, eight
//! pixels at a time. Nothing is allocated. A pixel depends neither on the instruction set nor on
//! the clip, so any part of a picture can be redrawn exactly.

mod bands;
mod limb;
mod line;
mod shapes;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u32x8};

use crate::colour::OPAQUE;
use crate::wide::{self, LANES};
use crate::{Damage, Image, Rect};
pub use bands::Bands;
pub use limb::{Haze, Limb, Lit};
pub use shapes::{Crisp, Disc, Glow, Ring, Streak, Thread, Triangle};

/// An area with soft edges. Places are in pixels, so the first pixel's centre is at (0.5, 0.5).
pub trait Shape: Copy {
    /// Whether it is convex and of one colour. A block of pixels is then simply filled, if it
    /// covers the first row and the last.
    const IS_PLAIN: bool = false;

    /// The least and greatest y of any pixel centre that it covers at all.
    fn heights(&self) -> [f32; 2];

    /// The least and greatest x of any such centre between two heights.
    fn span(&self, heights: [f32; 2]) -> [f32; 2];

    /// How much it covers of the pixels with these centres. Below 0 counts as 0, above 1 as 1.
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S>;

    /// The coverage, and what becomes of the coat's colour there.
    #[inline(always)]
    fn sample<S: Simd>(&self, x: f32x8<S>, y: f32, colour: u32x8<S>) -> (f32x8<S>, u32x8<S>) {
        (self.coverage(x, y), colour)
    }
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

    fn hides(self) -> bool {
        !self.adds && self.opacity == 1.0
    }

    /// Eight pixels with these colours put on them, each by its weight in 256ths.
    #[inline(always)]
    fn over<S: Simd>(self, old: u32x8<S>, colours: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
        if self.adds {
            wide::add(old, colours, weights)
        } else {
            wide::blend(old, colours, weights)
        }
    }
}

/// Draws one shape, and tells `touched` of areas that hold every pixel changed.
pub fn draw(image: &mut Image, shape: impl Shape, coat: Coat, touched: impl FnMut(Rect)) {
    draw_within(image, image.bounds(), shape, coat, touched);
}

/// Like [`draw`], but leaves alone all pixels outside `clip`.
pub fn draw_within(
    image: &mut Image,
    clip: Rect,
    shape: impl Shape,
    coat: Coat,
    mut touched: impl FnMut(Rect),
) {
    let clip = clip.intersect(image.bounds());
    // Band by band, since the box around a long diagonal is mostly empty.
    let Range { start: mut top, end: bottom } = pixels_between(shape.heights(), clip.rows());
    while top < bottom {
        let below = (top + 1).next_multiple_of(Damage::TILE).min(bottom);
        let columns = pixels_between(shape.span([top as f32, below as f32]), clip.columns());
        touched(Rect::new(
            columns.start as i32,
            top as i32,
            columns.len() as u32,
            (below - top) as u32,
        ));
        top = below;
    }
    draw_at(Level::new(), image, clip, shape, coat);
}

fn draw_at(level: Level, image: &mut Image, clip: Rect, shape: impl Shape, coat: Coat) {
    dispatch!(level, simd => rasterize(simd, image, clip, shape, coat));
}

/// Draws a shape in blocks of up to eight by eight pixels. `clip` lies within the image.
#[inline(always)]
fn rasterize<S: Simd, T: Shape>(simd: S, image: &mut Image, clip: Rect, shape: T, coat: Coat) {
    let Range { start: mut top, end: bottom } = pixels_between(shape.heights(), clip.rows());
    let (width, pixels) = (image.width() as usize, image.pixels_mut());
    let (zero, colour) = (f32x8::splat(simd, 0.0), u32x8::splat(simd, coat.colour));
    let centre = |pixel: usize| pixel as i32 as f32 + 0.5;
    let mut block = [(colour, colour); LANES];
    while top < bottom {
        let rows = top..(top + LANES).min(bottom);
        top = rows.end;
        let heights = [centre(rows.start), centre(rows.end - 1)];
        let Range { start: mut next, end: right } =
            pixels_between(shape.span(heights), clip.columns());
        while next < right {
            let (left, x) = (next, wide::count(simd, next) + 0.5);
            next += LANES;
            if T::IS_PLAIN && coat.hides() && next <= right {
                let least = shape.coverage(x, heights[0]).min(shape.coverage(x, heights[1]));
                if least.simd_ge(1.0).all_true() {
                    for row in rows.clone() {
                        pixels[row * width + left..][..LANES].fill(coat.colour);
                    }
                    continue;
                }
            }
            // Lanes past the end of a row run into the next, which a weight of 0 leaves alone.
            let most = x.simd_lt(centre(right)).select(zero + coat.opacity * 256.0, zero);
            // In two passes, since the CPU overlaps short chains of steps better than long ones.
            let mut y = heights[0];
            for sample in &mut block[..rows.len()] {
                let (coverage, colours) = shape.sample(x, y, colour);
                // Written so that a coverage that is not a number counts as none.
                let weights = coverage.simd_gt(zero).select(coverage.min(1.0) * most + 0.5, zero);
                *sample = (colours, weights.to_int::<i32x8<S>>().bitcast());
                y += 1.0;
            }
            for (row, &(colours, weights)) in rows.clone().zip(&block) {
                let rest = &mut pixels[row * width + left..];
                // Knowing that the colour is constant spares some of the blending.
                let colours = if T::IS_PLAIN { colour } else { colours };
                match rest.first_chunk_mut() {
                    Some(eight) => {
                        let old = u32x8::load_array_ref(simd, eight);
                        coat.over(old, colours, weights).store_array(eight);
                    }
                    None => coat_last(simd, rest, coat, *colours, *weights),
                }
            }
        }
    }
}

/// For the very end of an image, where fewer than eight pixels are left.
#[cold]
#[inline(never)]
fn coat_last<S: Simd>(
    simd: S,
    pixels: &mut [u32],
    coat: Coat,
    colours: [u32; LANES],
    weights: [u32; LANES],
) {
    let (colours, weights) = (u32x8::load_array(simd, colours), u32x8::load_array(simd, weights));
    wide::write(coat.over(wide::read(simd, pixels), colours, weights), pixels);
}

/// The pixels among `all` whose centres are between two places.
#[inline(always)]
fn pixels_between(ends: [f32; 2], all: Range<usize>) -> Range<usize> {
    let pixel = |end: f32| (end + 0.5) as u32 as usize;
    pixel(ends[0]).max(all.start)..pixel(ends[1]).min(all.end)
}
