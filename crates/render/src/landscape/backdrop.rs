//! A place as a picture. It can be painted a few rows at a time, so that no frame is held up.

use raster::{Canvas, Image, Rect, View};

use super::scenery::Scenery;
use super::sky;

pub(crate) struct Backdrop {
    /// Which of a run's places it is.
    pub(crate) number: u64,
    pub(crate) scenery: Scenery,
    pub(crate) image: Image,
    rows_done: usize,
}

impl Backdrop {
    /// With nothing painted yet.
    pub(crate) fn new(number: u64, scenery: Scenery, view: View) -> Self {
        Self { number, scenery, image: Image::new(view.width, view.height), rows_done: 0 }
    }

    /// Paints on down to this share of its height.
    pub(crate) fn paint_until(&mut self, share: f32) {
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
