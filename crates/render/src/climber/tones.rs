//! Colours to light and mix, eight at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use crate::colour::{OPAQUE, Tone};
use crate::wide::{count, load};

/// Eight colours.
#[derive(Clone, Copy)]
pub(super) struct Tones<S: Simd>(pub [f32x8<S>; 3]);

impl<S: Simd> Tones<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, tone: Tone) -> Self {
        Self([f32x8::splat(simd, tone.x), f32x8::splat(simd, tone.y), f32x8::splat(simd, tone.z)])
    }

    #[inline(always)]
    pub(super) fn load(simd: S, [red, green, blue]: &[Vec<f32>; 3], first: usize) -> Self {
        Self([load(simd, red, first), load(simd, green, first), load(simd, blue, first)])
    }

    #[inline(always)]
    pub(super) fn mix(self, Self([r, g, b]): Self, t: f32x8<S>) -> Self {
        let [red, green, blue] = self.0;
        Self([red + (r - red) * t, green + (g - green) * t, blue + (b - blue) * t])
    }

    /// Under two lights, each at its own strength.
    #[inline(always)]
    pub(super) fn lit(self, (first, a): (Tone, f32x8<S>), (second, b): (Tone, f32x8<S>)) -> Self {
        let [red, green, blue] = self.0;
        Self([
            red * (a * first.x + b * second.x),
            green * (a * first.y + b * second.y),
            blue * (a * first.z + b * second.z),
        ])
    }

    /// Opaque pixels, with `dither` added to each channel's byte.
    #[inline(always)]
    pub(super) fn pixels(self, dither: f32x8<S>) -> u32x8<S> {
        let [red, green, blue] = self.0;
        byte(red, dither) << 16 | byte(green, dither) << 8 | byte(blue, dither) | OPAQUE
    }
}

#[inline(always)]
fn byte<S: Simd>(channel: f32x8<S>, dither: f32x8<S>) -> u32x8<S> {
    (channel * 255.0 + dither + 0.5).max(0.0).min(255.0).to_int::<i32x8<S>>().bitcast()
}

/// White noise from -0.5 to 0.5 for eight pixels of a row, which hides the steps in a gradient.
#[inline(always)]
pub(super) fn speckle<S: Simd>(simd: S, column: usize, row: i32) -> f32x8<S> {
    let columns: u32x8<S> = count(simd, column).to_int::<i32x8<S>>().bitcast();
    let bits = (columns * 0x9e37_79b1) ^ row.cast_unsigned().wrapping_mul(0x85eb_ca6b);
    let bytes: i32x8<S> = (((bits ^ (bits >> 15)) * 0x2c1b_3c6d) >> 24).bitcast();
    bytes.to_float::<f32x8<S>>() * (1.0 / 255.0) - 0.5
}
