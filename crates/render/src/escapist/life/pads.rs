//! The pictures of the loose lily pads, which can be drawn between pixels.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;
use raster::View;
use raster::colour::{Colour, eight, from_tone};
use raster::two_d::{Disc, Shape};
use raster::wide::{self, LANES};
use sim_kit::{Rng, math};

use crate::escapist::geometry::true_unit;
use crate::escapist::pond::loose_pad;

/// In units of the classic world.
pub(super) const RADII: [f32; 5] = [27.0, 15.0, 22.0, 12.0, 18.0];

pub(in crate::escapist) struct PadPictures([Picture; RADII.len()]);

/// A square, with room around the pad for eight pixels to be read at once.
struct Picture {
    radius: f32,
    side: usize,
    colours: Vec<Colour>,
    coverage: Vec<f32>,
}

impl PadPictures {
    pub(in crate::escapist) fn new(view: View) -> Self {
        let (unit, mut rng) = (true_unit(view), Rng::new(0, 0));
        Self(RADII.map(|radius| {
            let (pad, radius) = (loose_pad(radius, &mut rng), 1.02 * radius * unit + 1.0);
            let side = 2 * (radius as usize + LANES + 3);
            let (coverage, colours) = (0..side * side)
                .map(|at| Vec2::new((at % side) as f32, (at / side) as f32) - (side / 2) as f32)
                .map(|at| pad(at / unit))
                .map(|(inside, tone)| (math::ease(0.5 + inside * unit / 1.3), from_tone(tone)))
                .unzip();
            Picture { radius, side, colours, coverage }
        }))
    }

    pub(super) fn at(&self, number: usize, centre: Vec2) -> impl Shape {
        let picture = &self.0[number];
        // From a pixel's number to its place in the picture.
        let offset = (picture.side / 2) as f32 + 0.5 - centre;
        Pad { picture, centre, whole: offset.floor(), part: offset - offset.floor() }
    }
}

#[derive(Clone, Copy)]
struct Pad<'a> {
    picture: &'a Picture,
    centre: Vec2,
    whole: Vec2,
    part: Vec2,
}

impl Pad<'_> {
    #[inline(always)]
    fn outline(&self) -> Disc {
        Disc { centre: self.centre, radius: self.picture.radius }
    }

    /// Between a place in the picture and the next to its right.
    #[inline(always)]
    fn between<S: Simd>(&self, simd: S, at: usize) -> (f32x8<S>, u32x8<S>) {
        let Picture { colours, coverage, .. } = self.picture;
        let (left, right) = (wide::load(simd, coverage, at), wide::load(simd, coverage, at + 1));
        let (first, second) = (
            eight::read(simd, &colours[at..][..LANES]),
            eight::read(simd, &colours[at + 1..][..LANES]),
        );
        let weights = eight::weights(f32x8::splat(simd, self.part.x));
        (left + (right - left) * self.part.x, eight::blend(first, second, weights))
    }
}

impl Shape for Pad<'_> {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.outline().heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.outline().span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        self.sample(x, y, u32x8::splat(x.simd, 0)).0
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, x: f32x8<S>, y: f32, _: u32x8<S>) -> (f32x8<S>, u32x8<S>) {
        let side = self.picture.side;
        let at = (y + self.whole.y) as usize * side + (x[0] + self.whole.x) as usize;
        let (upper, lower) = (self.between(x.simd, at), self.between(x.simd, at + side));
        let weights = eight::weights(f32x8::splat(x.simd, self.part.y));
        (upper.0 + (lower.0 - upper.0) * self.part.y, eight::blend(upper.1, lower.1, weights))
    }
}
