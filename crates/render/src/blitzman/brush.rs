//! Round-ended strokes, of which dancers are wholly made.

use glam::Vec2;

use crate::raster2d::{self, Coat, Crisp, Disc, Streak};
use crate::{Damage, Image, Rect};

/// All points near a line, whose thickness may change along it.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) ends: [Vec2; 2],
    pub(super) radii: [f32; 2],
}

impl Stroke {
    pub(super) fn line(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { ends: [from, to], radii: [radius; 2] }
    }

    pub(super) fn disc(centre: Vec2, radius: f32) -> Self {
        Self::line(centre, centre, radius)
    }

    pub(super) fn grown(self, by: f32) -> Self {
        Self { radii: self.radii.map(|radius| radius + by), ..self }
    }

    fn streak(self, least_radius: f32) -> Streak {
        let disc =
            |end: usize| Disc { centre: self.ends[end], radius: self.radii[end].max(least_radius) };
        Streak::new(disc(0), disc(1))
    }
}

/// Paints within a rectangle, and notes what it touches.
pub(super) struct Brush<'a> {
    image: &'a mut Image,
    touched: &'a mut Damage,
    clip: Rect,
    /// Whether a pixel is wholly in a stroke or wholly out of it.
    pub(super) hard_edges: bool,
}

impl<'a> Brush<'a> {
    pub(super) fn new(image: &'a mut Image, touched: &'a mut Damage, clip: Rect) -> Self {
        Self { image, touched, clip, hard_edges: false }
    }

    pub(super) fn paint(&mut self, stroke: Stroke, colour: u32) {
        self.wash(stroke, colour, 1.0);
    }

    pub(super) fn wash(&mut self, stroke: Stroke, colour: u32, opacity: f32) {
        let (coat, touched) = (Coat::paint(colour, opacity), |area| self.touched.add(area));
        if self.hard_edges {
            // A stroke thinner than a pixel would fall between them.
            raster2d::draw_within(self.image, self.clip, Crisp(stroke.streak(0.6)), coat, touched);
        } else {
            raster2d::draw_within(self.image, self.clip, stroke.streak(0.0), coat, touched);
        }
    }
}
