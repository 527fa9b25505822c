//! Colour profiles.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use raster::{Image, colour};

/// The EXIF entry by which a camera says Adobe RGB in place of a profile, in both byte orders.
const ADOBE_RGB_MARKS: [&[u8]; 2] =
    [b"\0\x01\0\x02\0\0\0\x04R03\0", b"\x01\0\x02\0\x04\0\0\0R03\0"];

/// The profile that a file states. One that cannot be read counts as none.
pub(super) fn stated(icc: Option<&[u8]>, exif: Option<&[u8]>) -> Option<ColorProfile> {
    let is_adobe = || exif.unwrap_or_default().windows(12).any(|it| ADOBE_RGB_MARKS.contains(&it));
    icc.and_then(|icc| ColorProfile::new_from_slice(icc).ok())
        .or_else(|| is_adobe().then(ColorProfile::new_adobe_rgb))
}

/// Converts a picture. One whose profile is sRGB in all but name stays exactly as it is.
pub(super) fn to_srgb(picture: &mut Image, profile: &ColorProfile) {
    let (layout, channels) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgb, 3),
        DataColorSpace::Gray => (Layout::Gray, 1),
        _ => return,
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let Ok(transform) = profile.create_transform_8bit(layout, &srgb, Layout::Rgb, options) else {
        return;
    };
    let (mut stored, mut shown) = (Vec::new(), Vec::new());
    let mut convert = |pixels: &mut [colour::Colour]| {
        stored.clear();
        stored
            .extend(pixels.iter().flat_map(|&it| colour::channels(it).into_iter().take(channels)));
        shown.resize(3 * pixels.len(), 0);
        if transform.transform(&stored, &mut shown).is_ok() {
            pixels
                .iter_mut()
                .zip(shown.as_chunks().0)
                .for_each(|(out, &it)| *out = colour::rgb(it));
        }
    };
    let levels = [40, 90, 160, 220];
    let samples: [_; 64] = std::array::from_fn(|index| {
        let shifts = if channels == 1 { [0; 3] } else { [0, 2, 4] };
        colour::rgb(shifts.map(|shift| levels[index >> shift & 3]))
    });
    let mut converted = samples;
    convert(&mut converted);
    let [before, after] = [samples, converted].map(|it| it.map(colour::channels));
    if before.as_flattened().iter().zip(after.as_flattened()).any(|(a, b)| a.abs_diff(*b) > 2) {
        (0..picture.height() as usize).for_each(|y| convert(picture.row_mut(y)));
    }
}

/// Red, green and blue for each cyan, magenta, yellow and black.
pub(super) fn inks_to_srgb(inks: &[u8], profile: &ColorProfile) -> Option<Vec<u8>> {
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let transform =
        profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgb, options).ok()?;
    let mut shown = vec![0; inks.len() / 4 * 3];
    transform.transform(inks, &mut shown).ok().map(|()| shown)
}
