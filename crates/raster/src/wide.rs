//! Arithmetic on eight numbers at a time. It rounds alike with every instruction set.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::curves::ROUNDER;

/// How many numbers are worked on at once.
pub const LANES: usize = 8;

/// Eight values, from `first` on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[first..first + LANES])
}

/// Puts eight values, from `first` on.
#[inline(always)]
pub fn store<S: Simd>(eight: f32x8<S>, values: &mut [f32], first: usize) {
    values[first..first + LANES].copy_from_slice(eight.as_slice());
}

/// `first`, and the seven whole numbers after it.
#[inline(always)]
pub fn count<S: Simd>(simd: S, first: usize) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + first as u32 as f32
}

/// Kept from 0 to 1.
#[inline(always)]
pub fn unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.max(0.0).min(1.0)
}

/// As [`sim_kit::math::ease`].
#[inline(always)]
pub fn ease<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    let t = unit(value);
    t * t * (t * -2.0 + 3.0)
}

/// As [`curves::sine`](crate::curves::sine).
#[inline(always)]
pub fn sine<S: Simd>(turns: f32x8<S>) -> f32x8<S> {
    let part = turns - ((turns + ROUNDER) - ROUNDER);
    part * (part.abs() * -16.0 + 8.0)
}

/// As [`curves::hump`](crate::curves::hump).
#[inline(always)]
pub fn hump<S: Simd>(squared: f32x8<S>) -> f32x8<S> {
    let inside = (-squared + 1.0).max(0.0);
    inside * inside
}
