use raster::{Damage, Frame, View, colour};
use sim_kit::ConfigError;
use sim_kit::settings::Settings;

use crate::{Drawable, Painter};

/// Draws one run of a core, frame after frame.
pub struct Renderer<Core: Drawable> {
    painter: Core::Painter,
    frame: Frame,
    rgba: Vec<[u8; 4]>,
    changed: Vec<Area>,
}

/// What a [`Renderer`] has drawn.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Picture<'a> {
    /// Red, green, blue and alpha for each pixel, row after row from the top, with no padding.
    /// The colours are sRGB, and alpha is 255.
    pub rgba: &'a [u8],
    /// The width and the height.
    pub size: [u32; 2],
    /// Rectangles that hold every pixel that differs from the last picture. They do not overlap.
    /// For the first picture, and the first at a new size, they cover all of it.
    pub changed: &'a [Area],
}

/// A rectangle of pixels within a [`Picture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
}

impl<Core: Drawable> Renderer<Core> {
    /// A renderer for a core as it is now. With the core's own seed, the scenery is that which
    /// idlewild shows.
    ///
    /// It is an error if a look is out of range, if a side is not from 1 to 16,384, or if there
    /// would be more pixels than in four 8K screens.
    pub fn new(
        looks: &Core::Looks,
        core: &Core,
        seed: u64,
        size: [u32; 2],
    ) -> Result<Self, ConfigError> {
        looks.check()?;
        let view = view_of(size)?;
        let painter = Core::Painter::new(looks, core, seed, view);
        Ok(Self { painter, frame: Frame::new(view), rgba: Vec::new(), changed: Vec::new() })
    }

    /// Takes note of a step. Call it after each one, whether or not that step is drawn.
    pub fn advance(&mut self, core: &Core) {
        self.painter.advance(core);
    }

    /// The picture of the core as it is now. Only what has changed is drawn again.
    pub fn draw(&mut self, core: &Core) -> Picture<'_> {
        let Self { painter, frame, rgba, changed } = self;
        painter.draw(core, frame);
        let size @ [width, height] = frame.image.size();
        rgba.resize(frame.image.pixels().len(), [0; 4]);
        changed.clear();
        changed.reserve(Damage::most_rects(width, height));
        for rect in frame.damage.rects() {
            for y in rect.rows() {
                let row = &mut rgba[y * width as usize..][rect.columns()];
                for (bytes, &pixel) in row.iter_mut().zip(&frame.image.row(y)[rect.columns()]) {
                    let [red, green, blue] = colour::channels(pixel);
                    *bytes = [red, green, blue, u8::MAX];
                }
            }
            let (x, y) = (rect.left as u32, rect.top as u32);
            let area = Area { x, y, width: rect.width(), height: rect.height() };
            // Joined, a whole new picture is one upload.
            match changed.last_mut() {
                Some(above)
                    if Area { y: above.y + above.height, height: area.height, ..*above }
                        == area =>
                {
                    above.height += area.height;
                }
                _ => changed.push(area),
            }
        }
        frame.damage.clear();
        Picture { rgba: rgba.as_flattened(), size, changed }
    }

    /// Goes on at another size, within the limits of [`Renderer::new`].
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), ConfigError> {
        let view = view_of(size)?;
        self.painter.resize(view);
        self.frame.begin(view);
        Ok(())
    }
}

fn view_of([width, height]: [u32; 2]) -> Result<View, ConfigError> {
    View::check_size(width.into(), height.into()).map_err(|why| ConfigError::new("size", why))?;
    Ok(View::full(width, height))
}

impl<Core: Drawable> std::fmt::Debug for Renderer<Core> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("size", &self.frame.image.size()).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture")
            .field("size", &self.size)
            .field("changed", &self.changed)
            .finish_non_exhaustive()
    }
}
