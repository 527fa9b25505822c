//! Picture files. Those in `tests/files` are 128 by 64, with the two [`HALVES`] side by side.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use raster::{Image, colour};

const HALVES: [[u8; 3]; 2] = [[200, 60, 40], [40, 160, 70]];
/// The same colours in Display P3.
const IN_P3: [[u8; 3]; 2] = [[186, 71, 50], [80, 158, 82]];

/// Reads bytes from a file whose name says nothing true.
fn read(bytes: &[u8]) -> Result<Image, host::Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.txt");
    std::fs::write(&path, bytes).unwrap();
    host::pictures::read(&path, |size| size)
}

pub(crate) fn encode(picture: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn formats_are_told_by_their_contents() {
    let colour = |x: u32, y: u32| [x as u8 * 50, y as u8 * 80, 7];
    let picture = RgbImage::from_fn(5, 3, |x, y| Rgb(colour(x, y)));
    for format in
        [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP, ImageFormat::Tiff]
    {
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

#[test]
fn a_dark_logo_gets_a_ground_that_it_shows_on() {
    for (inks, ground) in [([0, 0], 235), ([0, 255], 128), ([255, 255], 0)] {
        let pixel =
            |x: u32, _| inks.get(x as usize).map_or([0; 4], |&ink| [ink, ink, ink, 255]).into();
        let read = read(&encode(RgbaImage::from_fn(3, 1, pixel), ImageFormat::Png)).unwrap();
        let levels: Vec<_> = read.pixels().iter().map(|&it| colour::channels(it)[0]).collect();
        assert_eq!(levels, [inks[0], inks[1], ground]);
    }
}

fn assert_halves(name: &str, bytes: &[u8], expected: [[u8; 3]; 2]) {
    let picture = read(bytes).unwrap();
    let found = [32, 96].map(|x| colour::channels(picture.row(32)[x]));
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(pairs.all(|(a, b)| a.abs_diff(*b) <= 3), "{name}: {found:?}");
}

fn jpeg(halves: [[u8; 3]; 2], icc: Option<moxcms::ColorProfile>, exif: &[u8]) -> Vec<u8> {
    let (picture, mut bytes) =
        (RgbImage::from_fn(128, 64, |x, _| Rgb(halves[x as usize / 64])), Vec::new());
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 100);
    icc.inspect(|profile| encoder.set_icc_profile(profile.encode().unwrap()).unwrap());
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.write_image(&picture, 128, 64, ExtendedColorType::Rgb8).unwrap();
    bytes
}

pub(crate) fn p3_jpeg() -> Vec<u8> {
    jpeg(IN_P3, Some(moxcms::ColorProfile::new_display_p3()), b"")
}

#[test]
fn colour_profiles_are_applied_and_srgb_changes_nothing() {
    assert_halves("Display P3", &p3_jpeg(), HALVES);
    let camera = b"MM\0\x2a\0\0\0\x08\0\x01\0\x01\0\x02\0\0\0\x04R03\0\0\0\0\0";
    assert_halves("Adobe RGB", &jpeg([[174, 62, 45], [95, 159, 78]], None, camera), HALVES);
    let srgb = jpeg(HALVES, Some(moxcms::ColorProfile::new_srgb()), b"");
    assert_eq!(read(&srgb), read(&jpeg(HALVES, None, b"")));
}

#[test]
fn jpeg_xl_is_read() {
    assert_halves("JPEG XL", include_bytes!("../files/halves.jxl"), HALVES);
}

#[test]
#[ignore = "needs libheif"]
fn heic_and_avif_are_read() {
    let heic = include_bytes!("../files/halves.heic");
    assert_halves("HEIC", heic, HALVES);
    assert_halves("AVIF", include_bytes!("../files/halves.avif"), HALVES);
    assert!(read(&heic[..100]).unwrap_err().to_string().contains("damaged"));
}
