//! Colours that go together, and how they are spread over a picture.

use std::f32::consts::TAU;

use glam::Vec2;
use sim_kit::{Rng, math};

use crate::colour;

#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    /// A dark ground.
    pub(super) night: u32,
    /// From deep to pale.
    ramp: [u32; 5],
    /// The escapist's own colour, far from all of the ramp.
    pub(super) accent: u32,
    /// A pond's deep water and its shallows.
    pub(super) water: [u32; 2],
    /// Its lilies.
    pub(super) blossom: u32,
}

#[rustfmt::skip]
const PALETTES: [Palette; 8] = [
    Palette { ramp: [0x2a2a8f, 0x2563d9, 0x19a7d8, 0x4fe0c4, 0xd3f9c9], accent: 0xff9a3c,
              night: 0x080b1e, water: [0x071a44, 0x1c6484], blossom: 0xff8fb8 },
    Palette { ramp: [0x4b1d8c, 0xa32a8e, 0xee4a6a, 0xff9248, 0xffe08f], accent: 0x52f0ff,
              night: 0x12071a, water: [0x150f40, 0x3a4c8c], blossom: 0xff6f9c },
    Palette { ramp: [0x0b4f6c, 0x0f8b7e, 0x3dbb6e, 0xa9dc52, 0xfbf3a0], accent: 0xff6fae,
              night: 0x04110f, water: [0x051e34, 0x18646c], blossom: 0xffb0c8 },
    Palette { ramp: [0x22309c, 0x5b46dd, 0xa857e8, 0xf57fc9, 0xffd6d0], accent: 0xc8ff4a,
              night: 0x0a0820, water: [0x0c1446, 0x2c548e], blossom: 0xe890f0 },
    Palette { ramp: [0x6e1234, 0xc0262f, 0xf0631f, 0xfbab2c, 0xffedb0], accent: 0x5cc8ff,
              night: 0x140808, water: [0x061c30, 0x1e626c], blossom: 0xff8a70 },
    Palette { ramp: [0x143c7a, 0x1d74a8, 0x58b5b9, 0xecd37e, 0xf9a03f], accent: 0xff4f7b,
              night: 0x060e18, water: [0x061a3a, 0x1a6478], blossom: 0xffd870 },
    Palette { ramp: [0x1d4e9e, 0x6654c0, 0xd65c9c, 0xff8f7a, 0xffd9a0], accent: 0x5dffc0,
              night: 0x0b0a1c, water: [0x0e1440, 0x2a5a80], blossom: 0xff8fa8 },
    Palette { ramp: [0x4a239a, 0x3a5fd6, 0x17b0b8, 0x52e08a, 0xe2fa8a], accent: 0xff7a6b,
              night: 0x070b16, water: [0x0a1240, 0x1c5c7c], blossom: 0xb89cff },
];

impl Palette {
    /// Any palette but `last`.
    pub(super) fn pick(last: Option<&Palette>, rng: &mut Rng) -> Self {
        loop {
            let palette = PALETTES[rng.below(PALETTES.len() as u32) as usize];
            if last.is_none_or(|last| last.ramp != palette.ramp) {
                return palette;
            }
        }
    }

    /// With the runners' colours a share of the way to another palette's.
    pub(super) fn toward(&self, other: &Self, share: f32) -> Self {
        let mix = |from, to| colour::mix(from, to, share);
        let ramp = std::array::from_fn(|step| mix(self.ramp[step], other.ramp[step]));
        let (night, accent) = (mix(self.night, other.night), mix(self.accent, other.accent));
        Self { night, ramp, accent, ..*self }
    }

    /// The colour of a runner that is not an escapist.
    pub(super) fn runner(&self, index: usize) -> u32 {
        // Steps of the golden ratio spread any number of runners evenly.
        self.at(0.3 + 0.6 * (index as f32 * 0.618_034 + 0.3).fract())
    }

    /// The colour at a tone from 0, the deepest, to 1, the palest.
    #[inline]
    pub(super) fn at(&self, tone: f32) -> u32 {
        let along = tone.clamp(0.0, 1.0) * 4.0;
        let step = (along as usize).min(3);
        colour::mix(self.ramp[step], self.ramp[step + 1], along - step as f32)
    }
}

/// A tone for every place: one sweep across the picture, bent by a few waves. Styles take their
/// colours from it, which is what gives runners' scribbles a composition.
#[derive(Clone, Debug)]
pub(super) struct Tones {
    sweep: Vec2,
    /// Each wave's turns across the picture, and its phase.
    waves: [(Vec2, f32); 3],
}

impl Tones {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let sweep = any_direction(rng);
        let wave = |turns: f32| (any_direction(rng) * turns * TAU, rng.between(0.0, TAU));
        Self { sweep: sweep / (sweep.x.abs() + sweep.y.abs()), waves: [0.7, 1.2, 2.1].map(wave) }
    }

    /// The tone, mostly from 0 to 1, at a place given as shares of the width and the height.
    /// A growing `drift` moves the waves.
    pub(super) fn at(&self, place: Vec2, drift: f32) -> f32 {
        let mut tone = 0.46 + 0.85 * self.sweep.dot(place - 0.5);
        for ((wave, phase), height) in self.waves.into_iter().zip([0.15, 0.09, 0.04]) {
            tone += height * math::sin(wave.dot(place) + phase + drift);
        }
        tone
    }
}

/// The direction at an angle, at length 1.
pub(super) fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = math::sin_cos(angle);
    Vec2::new(cos, sin)
}

pub(super) fn any_direction(rng: &mut Rng) -> Vec2 {
    direction(rng.between(0.0, TAU))
}
