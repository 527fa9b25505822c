//! The layers behind the climber, each sliding at its own rate.

use super::camera::{Camera, Lens};
use super::layer::Layer;
use super::site::Site;
use super::{flora, hills, rock, sky};
use crate::{Image, Rect};

/// How far the sky and the two near ranges sink during a whole climb.
const PARALLAX: [f32; 3] = [22.0, 56.0, 120.0];
/// The height of a band of rock. Each repeats some work for the shadows from above.
const BAND: f32 = 64.0;

pub(super) struct Scenery {
    pub lens: Lens,
    /// From the farthest to the nearest.
    distance: [Layer; 3],
    crag: Layer,
}

impl Scenery {
    pub(super) fn new(lens: Lens) -> Self {
        let layer = || Layer::new(lens.view.width, ((BAND * lens.scale) as u32).clamp(8, 512));
        Self { lens, distance: [layer(), layer(), layer()], crag: layer() }
    }

    /// Moves the layers to where the camera sees them, and paints what comes into view.
    pub(super) fn look(&mut self, site: &Site, camera: &Camera) {
        let (lens, far) = (self.lens, sky::distant_lens(&self.lens));
        let rows = |top: i32| top..top + lens.view.height as i32;
        // In a terminal the distance keeps still, which saves half the bytes of a glide.
        let progress = if lens.view.coarse { 0.4 } else { lens.progress(camera, site) };
        for (index, layer) in self.distance.iter_mut().enumerate() {
            let horizon = 0.64 * lens.view.height as f32 + PARALLAX[index] * progress * far.scale;
            layer.show(rows(-horizon as i32), |image, top_row| {
                if index == 0 {
                    sky::paint(site, &far, image, top_row);
                }
                for range in &hills::LAYERS[index] {
                    range.paint(site, &far, image, top_row);
                }
            });
        }
        self.crag.show(rows(lens.top_row(camera)), |image, top_row| {
            rock::paint(site, &lens, image, top_row);
            flora::paint(site, &lens, image, top_row);
        });
    }

    pub(super) fn paint(&self, image: &mut Image, area: Rect) {
        let columns = area.columns();
        for y in area.rows() {
            let (row, hidden) = (image.row_mut(y), self.crag.hidden(y));
            let beside = [
                columns.start..columns.end.min(hidden.start),
                columns.start.max(hidden.end)..columns.end,
            ];
            for part in beside.into_iter().filter(|part| !part.is_empty()) {
                let covers = |layer: &Layer| layer.hidden(y).len() == row.len();
                let farthest_seen = self.distance.iter().rposition(covers).unwrap_or(0);
                for layer in &self.distance[farthest_seen..] {
                    layer.lay_over(row, y, part.clone());
                }
            }
            self.crag.lay_over(row, y, columns.clone());
        }
    }
}
