//! Which moments are pictured, for how long, and through what camera.

use raster::colour::CLEAR;
use raster::{Canvas, Colour, Image, Rect};
use render::blitzman::{Camera, Sticks};
use skeleton_tree::Animation;

use crate::options::{Background, Format, Options, Size};

const MOST_PICTURES: f64 = 100_000.0;
/// The most that the pixels of all pictures may come to. The file has to fit in memory.
const MOST_PIXELS: u64 = 10_000_000_000;
/// Clear pixels on each side, so that no smooth edge is cut and no sprite bleeds into the next.
const MARGIN: u32 = 1;

pub(crate) struct Plan {
    animation: Animation,
    pub(crate) pictures: u32,
    pub(crate) size: [u32; 2],
    pub(crate) background: Option<Colour>,
    camera: Camera,
    has_hard_edges: bool,
}

impl Plan {
    pub(crate) fn new(
        animation: &Animation,
        format: Format,
        &Options { size, fps, background: Background(background) }: &Options,
    ) -> Result<Self, String> {
        // Viewers slow down a GIF's picture that lasts under two hundredths of a second.
        let (what, fastest) = if format == Format::Gif { ("a GIF", 50) } else { ("it", 120) };
        if !(1..=fastest).contains(&fps) {
            return Err(format!("{what} can have from 1 to {fastest} pictures a second"));
        }
        let seconds = animation.seconds();
        let wanted = (seconds * f64::from(fps)).round();
        let count = wanted.min(((seconds * f64::from(2 * fastest)).round() / 2.0).floor()).max(1.0);
        if count > MOST_PICTURES {
            return Err(format!(
                "{seconds:.0} seconds would take {count} pictures, and the most is {MOST_PICTURES}"
            ));
        }
        let pictures = count as u32;
        let each =
            (0..pictures).filter_map(|picture| sticks(animation, picture, pictures).bounds());
        let all =
            each.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let bounds = all.ok_or("there is nothing to see: every segment has a thickness of 0")?;
        let size @ [width, height] = match size.checked()? {
            Size::Exactly(sides) => sides,
            Size::Longest(side) => {
                let spans = [bounds[2] - bounds[0], bounds[3] - bounds[1]].map(|it| it.max(1e-3));
                let (room, longest) = ((side - 2 * MARGIN) as f32, spans[0].max(spans[1]));
                spans.map(|span| (room * (span / longest)).ceil() as u32 + 2 * MARGIN)
            }
        };
        if u64::from(width * height) * u64::from(pictures) > MOST_PIXELS {
            return Err(format!(
                "{pictures} pictures of {width}x{height} are over {MOST_PIXELS} pixels; \
                 choose a smaller size or fewer pictures a second"
            ));
        }
        let room = Rect::new(0, 0, width, height).inset(MARGIN as i32, MARGIN as i32);
        Ok(Self {
            animation: animation.clone(),
            pictures,
            size,
            background,
            camera: Camera::fitting(bounds, room, 1.0),
            has_hard_edges: format == Format::Gif && background.is_none(),
        })
    }

    /// How long a picture lasts, in units of which a second has so many. Rounding each one's start,
    /// and not its length, makes them add up to the loop.
    pub(crate) fn delay(&self, picture: u32, to_a_second: u32) -> u16 {
        let whole = (self.animation.seconds() * f64::from(to_a_second)).round() as u64;
        let start = |picture: u32| whole * u64::from(picture) / u64::from(self.pictures);
        (start(picture + 1) - start(picture)) as u16
    }

    /// A picture, whose channels are already multiplied by its alpha.
    pub(crate) fn draw(&self, picture: u32) -> Image {
        let mut image = Image::new(self.size[0], self.size[1]);
        image.pixels_mut().fill(self.background.unwrap_or(CLEAR));
        let canvas = &mut Canvas::new(&mut image).with_hard_edges(self.has_hard_edges);
        sticks(&self.animation, picture, self.pictures).draw(self.camera, None, canvas);
        image
    }
}

/// The last picture stops short of the loop's end, since that is the first again.
fn sticks(animation: &Animation, picture: u32, pictures: u32) -> Sticks {
    let seconds = animation.seconds() * f64::from(picture) / f64::from(pictures);
    Sticks::new(animation.actors(), &animation.poses_at(seconds))
}
