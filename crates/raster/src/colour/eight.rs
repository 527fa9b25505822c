//! Colours eight at a time. Pixels are [`Colour::word`]s, and weights are 256ths.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

use super::{BLACK, Colour, Tone};
use crate::wide::{LANES, load};

/// As [`Weight::of`](super::Weight::of), for fractions from 0 to 1.
#[inline(always)]
pub fn weights<S: Simd>(fraction: f32x8<S>) -> u32x8<S> {
    (fraction * 256.0 + 0.5).to_int::<i32x8<S>>().bitcast()
}

/// As [`blend`](super::blend), on alpha too.
#[inline(always)]
pub fn blend<S: Simd>(from: u32x8<S>, to: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
    weighted_sum::<S, 0>(from, to, weights)
}

/// `pixels` with a share of `light` added, as far as each channel has room.
#[inline(always)]
pub fn add<S: Simd>(pixels: u32x8<S>, light: u32x8<S>, weights: u32x8<S>) -> u32x8<S> {
    // To the nearest, since faint light is added many times over.
    let light: u8x32<S> =
        weighted_sum::<S, 128>(u32x8::splat(pixels.simd, 0), light, weights).bitcast();
    light.saturating_add(pixels.bitcast::<u8x32<S>>()).bitcast()
}

/// Each channel's `(from * (256 - weight) + to * weight + BIAS) / 256`.
#[inline(always)]
pub(crate) fn weighted_sum<S: Simd, const BIAS: u16>(
    from: u32x8<S>,
    to: u32x8<S>,
    weights: u32x8<S>,
) -> u32x8<S> {
    // A 16-bit lane works on its low byte and its high byte in turn.
    let weights: u16x16<S> = (weights | (weights << 16)).bitcast();
    let rest = u16x16::splat(from.simd, 256) - weights;
    let (from, to): (u16x16<S>, u16x16<S>) = (from.bitcast(), to.bitcast());
    let low = (to & 0xff) * weights + BIAS + (from & 0xff) * rest;
    let high = (to >> 8) * weights + BIAS + (from >> 8) * rest;
    ((low >> 8) | (high & 0xff00)).bitcast()
}

/// Eight pixels from the start of a slice, with zeros if it is shorter.
#[inline(always)]
pub fn read<S: Simd>(simd: S, pixels: &[Colour]) -> u32x8<S> {
    let values: &[u32] = bytemuck::must_cast_slice(pixels);
    if let Some(eight) = values.first_chunk() {
        return u32x8::load_array_ref(simd, eight);
    }
    let mut eight = [0; LANES];
    eight[..values.len()].copy_from_slice(values);
    u32x8::load_array(simd, eight)
}

/// Writes as many of eight pixels as there is room for.
#[inline(always)]
pub fn write<S: Simd>(eight: u32x8<S>, pixels: &mut [Colour]) {
    let values: &mut [u32] = bytemuck::must_cast_slice_mut(pixels);
    match values.first_chunk_mut() {
        Some(room) => eight.store_array(room),
        None => values.copy_from_slice(&eight.as_slice()[..values.len()]),
    }
}

/// Eight tones.
#[derive(Clone, Copy)]
pub struct Tones<S: Simd>(pub [f32x8<S>; 3]);

impl<S: Simd> Tones<S> {
    /// One tone eight times.
    #[inline(always)]
    pub fn splat(simd: S, tone: Tone) -> Self {
        Self([f32x8::splat(simd, tone.x), f32x8::splat(simd, tone.y), f32x8::splat(simd, tone.z)])
    }

    /// The tones of eight pixels.
    #[inline(always)]
    pub fn of_pixels(pixels: u32x8<S>) -> Self {
        Self([channel(pixels >> 16), channel(pixels >> 8), channel(pixels)])
    }

    /// From rows of red, green and blue.
    #[inline(always)]
    pub fn load(simd: S, [red, green, blue]: &[Vec<f32>; 3], first: usize) -> Self {
        Self([load(simd, red, first), load(simd, green, first), load(simd, blue, first)])
    }

    /// Each moved toward another by its own fraction.
    #[inline(always)]
    pub fn mix(self, Self([r, g, b]): Self, t: f32x8<S>) -> Self {
        let [red, green, blue] = self.0;
        Self([red + (r - red) * t, green + (g - green) * t, blue + (b - blue) * t])
    }

    /// Under two lights, each at its own strength.
    #[inline(always)]
    pub fn lit(self, (first, a): (Tone, f32x8<S>), (second, b): (Tone, f32x8<S>)) -> Self {
        let [red, green, blue] = self.0;
        Self([
            red * (a * first.x + b * second.x),
            green * (a * first.y + b * second.y),
            blue * (a * first.z + b * second.z),
        ])
    }

    /// Opaque pixels, with `dither` added to each channel's byte.
    #[inline(always)]
    pub fn pixels(self, dither: f32x8<S>) -> u32x8<S> {
        let [red, green, blue] = self.0;
        byte(red, dither) << 16 | byte(green, dither) << 8 | byte(blue, dither) | BLACK.word()
    }
}

#[inline(always)]
fn channel<S: Simd>(lowest_byte: u32x8<S>) -> f32x8<S> {
    (lowest_byte & 0xff).bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * (1.0 / 255.0)
}

#[inline(always)]
fn byte<S: Simd>(channel: f32x8<S>, dither: f32x8<S>) -> u32x8<S> {
    (channel * 255.0 + dither + 0.5).max(0.0).min(255.0).to_int::<i32x8<S>>().bitcast()
}

#[test]
fn eight_blends_are_eight_single_ones() {
    use super::{Weight, hex};

    let mut rng = sim_kit::Rng::new(1, 0);
    for parts in 0..=256 {
        let [from, to] = [(); 2].map(|()| [(); 8].map(|()| hex(rng.next_u32())));
        let mut found = from;
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
            write(blend(read(simd, &from), read(simd, &to), u32x8::splat(simd, parts)), &mut found);
        });
        assert_eq!(
            found,
            std::array::from_fn(|lane| super::blend(from[lane], to[lane], Weight::new(parts)))
        );
    }
}
