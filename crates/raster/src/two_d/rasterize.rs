use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u32x8};

use super::Shape;
use crate::colour::{Colour, eight};
use crate::curves::{ROUNDER, positive};
use crate::wide::{self, LANES};
use crate::{Image, Rect};

/// A colour, and how it goes onto what is there.
#[derive(Clone, Copy, Debug)]
pub struct Coat {
    pub(super) colour: Colour,
    pub(super) opacity: f32,
    pub(super) adds: bool,
}

impl Coat {
    /// Paint, which hides what is under it as far as `opacity` goes, from 0 to 1.
    pub fn paint(colour: Colour, opacity: f32) -> Self {
        Self { colour, opacity: opacity.clamp(0.0, 1.0), adds: false }
    }

    /// Light, which is added to what is under it.
    pub fn light(colour: Colour, strength: f32) -> Self {
        Self { adds: true, ..Self::paint(colour, strength) }
    }

    fn hides(self) -> bool {
        !self.adds && self.opacity == 1.0
    }

    /// Puts colours on the first eight of some pixels.
    #[inline(always)]
    fn lay<S: Simd>(self, pixels: &mut [Colour], colours: u32x8<S>, weights: u32x8<S>) {
        match bytemuck::must_cast_slice_mut(pixels).first_chunk_mut() {
            Some(words) => {
                let old = u32x8::load_array_ref(colours.simd, words);
                self.over(old, colours, weights).store_array(words);
            }
            None => coat_last(colours.simd, pixels, self, *colours, *weights),
        }
    }

    /// Eight pixels with these colours put on them, each by its weight in 256ths.
    #[inline(always)]
    fn over<S: Simd>(self, old: u32x8<S>, colours: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
        if self.adds {
            eight::add(old, colours, weights)
        } else {
            // To the nearest, or a place that is painted many times would drift toward black.
            eight::weighted_sum::<S, 128>(old, colours, weights)
        }
    }
}

/// What becomes of a pixel that a shape covers in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edges {
    /// It gets that part of the coat.
    Smooth,
    /// It gets all of the coat if its centre is in the shape, and otherwise none.
    Hard,
}

/// Draws one shape. `clip` lies within the image.
pub(crate) fn draw(
    level: Level,
    image: &mut Image,
    clip: Rect,
    shape: impl Shape,
    coat: Coat,
    edges: Edges,
    touched: &mut dyn FnMut(Rect),
) {
    dispatch!(level, simd => rasterize(simd, image, clip, shape, coat, edges, Some(touched)));
}

/// Draws a shape in blocks of up to eight by eight pixels, and tells `touched` of each run of blocks
/// that it shows in. `clip` lies within the image.
#[inline(always)]
pub(super) fn rasterize<S: Simd, T: Shape>(
    simd: S,
    image: &mut Image,
    clip: Rect,
    shape: T,
    coat: Coat,
    edges: Edges,
    mut touched: Option<&mut dyn FnMut(Rect)>,
) {
    let Range { start: mut top, end: bottom } = pixels_between(shape.heights(), clip.rows());
    let (width, pixels) = (image.width() as usize, image.pixels_mut());
    let (zero, colour) = (f32x8::splat(simd, 0.0), u32x8::splat(simd, coat.colour.word()));
    let centre = |pixel: usize| pixel as i32 as f32 + 0.5;
    let mut block = [(colour, colour); LANES];
    while top < bottom {
        let rows = top..(top + LANES).min(bottom);
        top = rows.end;
        let heights = [centre(rows.start), centre(rows.end - 1)];
        let Range { start: mut next, end: right } =
            pixels_between(shape.span(heights), clip.columns());
        let (mut run, is_noted) = (next, touched.is_some());
        let mut end_run = |run: usize, end: usize| {
            if let Some(touched) = touched.as_mut().filter(|_| run < end) {
                touched(Rect::new(
                    run as i32,
                    rows.start as i32,
                    (end - run) as u32,
                    rows.len() as u32,
                ));
            }
        };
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
            let (mut y, mut any) = (heights[0], u32x8::splat(simd, 0));
            for sample in &mut block[..rows.len()] {
                *sample = weigh(&shape, (x, y), colour, most, edges);
                (y, any) = (y + 1.0, any | sample.1);
            }
            if is_noted && any.simd_eq(0).all_true() {
                end_run(std::mem::replace(&mut run, next), left);
                continue;
            }
            for (row, &(colours, weights)) in rows.clone().zip(&block) {
                // Knowing that the colour is constant spares some of the blending.
                let colours = if T::IS_PLAIN { colour } else { colours };
                coat.lay(&mut pixels[row * width + left..], colours, weights);
            }
        }
        end_run(run, right);
    }
}

/// The colours of eight pixels of a shape, and their weights, which are `most` where it covers them.
#[inline(always)]
fn weigh<S: Simd>(
    shape: &impl Shape,
    (x, y): (f32x8<S>, f32),
    colour: u32x8<S>,
    most: f32x8<S>,
    edges: Edges,
) -> (u32x8<S>, u32x8<S>) {
    let ((coverage, colours), zero) = (shape.sample(x, y, colour), f32x8::splat(x.simd, 0.0));
    let coverage = match edges {
        Edges::Smooth => coverage,
        Edges::Hard => coverage.simd_gt(0.5).select(zero + 1.0, zero),
    };
    // Written so that a coverage that is not a number counts as none.
    let coverage = coverage.simd_gt(zero).select(coverage, zero).min(1.0);
    (colours, (coverage * most + 0.5).to_int::<i32x8<S>>().bitcast())
}

/// For the very end of an image, where fewer than eight pixels are left.
#[cold]
#[inline(never)]
fn coat_last<S: Simd>(
    simd: S,
    pixels: &mut [Colour],
    coat: Coat,
    colours: [u32; LANES],
    weights: [u32; LANES],
) {
    let (colours, weights) = (u32x8::load_array(simd, colours), u32x8::load_array(simd, weights));
    eight::write(coat.over(eight::read(simd, pixels), colours, weights), pixels);
}

/// The pixels among `all` whose centres are between two places.
#[inline(always)]
pub(super) fn pixels_between(ends: [f32; 2], all: Range<usize>) -> Range<usize> {
    // This rounds far sooner than `as` does.
    let pixel = |end: f32| ((positive(end) + ROUNDER).to_bits() - ROUNDER.to_bits()) as usize;
    pixel(ends[0]).max(all.start)..pixel(ends[1]).min(all.end)
}
