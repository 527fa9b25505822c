//! What every format does.

use raster::{Colour, Image};

use crate::plan::Plan;

/// A file that has yet to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exported {
    /// Its name, with any folders that were asked for.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// Why an encoder gave up.
pub(crate) type Failure = Box<dyn std::error::Error>;

/// Takes a plan's pictures in order.
pub(crate) trait Encoder: Send {
    fn add(&mut self, plan: &Plan, picture: u32, image: &Image) -> Result<(), Failure>;

    /// The contents of each file.
    fn finish(self: Box<Self>, plan: &Plan) -> Result<Vec<Vec<u8>>, Failure>;
}

/// Red, green, blue and alpha as a PNG has them: not multiplied together.
pub(crate) fn straight(pixel: Colour) -> [u8; 4] {
    let [alpha, red, green, blue] = pixel.word().to_be_bytes();
    let divide = |channel: u8| match u32::from(alpha) {
        0 => 0,
        255 => channel,
        alpha => ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8,
    };
    [divide(red), divide(green), divide(blue), alpha]
}

/// A PNG with transparency.
pub(crate) fn new_png<W: std::io::Write>(
    out: W,
    [width, height]: [u32; 2],
) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // Flat colours pack best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    encoder
}
