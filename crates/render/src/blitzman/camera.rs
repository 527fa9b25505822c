//! Where a figure is in the picture.

use glam::Vec2;
use raster::Rect;

/// From a figure's units to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The pixel at the figure's (0, 0).
    pub origin: Vec2,
    /// The pixels in one of the figure's units.
    pub scale: f32,
}

impl Camera {
    /// One that puts bounds in the middle of an area, filling a share of it.
    pub fn fitting([left, top, right, bottom]: [f32; 4], area: Rect, share: f32) -> Self {
        let (low, high) = (Vec2::new(left, top), Vec2::new(right, bottom));
        let room = Vec2::new(area.width() as f32, area.height() as f32).max(Vec2::ONE);
        // A lone point gets the room that a usual figure would.
        let size =
            if high == low { Vec2::splat(100.0) } else { (high - low).max(Vec2::splat(1e-3)) };
        let scale = share * (room / size).min_element();
        let middle = Vec2::new(area.left as f32, area.top as f32) + room / 2.0;
        Self { origin: middle - scale * (low + high) / 2.0, scale }
    }

    /// The pixel at a point of the figure.
    pub fn pixel(self, point: [f32; 2]) -> [f32; 2] {
        (self.origin + self.scale * Vec2::from(point)).to_array()
    }

    /// The point of the figure at a pixel.
    pub fn point(self, pixel: [f32; 2]) -> [f32; 2] {
        ((Vec2::from(pixel) - self.origin) / self.scale).to_array()
    }
}
