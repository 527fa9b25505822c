//! A picture at half its resolution, for a terminal that cannot keep up.

use raster::Image;
use raster::colour::{self, Colour, Weight};

/// The average of the two by two pixels from a corner on. The image's edge goes on outside it.
#[inline]
pub(super) fn draft_pixel(image: &Image, x: i32, y: i32) -> Colour {
    let at = |x: i32, y: i32| {
        let (right, bottom) = (image.width() as i32 - 1, image.height() as i32 - 1);
        image.pixels()[(y.max(0).min(bottom) * (right + 1) + x.max(0).min(right)) as usize]
    };
    let across = |y| colour::blend(at(x, y), at(x + 1, y), Weight::HALF);
    colour::blend(across(y), across(y + 1), Weight::HALF)
}
