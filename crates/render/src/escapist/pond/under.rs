//! Shapes that swim under the lily pads.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use raster::two_d::Shape;

use super::surface::{PackedSurface, Surface};

/// How much of a light a leaf hides.
const OPACITY: f32 = 0.5;

/// What floats on a pond. The default is nothing at all.
#[derive(Clone, Copy, Default)]
pub(in crate::escapist) struct Cover<'a> {
    surfaces: &'a [PackedSurface],
    width: usize,
}

impl<'a> Cover<'a> {
    pub(super) fn new(surfaces: &'a [PackedSurface], width: u32) -> Self {
        Self { surfaces, width: width as usize }
    }

    /// A shape as it shows from under this.
    pub(in crate::escapist) fn over(self, shape: impl Shape) -> impl Shape {
        Under { shape, cover: self }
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
        let Cover { surfaces, width } = self.cover;
        let first = y as u32 as usize * width + x[0] as u32 as usize;
        let eight = surfaces
            .get(first..)
            .and_then(<[PackedSurface]>::first_chunk)
            .unwrap_or(&[PackedSurface::NONE; 8]);
        let afloat = Surface::afloat(x.simd, eight);
        self.shape.coverage(x, y).min(1.0) * (afloat * -OPACITY + 1.0)
    }
}
