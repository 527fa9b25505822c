//! What all long shapes have in common.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

/// The axis of a shape that stays within some reach of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    from: Vec2,
    pub direction: Vec2,
    pub length: f32,
    reach: f32,
    /// The shape's least and greatest y, and x.
    pub heights: [f32; 2],
    pub widths: [f32; 2],
    /// How far x moves along the axis for each step of y, and how far the shape lies to its sides.
    slant: (f32, f32),
}

impl Line {
    /// Across a box narrower than this, it is quicker to visit every pixel.
    const NARROW: f32 = 16.0;

    #[inline(always)]
    pub(super) fn new(from: Vec2, to: Vec2, reach: f32) -> Self {
        let offset = to - from;
        let length = offset.length_squared().sqrt();
        let (direction, length) =
            if length > 1e-3 { (offset / length, length) } else { (Vec2::X, 1e-3) };
        let (low, high) = (from.min(to) - reach, from.max(to) + reach);
        let slant = if high.x - low.x > Self::NARROW && direction.y.abs() > 0.01 {
            (direction.x / direction.y, reach / direction.y.abs())
        } else {
            (0.0, f32::INFINITY)
        };
        let (heights, widths) = ([low.y, high.y], [low.x, high.x]);
        Self { from, direction, length, reach, heights, widths, slant }
    }

    #[inline(always)]
    pub(super) fn span(&self, [top, bottom]: [f32; 2]) -> [f32; 2] {
        let ((slope, aside), [mut left, mut right]) = (self.slant, self.widths);
        if self.reach > Self::NARROW / 2.0 {
            // Above and below the axis, the box's corners are rounded off.
            let depth =
                (bottom - self.heights[0]).min(self.heights[1] - top).max(0.0).min(self.reach);
            let inset = self.reach - (depth * (2.0 * self.reach - depth)).sqrt();
            (left, right) = (left + inset, right - inset);
        }
        if aside == f32::INFINITY {
            return [left, right];
        }
        let (upper, lower) = ((top - self.from.y) * slope, (bottom - self.from.y) * slope);
        let (least, most) = if slope > 0.0 { (upper, lower) } else { (lower, upper) };
        [(self.from.x + least - aside).max(left), (self.from.x + most + aside).min(right)]
    }

    /// How far places lie along the axis, and to its side.
    #[inline(always)]
    pub(super) fn local<S: Simd>(&self, x: f32x8<S>, y: f32) -> (f32x8<S>, f32x8<S>) {
        let (dx, dy, direction) = (x - self.from.x, y - self.from.y, self.direction);
        (dx * direction.x + dy * direction.y, dx * direction.y - dy * direction.x)
    }
}
