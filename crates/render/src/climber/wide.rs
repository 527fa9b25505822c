//! Arithmetic on eight pixels at a time. It rounds alike with every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u16x16, u32x8};

use super::light::Tone;
use crate::colour::OPAQUE;

pub(super) const LANES: usize = 8;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[first..first + LANES])
}

/// `first`, and the seven whole numbers after it.
#[inline(always)]
pub(super) fn count<S: Simd>(simd: S, first: usize) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + first as u32 as f32
}

#[inline(always)]
pub(super) fn unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.max(0.0).min(1.0)
}

#[inline(always)]
pub(super) fn ease<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    let t = unit(value);
    t * t * (t * -2.0 + 3.0)
}

/// Fractions from 0 to 1 as 256ths.
#[inline(always)]
pub(super) fn weights<S: Simd>(fraction: f32x8<S>) -> u32x8<S> {
    (fraction * 256.0 + 0.5).to_int::<i32x8<S>>().bitcast()
}

/// All four channels of `from` moved toward `to` by `weights` 256ths.
#[inline(always)]
pub(super) fn blend<S: Simd>(simd: S, from: u32x8<S>, to: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
    let weights: u16x16<S> = (weights | (weights << 16)).bitcast();
    let rest = u16x16::splat(simd, 256) - weights;
    let (from, to): (u16x16<S>, u16x16<S>) = (from.bitcast(), to.bitcast());
    let low = (from & 0xff) * rest + (to & 0xff) * weights;
    let high = (from >> 8) * rest + (to >> 8) * weights;
    ((low >> 8) | (high & 0xff00)).bitcast()
}

/// Eight values from the start of a slice, with zeros if it is shorter.
#[inline(always)]
pub(super) fn read<S: Simd>(simd: S, values: &[u32]) -> u32x8<S> {
    if let Some(eight) = values.first_chunk() {
        return u32x8::load_array_ref(simd, eight);
    }
    let mut eight = [0; LANES];
    eight[..values.len()].copy_from_slice(values);
    u32x8::load_array(simd, eight)
}

/// Writes as many of eight values as there is room for.
#[inline(always)]
pub(super) fn write<S: Simd>(eight: u32x8<S>, values: &mut [u32]) {
    match values.first_chunk_mut() {
        Some(room) => eight.store_array(room),
        None => values.copy_from_slice(&eight.as_slice()[..values.len()]),
    }
}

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
