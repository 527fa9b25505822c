//! Where a figure is in the picture.

use glam::Vec2;

/// From a figure's units to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The pixel at the figure's (0, 0).
    pub origin: Vec2,
    /// The pixels in one of the figure's units.
    pub scale: f32,
}

impl Camera {
    /// The pixel at a point of the figure.
    pub fn pixel(self, point: [f32; 2]) -> [f32; 2] {
        (self.origin + self.scale * Vec2::from(point)).to_array()
    }

    /// The point of the figure at a pixel.
    pub fn point(self, pixel: [f32; 2]) -> [f32; 2] {
        ((Vec2::from(pixel) - self.origin) / self.scale).to_array()
    }
}
