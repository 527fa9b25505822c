//! Picture files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use formats::text::MIB;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageError, ImageReader};
use raster::{Colour, Image, Scaler, colour};

use crate::{Error, atomic, files};

/// The most pixels in a picture file.
const MOST_PIXELS: u64 = 250_000_000;
const LIMIT: u64 = 1024 * MIB;

/// Reads a picture, upright and over black. `size` is given its size, and says what it is to cover.
pub fn read(path: &Path, size: impl FnOnce([u32; 2]) -> [u32; 2]) -> Result<Image, Error> {
    let decoded = decode(path)?;
    let source = [decoded.width(), decoded.height()];
    let over_black = |[red, green, blue, alpha]: [u8; 4]| {
        colour::rgb(
            [red, green, blue].map(|part| ((u32::from(part) * u32::from(alpha) + 127) / 255) as u8),
        )
    };
    Ok(match decoded {
        // Photographs are this kind, and too large to convert whole.
        DynamicImage::ImageRgb8(rgb) => cover(rgb.as_raw(), source, size(source), colour::rgb),
        DynamicImage::ImageLuma8(grey) => {
            cover(grey.as_raw(), source, size(source), |[level]| colour::rgb([level; 3]))
        }
        other => cover(other.into_rgba8().as_raw(), source, size(source), over_black),
    })
}

fn cover<const N: usize>(
    bytes: &[u8],
    source: [u32; 2],
    size: [u32; 2],
    pixel: impl Fn([u8; N]) -> Colour,
) -> Image {
    Scaler::covering(source, size).scaled_rows(|y, row| {
        let stored = &bytes.as_chunks().0[y * row.len()..];
        row.iter_mut().zip(stored).for_each(|(out, &stored)| *out = pixel(stored));
    })
}

fn decode(path: &Path) -> Result<DynamicImage, Error> {
    let refuse = |cause: &str| Error::input(format!("{}: {cause}", path.display()));
    let failed = |error: ImageError| match error {
        ImageError::Unsupported(_) => {
            refuse(&format!("this kind of picture cannot be read: {error}"))
        }
        _ => refuse(&format!("the picture is damaged: {}", error.to_string().trim())),
    };
    let file = File::open(path).map_err(|error| files::unreadable(path, &error))?;
    if file.metadata().is_ok_and(|about| about.len() > LIMIT) {
        return Err(refuse(&format!("the file is over the limit of {} MiB", LIMIT / MIB)));
    }
    let reader = ImageReader::new(BufReader::new(file)).with_guessed_format();
    let reader = reader.map_err(|error| files::unreadable(path, &error))?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return Err(refuse("this is not a PNG, JPEG, GIF, BMP or WebP picture"));
    }
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        let most = MOST_PIXELS / 1_000_000;
        return Err(refuse(&format!(
            "the picture is {width}x{height}, and must have from 1 to {most} million pixels"
        )));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(failed)?;
    picture.apply_orientation(orientation);
    Ok(picture)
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
