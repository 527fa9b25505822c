//! Arithmetic on eight pixels at a time. It rounds alike with every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

pub(crate) const LANES: usize = 8;

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, values: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[first..first + LANES])
}

#[inline(always)]
pub(crate) fn store<S: Simd>(eight: f32x8<S>, values: &mut [f32], first: usize) {
    values[first..first + LANES].copy_from_slice(eight.as_slice());
}

/// `first`, and the seven whole numbers after it.
#[inline(always)]
pub(crate) fn count<S: Simd>(simd: S, first: usize) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + first as u32 as f32
}

/// Kept from 0 to 1.
#[inline(always)]
pub(crate) fn unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.max(0.0).min(1.0)
}

/// As [`sim_kit::math::ease`].
#[inline(always)]
pub(crate) fn ease<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    let t = unit(value);
    t * t * (t * -2.0 + 3.0)
}

/// Fractions from 0 to 1 as 256ths.
#[inline(always)]
pub(crate) fn weights<S: Simd>(fraction: f32x8<S>) -> u32x8<S> {
    (fraction * 256.0 + 0.5).to_int::<i32x8<S>>().bitcast()
}

/// All four channels of `from` moved toward `to` by `weights` 256ths.
#[inline(always)]
pub(crate) fn blend<S: Simd>(from: u32x8<S>, to: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
    // A 16-bit lane works on its low byte and its high byte in turn.
    let weights: u16x16<S> = (weights | (weights << 16)).bitcast();
    let rest = u16x16::splat(from.simd, 256) - weights;
    let (from, to): (u16x16<S>, u16x16<S>) = (from.bitcast(), to.bitcast());
    let low = (to & 0xff) * weights + 128 + (from & 0xff) * rest;
    let high = (to >> 8) * weights + 128 + (from >> 8) * rest;
    ((low >> 8) | (high & 0xff00)).bitcast()
}

/// `pixels` with `weights` 256ths of `light` added, as far as each channel has room.
#[inline(always)]
pub(crate) fn add<S: Simd>(pixels: u32x8<S>, light: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
    let light: u8x32<S> = blend(u32x8::splat(pixels.simd, 0), light, weights).bitcast();
    light.saturating_add(pixels.bitcast::<u8x32<S>>()).bitcast()
}

/// Eight values from the start of a slice, with zeros if it is shorter.
#[inline(always)]
pub(crate) fn read<S: Simd>(simd: S, values: &[u32]) -> u32x8<S> {
    if let Some(eight) = values.first_chunk() {
        return u32x8::load_array_ref(simd, eight);
    }
    let mut eight = [0; LANES];
    eight[..values.len()].copy_from_slice(values);
    u32x8::load_array(simd, eight)
}

/// Writes as many of eight values as there is room for.
#[inline(always)]
pub(crate) fn write<S: Simd>(eight: u32x8<S>, values: &mut [u32]) {
    match values.first_chunk_mut() {
        Some(room) => eight.store_array(room),
        None => values.copy_from_slice(&eight.as_slice()[..values.len()]),
    }
}
