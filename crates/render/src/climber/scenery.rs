//! The layers behind the climber, each sliding at its own rate.

use std::ops::Range;

use raster::{Damage, Image, Rect, View};

use super::camera::{Camera, Lens};
use super::clouds::Clouds;
use super::hills::{self, Ridge};
use super::layer::{Layer, Opening};
use super::site::Site;
use super::{flora, rock, sky};

/// How far the sky and the two near ranges sink during a whole climb.
const PARALLAX: [f32; 3] = [10.0, 22.0, 38.0];
/// About the height of a band of rock. Each repeats some work for the shadows from above.
const BAND: f32 = 44.0;
/// The rows in a band of the distance. They are few, so that little is kept that does not show.
const DISTANT_BAND: u32 = 24;

pub(super) struct Scenery {
    pub lens: Lens,
    /// From the farthest to the nearest.
    distance: [Layer; 3],
    /// The hills in each of those, back and front.
    ridges: [[Ridge; 2]; 3],
    clouds: Clouds,
    crag: Layer,
    /// Columns in which the distance is left unpainted, for as long as the crag hides them.
    screened: Range<usize>,
}

impl Scenery {
    pub(super) fn new(lens: Lens, site: &Site) -> Self {
        // The first view is a whole number of bands, so that none of its work goes unseen.
        let (View { width, height, .. }, far) = (lens.view, sky::distant_lens(&lens));
        let bands = (height / ((BAND * lens.scale) as u32).clamp(8, 512)).max(1);
        let [left, right] = site.core().map(|x| lens.column(x));
        Self {
            lens,
            distance: [0, 1, 2]
                .map(|index| Layer::new(width, DISTANT_BAND, distant_top_row(&far, index, 0.0))),
            ridges: hills::LAYERS.map(|pair| pair.map(|hills| Ridge::new(hills, site, &far))),
            clouds: Clouds::new(site, &far),
            crag: Layer::new(width, height.div_ceil(bands), lens.first_top_row()),
            screened: left..right,
        }
    }

    /// Moves the layers to where the camera sees them, and paints what comes into view.
    pub(super) fn look(&mut self, site: &Site, camera: &Camera) {
        let (lens, far) = (self.lens, sky::distant_lens(&self.lens));
        let height = lens.view.height as i32;
        let top = lens.top_row(camera);
        self.crag.show(top..top + height, |image, top_row, relief| {
            rock::paint(site, &lens, image, top_row, relief);
            flora::paint(site, &lens, image, top_row);
        });
        let Range { start, end } = self.screened;
        let hides = |y| self.crag.hidden(y).start <= start && end <= self.crag.hidden(y).end;
        if start < end && !(0..height as usize).all(hides) {
            self.screened = 0..0;
            self.distance.iter_mut().for_each(Layer::clear);
        }

        // In a terminal the distance keeps still, which saves half the bytes of a glide.
        let progress = if lens.view.is_coarse() { 0.4 } else { lens.progress(camera, site) };
        // From the nearest, whose hills hide the bottom of the frame from those behind.
        let mut seen = height;
        for (index, [back, front]) in self.ridges.iter().enumerate().rev() {
            let top = distant_top_row(&far, index, progress);
            self.clouds.look(index, top);
            self.distance[index].show(top..top + seen, |image, top_row, ()| {
                let (rows, screened) = (image.height() as usize, self.screened.clone());
                let whole = Opening { top_row, rows, screened };
                let rows = far.rows_above(front.solid_below, image, top_row);
                let above_front = Opening { rows, ..whole.clone() };
                if index == 0 {
                    sky::paint(site, &far, image, &above_front);
                }
                back.paint(site, &far, image, &above_front);
                front.paint(site, &far, image, &whole);
            });
            let solid_below = front.solid_below.max(back.solid_below);
            seen = seen.min(far.first_row_below(solid_below) - top).max(1);
        }
    }

    /// Moves the clouds to where they are at a tick, and notes where that shows.
    pub(super) fn drift(&mut self, tick: u64, changed: &mut Damage) {
        let Range { start, end } = self.screened;
        self.clouds.drift(tick, |area| {
            changed.add(Rect { right: area.right.min(start as i32), ..area });
            changed.add(Rect { left: area.left.max(end as i32), ..area });
        });
    }

    /// `between` paints what flies behind the crag.
    pub(super) fn paint(&self, image: &mut Image, area: Rect, between: impl FnOnce(&mut Image)) {
        let columns = area.columns();
        for y in area.rows() {
            let (row, hidden) = (image.row_mut(y), self.crag.hidden(y));
            let beside = [
                columns.start..columns.end.min(hidden.start),
                columns.start.max(hidden.end)..columns.end,
            ];
            for part in beside.into_iter().filter(|part| !part.is_empty()) {
                for (index, layer) in self.distance.iter().enumerate() {
                    layer.lay_over(row, y, part.clone());
                    self.clouds.lay_over(index, row, y, part.clone());
                }
            }
        }
        between(image);
        area.rows().for_each(|y| self.crag.lay_over(image.row_mut(y), y, columns.clone()));
    }
}

/// The row of a distant layer that is at the top of the frame, counting down from the horizon.
fn distant_top_row(far: &Lens, layer: usize, progress: f32) -> i32 {
    -(0.64 * far.view.height as f32 + PARALLAX[layer] * progress * far.scale) as i32
}
