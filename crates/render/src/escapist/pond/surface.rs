//! What a light finds at a pixel, and how that is kept in 32 bits.
//!
//! From the highest bit down: 6 for the slope across, 6 for the slope down, 4 for how much is
//! afloat, and 5, 6 and 5 for red, green and blue.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, i32x8, mask16x16, u16x16, u16x32, u32x8, u32x16};
use glam::Vec2;
use raster::colour::Tone;
use raster::curves::to_bits;

/// The pixels that are lit at once.
pub(super) const RUN: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct PackedSurface(u32);

impl PackedSurface {
    /// Black, and with nothing afloat.
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn is_afloat(self) -> bool {
        self.0 >> 16 & 15 != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// In white light.
    pub(super) colour: Tone,
    /// Which way it falls, and how steeply, from -1 to 1.
    pub(super) slope: Vec2,
    /// How much of the pixel is over the runners, from 0 to 1.
    pub(super) afloat: f32,
}

impl Surface {
    /// `dither`, from -0.5 to 0.5, hides the steps.
    #[inline(always)]
    pub(super) fn pack(self, dither: f32) -> PackedSurface {
        let (colour, slope) = (self.colour + dither / 40.0, self.slope * 0.5 + 0.5 + dither / 64.0);
        let colour =
            to_bits(colour.x, 31) << 11 | to_bits(colour.y, 63) << 5 | to_bits(colour.z, 31);
        PackedSurface(
            to_bits(slope.x, 63) << 26
                | to_bits(slope.y, 63) << 20
                | to_bits(self.afloat, 15) << 16
                | colour,
        )
    }

    /// `afloat` alone, of eight packed surfaces.
    #[inline(always)]
    pub(super) fn afloat<S: Simd>(simd: S, packed: &[PackedSurface; 8]) -> f32x8<S> {
        let packed: &[u32; 8] = bytemuck::must_cast_ref(packed);
        let fifteenths: i32x8<S> = ((u32x8::load_array_ref(simd, packed) >> 16) & 15).bitcast();
        fifteenths.to_float::<f32x8<S>>() * (1.0 / 15.0)
    }
}

/// Sixteen packed surfaces.
#[derive(Clone, Copy)]
pub(super) struct Surfaces<S: Simd> {
    colours: u16x16<S>,
    relief: u16x16<S>,
}

impl<S: Simd> Surfaces<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, packed: &[PackedSurface; RUN]) -> Self {
        let (colours, relief) = halves(simd, bytemuck::must_cast_ref(packed));
        Self { colours, relief }
    }

    #[inline(always)]
    pub(super) fn are_afloat(self) -> mask16x16<S> {
        (self.relief & 8).simd_eq(8)
    }

    /// Across and down, in 32nds.
    #[inline(always)]
    pub(super) fn slopes(self) -> [i16x16<S>; 2] {
        let (across, down) = (self.relief >> 10, (self.relief >> 4) & 63);
        [across.bitcast::<i16x16<S>>() - 32, down.bitcast::<i16x16<S>>() - 32]
    }

    /// Their red, green and blue in a light of this colour. All go up to 255.
    #[inline(always)]
    pub(super) fn in_light(self, [red, green, blue]: [u16; 3]) -> [u16x16<S>; 3] {
        let own = self.colours;
        [((own >> 11) * red) >> 5, (((own >> 5) & 63) * green) >> 6, ((own & 31) * blue) >> 5]
    }
}

/// The low halves of sixteen words, and the high ones.
#[inline(always)]
pub(super) fn halves<S: Simd>(simd: S, words: &[u32; 16]) -> (u16x16<S>, u16x16<S>) {
    let (first, second) = u32x16::load_array_ref(simd, words).bitcast::<u16x32<S>>().split();
    (first.unzip_low(second), first.unzip_high(second))
}
