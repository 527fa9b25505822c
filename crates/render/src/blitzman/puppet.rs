//! A figure seen square on, for the editor.

use glam::{Vec2, Vec3};
use raster::colour::Tone;
use raster::{Canvas, Colour};
use skeleton_tree::Dancer;

use super::camera::Camera;
use super::flesh::{Flesh, flat_scale};
use crate::people::{Outfit, Silhouette};

/// A dancer in a work light, as seen through a camera.
pub struct Puppet<'a> {
    dancer: Dancer<'a>,
    camera: Camera,
}

impl<'a> Puppet<'a> {
    /// For one that is flat.
    pub fn new(dancer: &Dancer<'a>, camera: Camera) -> Self {
        Self { dancer: *dancer, camera }
    }

    /// Where a segment starts and ends, in pixels.
    pub fn ends(&self, segment: usize) -> [Vec2; 2] {
        let Dancer { joints, shift, figure, .. } = self.dancer;
        let start = figure.segments()[segment].parent.map_or([0.0; 2], |parent| joints[parent]);
        [start, joints[segment]].map(|point| {
            self.camera.origin + self.camera.scale * (Vec2::from(point) + Vec2::from(shift))
        })
    }

    /// Draws it in its clothes, or all in one colour.
    pub fn draw(&self, colour: Option<Colour>, canvas: &mut Canvas<'_>) {
        let (mut flesh, mut silhouette) = (Flesh::default(), Silhouette::default());
        let (scale, outfit) = (flat_scale(&self.dancer), Outfit::numbered(0, false));
        flesh.take(&self.dancer, Vec3::ZERO, scale);
        flesh.clothe(
            &self.dancer,
            (&outfit, &outfit.under(Tone::splat(1.2)).plain()),
            None,
            &mut silhouette,
        );
        let pixels = self.camera.scale / scale;
        silhouette.draw(
            |at| (self.camera.origin + Vec2::new(at.x, -at.y) * pixels, pixels),
            colour,
            canvas,
        );
    }
}
