//! Many shapes at once. A screen does not fit in the CPU's nearer caches, but a band of it does,
//! so shapes are sorted into bands and each band is finished in one go.

use fearless_simd::{Level, dispatch};

use super::rasterize::{pixels_between, rasterize};
use super::{Coat, Edges, Shape};
use crate::{Groups, Image, Rect};

/// The rows of pixels in a band.
const BAND: usize = 64;
/// The most shapes that are held at once.
const MOST_QUEUED: usize = if cfg!(test) { 100 } else { 1 << 17 };

/// Draws many shapes, and keeps its memory from one picture to the next.
pub struct Bands<T> {
    queued: Vec<(T, Coat)>,
    /// The same, band after band. A shape is listed in each band that it reaches.
    bands: Groups<(T, Coat)>,
}

impl<T> Default for Bands<T> {
    fn default() -> Self {
        Self { queued: Vec::new(), bands: Groups::default() }
    }
}

impl<T: Shape> Bands<T> {
    /// Draws shapes in order, over what `background` puts into each part of the image.
    pub fn draw(
        &mut self,
        image: &mut Image,
        mut background: impl FnMut(&mut Image, Rect),
        mut shapes: impl Iterator<Item = (T, Coat)>,
    ) {
        for round in 0.. {
            self.queued.clear();
            self.queued.extend(shapes.by_ref().take(MOST_QUEUED));
            let height = image.height() as usize;
            // Room for each to reach two bands, so that small shapes never allocate again.
            self.bands.reserve(2 * self.queued.len());
            self.bands.sort(
                height.div_ceil(BAND),
                &self.queued,
                |_, &shape| shape,
                |(shape, _)| {
                    let rows = pixels_between(shape.heights(), 0..height);
                    rows.start / BAND..rows.end.div_ceil(BAND)
                },
            );
            for band in 0..height.div_ceil(BAND) {
                let area = Rect::new(0, (band * BAND) as i32, image.width(), BAND as u32);
                let area = area.intersect(image.bounds());
                if round == 0 {
                    background(image, area);
                }
                draw_band(image, area, self.bands.get(band));
            }
            if self.queued.len() < MOST_QUEUED {
                break;
            }
        }
    }
}

fn draw_band<T: Shape>(image: &mut Image, band: Rect, shapes: &[(T, Coat)]) {
    dispatch!(Level::new(), simd => {
        for &(shape, coat) in shapes {
            rasterize(simd, image, band, shape, coat, Edges::Smooth, None);
        }
    });
}
