//! Rings on the water.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;
use raster::Quality;
use raster::colour::{Colour, from_tone, hex};
use raster::two_d::{Coat, Disc, Glow, Shape};
use raster::wide::{hump, sine};
use sim_kit::Rng;

use super::surface::Surface;
use crate::daylight::LAMPLIGHT;
use crate::escapist::geometry::any_direction;

const MOST: usize = 40;
const CREST: Colour = hex(0xb8_d8f8);
const TROUGH: Colour = hex(0x04_0c24);

/// How far rings spread, in units of the classic world, in how many ticks, and how strongly.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Splash {
    pub(super) reach: f32,
    pub(super) ticks: u32,
    strength: f32,
}

impl Splash {
    pub(super) const WAKE: Self = Self { reach: 34.0, ticks: 48, strength: 0.6 };
    pub(super) const RAIN: Self = Self { reach: 26.0, ticks: 56, strength: 0.9 };
    pub(super) const DRIP: Self = Self { reach: 52.0, ticks: 120, strength: 0.75 };
    pub(super) const SWIRL: Self = Self { reach: 62.0, ticks: 66, strength: 0.85 };
    pub(super) const CATCH: Self = Self { reach: 170.0, ticks: 110, strength: 1.6 };

    /// Draws it around a pixel, at a time from 0 to 1.
    pub(super) fn draw(self, centre: Vec2, time: f32, surface: &mut Surface<'_>) {
        let left = 1.0 - time;
        let radius = self.reach * surface.unit * (1.0 - 0.9 * left * (0.4 + 0.6 * left));
        let wavelength = (self.reach.sqrt() * (0.8 + 0.7 * time) * surface.unit).max(3.0);
        let rings =
            Rings { outline: Disc { centre, radius }, wavelength, to_dark: surface.shadows };
        let colour = if self == Self::CATCH { from_tone(LAMPLIGHT) } else { CREST };
        if self == Self::CATCH && surface.view.quality > Quality::Low {
            draw_sparks(centre, time, surface);
        }
        surface.draw(rings, Coat::paint(colour, self.strength * left * (0.3 + 0.7 * left)));
    }
}

/// The gold that flies from a catch.
fn draw_sparks(centre: Vec2, time: f32, surface: &mut Surface<'_>) {
    let (mut rng, left) = (Rng::new(centre.x.to_bits().into(), 0), 1.0 - time);
    for _ in 0..36 {
        let way = any_direction(&mut rng) * rng.between(25.0, 130.0) * surface.unit;
        let centre = centre + way * (1.0 - left * left * left);
        let spark = Glow(Disc { centre, radius: rng.between(2.5, 5.5) * surface.unit });
        surface.canvas.draw(spark, Coat::light(from_tone(LAMPLIGHT), 1.5 * left));
    }
}

/// Each one's place in the world, kind and age. The oldest come first.
pub(super) struct Ripples(pub(super) VecDeque<(Vec2, Splash, u32)>);

impl Ripples {
    pub(super) fn new() -> Self {
        Self(VecDeque::with_capacity(MOST))
    }

    pub(super) fn advance(&mut self) {
        self.0.retain_mut(|(_, splash, age)| {
            *age += 1;
            *age < splash.ticks
        });
    }

    /// Wakes may take only half of the room.
    pub(super) fn add(&mut self, at: Vec2, splash: Splash) {
        if self.0.len() < if splash == Splash::WAKE { MOST / 2 } else { MOST } {
            self.0.push_back((at, splash, 0));
        }
    }

    pub(super) fn draw(&self, surface: &mut Surface<'_>) {
        for &(at, splash, age) in &self.0 {
            // In a terminal every change costs bytes.
            if splash == Splash::CATCH || surface.view.quality > Quality::Low {
                splash.draw(at * surface.scale, age as f32 / splash.ticks as f32, surface);
            }
        }
    }
}

/// A few waves, each light on its crest and dark in its trough.
#[derive(Clone, Copy)]
struct Rings {
    outline: Disc,
    wavelength: f32,
    to_dark: Vec2,
}

impl Shape for Rings {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.outline.heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.outline.chord(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        self.sample(x, y, u32x8::splat(x.simd, 0)).0
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, x: f32x8<S>, y: f32, colour: u32x8<S>) -> (f32x8<S>, u32x8<S>) {
        let Disc { centre, radius } = self.outline;
        let (across, down) = (x - centre.x, y - centre.y);
        let distance = (across * across + down * down).sqrt();
        let waves = (-distance + radius) * (1.0 / self.wavelength);
        // The first wave is the highest, and two more follow it.
        let height = (waves * 4.0).max(0.0).min(1.0) * hump(waves * waves * 0.11);
        let wave = sine(waves - 0.1);
        // They shine most where they face the moon or turn from it.
        let facing = (across * self.to_dark.x + down * self.to_dark.y) * (1.0 / radius);
        let is_crest = wave.simd_gt(0.0);
        let strength =
            is_crest.select(wave * wave * wave * (facing * facing * 0.6 + 0.4), wave * -0.55);
        (strength * height, is_crest.select(colour, u32x8::splat(x.simd, TROUGH.word())))
    }
}
