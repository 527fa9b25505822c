//! What stands in a place, as flat layers with mist between them.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use raster::colour::{Tone, Weight, from_tone};
use raster::two_d::{Coat, Disc, Glow, Ring, Shape, Streak, Thread, Triangle};
use raster::{Canvas, Rect, colour};

use crate::daylight::Daylight;

/// One thing, in pixels.
pub(crate) enum Prop {
    Stroke(Streak),
    Bar(Thread),
    Triangle(Triangle),
    Ring(Ring),
    Arches(Arches),
    /// All that is below these heights, one for each column's left edge and one more.
    Ridge(Vec<f32>),
    /// Light is added, and not painted.
    Glow(Disc),
    /// It thickens from this row down to the horizon.
    Mist(f32),
}

/// A place, at one time of day.
pub(crate) struct Scenery {
    pub(crate) light: Daylight,
    /// The sun or the moon.
    pub(crate) sun: Disc,
    pub(crate) horizon: f32,
    /// The pixels that its sizes are measured in.
    pub(crate) unit: f32,
    pub(crate) seed: f32,
    /// From the back, each with its colour and its opacity.
    pub(crate) props: Vec<(Prop, Tone, f32)>,
    /// What lies on the floor.
    pub(crate) marks: Vec<(Prop, Tone, f32)>,
    /// How much the floor's reflection wavers, from 0 to 1.
    pub(crate) ripple: f32,
    /// The lamps that keep time, in the order that a wave passes along them.
    pub(crate) lamps: Vec<Disc>,
    /// The part of the sky that nothing stands in front of, for what flies.
    pub(crate) open_sky: Rect,
}

impl Prop {
    pub(crate) fn draw(&self, tone: Tone, opacity: f32, horizon: f32, canvas: &mut Canvas<'_>) {
        let (colour, clip) = (from_tone(tone), canvas.clip());
        let coat = Coat::paint(colour, opacity);
        match *self {
            Self::Stroke(shape) => canvas.draw(shape, coat),
            Self::Bar(shape) => canvas.draw(shape, coat),
            Self::Triangle(shape) => canvas.draw(shape, coat),
            Self::Ring(shape) => canvas.draw(shape, coat),
            Self::Arches(shape) => canvas.draw(shape, coat),
            Self::Glow(disc) => canvas.draw(Glow(disc), Coat::light(colour, opacity)),
            Self::Mist(top) => {
                for y in clip.top.max(top as i32)..clip.bottom {
                    let depth = (y as f32 - top) / (horizon - top).max(1.0);
                    canvas.tint(
                        Rect { top: y, bottom: y + 1, ..clip },
                        colour,
                        Weight::of(opacity * depth * depth),
                    );
                }
            }
            Self::Ridge(ref tops) => canvas.edit(clip, |image, area| {
                for (x, ends) in tops.windows(2).enumerate() {
                    // A steep edge passes through several rows of its column.
                    let (top, blur) = (ends[0].midpoint(ends[1]), 1.0 + (ends[1] - ends[0]).abs());
                    for y in area.top.max((top - blur) as i32)..area.bottom {
                        let pixel = &mut image.row_mut(y as usize)[x];
                        let cover = (y as f32 + 0.5 - top) / blur + 0.5;
                        *pixel =
                            if cover >= 1.0 { colour } else { colour::mix(*pixel, colour, cover) };
                    }
                }
            }),
        }
    }
}

/// An endless wall below `top`, with a round-headed opening at every `pitch`.
#[derive(Clone, Copy)]
pub(crate) struct Arches {
    pub(crate) top: f32,
    /// The centre of one opening's half circle.
    pub(crate) centre: Vec2,
    pub(crate) radius: f32,
    pub(crate) pitch: f32,
}

impl Shape for Arches {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        [self.top - 0.5, 1e6]
    }

    #[inline(always)]
    fn span(&self, _: [f32; 2]) -> [f32; 2] {
        [0.0, 1e6]
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let bays = (x - self.centre.x) * (1.0 / self.pitch) + 0.5;
        let (across, above) =
            ((bays - bays.floor() - 0.5) * self.pitch, (self.centre.y - y).max(0.0));
        ((across * across + above * above).sqrt() - self.radius).min(y - self.top) + 0.5
    }
}
