//! A dancer's faint image in the floor.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use glam::{Vec2, Vec3};
use raster::colour::{BLACK, WHITE, eight};
use raster::curves::{positive, sine};
use raster::wide::LANES;
use raster::{Canvas, Colour, Image, Rect, View};

use super::lens::Lens;
use crate::people::Silhouette;

/// How far up a dancer it shows, in heights.
const REACH: f32 = 0.62;

/// Strokes overlap, so they are first drawn solid in a stencil, and that is laid on once.
pub(super) struct Reflection {
    stencil: Image,
}

impl Reflection {
    pub(super) fn new(lens: &Lens, view: View) -> Self {
        Self {
            stencil: Image::new(view.width + 2 * LANES as u32, (1.4 * REACH * lens.scale) as u32),
        }
    }

    /// For a dancer who stands at `floor`. `waver` is how many pixels it ripples by, and when.
    pub(super) fn draw(
        &mut self,
        silhouette: &Silhouette,
        (lens, floor): (&Lens, Vec3),
        colour: Colour,
        waver: [f32; 2],
        canvas: &mut Canvas<'_>,
    ) {
        let (feet, scale) = lens.project(floor);
        // A foot that is further back stands higher in the picture.
        let top = (feet.y - 0.08 * scale).floor();
        let project = |at: Vec3| {
            let (pixel, scale) = lens.project(at * Vec3::new(1.0, -1.0, 1.0));
            (pixel + Vec2::new(LANES as f32, -top), scale)
        };
        let drawn = silhouette.draw(project, Some(WHITE), &mut Canvas::new(&mut self.stencil));
        let drawn = drawn.intersect(self.stencil.bounds());
        let rows = ((feet.y - top + REACH * scale) as i32).min(drawn.bottom);
        let area = Rect {
            left: drawn.left - 2 * LANES as i32,
            top: top as i32 + drawn.top,
            right: drawn.right,
            bottom: top as i32 + rows,
        };
        canvas.edit(area, |image, area| {
            dispatch!(Level::new(), simd => for y in area.rows() {
                let depth = positive(y as f32 - feet.y) / (REACH * scale);
                let strength = (200.0 * positive(1.0 - depth) * positive(1.0 - 0.6 * depth)) as u32;
                let ripple = (waver[0] * depth * sine(9.0 * depth.sqrt() - waver[1])).clamp(-7.0, 7.0);
                let first = (area.left + LANES as i32 + ripple as i32) as usize;
                let stencil = self.stencil.row((y as i32 - top as i32) as usize)[first..].chunks(LANES);
                for (pixels, stencil) in image.row_mut(y)[area.columns()].chunks_mut(LANES).zip(stencil) {
                    let weights = ((eight::read(simd, stencil) & 0xff) * strength) >> 8;
                    eight::write(eight::blend(eight::read(simd, pixels), u32x8::splat(simd, colour.word()), weights), pixels);
                }
            });
        });
        self.stencil.fill(drawn, BLACK);
    }
}
