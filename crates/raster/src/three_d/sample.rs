//! Bilinear texture sampling, a block of pixels at a time.

use fearless_simd::prelude::*;

use super::tile::Triple;

/// What [`filter`] gives for a channel at full strength.
pub(super) const FULL: f32 = 255.0 * 256.0;

/// Copies each pixel's top left, bottom left, top right and bottom right texels, pixel after pixel.
#[inline(always)]
pub(super) fn fetch<S: Simd>(pairs: &[[u32; 2]], texels: &S::i32s, fetched: &mut [S::u32s; 4]) {
    for (part, texels) in fetched.iter_mut().zip(texels.as_slice().chunks_exact(S::i32s::LEN / 4)) {
        for (four, texel) in part.as_mut_slice().chunks_exact_mut(4).zip(texels) {
            let first = texel.cast_unsigned() as usize;
            four.copy_from_slice(pairs[first..first + 2].as_flattened());
        }
    }
}

/// Red, green and blue between the four texels that were fetched.
#[inline(always)]
pub(super) fn filter<S: Simd>(&[a, b, c, d]: &[S::u32s; 4], between: S::i32s) -> Triple<S> {
    let (first, second) = (a.deinterleave(b), c.deinterleave(d));
    let (top, bottom) = (first.0.deinterleave(second.0), first.1.deinterleave(second.1));
    let corners = [top.0, bottom.0, top.1, bottom.1];
    let (across, down) = (in_both_halves::<S>(between, 0), in_both_halves::<S>(between, 2));
    let both = (across * down) >> 8;
    // They add up to 256. Any step that wraps is undone by the next.
    let weights = [both + 256 - across - down, down - both, across - both, both];
    let zero = S::u16s::splat(between.token(), 0);
    let (mut red_blue, mut green) = (zero, zero);
    for (corner, weight) in corners.iter().zip(weights) {
        let texels: S::u16s = corner.bitcast();
        red_blue += (texels & 0xff) * weight;
        green += (texels >> 8) * weight;
    }
    let (red_blue, green): (S::u32s, S::i32s) = (red_blue.bitcast(), green.bitcast());
    let (red, blue) = ((red_blue >> 16).cast_signed(), red_blue.cast_signed() & 0xffff);
    [red.to_float(), (green & 0xffff).to_float(), blue.to_float()]
}

/// One byte of each lane, in both of that lane's halves.
#[inline(always)]
fn in_both_halves<S: Simd>(lanes: S::i32s, byte: u8) -> S::u16s {
    let picks = S::u8s::from_fn(lanes.token(), |index| index as u8 % 16 / 4 * 4 + byte);
    let spread = lanes.swizzle_dyn_within_blocks(picks);
    spread.bitcast::<S::u16s>() & 0xff
}
