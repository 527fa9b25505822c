//! Picture files.

mod decode;
mod heif;
mod jpeg;
mod kind;
mod profile;
mod waiting;

use std::path::Path;

use formats::backdrop;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageEncoder};
use raster::{Colour, Image, Scaler, colour};

use crate::{Error, atomic};
pub(crate) use decode::Reading;
pub(crate) use kind::Kind;
pub(crate) use waiting::Waiting;

/// Reads a picture, upright, opaque and in sRGB. `size` is given its size, and says what it is to
/// cover.
pub fn read(path: &Path, size: impl Fn([u32; 2]) -> [u32; 2]) -> Result<Image, Error> {
    read_as(path, Reading::Exact, &size)
}

pub(crate) fn read_as(
    path: &Path,
    reading: Reading,
    size: &dyn Fn([u32; 2]) -> [u32; 2],
) -> Result<Image, Error> {
    let decoded = decode::decode(path, reading, size)?;
    let (source, size) = ([decoded.pixels.width(), decoded.pixels.height()], size(decoded.size));
    let scaler = Scaler::covering(source, size);
    let mut picture = match decoded.pixels {
        // Photographs are this kind, and too large to convert whole.
        DynamicImage::ImageRgb8(rgb) => scaled(scaler, &rgb, colour::rgb),
        DynamicImage::ImageLuma8(grey) => scaled(scaler, &grey, |[level]| colour::rgb([level; 3])),
        other => {
            let rgba = other.into_rgba8();
            let level = if reading == Reading::FirstRelease { 0 } else { backdrop::level(&rgba) };
            scaled(scaler, &rgba, |pixel| backdrop::over(pixel, level))
        }
    };
    // After scaling, there are far fewer pixels to convert.
    decoded.profile.inspect(|profile| profile::to_srgb(&mut picture, profile));
    Ok(picture)
}

fn scaled<const N: usize>(
    scaler: Scaler,
    bytes: &[u8],
    pixel: impl Fn([u8; N]) -> Colour,
) -> Image {
    scaler.scaled_rows(|y, row| {
        let stored = &bytes.as_chunks().0[y * row.len()..];
        row.iter_mut().zip(stored).for_each(|(out, &stored)| *out = pixel(stored));
    })
}

/// Writes a picture as PNG.
pub fn write_png(path: &Path, image: &Image) -> Result<(), Error> {
    let bytes: Vec<u8> = image.pixels().iter().flat_map(|&pixel| colour::channels(pixel)).collect();
    atomic::write_with(path, |file| {
        let kind = image::ExtendedColorType::Rgb8;
        let written =
            PngEncoder::new(file).write_image(&bytes, image.width(), image.height(), kind);
        written.map_err(std::io::Error::other)
    })
}
