//! The one way in which a picture gives way to the next.

use raster::colour::{self, Weight};
use raster::{Image, Rect};
use sim_kit::math;

/// How long it takes.
pub(crate) const TICKS: u64 = 240;
/// Every pixel changes, so it moves on only this often.
const STEP_TICKS: u64 = 4;

/// How much of the new picture shows, so many ticks after it began to.
pub(crate) fn weight(age: u64) -> Weight {
    Weight::of(math::ease((age.min(TICKS) / STEP_TICKS * STEP_TICKS) as f32 / TICKS as f32))
}

/// A picture, and the one that it is taking over from.
#[derive(Clone, Copy)]
pub(crate) struct Dissolve<'a> {
    pub(crate) from: Option<&'a Image>,
    pub(crate) to: &'a Image,
    pub(crate) weight: Weight,
}

impl Dissolve<'_> {
    /// Puts an area of it in an image.
    pub(crate) fn show(self, image: &mut Image, area: Rect) {
        let from = self.from.filter(|_| self.weight < Weight::FULL);
        image.copy_from(from.unwrap_or(self.to), area);
        from.inspect(|_| image.blend_with(self.to, area, self.weight));
    }
}

/// The last picture of a scene, which dissolves into the next scene. It is internal to idlewild.
///
/// It is kept at 16 bits a pixel, dithered, since a saver has no room for another whole frame.
pub struct Departure {
    size: [u32; 2],
    pixels: Vec<u16>,
    age: u64,
}

impl Departure {
    /// One that has yet to begin fading.
    pub fn of(image: &Image) -> Self {
        let mut pixels = Vec::with_capacity(image.pixels().len());
        for y in 0..image.height() as usize {
            pixels.extend(image.row(y).iter().enumerate().map(|(x, &pixel)| {
                let dither = [[32, 159], [223, 96]][y % 2][x % 2];
                let level = |channel: u8, most: u16| (u16::from(channel) * most + dither) / 255;
                let [red, green, blue] = colour::channels(pixel);
                level(red, 31) << 11 | level(green, 63) << 5 | level(blue, 31)
            }));
        }
        Self { size: image.size(), pixels, age: 0 }
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Lets a tick pass, and returns whether any of it still shows.
    pub fn advance(&mut self) -> bool {
        self.age += 1;
        self.age < TICKS
    }

    /// Blends it over an image of its size.
    pub fn lay_over(&self, image: &mut Image) {
        let weight = weight(self.age);
        for (pixel, &old) in image.pixels_mut().iter_mut().zip(&self.pixels) {
            let old = u32::from(old);
            let (red_blue, green) = ((old & 0xf800) << 8 | (old & 0x1f) << 3, (old & 0x7e0) << 5);
            // Each channel's top bits fill its lowest, so that white stays white.
            let old = red_blue | red_blue >> 5 & 0x07_0007 | green | green >> 6 & 0x300;
            *pixel = colour::blend(colour::hex(old), *pixel, weight);
        }
    }
}
