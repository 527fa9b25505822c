//! A piece of a tail of light.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use raster::two_d::{Disc, Shape, Streak};

/// A soft stroke from one disc to another. Each end fades out just as the next piece fades in, so
/// that light which is added piece by piece shows no joints.
#[derive(Clone, Copy)]
pub(super) struct Wisp {
    outline: Streak,
    from: Disc,
    to: Disc,
    direction: Vec2,
    length: f32,
    /// How bright each end is, from 0 to 1.
    strengths: [f32; 2],
}

impl Wisp {
    pub(super) fn new(from: Disc, to: Disc, strengths: [f32; 2]) -> Self {
        let offset = to.centre - from.centre;
        let (direction, length) = (offset.normalize_or(Vec2::X), offset.length().max(1e-3));
        Self { outline: Streak::new(from, to), from, to, direction, length, strengths }
    }
}

impl Shape for Wisp {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.outline.heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.outline.span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let Self { from, to, direction, length, strengths: [first, last], .. } = *self;
        let (dx, dy) = (x - from.centre.x, y - from.centre.y);
        let (along, across) =
            (dx * direction.x + dy * direction.y, dx * direction.y - dy * direction.x);
        let share = (along * (1.0 / length)).max(0.0).min(1.0);
        let side = across / (share * (to.radius - from.radius) + from.radius);
        let inside = (-side * side + 1.0).max(0.0);
        let begun = (along * (1.0 / from.radius) + 0.5).max(0.0).min(1.0);
        let ended = ((along - length) * (1.0 / to.radius) + 0.5).max(0.0).min(1.0);
        inside * inside * (begun - ended) * (share * (last - first) + first)
    }
}
