//! Shapes that swim under the lily pads.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use raster::two_d::Shape;

use super::surface::{PackedSurface, Surface};

/// What floats on a pond. The default is nothing at all.
#[derive(Clone, Copy, Default)]
pub(in crate::escapist) struct Cover<'a> {
    surfaces: &'a [PackedSurface],
    width: usize,
    opacity: f32,
}

impl<'a> Cover<'a> {
    pub(super) fn new(surfaces: &'a [PackedSurface], width: u32, opacity: f32) -> Self {
        Self { surfaces, width: width as usize, opacity }
    }

    /// A shape as it shows from under this, which hides a share of it.
    pub(in crate::escapist) fn over(self, shape: impl Shape, hides: f32) -> impl Shape {
        Under { shape, cover: Self { opacity: self.opacity * hides, ..self } }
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
        let Cover { surfaces, width, opacity } = self.cover;
        let first = y as u32 as usize * width + x[0] as u32 as usize;
        let eight = surfaces
            .get(first..)
            .and_then(<[PackedSurface]>::first_chunk)
            .unwrap_or(&[PackedSurface::NONE; 8]);
        let (coverage, colours) = self.shape.sample(x, y, colour);
        (coverage.min(1.0) * (Surface::afloat(x.simd, eight) * -opacity + 1.0), colours)
    }
}
