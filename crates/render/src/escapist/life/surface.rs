//! What everything in the pond is drawn with.

use glam::Vec2;
use raster::two_d::{Coat, Shape};
use raster::{Canvas, View};

use crate::escapist::pond::Cover;

pub(super) struct Surface<'a> {
    pub(super) canvas: Canvas<'a>,
    pub(super) cover: Cover<'a>,
    pub(super) view: View,
    /// Pixels to a unit of the world, and to one of the classic world.
    pub(super) scale: Vec2,
    pub(super) unit: f32,
    /// The direction in which shadows fall.
    pub(super) shadows: Vec2,
}

impl Surface<'_> {
    /// Draws what leaves hide altogether.
    pub(super) fn draw(&mut self, shape: impl Shape, coat: Coat) {
        self.canvas.draw(self.cover.over(shape, 1.0), coat);
    }
}
