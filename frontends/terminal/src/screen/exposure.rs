//! Makes figures stand out where there are few colours, or none.
//!
//! By lightness alone, a red shirt and the brown rock behind it are the same. So the picture's
//! average colour is taken for the background: it is made dim and grey, and what differs is not.

use raster::{Colour, Image, colour};

use super::palette::brightness;

/// How far the average colour may drift before every cell is made again.
const DRIFT: u8 = 12;
/// The lightness to which a brighter background is dimmed, when there are no colours.
const BACKGROUND: i32 = 56;

#[derive(Default)]
pub(super) struct Exposure {
    average: [u8; 3],
    /// The average's tint for each channel, in 256ths of a pixel's lightness.
    cast: [i32; 3],
    /// In 256ths.
    dimming: i32,
}

impl Exposure {
    /// Suits itself to a picture, and tells whether it has changed.
    pub(super) fn adapt(&mut self, image: &Image) -> bool {
        let average = colour::channels(colour::mean(image.pixels().iter().step_by(7).copied()));
        let is_near = average.iter().zip(self.average).all(|(new, old)| new.abs_diff(old) <= DRIFT);
        if is_near && self.dimming > 0 {
            return false;
        }
        let light = i32::from(brightness(colour::rgb(average)));
        let cast = average.map(|channel| (i32::from(channel) - light) * 256 / (light + 32));
        *self = Self { average, cast, dimming: BACKGROUND * 256 / light.max(BACKGROUND) };
        true
    }

    /// A pixel's lightness, and how far each channel is from it without `tenths` of the cast.
    fn split(&self, pixel: Colour, tenths: i32) -> (i32, [i32; 3]) {
        let (light, channels) = (i32::from(brightness(pixel)), colour::channels(pixel));
        let tint =
            |at: usize| i32::from(channels[at]) - light - self.cast[at] * light * tenths / 2560;
        (light, [tint(0), tint(1), tint(2)])
    }

    /// How much ink a pixel gets, from 0 to 4.
    pub(super) fn level(&self, pixel: Colour) -> usize {
        let (light, [red, green, blue]) = self.split(pixel, 11);
        let tint_range = red.max(green).max(blue) - red.min(green).min(blue);
        let weight = light * self.dimming / 256 + 2 * (tint_range - 16).max(0);
        [26, 72, 104, 150].partition_point(|&from| weight >= from)
    }

    /// A pixel made lighter and stronger, since the sixteen colours have nothing dim or pale.
    pub(super) fn vivid(&self, pixel: Colour) -> Colour {
        let (light, tints) = self.split(pixel, 8);
        let lifted = light + light * (255 - light) / 1000;
        colour::rgb(tints.map(|tint| (lifted + 2 * tint).clamp(0, 255) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shirt_stands_out_from_rock_that_is_just_as_light() {
        let [rock, shirt] = colour::hexes([0x96_6e5a, 0xff_4632]);
        assert!(brightness(rock).abs_diff(brightness(shirt)) < 8);
        let (mut exposure, wall) = (Exposure::default(), Image::from_fn(9, 9, |_, _| rock));
        assert_eq!([exposure.adapt(&wall), exposure.adapt(&wall)], [true, false]);
        assert_eq!([colour::BLACK, rock, shirt].map(|pixel| exposure.level(pixel)), [0, 1, 4]);
    }
}
