//! Colours that go together.

use raster::colour::{self, Colour, Ramp, hex, hexes};
use sim_kit::Rng;

#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    /// A dark ground.
    pub(super) night: Colour,
    /// From deep to pale.
    ramp: [Colour; 5],
    /// The escapist's own colour, far from all of the ramp.
    pub(super) accent: Colour,
    /// A pond's deep water and its shallows.
    pub(super) water: [Colour; 2],
    /// Its lilies.
    pub(super) blossom: Colour,
}

#[rustfmt::skip]
const PALETTES: [Palette; 8] = [
    Palette { ramp: hexes([0x2a2a8f, 0x2563d9, 0x19a7d8, 0x4fe0c4, 0xd3f9c9]),
              accent: hex(0xff9a3c), night: hex(0x080b1e),
              water: hexes([0x071a44, 0x1c6484]), blossom: hex(0xff8fb8) },
    Palette { ramp: hexes([0x4b1d8c, 0xa32a8e, 0xee4a6a, 0xff9248, 0xffe08f]),
              accent: hex(0x52f0ff), night: hex(0x12071a),
              water: hexes([0x150f40, 0x3a4c8c]), blossom: hex(0xff6f9c) },
    Palette { ramp: hexes([0x0b4f6c, 0x0f8b7e, 0x3dbb6e, 0xa9dc52, 0xfbf3a0]),
              accent: hex(0xff6fae), night: hex(0x04110f),
              water: hexes([0x051e34, 0x18646c]), blossom: hex(0xffb0c8) },
    Palette { ramp: hexes([0x22309c, 0x5b46dd, 0xa857e8, 0xf57fc9, 0xffd6d0]),
              accent: hex(0xc8ff4a), night: hex(0x0a0820),
              water: hexes([0x0c1446, 0x2c548e]), blossom: hex(0xe890f0) },
    Palette { ramp: hexes([0x6e1234, 0xc0262f, 0xf0631f, 0xfbab2c, 0xffedb0]),
              accent: hex(0x5cc8ff), night: hex(0x140808),
              water: hexes([0x061c30, 0x1e626c]), blossom: hex(0xff8a70) },
    Palette { ramp: hexes([0x143c7a, 0x1d74a8, 0x58b5b9, 0xecd37e, 0xf9a03f]),
              accent: hex(0xff4f7b), night: hex(0x060e18),
              water: hexes([0x061a3a, 0x1a6478]), blossom: hex(0xffd870) },
    Palette { ramp: hexes([0x1d4e9e, 0x6654c0, 0xd65c9c, 0xff8f7a, 0xffd9a0]),
              accent: hex(0x5dffc0), night: hex(0x0b0a1c),
              water: hexes([0x0e1440, 0x2a5a80]), blossom: hex(0xff8fa8) },
    Palette { ramp: hexes([0x4a239a, 0x3a5fd6, 0x17b0b8, 0x52e08a, 0xe2fa8a]),
              accent: hex(0xff7a6b), night: hex(0x070b16),
              water: hexes([0x0a1240, 0x1c5c7c]), blossom: hex(0xb89cff) },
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
