//! The ways in which display servers pack a colour into bytes.

use raster::{Colour, colour};

/// The layout of one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Packing {
    /// The size of a pixel, from 2 to 4.
    pub bytes: usize,
    /// The lowest bit and the number of bits of red, green and blue.
    channels: [(u32, u32); 3],
    is_big_endian: bool,
}

impl Packing {
    /// From the masks of red, green and blue, if each has 4 to 16 bits.
    pub(crate) fn new(bits: u8, masks: [u32; 3], is_big_endian: bool) -> Option<Self> {
        let channels = masks.map(|mask| (mask.trailing_zeros(), mask.count_ones()));
        let is_usual = channels.iter().all(|channel| (4..=16).contains(&channel.1));
        let packing = Self { bytes: usize::from(bits / 8), channels, is_big_endian };
        (is_usual && matches!(bits, 16 | 24 | 32)).then_some(packing)
    }

    /// The colour of the pixel that these bytes start with.
    pub(crate) fn read(self, bytes: &[u8]) -> Colour {
        let (pixel, join) =
            (bytes[..self.bytes].iter(), |word: u32, &byte: &u8| word << 8 | u32::from(byte));
        let word = if self.is_big_endian { pixel.fold(0, join) } else { pixel.rfold(0, join) };
        colour::rgb(self.channels.map(|(shift, bits)| {
            // Repeating the bits makes the highest level white.
            let level = (word >> shift) << (32 - bits);
            ((level | level >> bits) >> 24) as u8
        }))
    }

    /// Reads as many pixels as `row` has room for.
    pub(crate) fn read_row(self, bytes: &[u8], row: &mut [Colour]) {
        // Nearly every display has this one, and the first frame waits for it.
        if Some(self) == Self::new(32, [0xff_0000, 0xff00, 0xff], false) {
            let pixels = row.iter_mut().zip(bytes.as_chunks().0);
            pixels.for_each(|(pixel, &bytes)| *pixel = colour::hex(u32::from_le_bytes(bytes)));
        } else {
            let pixels = row.iter_mut().zip(bytes.chunks_exact(self.bytes));
            pixels.for_each(|(pixel, bytes)| *pixel = self.read(bytes));
        }
    }

    /// Writes a pixel at the start of these bytes.
    pub(crate) fn write(self, colour: Colour, bytes: &mut [u8]) {
        let levels = colour::channels(colour).into_iter().zip(self.channels);
        let word: u32 = levels
            .map(|(level, (shift, bits))| (u32::from(level) * 0x101) >> (16 - bits) << shift)
            .fold(0, |word, channel| word | channel);
        let pixel = &mut bytes[..self.bytes];
        pixel.copy_from_slice(&word.to_le_bytes()[..self.bytes]);
        if self.is_big_endian {
            pixel.reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orange_is_packed_as_each_depth_and_byte_order_has_it() {
        for (bits, masks, is_big_endian, bytes) in [
            (16, [0xf800, 0x7e0, 0x1f], false, &[0x00, 0xfc][..]),
            (16, [0xf800, 0x7e0, 0x1f], true, &[0xfc, 0x00]),
            (24, [0xff, 0xff00, 0xff_0000], false, &[0xff, 0x82, 0x00]),
            (32, [0xff_0000, 0xff00, 0xff], false, &[0x00, 0x82, 0xff, 0x00]),
            (32, [0x3ff0_0000, 0xf_fc00, 0x3ff], false, &[0x00, 0x28, 0xf8, 0x3f]),
        ] {
            let packing = Packing::new(bits, masks, is_big_endian).unwrap();
            let mut written = vec![7; bytes.len()];
            packing.write(colour::hex(0xff_8200), &mut written);
            assert_eq!(written, bytes, "{packing:?}");
            let mut row = [colour::BLACK; 2];
            packing.read_row(&bytes.repeat(3), &mut row);
            assert_eq!(row, [colour::hex(0xff_8200); 2], "{packing:?}");
        }
    }

    #[test]
    fn a_palette_is_no_packing() {
        assert_eq!(Packing::new(8, [0xe0, 0x1c, 0x03], false), None);
        assert_eq!(Packing::new(32, [0; 3], false), None);
    }
}
