//! What the `image` crate does not offer of its JPEG decoder: shrinking, and printers' inks.

use std::io::{BufRead, Seek};

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};
use moxcms::{ColorProfile, DataColorSpace};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::profile;

/// Each with its eighths.
const SCALES: [(JpegScale, u32); 4] = [
    (JpegScale::Eighth, 1),
    (JpegScale::Quarter, 2),
    (JpegScale::ThreeEighths, 3),
    (JpegScale::Half, 4),
];

/// Upright pixels, the picture's full size and its profile; or `None` if it needs neither of those.
pub(super) fn decode(
    file: impl BufRead + Seek,
    has_room: impl Fn([u32; 2]) -> bool,
    needed: Option<&dyn Fn([u32; 2]) -> [u32; 2]>,
) -> Option<(DynamicImage, [u32; 2], Option<ColorProfile>)> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(file, options);
    decoder.decode_headers().ok()?;
    let stored = decoder.info().map(|it| [it.width, it.height].map(u32::from))?;
    let exif = decoder.exif().map(Vec::as_slice);
    let orientation = exif.and_then(Orientation::from_exif_chunk);
    let orientation = orientation.unwrap_or(Orientation::NoTransforms);
    let size = if orientation.to_exif() > 4 { [stored[1], stored[0]] } else { stored };
    let mut profile = profile::stated(decoder.icc_profile().as_deref(), exif);
    let inks = profile.take_if(|profile| profile.color_space == DataColorSpace::Cmyk);

    let needed = needed.filter(|_| inks.is_none()).map(|needed| needed(size));
    let is_enough = |eighths: u32| {
        needed.is_some_and(|needed| (0..2).all(|axis| size[axis] * eighths >= 8 * needed[axis]))
    };
    let scale = SCALES.into_iter().find(|scale| is_enough(scale.1));
    if !has_room(size) || scale.is_none() && inks.is_none() {
        return None;
    }
    let space = if inks.is_some() { ColorSpace::CMYK } else { ColorSpace::RGB };
    decoder
        .set_options(options.jpeg_set_out_colorspace(space).jpeg_set_scale(scale.map(|it| it.0)));
    let mut bytes = decoder.decode().ok()?;
    if let Some(inks) = inks {
        // A JPEG holds the paper that each ink leaves bare.
        bytes.iter_mut().for_each(|byte| *byte = !*byte);
        bytes = profile::inks_to_srgb(&bytes, &inks)?;
    }
    let [width, height] = stored.map(|side| (side * scale.map_or(8, |it| it.1)).div_ceil(8));
    let mut pixels = DynamicImage::from(RgbImage::from_raw(width, height, bytes)?);
    pixels.apply_orientation(orientation);
    Some((pixels, size, profile))
}
