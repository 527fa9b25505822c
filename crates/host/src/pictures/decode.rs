//! From a file of any format to upright pixels, and what their colours mean.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use formats::text::MIB;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use jxl_oxide::integration::JxlDecoder;
use moxcms::ColorProfile;

use super::kind::Kind;
use super::{heif, jpeg, profile};
use crate::{Error, files};

/// The most pixels in a picture file.
const MOST_PIXELS: u64 = 250_000_000;
const LIMIT: u64 = 1024 * MIB;

/// How a file becomes pixels. Each way gives the bugs other food, so each is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// With no colour profile, over black, and in fewer formats.
    FirstRelease,
    /// From every pixel.
    Exact,
    /// A large JPEG is shrunk as it is decoded, in a fraction of the memory.
    Thrifty,
}

pub(super) struct Decoded {
    pub(super) pixels: DynamicImage,
    /// The picture's upright size, which `pixels` may be short of.
    pub(super) size: [u32; 2],
    pub(super) profile: Option<ColorProfile>,
}

/// `needed` is given the picture's upright size, and says how many pixels are enough.
pub(super) fn decode(
    path: &Path,
    reading: Reading,
    needed: &dyn Fn([u32; 2]) -> [u32; 2],
) -> Result<Decoded, Error> {
    let refuse = |cause: String| Error::input(cause).at(path.display());
    let unreadable = |error| files::unreadable(path, &error);
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|about| about.len() > LIMIT) {
        return Err(refuse(format!("the file is over the limit of {} MiB", LIMIT / MIB)));
    }
    let mut file = BufReader::new(file);
    let is_old = reading == Reading::FirstRelease;
    let kind = Kind::of(file.fill_buf().map_err(unreadable)?, path)
        .filter(|kind| !is_old || kind.was_in_first_release())
        .ok_or_else(|| refuse(format!("this is not a {} picture", Kind::NAMES)))?;
    // One damaged photograph in a library must not take the saver down.
    let decoded = catch_unwind(AssertUnwindSafe(|| match kind {
        Kind::Heif => {
            let (pixels, profile) = heif::decode(&mut file, check_size)?;
            Ok(Decoded { size: [pixels.width(), pixels.height()], pixels, profile })
        }
        Kind::JpegXl => {
            // This decoder turns the pixels itself, so an EXIF orientation would count twice.
            whole(JxlDecoder::new(file).map_err(cause)?, false)
        }
        Kind::Common(format) => {
            if format == ImageFormat::Jpeg && !is_old {
                let needed = (reading == Reading::Thrifty).then_some(needed);
                let has_room = |size| check_size(size).is_ok();
                if let Some((pixels, size, profile)) = jpeg::decode(&mut file, has_room, needed) {
                    return Ok(Decoded { pixels, size, profile });
                }
                file.rewind().map_err(|error| error.to_string())?;
            }
            let mut reader = ImageReader::with_format(file, format);
            if format == ImageFormat::Tiff {
                // Its own limit would refuse a large scan, and ours is checked before decoding.
                reader.no_limits();
            }
            whole(reader.into_decoder().map_err(cause)?, true)
        }
    }));
    let mut decoded = decoded.unwrap_or(Err("the picture is damaged".into())).map_err(refuse)?;
    decoded.profile.take_if(|_| is_old);
    Ok(decoded)
}

fn whole(mut decoder: impl ImageDecoder, must_turn: bool) -> Result<Decoded, String> {
    check_size(decoder.dimensions().into())?;
    let orientation = decoder.orientation().ok().filter(|_| must_turn);
    let (icc, exif) =
        (decoder.icc_profile().ok().flatten(), decoder.exif_metadata().ok().flatten());
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(cause)?;
    pixels.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    let profile = profile::stated(icc.as_deref(), exif.as_deref());
    Ok(Decoded { size: [pixels.width(), pixels.height()], pixels, profile })
}

fn check_size([width, height]: [u32; 2]) -> Result<(), String> {
    if (1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Ok(());
    }
    let most = MOST_PIXELS / 1_000_000;
    Err(format!("the picture is {width}x{height}, and must have from 1 to {most} million pixels"))
}

fn cause(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) => format!("this kind of picture cannot be read: {error}"),
        _ => format!("the picture is damaged: {}", error.to_string().trim()),
    }
}
