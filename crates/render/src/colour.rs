//! Colours are `0xRRGGBB`. A pixel is the same with [`OPAQUE`] on top.
//!
//! Every function here ignores the top byte of a colour that it is given, and sets that of one
//! that it returns.

use glam::Vec3;
use sim_kit::math;

/// The top byte of every pixel.
pub const OPAQUE: u32 = 0xff00_0000;
/// A black pixel.
pub const BLACK: u32 = OPAQUE;
/// A white pixel.
pub const WHITE: u32 = u32::MAX;

/// A pixel from red, green and blue.
#[inline]
pub const fn rgb([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0xff, red, green, blue])
}

/// Red, green and blue.
#[inline]
pub const fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// Red, green and blue from 0 to 1, to light and mix with.
pub type Tone = Vec3;

/// A colour as a tone.
#[inline]
pub const fn tone(colour: u32) -> Tone {
    let [red, green, blue] = channels(colour);
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// The pixel nearest to a tone.
#[inline]
pub fn from_tone(tone: Tone) -> u32 {
    let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
    rgb([byte(tone.x), byte(tone.y), byte(tone.z)])
}

/// `from` moved toward `to` by `weight` 256ths, which is at most 256.
#[inline]
pub const fn blend(from: u32, to: u32, weight: u32) -> u32 {
    let rest = 256 - weight;
    let red_blue = ((from & 0xff00ff) * rest + (to & 0xff00ff) * weight) >> 8;
    let green = ((from & 0xff00) * rest + (to & 0xff00) * weight) >> 8;
    OPAQUE | red_blue & 0xff00ff | green & 0xff00
}

/// A fraction from 0 to 1 as a weight for [`blend`].
#[inline]
pub fn weight(fraction: f32) -> u32 {
    ((fraction * 256.0 + 0.5) as u32).min(256)
}

/// `from` moved toward `to` by a fraction from 0 to 1.
#[inline]
pub fn mix(from: u32, to: u32, fraction: f32) -> u32 {
    blend(from, to, weight(fraction))
}

/// A colour from hue (in turns), saturation and value (0 to 1).
pub fn hsv(hue: f32, saturation: f32, value: f32) -> u32 {
    rgb([5.0, 3.0, 1.0].map(|offset| {
        let turns = hue + offset / 6.0;
        let sector = (turns - math::floor(turns)) * 6.0;
        let dip = sector.min(4.0 - sector).clamp(0.0, 1.0);
        (value * (1.0 - saturation * dip) * 255.0 + 0.5) as u8
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_reaches_both_ends_and_the_middle() {
        assert_eq!(blend(0x10_2030, 0xf0_e0d0, 0), 0xff10_2030);
        assert_eq!(blend(0x10_2030, 0xf0_e0d0, 256), 0xfff0_e0d0);
        assert_eq!(mix(0x10_2030, 0xf0_e0d0, 0.5), 0xff80_8080);
    }

    #[test]
    fn thirds_of_a_turn_are_the_primaries() {
        let primaries = [0.0, 1.0 / 3.0, -1.0 / 3.0].map(|hue| hsv(hue, 1.0, 1.0));
        assert_eq!(primaries, [0xffff_0000, 0xff00_ff00, 0xff00_00ff]);
    }
}
