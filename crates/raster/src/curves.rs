//! Functions of a number. They have no branch, table or cast to an integer, so that the compiler
//! turns a loop over pixels into vector instructions, which round as the plain ones do.

/// Adding this to a small number rounds it, and leaves the result in the sum's lowest bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Kept from 0 to 1.
#[inline(always)]
pub fn unit(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// Kept from going below 0.
#[inline(always)]
pub fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// Times itself.
#[inline(always)]
pub fn square(value: f32) -> f32 {
    value * value
}

/// A hump that is 1 at 0, and 0 where `squared` is 1 or more.
#[inline(always)]
pub fn hump(squared: f32) -> f32 {
    let inside = positive(1.0 - squared);
    inside * inside
}

/// How far a number is from the nearest whole one, from -0.5 to 0.5.
#[inline(always)]
pub fn off_whole(value: f32) -> f32 {
    value - ((value + ROUNDER) - ROUNDER)
}

/// Nearly the sine of an angle in turns.
#[inline(always)]
pub fn sine(turns: f32) -> f32 {
    let part = off_whole(turns);
    part * (8.0 - 16.0 * part.abs())
}

/// A share from 0 to 1 as a whole number from 0 to `most`, which is all ones in binary.
#[inline(always)]
pub fn to_bits(share: f32, most: u32) -> u32 {
    (unit(share) * most as f32 + ROUNDER).to_bits() & most
}
