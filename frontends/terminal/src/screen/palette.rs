//! The colours that a terminal has.
//!
//! Each pixel gets the nearest, with no dither: half blocks are too large to blend in the eye, and
//! flat areas cost less to send.

use raster::{Colour, colour};

use super::sequences::push_number;
use crate::medium::Depth;

/// What the sixteen look like, more or less, in most themes.
const SIXTEEN: [Colour; 16] = colour::hexes([
    0x00_0000, 0xb8_1818, 0x18_a818, 0xb8_9818, 0x18_30c0, 0xa8_28a8, 0x18_a8b0, 0xc0_c0c0,
    0x68_6868, 0xff_5050, 0x50_f050, 0xff_f050, 0x60_78ff, 0xff_60ff, 0x50_f0ff, 0xff_ffff,
]);
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// Each byte as a semicolon and its digits, with the length of that.
static PARAMETERS: [([u8; 4], u8); 256] = {
    let mut all = [([0; 4], 0); 256];
    let mut byte = 0;
    while byte < all.len() {
        let (hundreds, tens, ones) =
            ((byte / 100) as u8, (byte / 10 % 10) as u8, (byte % 10) as u8);
        all[byte] = match byte {
            ..10 => ([b';', b'0' + ones, 0, 0], 2),
            10..100 => ([b';', b'0' + tens, b'0' + ones, 0], 3),
            _ => ([b';', b'0' + hundreds, b'0' + tens, b'0' + ones], 4),
        };
        byte += 1;
    }
    all
};

/// A colour that the terminal has: `0xRRGGBB`, with the palette's number for it on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellColour(u32);

impl CellColour {
    /// What a terminal without colours writes in.
    pub(super) const NONE: Self = Self(0);

    /// For a terminal that has every colour.
    #[inline]
    pub(super) fn exactly(colour: Colour) -> Self {
        Self(colour::hex(colour.word()).word())
    }

    #[inline]
    pub(super) fn colour(self) -> Colour {
        colour::hex(self.0)
    }
}

/// Appends the parameters that choose a colour, for the text or for its background.
#[inline]
pub(super) fn push_colour(depth: Depth, shown: CellColour, background: bool, out: &mut Vec<u8>) {
    let number = (shown.0 >> 24) as usize;
    match depth {
        Depth::True => {
            out.extend_from_slice(if background { b"48;2" } else { b"38;2" });
            for channel in colour::channels(shown.colour()) {
                // Four bytes and a step back are quicker than a guess at how many digits.
                let (text, length) = PARAMETERS[usize::from(channel)];
                out.extend_from_slice(&text);
                out.truncate(out.len() - text.len() + usize::from(length));
            }
        }
        Depth::Indexed => {
            out.extend_from_slice(if background { b"48;5;" } else { b"38;5;" });
            push_number(out, number);
        }
        Depth::Sixteen => {
            let bright = if number & 8 == 0 { 0 } else { 60 };
            push_number(out, if background { 40 } else { 30 } + bright + number % 8);
        }
    }
}

/// Finds nearest colours in one palette, and remembers them.
#[derive(Default)]
pub(super) struct Palette {
    /// Each colour, with its place in [`opponent_channels`].
    colours: Vec<(CellColour, [i32; 3])>,
    /// By six bits of each channel; 0 until it is first needed.
    nearest: Vec<u32>,
}

impl Palette {
    #[inline]
    pub(super) fn nearest(&mut self, depth: Depth, pixel: Colour) -> CellColour {
        let pixel = pixel.word();
        let key = (pixel >> 6 & 0x3f000 | pixel >> 4 & 0xfc0 | pixel >> 2 & 0x3f) as usize;
        match self.nearest.get(key) {
            Some(&known @ 1..) => CellColour(known),
            _ => self.search(depth, key, colour::hex(pixel & 0xfc_fcfc | 0x02_0202)),
        }
    }

    #[cold]
    fn search(&mut self, depth: Depth, key: usize, pixel: Colour) -> CellColour {
        if self.colours.is_empty() {
            self.nearest = vec![0; 1 << 18];
            // The first 16 of the 256 change with the theme, so they are left alone.
            let numbers = if depth == Depth::Sixteen { 16..=31 } else { 16..=255 };
            let colours = numbers.map(|number| numbered(depth, number));
            self.colours =
                colours.map(|shown| (shown, opponent_channels(shown.colour()))).collect();
        }
        let wanted = opponent_channels(pixel);
        let distance =
            |place: &[i32; 3]| (0..3).map(|i| (place[i] - wanted[i]).pow(2)).sum::<i32>();
        let found = self.colours.iter().min_by_key(|colour| distance(&colour.1));
        let shown = found.map_or(CellColour::NONE, |colour| colour.0);
        self.nearest[key] = shown.0;
        shown
    }
}

/// The sixteen are numbered from 16 too, so that no colour is 0.
fn numbered(depth: Depth, number: u8) -> CellColour {
    let index = number - 16;
    let [red, green, blue] = match index {
        _ if depth == Depth::Sixteen => colour::channels(SIXTEEN[usize::from(index)]),
        ..216 => [index / 36, index / 6 % 6, index % 6].map(|step| CUBE_LEVELS[usize::from(step)]),
        _ => [8 + 10 * (index - 216); 3],
    };
    CellColour(u32::from_be_bytes([number, red, green, blue]))
}

/// Light, red against green and yellow against blue, weighted so that distance is difference.
fn opponent_channels(pixel: Colour) -> [i32; 3] {
    let [red, green, blue] = colour::channels(pixel).map(i32::from);
    [i32::from(brightness(pixel)) * 4, (red - green) * 3, red + green - 2 * blue]
}

/// How light a pixel looks, from 0 to 255.
#[inline]
pub(super) fn brightness(pixel: Colour) -> u8 {
    let [red, green, blue] = colour::channels(pixel).map(u32::from);
    ((77 * red + 150 * green + 29 * blue) >> 8) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(depth: Depth, pixel: u32, background: bool) -> String {
        let mut out = Vec::new();
        let (is_true, pixel) = (depth == Depth::True, colour::hex(pixel));
        let colour = if is_true {
            CellColour::exactly(pixel)
        } else {
            Palette::default().nearest(depth, pixel)
        };
        push_colour(depth, colour, background, &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn colours_get_their_usual_numbers() {
        assert_eq!(code(Depth::True, 0x01_2aff, true), "48;2;1;42;255");
        assert_eq!(code(Depth::Indexed, 0xff_8700, false), "38;5;208");
        assert_eq!(code(Depth::Indexed, 0x00_0000, true), "48;5;16");
        assert_eq!(code(Depth::Indexed, 0x44_4444, true), "48;5;238");
        assert_eq!(code(Depth::Sixteen, 0x00_0000, true), "40");
        assert_eq!(code(Depth::Sixteen, 0x90_0000, false), "31");
        assert_eq!(code(Depth::Sixteen, 0xff_ffff, true), "107");
    }
}
