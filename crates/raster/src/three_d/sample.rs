//! Bilinear texture sampling, eight pixels at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u16x16, u32x4, u32x8};

use super::tile::Triple;

/// What [`filter`] gives for a channel at full strength.
pub(super) const FULL: f32 = 255.0 * 256.0;

/// Each pixel's top left texel, then the bottom left, top right and bottom right ones.
#[inline(always)]
pub(super) fn fetch<S: Simd>(simd: S, pairs: &[[u32; 2]], texels: &[i32; 8]) -> [u32x8<S>; 4] {
    let [a, b, c, d, e, f, g, h] = *texels;
    let (upper, lower) =
        (fetch_row(simd, pairs, [a, b, c, d]), fetch_row(simd, pairs, [e, f, g, h]));
    [
        upper[0].combine(lower[0]),
        upper[1].combine(lower[1]),
        upper[2].combine(lower[2]),
        upper[3].combine(lower[3]),
    ]
}

#[inline(always)]
fn fetch_row<S: Simd>(simd: S, pairs: &[[u32; 2]], texels: [i32; 4]) -> [u32x4<S>; 4] {
    let mut fours = [u32x4::splat(simd, 0); 4];
    for (four, texel) in fours.iter_mut().zip(texels) {
        let first = texel.cast_unsigned() as usize;
        *four = u32x4::from_slice(simd, pairs[first..first + 2].as_flattened());
    }
    let (even, odd) = (fours[0].interleave(fours[2]), fours[1].interleave(fours[3]));
    let (left, right) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
    [left.0, left.1, right.0, right.1]
}

/// Red, green and blue between the four texels that were fetched.
#[inline(always)]
pub(super) fn filter<S: Simd>(corners: &[u32x8<S>; 4], between: i32x8<S>) -> Triple<S> {
    let (across, down) = (in_both_halves(between, 0), in_both_halves(between, 2));
    let both = (across * down) >> 8;
    // They add up to 256. Any step that wraps is undone by the next.
    let weights = [both + 256 - across - down, down - both, across - both, both];
    let zero = u16x16::splat(between.token(), 0);
    let (mut red_blue, mut green) = (zero, zero);
    for (corner, weight) in corners.iter().zip(weights) {
        let texels: u16x16<S> = corner.bitcast();
        red_blue += (texels & 0xff) * weight;
        green += (texels >> 8) * weight;
    }
    let (red_blue, green): (u32x8<S>, i32x8<S>) = (red_blue.bitcast(), green.bitcast());
    let (red, blue) = ((red_blue >> 16).cast_signed(), red_blue.cast_signed() & 0xffff);
    [red.to_float(), (green & 0xffff).to_float(), blue.to_float()]
}

/// One byte of each lane, in both of that lane's halves.
#[inline(always)]
fn in_both_halves<S: Simd>(lanes: i32x8<S>, byte: u8) -> u16x16<S> {
    let mut picks = [0; 32];
    for (index, pick) in (0_u8..).zip(&mut picks) {
        *pick = index % 16 / 4 * 4 + byte;
    }
    let spread = lanes.swizzle_dyn_within_blocks(u8x32::simd_from(lanes.token(), picks));
    spread.bitcast::<u16x16<S>>() & 0xff
}
