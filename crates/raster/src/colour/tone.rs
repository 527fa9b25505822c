use glam::Vec3;

use super::{Colour, channels, hex};
use crate::curves::to_bits;

/// Red, green and blue from 0 to 1, to light and mix with.
pub type Tone = Vec3;

/// The tone of `0xRRGGBB`.
#[inline]
pub const fn tone(digits: u32) -> Tone {
    hex(digits).tone()
}

impl Colour {
    /// As a tone.
    #[inline]
    pub const fn tone(self) -> Tone {
        let [red, green, blue] = channels(self);
        Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
    }
}

/// The colour nearest to a tone.
#[inline(always)]
pub fn from_tone(tone: Tone) -> Colour {
    hex(to_bits(tone.x, 255) << 16 | to_bits(tone.y, 255) << 8 | to_bits(tone.z, 255))
}

/// `from` moved toward `to` by a share from 0 to 1.
#[inline(always)]
pub fn mix_tones(from: Tone, to: Tone, share: f32) -> Tone {
    from + (to - from) * share
}

#[test]
fn a_tone_comes_back_as_its_colour_and_is_kept_in_range() {
    assert!((0..=255).map(|level| hex(level * 0x01_0001)).all(|it| from_tone(it.tone()) == it));
    assert_eq!(from_tone(Vec3::new(-0.5, 0.2, 7.0)), hex(0x00_33ff));
}
