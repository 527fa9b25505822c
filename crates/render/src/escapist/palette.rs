//! Colours that go together. Each palette runs from the sky of one time of day to the light of another.

use raster::colour::{Colour, Ramp, Tone, from_tone, mix_tones, tone};
use sim_kit::Rng;

use crate::daylight::DAY;

/// The times of day of the deep shades and the pale ones, and the colour of the lilies.
const PALETTES: [(usize, usize, u32); 8] = [
    (4, 4, 0xff_8fb8),
    (0, 0, 0xe8_90f0),
    (2, 4, 0xff_8fa8),
    (5, 1, 0xb8_9cff),
    (3, 3, 0xff_b0c8),
    (2, 0, 0xff_6f9c),
    (4, 1, 0xd8_a8ff),
    (1, 3, 0xff_a0b0),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    /// A dark ground.
    pub(super) night: Colour,
    /// From deep to pale.
    ramp: [Colour; 5],
    /// A pond's deep water and its shallows.
    pub(super) water: [Colour; 2],
    /// Its lilies.
    pub(super) blossom: Colour,
}

impl Palette {
    /// Any palette but `last`.
    pub(super) fn pick(last: Option<&Palette>, rng: &mut Rng) -> Self {
        loop {
            let palette = Self::numbered(rng.below(PALETTES.len() as u32) as usize);
            if last.is_none_or(|last| last.ramp != palette.ramp) {
                return palette;
            }
        }
    }

    fn numbered(number: usize) -> Self {
        let (deep, pale, blossom) = PALETTES[number];
        let (deep, pale, night) = (DAY[deep], DAY[pale], DAY[5]);
        // A sky's colours are thinned by air, and paint's are not.
        let pure = |tone: Tone| mix_tones(Tone::splat(tone.max_element()), tone, 1.45);
        let ramp = [
            mix_tones(deep.hills, deep.zenith, 0.4) * 0.9,
            mix_tones(deep.zenith, deep.mid_sky, 0.3) * 1.1,
            mix_tones(deep.mid_sky, pale.mid_sky, 0.55) * 1.08,
            mix_tones(pale.horizon, pale.sun, 0.2) * 1.05,
            pale.glow,
        ];
        let water = |dark: Tone, own: Tone| from_tone(mix_tones(dark, own, 0.6));
        Self {
            night: from_tone(mix_tones(night.zenith, deep.hills * 0.3, 0.5)),
            ramp: ramp.map(|tone| from_tone(pure(tone))),
            water: [
                water(night.mid_sky * 0.7, deep.hills * Tone::new(0.15, 0.36, 0.66)),
                water(night.horizon * 0.8, deep.hills * Tone::new(0.45, 1.25, 1.3)),
            ],
            blossom: from_tone(tone(blossom)),
        }
    }

    /// The colour of a runner that is not an escapist.
    pub(super) fn runner(&self, index: usize) -> Colour {
        // Steps of the golden ratio spread any number of runners evenly.
        self.at(0.3 + 0.6 * (index as f32 * 0.618_034 + 0.3).fract())
    }

    /// The colour at a shade from 0, the deepest, to 1, the palest.
    #[inline]
    pub(super) fn at(&self, shade: f32) -> Colour {
        Ramp(&self.ramp).at(shade)
    }
}
