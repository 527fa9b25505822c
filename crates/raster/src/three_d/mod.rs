//! Lit triangles in perspective, with or without textures.
//!
//! Triangles are clipped, snapped to 1/256 of a pixel and sorted into square tiles. A tile first
//! finds the nearest surface at each pixel, and then lights and textures each pixel once, eight
//! at a time. Edges are tested in whole numbers, so neighbours leave no cracks. All other
//! arithmetic is exactly rounded, so pixels depend on neither the CPU nor the number of threads.

mod bins;
mod cover;
mod geometry;
mod glows;
mod sample;
mod scene;
mod shade;
mod soften;
mod texture;
mod tile;

#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};
use glam::Affine3;

use self::bins::Bins;
use self::geometry::{Geometry, Projection};
use self::glows::Glows;
pub use self::scene::{Air, Beam, Eye, Finish, Halo, Mesh, PointLight, Shadow, Sides, Vertex};
use self::shade::Lighting;
use self::soften::Picture;
pub use self::texture::{Texture, Textures};
use self::tile::{TILE, Tile};
use crate::{Colour, Image, parallel};

/// A picture with fewer pixels than this is not worth waking another core for.
const PIXELS_WORTH_SHARING: usize = 600_000;

/// Gathers a scene and draws it. It keeps its buffers from one picture to the next.
#[derive(Default)]
pub struct Rasterizer {
    projection: Projection,
    geometry: Geometry,
    lighting: Lighting,
    glows: Glows,
    bins: Bins,
    /// In soft air, the triangle at each pixel. Otherwise a word for each row, which is not used.
    owners: Vec<u32>,
    spare_row: Vec<Colour>,
}

impl Rasterizer {
    /// A rasterizer that need not allocate for a scene of about this many triangles.
    pub fn with_room_for(triangles: usize) -> Self {
        let mut rasterizer = Self::default();
        rasterizer.geometry.reserve(triangles);
        rasterizer.lighting.reserve();
        rasterizer.glows.reserve();
        rasterizer.bins.reserve(triangles);
        rasterizer
    }

    /// Starts a new scene, to be drawn into an image of this size.
    pub fn begin(&mut self, eye: &Eye, air: &Air, size: [u32; 2]) {
        self.projection = Projection::new(eye, air.far, size);
        self.geometry.clear();
        self.glows.clear();
        self.lighting.begin(air, &self.projection);
    }

    /// Whether any of a ball could be in the picture.
    pub fn may_show(&self, centre: glam::Vec3, radius: f32) -> bool {
        self.projection.may_show(centre, radius)
    }

    /// Adds a mesh, moved to `place`. Drawing is quickest when near things are added first.
    /// A place that mirrors it makes it a reflection in water.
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
        self.glows.add_halo(halo, false, &self.projection);
    }

    /// Adds just the rim of a halo.
    pub fn add_ring(&mut self, halo: &Halo) {
        self.glows.add_halo(halo, true, &self.projection);
    }

    /// Adds a beam.
    pub fn add_beam(&mut self, beam: &Beam) {
        self.glows.add_beam(beam, &self.projection);
    }

    /// Draws the scene over every pixel of an image of the size given to [`Rasterizer::begin`].
    pub fn draw(&mut self, textures: &Textures, image: &mut Image) {
        self.draw_at(Level::new(), textures, image);
    }

    fn draw_at(&mut self, level: Level, textures: &Textures, image: &mut Image) {
        assert_eq!([image.width(), image.height()], self.projection.size);
        let (size, plain) = (self.projection.size, self.geometry.finish());
        self.bins.sort(&self.geometry.triangles, size, |it| [it.low, it.high]);
        self.glows.sort(size);
        let (width, air) = (size[0] as usize, self.lighting.air);
        let (mut owners, owners_width) =
            (std::mem::take(&mut self.owners), if air.is_soft { width } else { 1 });
        owners.resize(owners_width * size[1] as usize, 0);
        let draw_band = |(row, (pixels, owners)): (usize, (&mut [u32], &mut [u32]))| {
            dispatch!(level, simd => self.draw_band(simd, textures, row, pixels, owners));
        };
        let (pixels, lengths) = (image.words_mut(), [width * TILE, owners_width * TILE]);
        if pixels.len() >= PIXELS_WORTH_SHARING {
            parallel::for_each_pair_of_chunks([pixels, &mut owners], lengths, draw_band);
        } else {
            pixels
                .chunks_mut(lengths[0])
                .zip(owners.chunks_mut(lengths[1]))
                .enumerate()
                .for_each(draw_band);
        }
        if air.is_soft {
            let (geometry, projection, up) = (&self.geometry, &self.projection, self.lighting.up);
            let mut picture =
                Picture { pixels: image.pixels_mut(), owners: &owners, geometry, projection };
            self.spare_row.resize(width, crate::colour::BLACK);
            dispatch!(level, simd => {
                picture.smooth_edges(simd);
                if plain < geometry.triangles.len() {
                    picture.ripple(simd, plain as u32, up, air.ripple_phase, &mut self.spare_row);
                }
            });
        }
        self.owners = owners;
    }

    /// Draws one row of tiles.
    #[inline(always)]
    fn draw_band<S: Simd>(
        &self,
        simd: S,
        textures: &Textures,
        row: usize,
        pixels: &mut [u32],
        owners: &mut [u32],
    ) {
        let (width, air) = (self.projection.size[0] as usize, &self.lighting.air);
        let mut tile = Tile::new(simd, self.geometry.is_textured);
        for (column, left) in (0..width).step_by(TILE).enumerate() {
            tile.begin([left, row * TILE], &self.projection);
            for &index in self.bins.tile(column, row) {
                tile.cover(index, &self.geometry, &self.projection, &self.lighting, textures);
            }
            tile.shade(&self.lighting, textures);
            tile.add_glows(&self.glows);
            tile.pack(air.shoulder);
            tile.write(pixels, width);
            if air.is_soft {
                tile.unpack_owners();
                tile.write(owners, width);
            }
        }
    }
}
