//! Functions of a place. They have no branch, table or cast to an integer, so that the compiler
//! turns a loop over pixels into vector instructions, which round as the plain ones do.

use glam::{Vec2, Vec3};
use sim_kit::math::ease;

use crate::colour;

/// Adding this to a small number rounds it, and leaves the result in the sum's lowest bits.
const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
pub(super) fn unit(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

#[inline(always)]
pub(super) fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
pub(super) fn square(value: f32) -> f32 {
    value * value
}

/// A hump that is 1 at 0, and 0 where `squared` is 1 or more.
#[inline(always)]
pub(super) fn hump(squared: f32) -> f32 {
    let inside = positive(1.0 - squared);
    inside * inside
}

#[inline(always)]
pub(super) fn mix(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    from + (to - from) * share
}

/// How far a number is from the nearest whole one, from -0.5 to 0.5.
#[inline(always)]
pub(super) fn off_whole(value: f32) -> f32 {
    value - ((value + ROUNDER) - ROUNDER)
}

/// Nearly the sine of an angle in turns.
#[inline(always)]
pub(super) fn wave(turns: f32) -> f32 {
    let part = off_whole(turns);
    part * (8.0 - 16.0 * part.abs())
}

/// A share from 0 to 1 as a whole number from 0 to `most`, which is all ones in binary.
#[inline(always)]
pub(super) fn to_bits(share: f32, most: u32) -> u32 {
    (unit(share) * most as f32 + ROUNDER).to_bits() & most
}

/// The share that the lowest bits stand for.
#[inline(always)]
fn from_bits(bits: u32, most: u32) -> f32 {
    (bits & most) as i32 as f32 * (1.0 / most as f32)
}

#[inline(always)]
pub(super) fn to_pixel(colour: Vec3) -> u32 {
    let byte = |share| to_bits(share, 255);
    colour::OPAQUE | byte(colour.x) << 16 | byte(colour.y) << 8 | byte(colour.z)
}

/// From -0.5 to 0.5, and without a pattern from one whole place to the next.
#[inline(always)]
pub(super) fn speckle(at: Vec2) -> f32 {
    let whole = |along: f32, odd: u32| (along + ROUNDER).to_bits().wrapping_mul(odd);
    let bits = whole(at.x, 0x9e37_79b1) ^ whole(at.y, 0x85eb_ca6b);
    from_bits((bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d) >> 24, 255) - 0.5
}

/// The same, but smooth between whole places.
#[inline(always)]
pub(super) fn mottle(at: Vec2) -> f32 {
    let part = Vec2::new(off_whole(at.x), off_whole(at.y));
    let (corner, across, down) = (at - part, ease(part.x + 0.5), ease(part.y + 0.5));
    let (a, b) = (speckle(corner), speckle(corner + Vec2::X));
    let (c, d) = (speckle(corner + Vec2::Y), speckle(corner + Vec2::ONE));
    let (upper, lower) = (a + (b - a) * across, c + (d - c) * across);
    upper + (lower - upper) * down
}

/// The net of light that ripples throw on a bed, from 0 to 1. It repeats with each unit, which
/// holds about five meshes across.
#[inline(always)]
pub(super) fn caustics(at: Vec2) -> f32 {
    let x = at.x + 0.04 * wave(at.y * 3.0 + at.x);
    let y = at.y + 0.04 * wave(at.x * 2.0 - at.y);
    let (first, second, third) = (wave(x * 3.0), wave(y * 3.0 - x), wave(y * 2.0 + x * 2.0));
    // Three sets of crests part the bed into cells, and light gathers where the highest two meet.
    let (high, low) = if first > second { (first, second) } else { (second, first) };
    let gap = (high - if low > third { low } else { third }).abs();
    let line = positive(1.0 - gap * 0.9);
    line * line * line * line
}
