//! The water itself: how deep it is, the sand under it, and the sky in it.

use glam::Vec2;
use raster::colour::{Colour, Tone, mix_tones};
use raster::curves::{positive, sine, square, unit};
use raster::noise::{mottle, speckle_at};
use sim_kit::Rng;
use sim_kit::math::ease;

use super::caustics::caustics;
use super::surface::Surface;
use crate::escapist::geometry::any_direction;
use crate::escapist::palette::Palette;

pub(super) const MOON_RADIUS: f32 = 34.0;

/// Measured in units of the pond.
#[derive(Clone, Copy)]
pub(super) struct Water {
    pub(super) size: Vec2,
    /// Where the moon is mirrored.
    pub(super) moon: Vec2,
    /// The direction in which shadows fall.
    pub(super) shadows: Vec2,
    /// From the moon to the disc that hides a part of it.
    pub(super) phase: Vec2,
    deepest: Vec2,
    /// Where in the endless noise this pond lies.
    offset: Vec2,
    /// The direction across the ridges in the sand.
    ridges: Vec2,
    deep: Tone,
    shallows: Tone,
    moonlight: Tone,
    /// 1 where there are pixels enough for fine patterns, and down to 0.
    pub(super) detail: f32,
}

impl Water {
    pub(super) fn new(size: Vec2, detail: f32, palette: &Palette, rng: &mut Rng) -> Self {
        let deepest = size * Vec2::new(rng.between(0.45, 0.55), rng.between(0.46, 0.54));
        let side = if rng.chance(0.5) { 1.0 } else { -1.0 };
        let shadows = Vec2::new(side * rng.between(0.5, 1.3), 0.8).normalize();
        let [deep, shallows] = palette.water.map(Colour::tone);
        Self {
            size,
            moon: deepest - shadows * size * rng.between(0.16, 0.26),
            shadows,
            phase: Vec2::new(side, -0.5) * rng.between(0.32, 0.58) * MOON_RADIUS,
            deepest,
            offset: Vec2::new(rng.between(0.0, 4000.0), rng.between(0.0, 4000.0)),
            ridges: any_direction(rng),
            deep,
            shallows,
            moonlight: mix_tones(
                shallows / shallows.max_element(),
                Tone::new(0.95, 0.95, 1.1),
                0.72,
            ),
            detail,
        }
    }

    /// From 0 in the shallows to 1.
    #[inline(always)]
    pub(super) fn depth(&self, at: Vec2) -> f32 {
        let (from_deepest, far) = ((at - self.deepest) / self.size, at + self.offset);
        let bays = sine(far.x * 0.0011 + 0.3 * sine(far.y * 0.0013))
            + sine(far.y * 0.0015 + far.x * 0.0007 + 0.2 * sine(far.x * 0.0021));
        ease(1.5 - 2.15 * (from_deepest.length_squared() + 0.006).sqrt() + 0.12 * bays)
    }

    /// Noise around 0 that roughens whatever lies at a place.
    #[inline(always)]
    pub(super) fn grain(&self, at: Vec2) -> f32 {
        let askew = Vec2::new(0.8, 0.6).rotate(at);
        (0.8 * mottle(askew * 0.14) + 0.3 * speckle_at(at * 1.5)) * self.detail
    }

    /// The bare bed.
    #[inline(always)]
    pub(super) fn sand(&self, at: Vec2, grain: f32) -> Surface {
        let far = at + self.offset;
        let drift = 0.3 * sine(far.x * 0.0083 + far.y * 0.0021)
            + 0.35 * sine(far.y * 0.0067 - far.x * 0.0031);
        let ridge = far.dot(self.ridges) * 0.052 + drift;
        let steepness = 0.16 * self.detail;
        Surface {
            colour: Tone::new(0.6, 0.56, 0.47)
                * (0.9 + 0.16 * grain + 0.14 * steepness * sine(ridge + 0.25)),
            slope: self.ridges * sine(ridge) * steepness + grain * 0.12,
            afloat: 0.0,
        }
    }

    /// What is seen of a surface by the moon alone. `open` is the share of its light that arrives.
    #[inline(always)]
    pub(super) fn moonlit(&self, at: Vec2, surface: Surface, open: f32) -> Tone {
        let depth = self.depth(at);
        let facing = 0.16 + positive(0.72 - 0.62 * surface.slope.dot(self.shadows));
        let lit = surface.colour * (facing * open);
        let halo = 1.0 / (1.0 + (at - self.moon).length_squared() * (1.0 / (250.0 * 250.0)));

        let net = 0.68 + 0.6 * self.detail * open * caustics((at + self.offset) * 0.0037);
        let bed = lit * mix_tones(self.moonlight, self.shallows * 2.3, 0.5 + 0.4 * depth) * net;
        let murk = mix_tones(self.shallows * 0.62, self.deep, depth) * (0.55 + 0.45 * open);
        let sky = self.shallows * (square(halo) * (0.17 + 0.2 * open));
        let wet = mix_tones(bed, murk, 0.48 + 0.42 * depth) + sky;
        // Among few pixels, bright plants would drown the runners.
        let plants = 0.72 + 0.28 * unit(self.detail * 5.0);
        // Colours fade by night, which leaves the gold fish the only strong one.
        let faded = mix_tones(lit, Tone::splat(lit.element_sum() / 3.0), 0.22);
        let dry =
            faded * self.moonlight * (0.56 + 0.22 * halo) * plants + self.deep * (0.34 * open);

        let outward = (at * self.size.recip() - 0.5).length_squared();
        mix_tones(wet, dry, surface.afloat) * (1.0 - 1.3 * outward * outward)
    }
}

/// 1 where there are pixels enough to a unit for fine patterns, and down to 0.
pub(super) fn detail(scale: f32) -> f32 {
    (scale * 2.5 - 0.45).clamp(0.0, 1.0)
}
