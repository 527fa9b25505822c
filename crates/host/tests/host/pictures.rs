//! Picture files.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use raster::{Image, colour};

/// Reads bytes from a file whose name says nothing true.
fn read(bytes: &[u8]) -> Result<Image, host::Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.txt");
    std::fs::write(&path, bytes).unwrap();
    host::pictures::read(&path, |size| size)
}

fn encode(picture: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn formats_are_told_by_their_contents() {
    let colour = |x: u32, y: u32| [x as u8 * 50, y as u8 * 80, 7];
    let picture = RgbImage::from_fn(5, 3, |x, y| Rgb(colour(x, y)));
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP] {
        let expected = Image::from_fn(5, 3, |x, y| colour::rgb(colour(x, y)));
        assert_eq!(read(&encode(picture.clone(), format)), Ok(expected), "{format:?}");
    }
}

#[test]
fn transparent_pixels_lie_over_black() {
    let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba([255, 100, 0, [0, 51, 255][x as usize]]));
    let read = read(&encode(picture, ImageFormat::Png)).unwrap();
    assert_eq!(read.words(), [0xff00_0000, 0xff33_1400, 0xffff_6400]);
}

#[test]
fn a_photograph_is_turned_upright() {
    // Stored with its left half white. Orientation 6 says that the stored left is the top.
    let stored = RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 255 } else { 0 }; 3]));
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.write_image(&stored, 32, 16, ExtendedColorType::Rgb8).unwrap();
    let upright = read(&bytes).unwrap();
    assert_eq!((upright.width(), upright.height()), (16, 32));
    let blue = |x: usize, y| colour::channels(upright.row(y)[x])[2];
    assert!(blue(12, 4) > 240 && blue(3, 28) < 15);
}

#[test]
fn a_huge_or_damaged_picture_is_refused() {
    let mut bmp = encode(RgbImage::new(2, 2), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&[20_000_u32.to_le_bytes(); 2].concat());
    assert!(read(&bmp).unwrap_err().to_string().contains("20000x20000"));
    let png = encode(RgbImage::new(9, 9), ImageFormat::Png);
    assert!(read(&png[..40]).unwrap_err().to_string().contains("damaged"));
}
