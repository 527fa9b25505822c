//! Warm light that falls on what is already painted, and so brings out the rock's form.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec2;
use raster::colour::Tone;
use raster::colour::eight::{self, Tones};
use raster::wide::{self, LANES};
use raster::{Canvas, Image, Rect};

use crate::daylight::ACCENT;

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lamp {
    pub centre: Vec2,
    pub radius: f32,
    pub strength: f32,
}

impl Lamp {
    pub(super) fn bounds(&self) -> Rect {
        let (low, high) = (self.centre - self.radius, self.centre + self.radius);
        Rect::around(low.x, low.y, high.x, high.y)
    }

    pub(super) fn shine(&self, canvas: &mut Canvas<'_>) {
        canvas.edit(self.bounds(), |image, area| {
            dispatch!(Level::new(), simd => self.shine_on(simd, image, area));
        });
    }

    #[inline(always)]
    fn shine_on<S: Simd>(&self, simd: S, image: &mut Image, area: Rect) {
        let (zero, per_square) = (f32x8::splat(simd, 0.0), -1.0 / (self.radius * self.radius));
        let colour = ACCENT * Tone::new(1.0, 0.95, 0.2);
        for y in area.rows() {
            let down = y as f32 + 0.5 - self.centre.y;
            for (index, pixels) in image.row_mut(y)[area.columns()].chunks_mut(LANES).enumerate() {
                let across =
                    wide::count(simd, area.columns().start + index * LANES) + (0.5 - self.centre.x);
                let inside = ((across * across + down * down) * per_square + 1.0).max(0.0);
                let old = eight::read(simd, pixels);
                // Green stands for how pale the rock is, since the shade has taken its red.
                let paleness = Tones::of_pixels(old).0[1];
                let light = Tones([paleness; 3])
                    .lit((colour, inside * inside * inside * self.strength), (Tone::ZERO, zero));
                eight::write(
                    eight::add(old, light.pixels(zero), eight::weights(zero + 1.0)),
                    pixels,
                );
            }
        }
    }
}
