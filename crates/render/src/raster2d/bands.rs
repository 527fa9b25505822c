//! Many shapes at once. A screen does not fit in the CPU's nearer caches, but a band of it does,
//! so shapes are sorted into bands and each band is finished in one go.

use fearless_simd::{Level, dispatch};

use super::{Coat, Shape, pixels_between, rasterize};
use crate::{Image, Rect};

/// The rows of pixels in a band.
const BAND: usize = 32;
/// The most shapes that are held at once.
const MOST_QUEUED: usize = if cfg!(test) { 100 } else { 1 << 17 };

/// Draws many shapes, and keeps its memory from one picture to the next.
pub struct Bands<T> {
    queued: Vec<(T, Coat)>,
    /// The same, band after band. A shape is listed in each band that it reaches.
    sorted: Vec<(T, Coat)>,
    /// Where each band's part of `sorted` ends.
    ends: Vec<usize>,
}

impl<T> Default for Bands<T> {
    fn default() -> Self {
        Self { queued: Vec::new(), sorted: Vec::new(), ends: Vec::new() }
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
            self.sort(image.height());
            let mut start = 0;
            for (band, &end) in self.ends.iter().enumerate() {
                let area = Rect::new(0, (band * BAND) as i32, image.width(), BAND as u32);
                let area = area.intersect(image.bounds());
                if round == 0 {
                    background(image, area);
                }
                draw_band(image, area, &self.sorted[start..end]);
                start = end;
            }
            if self.queued.len() < MOST_QUEUED {
                break;
            }
        }
    }

    /// A counting sort, which keeps the order within each band.
    fn sort(&mut self, height: u32) {
        let bands = |(shape, _): &(T, Coat)| {
            let rows = pixels_between(shape.heights(), 0..height as usize);
            rows.start / BAND..rows.end.div_ceil(BAND)
        };
        self.ends.clear();
        self.ends.resize((height as usize).div_ceil(BAND), 0);
        for shape in &self.queued {
            bands(shape).for_each(|band| self.ends[band] += 1);
        }
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        // Room for each to reach two bands, so that small shapes never allocate again.
        self.sorted.reserve((2 * self.queued.len()).saturating_sub(self.sorted.len()));
        let Some(&filler) = self.queued.first() else { return };
        self.sorted.resize(total, filler);
        for shape in &self.queued {
            for band in bands(shape) {
                self.sorted[self.ends[band]] = *shape;
                self.ends[band] += 1;
            }
        }
    }
}

fn draw_band<T: Shape>(image: &mut Image, band: Rect, shapes: &[(T, Coat)]) {
    dispatch!(Level::new(), simd => {
        for &(shape, coat) in shapes {
            rasterize(simd, image, band, shape, coat);
        }
    });
}
