//! Colours as images hold them. The built-in pictures are made with these functions and are food
//! for the bugs, so a result that changes by one level changes a hash.

use bytemuck::{Pod, TransparentWrapper, Zeroable};
use sim_kit::math;

/// A pixel, as `0xAARRGGBB`. It is opaque, except in a layer that is to go [`over`] another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, TransparentWrapper)]
#[repr(transparent)]
pub struct Colour(u32);

const OPAQUE: u32 = 0xff00_0000;
/// Black.
pub const BLACK: Colour = hex(0);
/// White.
pub const WHITE: Colour = hex(0xff_ffff);
/// Nothing at all.
pub const CLEAR: Colour = Colour(0);

impl Colour {
    /// As `0xAARRGGBB`.
    #[inline(always)]
    pub const fn word(self) -> u32 {
        self.0
    }

    /// Whether it hides all that is under it.
    #[inline(always)]
    pub const fn is_opaque(self) -> bool {
        self.0 >= OPAQUE
    }
}

impl From<sim_kit::settings::Colour> for Colour {
    fn from(setting: sim_kit::settings::Colour) -> Self {
        hex(setting.0)
    }
}

impl std::fmt::Debug for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:#010x}", self.0)
    }
}

/// The colour `0xRRGGBB`.
#[inline(always)]
pub const fn hex(digits: u32) -> Colour {
    Colour(OPAQUE | digits)
}

/// Several colours, each `0xRRGGBB`.
pub const fn hexes<const N: usize>(digits: [u32; N]) -> [Colour; N] {
    let (mut colours, mut index) = ([BLACK; N], 0);
    while index < N {
        colours[index] = hex(digits[index]);
        index += 1;
    }
    colours
}

/// A colour from red, green and blue.
#[inline]
pub const fn rgb([red, green, blue]: [u8; 3]) -> Colour {
    Colour(u32::from_be_bytes([0xff, red, green, blue]))
}

/// Turns [`Colour::word`]s into opaque ones whose bytes in memory are red, green, blue and alpha.
pub fn to_rgba(words: &[u32], out: &mut [u32]) {
    for (out, &word) in out.iter_mut().zip(words) {
        *out = (OPAQUE | (word & 0xff) << 16 | word & 0xff00 | word >> 16 & 0xff).to_le();
    }
}

/// Red, green and blue.
#[inline]
pub const fn channels(colour: Colour) -> [u8; 3] {
    let [_, red, green, blue] = colour.0.to_be_bytes();
    [red, green, blue]
}

/// A colour from hue (in turns), saturation and value (0 to 1).
pub fn hsv(hue: f32, saturation: f32, value: f32) -> Colour {
    rgb([5.0, 3.0, 1.0].map(|offset| {
        let turns = hue + offset / 6.0;
        let sector = (turns - math::floor(turns)) * 6.0;
        let dip = sector.min(4.0 - sector).clamp(0.0, 1.0);
        (value * (1.0 - saturation * dip) * 255.0 + 0.5) as u8
    }))
}

/// How far one colour is moved toward another, in 256ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(u32);

impl Weight {
    /// Not at all.
    pub const NONE: Self = Self(0);
    /// Half of the way.
    pub const HALF: Self = Self(128);
    /// All the way.
    pub const FULL: Self = Self(256);

    /// So many 256ths, and no more than all.
    #[inline]
    pub const fn new(parts: u32) -> Self {
        Self(if parts < 256 { parts } else { 256 })
    }

    /// The nearest to a fraction from 0 to 1.
    #[inline]
    pub fn of(fraction: f32) -> Self {
        Self::new((fraction * 256.0 + 0.5) as u32)
    }

    /// Its 256ths.
    #[inline]
    pub const fn parts(self) -> u32 {
        self.0
    }

    /// As a fraction from 0 to 1.
    #[inline]
    pub fn fraction(self) -> f32 {
        self.0 as f32 / 256.0
    }
}

impl std::ops::Mul for Weight {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 / 256)
    }
}

/// `from` moved toward `to`, rounded down.
#[inline]
pub const fn blend(Colour(from): Colour, Colour(to): Colour, Weight(weight): Weight) -> Colour {
    let rest = 256 - weight;
    let red_blue = ((from & 0xff00ff) * rest + (to & 0xff00ff) * weight) >> 8;
    let green = ((from & 0xff00) * rest + (to & 0xff00) * weight) >> 8;
    hex(red_blue & 0xff00ff | green & 0xff00)
}

/// `from` moved toward `to` by a fraction from 0 to 1.
#[inline]
pub fn mix(from: Colour, to: Colour, fraction: f32) -> Colour {
    blend(from, to, Weight::of(fraction))
}

/// A pixel whose channels are already multiplied by its alpha, on top of an opaque one.
#[inline]
pub const fn over(top: Colour, under: Colour) -> Colour {
    hex(top.0.wrapping_add(blend(BLACK, under, Weight(255 - (top.0 >> 24))).0))
}

/// The mean of some pixels, alpha included, rounded down. That of none is [`CLEAR`].
#[inline]
pub fn mean(pixels: impl IntoIterator<Item = Colour>) -> Colour {
    let (mut sums, mut count) = ([0_u64; 4], 0);
    for Colour(pixel) in pixels {
        sums.iter_mut().zip(pixel.to_le_bytes()).for_each(|(sum, byte)| *sum += u64::from(byte));
        count += 1;
    }
    Colour(u32::from_le_bytes(sums.map(|sum| (sum / count.max(1)) as u8)))
}

/// The place of the nearest of up to 256 colours. Of equals, it is the first.
pub fn nearest(colours: &[Colour], to: Colour) -> u8 {
    let distance = |(index, &candidate): (u32, &Colour)| {
        let pairs = channels(to).into_iter().zip(channels(candidate));
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>() << 8 | index
    };
    (0..).zip(colours).map(distance).min().unwrap_or(0) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_of_a_colour_and_nothing_is_half_clear() {
        assert_eq!([mean([hex(0x20_4081), CLEAR]), mean([])], [Colour(0x7f10_2040), CLEAR]);
    }

    #[test]
    fn blending_reaches_both_ends_and_the_middle() {
        let [from, to] = hexes([0x10_2030, 0xf0_e0d0]);
        assert_eq!([Weight::NONE, Weight::FULL].map(|weight| blend(from, to, weight)), [from, to]);
        assert_eq!(mix(from, to, 0.5), hex(0x80_8080));
    }

    #[test]
    fn a_half_clear_pixel_lets_half_through() {
        assert_eq!(over(Colour(0x7f40_0000), hex(0x20_4080)), hex(0x50_2040));
    }

    #[test]
    fn thirds_of_a_turn_are_the_primaries() {
        let primaries = [0.0, 1.0 / 3.0, -1.0 / 3.0].map(|hue| hsv(hue, 1.0, 1.0));
        assert_eq!(primaries, hexes([0xff_0000, 0x00_ff00, 0x00_00ff]));
    }
}
