//! Shapes that swim under the lily pads.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use raster::two_d::Shape;

use super::patch::STRIP;
use super::surface::{PackedSurface, Surface};

/// What floats on a pond.
#[derive(Clone, Copy)]
pub(in crate::escapist) struct Cover<'a> {
    surfaces: &'a [PackedSurface],
    /// For each strip of rows, a bit for each 64th of the width that has anything afloat.
    leafy: Option<&'a [u64]>,
    width: usize,
    opacity: f32,
}

impl<'a> Cover<'a> {
    pub(super) fn new(surfaces: &'a [PackedSurface], width: u32, opacity: f32) -> Self {
        Self { surfaces, leafy: None, width: width as usize, opacity }
    }

    /// The same, knowing where there is open water. Shapes there need not wait for its surfaces.
    pub(super) fn with_leafy(self, leafy: &'a [u64]) -> Self {
        Self { leafy: Some(leafy), ..self }
    }

    /// The bits of `leafy` that stand for some columns of a frame of some width.
    pub(super) fn bits([first, last]: [usize; 2], width: usize) -> u64 {
        let [first, last] = [first, last].map(|column| (column * 64 / width.max(1)).min(63));
        (u64::MAX << first) & (u64::MAX >> (63 - last))
    }

    fn is_open(self, shape: impl Shape) -> bool {
        let heights = shape.heights();
        let [top, bottom] = heights.map(|y| y as usize / STRIP);
        let bits = Self::bits(shape.span(heights).map(|x| x as usize), self.width);
        self.leafy
            .is_some_and(|strips| strips.iter().take(bottom + 1).skip(top).all(|it| it & bits == 0))
    }

    /// A shape as it shows from under this, which hides a share of it.
    pub(in crate::escapist) fn over(self, shape: impl Shape, hides: f32) -> impl Shape {
        let surfaces = if self.is_open(shape) { &[] } else { self.surfaces };
        Under { shape, cover: Self { surfaces, opacity: self.opacity * hides, ..self } }
    }
}

#[derive(Clone, Copy)]
struct Under<'a, T> {
    shape: T,
    cover: Cover<'a>,
}

impl<T: Shape> Shape for Under<'_, T> {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.shape.heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.shape.span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        self.sample(x, y, u32x8::splat(x.simd, 0)).0
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, x: f32x8<S>, y: f32, colour: u32x8<S>) -> (f32x8<S>, u32x8<S>) {
        let Cover { surfaces, width, opacity, .. } = self.cover;
        let first = y as u32 as usize * width + x[0] as u32 as usize;
        let eight = surfaces
            .get(first..)
            .and_then(<[PackedSurface]>::first_chunk)
            .unwrap_or(&[PackedSurface::NONE; 8]);
        let (coverage, colours) = self.shape.sample(x, y, colour);
        (coverage.min(1.0) * (Surface::afloat(x.simd, eight) * -opacity + 1.0), colours)
    }
}
