//! What lies behind a picture's transparent parts.

use raster::{Colour, colour};

/// The level of grey against which all of a picture can be seen. Black, where that will do.
pub fn level(rgba: &[u8]) -> u8 {
    let (mut dark, mut light, mut all) = (0, 0, 0);
    for &[red, green, blue, alpha] in rgba.as_chunks().0 {
        let weight = u64::from(alpha);
        dark += weight * u64::from(red.max(green).max(blue) < 56);
        light += weight * u64::from(red.min(green).min(blue) > 200);
        all += weight;
    }
    match (10 * dark > all, 10 * light > all) {
        (false, _) => 0,
        (true, true) => 128,
        (true, false) => 235,
    }
}

/// A pixel over that grey.
#[inline]
pub fn over([red, green, blue, alpha]: [u8; 4], level: u8) -> Colour {
    let behind = u32::from(level) * u32::from(255 - alpha) + 127;
    colour::rgb(
        [red, green, blue].map(|part| ((u32::from(part) * u32::from(alpha) + behind) / 255) as u8),
    )
}
