//! What a painting is painted on.

use std::ops::Range;

use raster::colour::{self, Colour, Weight};
use raster::noise::speckle;
use raster::{Canvas, Rect};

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

    /// Moves rows toward the bare ground, each by the share that `strength` gives for it.
    pub(super) fn draw(
        self,
        canvas: &mut Canvas<'_>,
        rows: Range<i32>,
        strength: impl Fn(f32) -> f32,
    ) {
        canvas.edit(Rect { top: rows.start, bottom: rows.end, ..canvas.clip() }, |image, area| {
            let (per_column, height) = (1.0 / image.width() as f32, image.height() as f32);
            for y in area.top..area.bottom {
                let (weight, down) = (Weight::of(strength(y as f32)), y as f32 / height - 0.5);
                for (x, pixel) in (area.left..).zip(&mut image.row_mut(y as usize)[area.columns()])
                {
                    let across = x as f32 * per_column - 0.5;
                    // A little noise hides the bands of a dark gradient.
                    let outward =
                        (across * across + down * down) * 1.75 + 0.12 * (0.5 + speckle(x, y));
                    let bare = colour::mix(self.middle, self.corners, outward);
                    *pixel = colour::blend(*pixel, bare, weight);
                }
            }
        });
    }
}
