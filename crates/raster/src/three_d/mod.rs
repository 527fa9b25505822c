//! Lit, textured triangles in perspective.
//!
//! Triangles are clipped, snapped to 1/256 of a pixel and sorted into square tiles. A tile first
//! finds the nearest surface at each pixel, and then lights and textures each pixel once, eight
//! at a time. Edges are tested in whole numbers, so neighbours leave no cracks. All other
//! arithmetic is exactly rounded, so pixels depend on neither the CPU nor the number of threads.

mod bins;
mod cover;
mod geometry;
mod sample;
mod scene;
mod shade;
mod texture;
mod tile;

#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};
use glam::Affine3;

use self::bins::Bins;
use self::geometry::{Geometry, Projection};
pub use self::scene::{Air, Eye, Finish, Halo, Mesh, PointLight, Shadow, Sides, Vertex};
use self::shade::Lighting;
pub use self::texture::{Texture, Textures};
use self::tile::{TILE, Tile};
use crate::{Image, parallel};

/// A picture with fewer pixels than this is not worth waking another core for.
const PIXELS_WORTH_SHARING: usize = 600_000;

/// Gathers a scene and draws it. It keeps its buffers from one picture to the next.
#[derive(Default)]
pub struct Rasterizer {
    projection: Projection,
    geometry: Geometry,
    lighting: Lighting,
    bins: Bins,
}

impl Rasterizer {
    /// A rasterizer that need not allocate for a scene of about this many triangles.
    pub fn with_room_for(triangles: usize) -> Self {
        let mut rasterizer = Self::default();
        rasterizer.geometry.reserve(triangles);
        rasterizer.lighting.reserve();
        rasterizer.bins.reserve(triangles);
        rasterizer
    }

    /// Starts a new scene, to be drawn into an image of this size.
    pub fn begin(&mut self, eye: &Eye, air: &Air, size: [u32; 2]) {
        self.projection = Projection::new(eye, air.far, size);
        self.geometry.clear();
        self.lighting.begin(air, &self.projection);
    }

    /// Whether any of a ball could be in the picture.
    pub fn may_show(&self, centre: glam::Vec3, radius: f32) -> bool {
        self.projection.may_show(centre, radius)
    }

    /// Adds a mesh, moved to `place`. Drawing is quickest when near things are added first.
    pub fn add_mesh(&mut self, mesh: &Mesh, place: &Affine3, finish: impl Into<Finish>) {
        self.geometry.add(&self.projection, mesh, place, &finish.into());
    }

    /// Adds a light.
    pub fn add_light(&mut self, light: &PointLight) {
        self.lighting.add_light(light, &self.projection);
    }

    /// Adds a shadow.
    pub fn add_shadow(&mut self, shadow: &Shadow) {
        self.lighting.add_shadow(shadow, &self.projection);
    }

    /// Adds a halo.
    pub fn add_halo(&mut self, halo: &Halo) {
        self.lighting.add_halo(halo, &self.projection);
    }

    /// Draws the scene over every pixel of an image of the size given to [`Rasterizer::begin`].
    pub fn draw(&mut self, textures: &Textures, image: &mut Image) {
        self.draw_at(Level::new(), textures, image);
    }

    fn draw_at(&mut self, level: Level, textures: &Textures, image: &mut Image) {
        assert_eq!([image.width(), image.height()], self.projection.size);
        self.bins.sort(&self.geometry.triangles, self.projection.size);
        let band_pixels = image.width() as usize * TILE;
        let draw_band = |(row, pixels): (usize, &mut [u32])| {
            dispatch!(level, simd => self.draw_band(simd, textures, row, pixels));
        };
        let pixels: &mut [u32] = bytemuck::must_cast_slice_mut(image.pixels_mut());
        if pixels.len() >= PIXELS_WORTH_SHARING {
            parallel::for_each_chunk(pixels, band_pixels, draw_band);
        } else {
            pixels.chunks_mut(band_pixels).enumerate().for_each(draw_band);
        }
    }

    /// Draws one row of tiles.
    #[inline(always)]
    fn draw_band<S: Simd>(&self, simd: S, textures: &Textures, row: usize, pixels: &mut [u32]) {
        let width = self.projection.size[0] as usize;
        let mut tile = Tile::new(simd);
        for (column, left) in (0..width).step_by(TILE).enumerate() {
            tile.begin([left, row * TILE], &self.projection);
            for &index in self.bins.tile(column, row) {
                let triangle = &self.geometry.triangles[index as usize];
                tile.cover(triangle, &self.geometry.corners, &self.projection, textures);
            }
            tile.shade(&self.lighting, textures);
            for (y, line) in pixels.chunks_exact_mut(width).enumerate() {
                tile.write_row(y, &mut line[left..]);
            }
        }
    }
}
