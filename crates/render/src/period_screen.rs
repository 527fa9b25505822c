//! An old computer's screen: a small frame, shown with large, sharp pixels.

use raster::{Damage, Frame, Image, View};

/// The side of one pixel of a screen that has about so many `lines`, in a view's own pixels.
pub(crate) fn period_pixel(view: View, lines: u32) -> u32 {
    ((view.width.min(view.height) + lines / 2) / lines).max(1)
}

pub(crate) struct PeriodScreen {
    /// What a painter draws on.
    pub(crate) frame: Frame,
    pixel: u32,
}

impl PeriodScreen {
    /// The side of its tiles of damage. They are small, since they grow with the pixels.
    pub(crate) const TILE: usize = 8;

    /// One that covers a view with pixels of this side.
    pub(crate) fn new(view: View, pixel: u32) -> Self {
        let [width, height] = view.size().map(|side| side.div_ceil(pixel));
        let mut frame = Frame::new(view.resized(width, height));
        frame.damage = Damage::with_tile(width, height, Self::TILE);
        frame.damage.add_all();
        Self { frame, pixel }
    }

    /// Copies what has changed to the real frame.
    pub(crate) fn show(&mut self, real: &mut Frame) {
        let (Self { frame, pixel }, size) = (self, real.image.size());
        if real.is_spoiled() {
            frame.damage.add_all();
        }
        for area in frame.damage.rects() {
            frame.image.enlarge(area, *pixel, real.image.words_mut(), size);
            real.damage.add(Image::enlarged_area(area, *pixel, size));
        }
        frame.damage.clear();
    }
}
