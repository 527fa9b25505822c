use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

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
