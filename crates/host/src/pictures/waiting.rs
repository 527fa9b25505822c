//! A picture that may not be needed for many minutes.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{ExtendedColorType, ImageDecoder, ImageEncoder};
use raster::Image;

pub(crate) enum Waiting {
    Ready(Image),
    /// Its size, and its bytes as a PNG that stays in memory.
    Packed([u32; 2], Vec<u8>),
}

impl Waiting {
    /// Has it take less memory from now on.
    pub(crate) fn pack(&mut self) {
        let Self::Ready(image) = self else { return };
        let (mut png, [width, height]) = (Vec::new(), image.size());
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Paeth);
        let bytes = bytemuck::must_cast_slice(image.words());
        if encoder.write_image(bytes, width, height, ExtendedColorType::Rgba8).is_ok() {
            *self = Self::Packed(image.size(), png);
        }
    }

    pub(crate) fn into_image(self) -> Option<Image> {
        match self {
            Self::Ready(image) => Some(image),
            Self::Packed([width, height], png) => {
                let mut image = Image::new(width, height);
                let bytes = bytemuck::must_cast_slice_mut(image.words_mut());
                PngDecoder::new(Cursor::new(png)).ok()?.read_image(bytes).ok()?;
                Some(image)
            }
        }
    }
}

#[test]
fn a_packed_picture_is_small_and_comes_back_exactly() {
    let image = Image::from_fn(300, 200, |x, y| raster::colour::hex(x / 9 * 0x05_0301 + y));
    let mut waiting = Waiting::Ready(image.clone());
    waiting.pack();
    assert!(matches!(&waiting, Waiting::Packed(_, png) if png.len() < 300 * 200));
    assert_eq!(waiting.into_image(), Some(image));
}
