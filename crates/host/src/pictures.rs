//! Picture files.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageError, ImageReader};
use render::{Image, colour};
use stage::outside::{Outside, Pictures};

use crate::{Error, Machine, atomic, text};

/// The most pixels in a picture file.
const MOST_PIXELS: u64 = 250_000_000;
const LIMIT: u64 = 1024 * text::MIB;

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
    pixel: impl Fn([u8; N]) -> u32,
) -> Image {
    Image::cover_rows(source, size, |y, row| {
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
    let file = File::open(path).map_err(|error| text::unreadable(path, &error))?;
    if file.metadata().is_ok_and(|about| about.len() > LIMIT) {
        return Err(refuse(&format!("the file is over the limit of {} MiB", LIMIT / text::MIB)));
    }
    let reader = ImageReader::new(BufReader::new(file)).with_guessed_format();
    let reader = reader.map_err(|error| text::unreadable(path, &error))?;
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

/// The files in a folder, in order of name, without the hidden ones.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).map_err(|error| text::unreadable(folder, &error))?;
    let shown =
        entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

impl Machine {
    /// The picture whose turn it is among a folder's readable ones.
    fn picture_from_folder(
        &mut self,
        folder: &Path,
        turn: u32,
        size: [u32; 2],
    ) -> Result<Image, Error> {
        let mut files = files_in(folder)?;
        files.retain(|file| !self.unreadable_pictures.contains(file));
        // Turns come in order, so every unreadable file before this place has been dropped.
        let mut place = turn as usize;
        while !files.is_empty() {
            place %= files.len();
            match read(&files[place], |_| size) {
                Ok(picture) => {
                    self.depend_on(&files[place]);
                    return Ok(picture);
                }
                Err(error) => {
                    self.warn(error.at("skipped"));
                    self.unreadable_pictures.insert(files.remove(place));
                }
            }
        }
        Err(Error::input(format!(
            "{}: this folder has no picture that can be read",
            folder.display()
        )))
    }
}

impl Pictures for Machine {
    fn picture(&mut self, path: &str, turn: u32, size: [u32; 2]) -> Result<Image, Error> {
        let path = Path::new(path);
        if path.is_dir() {
            return self.picture_from_folder(path, turn, size);
        }
        let picture = read(path, |_| size)?;
        self.depend_on(path);
        Ok(picture)
    }

    fn desktop(&mut self) -> Option<Image> {
        self.desktop.take()
    }
}
