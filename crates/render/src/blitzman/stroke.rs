//! Round-ended strokes, of which dancers are wholly made.

use glam::Vec2;
use raster::two_d::{Coat, Disc, Streak};
use raster::{Canvas, Colour};

/// All points near a line, whose thickness may change along it.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub(super) ends: [Vec2; 2],
    pub(super) radii: [f32; 2],
}

impl Stroke {
    /// Of one thickness throughout.
    pub fn line(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { ends: [from, to], radii: [radius; 2] }
    }

    /// With both ends in one place.
    pub fn disc(centre: Vec2, radius: f32) -> Self {
        Self::line(centre, centre, radius)
    }

    pub(super) fn grown(self, by: f32) -> Self {
        Self { radii: self.radii.map(|radius| radius + by), ..self }
    }

    /// Draws it in a solid colour.
    pub fn draw(self, colour: Colour, canvas: &mut Canvas<'_>) {
        self.draw_faint(colour, 1.0, canvas);
    }

    pub(super) fn draw_faint(self, colour: Colour, opacity: f32, canvas: &mut Canvas<'_>) {
        // With hard edges, a stroke thinner than a pixel would fall between them.
        let least = if canvas.has_hard_edges() { 0.6 } else { 0.0 };
        let disc = |end: usize| Disc { centre: self.ends[end], radius: self.radii[end].max(least) };
        canvas.draw(Streak::new(disc(0), disc(1)), Coat::paint(colour, opacity));
    }
}
