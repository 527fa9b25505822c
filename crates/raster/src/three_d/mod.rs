//! Lit triangles in perspective, with or without textures.
//!
//! Triangles are clipped, snapped to 1/256 of a pixel and sorted into square tiles. A tile first
//! finds the nearest surface at each pixel, and then lights and textures each pixel once, a
//! vector at a time. Edges are tested in whole numbers, so neighbours leave no cracks. All other
//! arithmetic is exactly rounded, so pixels depend on neither the CPU nor the number of threads.

mod bins;
mod cover;
mod geometry;
mod glows;
mod projection;
mod sample;
mod scene;
mod shade;
mod soften;
mod texture;
mod tile;

#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::Affine3;

use self::bins::Bins;
use self::geometry::Geometry;
use self::glows::Glows;
use self::projection::Projection;
pub use self::scene::{Air, Beam, Eye, Finish, Halo, Mesh, PointLight, Shadow, Sides, Vertex};
use self::shade::Lighting;
use self::soften::Band;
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
    /// In soft air, the owners of the first and the last row of each band.
    seams: Vec<u32>,
    /// One for each thread, so that a band is smoothed while it is still in the cache.
    spares: Mutex<Vec<Spare>>,
}

/// The memory that a band is finished in.
#[derive(Default)]
struct Spare {
    /// The triangle at each pixel.
    owners: Vec<u32>,
    row: Vec<Colour>,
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
        let (width, is_soft) = (size[0] as usize, self.lighting.air.is_soft);
        let mut seams = std::mem::take(&mut self.seams);
        seams.resize(2 * width * (size[1] as usize).div_ceil(TILE), 0);
        let draw_band = |(row, (pixels, seams)): (usize, (&mut [u32], &mut [u32]))| {
            let spares = || self.spares.lock().unwrap_or_else(PoisonError::into_inner);
            let mut spare = spares().pop().unwrap_or_default();
            spare.owners.resize(if is_soft { width * TILE } else { 0 }, 0);
            spare.row.resize(width, crate::colour::BLACK);
            let Spare { owners, row: spare_row } = &mut spare;
            let owners = owners.get_mut(..pixels.len()).unwrap_or_default();
            dispatch!(level, simd => self.draw_band(simd, textures, row, pixels, owners));
            if is_soft {
                seams[..width].copy_from_slice(&owners[..width]);
                seams[width..].copy_from_slice(&owners[owners.len() - width..]);
                let mut band = self.band(row * TILE, pixels, owners);
                let (up, phase) = (self.lighting.up, self.lighting.air.ripple_phase);
                dispatch!(level, simd => {
                    band.smooth_edges(simd);
                    if plain < self.geometry.triangles.len() {
                        band.ripple(simd, plain as u32, up, phase, spare_row);
                    }
                });
            }
            spares().push(spare);
        };
        let (pixels, lengths) = (image.words_mut(), [width * TILE, 2 * width]);
        if pixels.len() >= PIXELS_WORTH_SHARING {
            parallel::for_each_pair_of_chunks([pixels, &mut seams], lengths, draw_band);
        } else {
            let bands = pixels.chunks_mut(lengths[0]).zip(seams.chunks_mut(lengths[1]));
            bands.enumerate().for_each(draw_band);
        }
        for (above, owners) in
            seams[width..].chunks_exact(2 * width).enumerate().filter(|_| is_soft)
        {
            let top = (above + 1) * TILE - 1;
            let mut seam = self.band(top, &mut pixels[top * width..][..2 * width], owners);
            dispatch!(level, simd => seam.smooth_row(simd, 0, 1));
        }
        self.seams = seams;
    }

    fn band<'a>(&'a self, top: usize, pixels: &'a mut [u32], owners: &'a [u32]) -> Band<'a> {
        let pixels = bytemuck::must_cast_slice_mut(pixels);
        Band { top, pixels, owners, geometry: &self.geometry, projection: &self.projection }
    }

    /// Draws one row of tiles, and notes as many of their pixels' owners as there is room for.
    #[inline(always)]
    fn draw_band<S: Simd>(
        &self,
        simd: S,
        textures: &Textures,
        row: usize,
        pixels: &mut [u32],
        owners: &mut [u32],
    ) {
        // An array's length cannot be worked out from `S`. Only one branch is compiled.
        if const { S::f32s::LEN == 16 } {
            self.draw_tiles::<S, 64, 16>(simd, textures, row, pixels, owners);
        } else if const { S::f32s::LEN == 8 } {
            self.draw_tiles::<S, 128, 32>(simd, textures, row, pixels, owners);
        } else {
            self.draw_tiles::<S, 256, 64>(simd, textures, row, pixels, owners);
        }
    }

    #[inline(always)]
    fn draw_tiles<S: Simd, const BLOCKS: usize, const STRIP: usize>(
        &self,
        simd: S,
        textures: &Textures,
        row: usize,
        pixels: &mut [u32],
        owners: &mut [u32],
    ) {
        assert_eq!(BLOCKS * S::f32s::LEN, TILE * TILE);
        let (width, air) = (self.projection.size[0] as usize, &self.lighting.air);
        let mut tile = Tile::<S, BLOCKS, STRIP>::new(simd, self.geometry.is_textured);
        let mut packed = [S::u32s::splat(simd, 0); BLOCKS];
        for (column, left) in (0..width).step_by(TILE).enumerate() {
            tile.begin([left, row * TILE], &self.projection);
            for &index in self.bins.tile(column, row) {
                tile.cover(index, &self.geometry, &self.projection, &self.lighting, textures);
            }
            tile.shade(&self.lighting, textures);
            tile.add_glows(&self.glows);
            tile.pack(air.shoulder, &mut packed);
            tile.write(&packed, pixels, width);
            tile.write(&tile.owners, owners, width);
        }
    }
}
