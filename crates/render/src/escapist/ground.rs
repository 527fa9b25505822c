//! What a painting is painted on.

use raster::Image;
use raster::colour::{self, Colour};
use raster::noise::speckle;

/// One colour in the middle, and another toward the corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub(super) middle: Colour,
    pub(super) corners: Colour,
}

impl Ground {
    pub(super) fn plain(colour: Colour) -> Self {
        Self { middle: colour, corners: colour }
    }

    pub(super) fn draw(self, image: &mut Image) {
        let (per_column, height) = (1.0 / image.width() as f32, image.height());
        for y in 0..height as i32 {
            let down = y as f32 / height as f32 - 0.5;
            for (x, pixel) in (0..).zip(image.row_mut(y as usize)) {
                let across = x as f32 * per_column - 0.5;
                // A little noise hides the bands of a dark gradient.
                let outward = (across * across + down * down) * 1.75 + 0.12 * (0.5 + speckle(x, y));
                *pixel = colour::mix(self.middle, self.corners, outward);
            }
        }
    }
}
