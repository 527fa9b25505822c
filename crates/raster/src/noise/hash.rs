//! Endless noise from -0.5 to 0.5, worked out from the place alone.

use std::ops::{BitXor, Mul, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::Vec2;
use sim_kit::math::ease;

use crate::curves::{ROUNDER, off_whole};
use crate::wide::count;

const ACROSS: u32 = 0x9e37_79b1;
const DOWN: u32 = 0x85eb_ca6b;
const STIR: u32 = 0x2c1b_3c6d;

/// A byte for a place, in one lane or in many. Products wrap.
#[inline(always)]
fn hash<T>(x: T, y: T, number: impl Fn(u32) -> T, shift: impl Fn(T, u32) -> T) -> T
where
    T: Copy + Mul<Output = T> + BitXor<Output = T>,
{
    let bits = (x * number(ACROSS)) ^ (y * number(DOWN));
    shift((bits ^ shift(bits, 15)) * number(STIR), 24)
}

/// Without a pattern from one whole place to the next.
#[inline(always)]
pub fn speckle(x: i32, y: i32) -> f32 {
    let [x, y] = [x, y].map(|along| std::num::Wrapping(along.cast_unsigned()));
    let byte = hash(x, y, std::num::Wrapping, |bits, by| bits.shr(by as usize));
    byte.0 as i32 as f32 * (1.0 / 255.0) - 0.5
}

/// [`speckle`] for eight pixels of a row. Added to a gradient, it hides the steps.
#[inline(always)]
pub fn speckle_row<S: Simd>(simd: S, first: usize, y: i32) -> f32x8<S> {
    let x: u32x8<S> = count(simd, first).to_int::<i32x8<S>>().bitcast();
    let y = u32x8::splat(simd, y.cast_unsigned());
    let bytes = hash(
        x,
        y,
        #[inline(always)]
        |number| u32x8::splat(simd, number),
        #[inline(always)]
        |bits, by| bits >> by,
    );
    bytes.bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * (1.0 / 255.0) - 0.5
}

/// A [`speckle`] for the nearest whole place. It has no cast, so a loop of it becomes vector code.
#[inline(always)]
pub fn speckle_at(at: Vec2) -> f32 {
    let whole = |along: f32| (along + ROUNDER).to_bits().cast_signed();
    speckle(whole(at.x), whole(at.y))
}

/// Value noise: the same, but smooth between whole places.
#[inline(always)]
pub fn mottle(at: Vec2) -> f32 {
    let part = Vec2::new(off_whole(at.x), off_whole(at.y));
    let (corner, across, down) = (at - part, ease(part.x + 0.5), ease(part.y + 0.5));
    let (a, b) = (speckle_at(corner), speckle_at(corner + Vec2::X));
    let (c, d) = (speckle_at(corner + Vec2::Y), speckle_at(corner + Vec2::ONE));
    let (upper, lower) = (a + (b - a) * across, c + (d - c) * across);
    upper + (lower - upper) * down
}

#[test]
fn a_row_of_speckles_is_the_single_ones_and_they_average_nothing() {
    let row =
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => *speckle_row(simd, 40, -3));
    assert_eq!(row, std::array::from_fn(|lane| speckle(40 + lane as i32, -3)));
    let sum: f32 = (0..10_000).map(|index| speckle(index % 100, index / 100)).sum();
    // Four standard deviations of an even spread.
    assert!(sum.abs() < 4.0 * 100.0 / 12.0_f32.sqrt(), "{sum}");
}
