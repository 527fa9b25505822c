//! What a style does, and what it works with.

use glam::Vec2;
use raster::Canvas;
use sim_kit::Rng;

use super::scheme::Scheme;
use crate::escapist::geometry::any_direction;

/// One way to turn running into a picture. It lays about as much paint for 2 runners as for 40.
pub(in crate::escapist) trait Style: Send {
    /// Does one tick's work.
    fn paint(&mut self, context: &mut PaintContext<'_>);

    /// Takes note of a catch.
    fn mark_catch(&mut self, _at: Vec2, _context: &mut PaintContext<'_>) {}
}

/// A runner, in pixels.
#[derive(Clone, Copy)]
pub(in crate::escapist) struct Brush {
    pub(in crate::escapist) at: Vec2,
    pub(in crate::escapist) motion: Vec2,
}

/// What a style has to hand during a tick.
pub(in crate::escapist) struct PaintContext<'a> {
    pub(in crate::escapist) canvas: Canvas<'a>,
    pub(in crate::escapist) rng: &'a mut Rng,
    pub(in crate::escapist) scheme: &'a Scheme,
    /// At least two.
    pub(in crate::escapist) brushes: &'a [Brush],
    /// Ticks since the painting began.
    pub(in crate::escapist) age: u32,
    /// From 0 at the first stroke to 1 at the last.
    pub(in crate::escapist) progress: f32,
}

impl PaintContext<'_> {
    /// Any brush, moved as paint is when it is flung: mostly a little, at most `reach` units.
    pub(super) fn spatter(&mut self, reach: f32) -> Brush {
        let brush = self.brushes[self.rng.below(self.brushes.len() as u32) as usize];
        let distance = reach * self.scheme.unit * self.rng.unit() * self.rng.between(0.3, 1.0);
        let (at, size) = (brush.at + any_direction(self.rng) * distance, self.scheme.size);
        // What flies off the canvas bounces back, or the edges would stay bare.
        Brush { at: size - (size - at.abs()).abs(), ..brush }
    }

    /// A number around 0, at most `spread` away.
    pub(super) fn jitter(&mut self, spread: f32) -> f32 {
        (self.rng.unit() - self.rng.unit()) * spread
    }
}
