//! A firefly from above, as one shape. Its body runs from -1 to 1, towards its head.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;
use raster::colour::eight::Tones;
use raster::colour::{Tone, mix_tones, tone};
use raster::two_d::{Disc, Shape};
use raster::wide::unit;

/// How far its feelers and wings reach.
const REACH: f32 = 1.28;
/// For each pair of legs: where it starts, how it slants and curves, and which way it swings first.
const LEGS: [[f32; 4]; 3] =
    [[0.5, 0.3, 1.0, 1.0], [0.25, 0.1, -0.7, -1.0], [0.02, -0.5, -1.2, 1.0]];
/// Where its wings and their cases hinge.
const SHOULDER: Vec2 = Vec2::new(0.42, 0.1);
const CHITIN: Tone = tone(0x14_1028);

#[derive(Clone, Copy)]
pub(super) struct Firefly {
    pub(super) centre: Vec2,
    pub(super) heading: Vec2,
    /// Half its length, in pixels.
    pub(super) size: f32,
    /// How far its legs or wings have swung, from -1 to 1.
    pub(super) swing: f32,
    /// How far its legs reach, and its wings are spread, from 0 to 1.
    pub(super) legs: f32,
    pub(super) wings: f32,
    /// The colour of its light, and how bright that is, from 0 to 1.
    pub(super) lamp: Tone,
    pub(super) shine: f32,
}

impl Firefly {
    /// The middle of its light.
    pub(super) fn tail(&self) -> Vec2 {
        self.centre - 0.55 * self.size * self.heading
    }

    #[inline(always)]
    fn outline(&self) -> Disc {
        Disc { centre: self.centre, radius: REACH * self.size }
    }

    /// How much of pixels is legs and feelers.
    #[inline(always)]
    fn limbs<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        let (out, feeler) = (y.abs() - 0.25, x - 0.85);
        let off_feeler = (out + 0.18 - feeler * (feeler * 1.2 + 0.3)).abs() * 0.8;
        let mut nearest = off_feeler.max(-feeler).max(feeler - 0.34) + 0.015;
        if self.legs > 0.1 {
            // Three legs are always down: the middle one of a side, and the outer two of the other.
            let swing = y.simd_gt(0.0).select(out * 0.55, out * -0.55) * self.swing;
            for [root, slant, curve, sign] in LEGS {
                let off = (x - root - out * (out * curve + slant) - swing * sign).abs() * 0.75;
                nearest = nearest.min(off.max(-out).max(out - 0.33 * self.legs) + out * 0.04);
            }
        }
        unit((-nearest + 0.045) * self.size + 0.5) * (0.2 * self.size).min(1.0)
    }

    /// How much of pixels is an oval, and the square of how far out in it they are.
    #[inline(always)]
    fn oval<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>, [at, long, wide]: [f32; 3]) -> [f32x8<S>; 2] {
        let (x, y) = ((x - at) * (1.0 / long), y * (1.0 / wide));
        let out = x * x + y * y;
        [unit((-out + 1.0) * (0.5 * self.size * wide.min(long)) + 0.5), out]
    }

    /// The same for a pair that trails from the shoulders, spread by this sine.
    #[inline(always)]
    fn pair<S: Simd>(
        &self,
        x: f32x8<S>,
        y: f32x8<S>,
        sine: f32,
        [long, wide]: [f32; 2],
    ) -> [f32x8<S>; 2] {
        let (back, out, cosine) =
            (-x + SHOULDER.x, y.abs() - SHOULDER.y, (1.0 - sine * sine).sqrt());
        self.oval(back * cosine + out * sine, out * cosine - back * sine, [0.9 * long, long, wide])
    }
}

impl Shape for Firefly {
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
        let [belly, out] = self.oval(x, y, [-0.36, 0.68, 0.38]);
        let [cases, edge] = self.pair(x, y, 0.14 + 0.76 * self.wings, [0.42, 0.18]);
        let [wings, _] = self.pair(x, y, self.wings * (0.66 + 0.14 * self.swing), [0.66, 0.2]);
        let [collar, _] = self.oval(x, y, [0.53, 0.2, 0.25]);
        let [head, _] = self.oval(x, y, [0.78, 0.15, 0.17]);
        let (dark, limbs) = (cases.max(head), self.limbs(x, y));
        let solid = belly.max(dark).max(collar);
        let coverage = solid.max(limbs * 0.6).max(wings * (0.3 * self.wings));

        // Its own light falls on the rest of it, the more towards the tail and along edges.
        let lit = |share: f32| Tones::splat(simd, mix_tones(CHITIN, self.lamp, share));
        let core =
            Tones::splat(simd, mix_tones(self.lamp, Tone::new(1.0, 1.0, 0.85), 0.9 * self.shine));
        let tones = lit(0.45)
            .mix(core, wings * self.wings)
            .mix(lit(1.0).mix(core, unit(-x * 1.6 + 0.5 - out * 0.6)), belly)
            .mix(lit(0.2).mix(lit(1.0), unit(-x * 0.9 + 0.3 + edge.min(1.0) * 0.12)), dark)
            .mix(lit(0.42), collar);
        (coverage, tones.pixels(f32x8::splat(simd, 0.0)))
    }
}
