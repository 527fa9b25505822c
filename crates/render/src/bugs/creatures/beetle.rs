//! A beetle from above, as one shape. Its body runs from -1 to 1, towards its head.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;
use raster::colour::Tone;
use raster::colour::eight::Tones;
use raster::two_d::{Disc, Shape};
use raster::wide::{hump, unit};

/// How far its feelers reach.
const REACH: f32 = 1.36;
/// For each pair of legs: where it starts, how it slants and curves, and which way it swings first.
const LEGS: [[f32; 4]; 3] =
    [[0.42, 0.25, 0.9, 1.0], [0.08, 0.2, -0.7, -1.0], [-0.25, -0.3, -1.1, 1.0]];

#[derive(Clone, Copy)]
pub(super) struct Beetle {
    pub(super) centre: Vec2,
    pub(super) heading: Vec2,
    /// Half its length, in pixels.
    pub(super) size: f32,
    /// How far its legs have swung, from -1 to 1; and how far they reach, which is 1 in life.
    pub(super) swing: f32,
    pub(super) legs: f32,
    pub(super) shell: Tone,
}

impl Beetle {
    #[inline(always)]
    fn outline(&self) -> Disc {
        Disc { centre: self.centre, radius: REACH * self.size }
    }

    /// How much of pixels is legs and feelers.
    #[inline(always)]
    fn limbs<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        let out = y.abs() - 0.42;
        // Three legs are always down: the middle one of a side, and the outer two of the other.
        let swing = y.simd_gt(0.0).select(out * 0.55, out * -0.55) * self.swing;
        let feeler = x - 0.85;
        let off_feeler = (out + 0.3 - feeler * (feeler * 1.1 + 0.3)).abs() * 0.8;
        let mut nearest = off_feeler.max(-feeler).max(feeler - 0.42 * self.legs) + 0.02;
        for [root, slant, curve, sign] in LEGS {
            let off = (x - root - out * (out * curve + slant) - swing * sign).abs() * 0.75;
            nearest = nearest.min(off.max(-out).max(out - 0.38 * self.legs) + out * 0.04);
        }
        unit((-nearest + 0.06) * self.size + 0.5) * (0.25 * self.size).min(1.0)
    }

    /// How much of pixels is an oval of the body, and the square of how far out in it they are.
    #[inline(always)]
    fn oval<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>, [at, long, wide]: [f32; 3]) -> [f32x8<S>; 2] {
        let (x, y) = ((x - at) * (1.0 / long), y * (1.0 / wide));
        let out = x * x + y * y;
        [unit((-out + 1.0) * (0.5 * self.size * wide.min(long)) + 0.5), out]
    }
}

impl Shape for Beetle {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.outline().heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.outline().chord(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        self.sample(x, y, u32x8::splat(x.simd, 0)).0
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, x: f32x8<S>, y: f32, _: u32x8<S>) -> (f32x8<S>, u32x8<S>) {
        let (simd, way) = (x.simd, self.heading);
        let (dx, dy) = ((x - self.centre.x) * (1.0 / self.size), (y - self.centre.y) / self.size);
        let (x, y) = (dx * way.x + dy * way.y, dx * way.y - dy * way.x);
        let [shell, out] = self.oval(x, y, [-0.22, 0.72, 0.62]);
        let [collar, _] = self.oval(x, y, [0.46, 0.28, 0.43]);
        let [head, _] = self.oval(x, y, [0.76, 0.21, 0.26]);
        let coverage = shell.max(collar).max(head).max(self.limbs(x, y));

        let seam = hump(y * y * 140.0) * (0.06 * self.size).min(0.6);
        let dark = collar * 0.22 + 0.5;
        let light =
            (((-out * 0.22 + 1.06) * (-seam + 1.0) - dark) * shell * (collar * -0.8 + 1.0)) + dark;
        // A spot on each wing, as a ladybird has.
        let (along, across) = (x + 0.3, y.abs() - 0.3);
        let spot = unit((-(along * along + across * across).sqrt() + 0.13) * self.size + 0.5);
        let light = light * (spot * -0.55 + 1.0);
        let Tones([red, green, blue]) = Tones::splat(simd, self.shell);
        let tones = Tones([red * light, green * light, blue * light]);
        (coverage, tones.pixels(f32x8::splat(simd, 0.0)))
    }
}
