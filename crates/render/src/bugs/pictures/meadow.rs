//! Food for evolution: its hue drifts, but every pixel is worth the same.

use raster::Image;
use raster::colour::rgb;
use raster::curves::sine;

const CALORIES: u32 = 400;

/// Draws it at any size.
pub fn meadow([width, height]: [u32; 2]) -> Image {
    Image::from_fn(width, height, |x, y| {
        let [x, y] = [x as f32 / width as f32, y as f32 / height as f32];
        let (red, green) = (
            (96.0 + 18.0 * sine(1.3 * x + 0.2 * sine(y))) as u32,
            (166.0 + 10.0 * sine(y - x)) as u32,
        );
        rgb([red, green, CALORIES - red - green].map(|channel| channel as u8))
    })
}
