//! A place as a picture. It can be painted a few rows at a time, so that no frame is held up.

use raster::{Canvas, Image, Rect, View};

use super::lens::Lens;
use super::scenery::Scenery;
use super::{places, sky};

pub(super) struct Backdrop {
    pub(super) act: u64,
    pub(super) scenery: Scenery,
    pub(super) image: Image,
    rows_done: usize,
}

impl Backdrop {
    /// That of an act, with nothing painted yet.
    pub(super) fn new(seed: u64, act: u64, lens: &Lens, view: View) -> Self {
        let scenery = places::scenery(seed, act, lens, view);
        Self { act, scenery, image: Image::new(view.width, view.height), rows_done: 0 }
    }

    /// Paints on down to this share of its height.
    pub(super) fn paint_until(&mut self, share: f32) {
        let Self { scenery, image, .. } = self;
        let (height, horizon) = (image.height() as usize, scenery.horizon as usize);
        let (top, bottom) = (self.rows_done, ((share * height as f32) as usize).min(height));
        self.rows_done = bottom.max(top);
        for (rows, is_sky) in [(top..bottom.min(horizon), true), (top.max(horizon)..bottom, false)]
        {
            if rows.is_empty() {
                continue;
            }
            let band = Rect { top: rows.start as i32, bottom: rows.end as i32, ..image.bounds() };
            let (paint, props): (fn(&Scenery, _, &mut Image), _) = match is_sky {
                true => (sky::paint_sky, &scenery.props),
                false => (sky::paint_floor, &scenery.marks),
            };
            paint(scenery, rows, image);
            let canvas = &mut Canvas::new(image).within(band);
            props.iter().for_each(|(prop, tone, opacity)| {
                prop.draw(*tone, *opacity, scenery.horizon, canvas)
            });
        }
    }
}
