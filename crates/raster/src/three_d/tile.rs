//! A square of pixels in the making. It is cut into blocks of 4x2 pixels, one vector each.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use glam::Vec3;

use super::geometry::Projection;

/// The side of a tile, in pixels.
pub(super) const TILE: usize = 32;
pub(super) const BLOCK_WIDTH: usize = 4;
pub(super) const BLOCK_HEIGHT: usize = 2;
pub(super) const COLUMNS: usize = TILE / BLOCK_WIDTH;
pub(super) const ROWS: usize = TILE / BLOCK_HEIGHT;
pub(super) const BLOCKS: usize = COLUMNS * ROWS;
/// The blocks that are shaded together: few enough to stay in the fastest cache.
pub(super) const STRIP: usize = 4 * COLUMNS;
/// Where each lane lies in its block.
pub(super) const LANE_X: [i32; 8] = [0, 1, 2, 3, 0, 1, 2, 3];
pub(super) const LANE_Y: [i32; 8] = [0, 0, 0, 0, 1, 1, 1, 1];

/// The owner of a pixel that no triangle covers.
pub(super) const NO_OWNER: u32 = u32::MAX;

/// A point, direction or colour for each pixel of a block.
pub(super) type Triple<S> = [f32x8<S>; 3];

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, vector: Vec3) -> Triple<S> {
    [f32x8::splat(simd, vector.x), f32x8::splat(simd, vector.y), f32x8::splat(simd, vector.z)]
}

/// 1 where `squared` is 0, easing to 0 where `squared * scale` is 1.
#[inline(always)]
pub(super) fn fade<S: Simd>(squared: f32x8<S>, scale: f32) -> f32x8<S> {
    let left = (squared * -scale + 1.0).max(0.0);
    left * left
}

/// The nearest surface so far at each pixel of a block.
#[derive(Clone, Copy)]
pub(super) struct Surface<S: Simd> {
    pub(super) normal: Triple<S>,
    pub(super) tint: Triple<S>,
    pub(super) glow: Triple<S>,
    /// The index of the top left of the four texels.
    pub(super) texel: i32x8<S>,
    /// How far right of that texel (byte 0) and below it (byte 2), in 256ths.
    pub(super) between: i32x8<S>,
}

pub(super) struct Tile<S: Simd> {
    pub(super) simd: S,
    /// The top left pixel.
    pub(super) origin: [usize; 2],
    /// Each pixel's x and y within the tile.
    pub(super) xs: [f32x8<S>; COLUMNS],
    pub(super) ys: [f32x8<S>; ROWS],
    /// The x and y at which the ray through the top left pixel is one ahead, and a pixel's step.
    pub(super) ray: [f32; 2],
    pub(super) ray_step: f32,
    /// One over the depth.
    pub(super) nearness: [f32x8<S>; BLOCKS],
    /// No pixel is less near than this. It lags behind if the tile `has_changed` since.
    pub(super) least_nearness: f32,
    pub(super) has_changed: bool,
    /// The least nearness of any corner of a triangle that has shown.
    pub(super) least_shown: f32,
    /// Left as they were between tiles: where nothing is drawn, fog hides them.
    pub(super) surfaces: [Surface<S>; BLOCKS],
    /// The index of the triangle at each pixel.
    pub(super) owners: [u32x8<S>; BLOCKS],
    /// Until a light reaches one of its triangles, the surfaces' normals and tints are not kept.
    pub(super) is_lit: bool,
    /// Nor are their texels, unless the scene has a texture.
    pub(super) is_textured: bool,
    /// The blocks that the latest triangle shows in. The high byte has a bit for each pixel.
    pub(super) whole_blocks: [u16; BLOCKS],
    pub(super) partial_blocks: [u16; BLOCKS],
    /// The greatest depth of any pixel, once they are placed.
    pub(super) furthest: f32,
    pub(super) positions: [Triple<S>; BLOCKS],
    /// First the light that falls on each pixel, and then its colour.
    pub(super) colours: [Triple<S>; BLOCKS],
    /// What one loop over a strip leaves for the next.
    pub(super) scratch: [Triple<S>; STRIP],
    pub(super) texels: [[u32x8<S>; 4]; STRIP],
    pub(super) pixels: [[u32; TILE]; TILE],
}

impl<S: Simd> Tile<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, is_textured: bool) -> Self {
        let (zero, none) = (f32x8::splat(simd, 0.0), i32x8::splat(simd, 0));
        let zeros = [zero; 3];
        let (mut xs, mut ys) = ([zero; COLUMNS], [zero; ROWS]);
        for (column, x) in xs.iter_mut().enumerate() {
            *x = (i32x8::simd_from(simd, LANE_X) + (column * BLOCK_WIDTH) as i32).to_float();
        }
        for (row, y) in ys.iter_mut().enumerate() {
            *y = (i32x8::simd_from(simd, LANE_Y) + (row * BLOCK_HEIGHT) as i32).to_float();
        }
        let bare = Surface { normal: zeros, tint: zeros, glow: zeros, texel: none, between: none };
        Self {
            simd,
            origin: [0; 2],
            xs,
            ys,
            ray: [0.0; 2],
            ray_step: 0.0,
            nearness: [zero; BLOCKS],
            least_nearness: 0.0,
            has_changed: false,
            least_shown: 0.0,
            surfaces: [bare; BLOCKS],
            owners: [u32x8::splat(simd, NO_OWNER); BLOCKS],
            is_lit: false,
            is_textured,
            whole_blocks: [0; BLOCKS],
            partial_blocks: [0; BLOCKS],
            furthest: 0.0,
            positions: [zeros; BLOCKS],
            colours: [zeros; BLOCKS],
            scratch: [zeros; STRIP],
            texels: [[u32x8::splat(simd, 0); 4]; STRIP],
            pixels: [[0; TILE]; TILE],
        }
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, origin: [usize; 2], projection: &Projection) {
        self.origin = origin;
        self.ray_step = 1.0 / projection.focal_length;
        for (axis, ray) in self.ray.iter_mut().enumerate() {
            *ray = (origin[axis] as f32 + 0.5 - projection.middle[axis]) * self.ray_step;
        }
        self.nearness = [f32x8::splat(self.simd, 1.0 / projection.far); BLOCKS];
        (self.least_nearness, self.has_changed) = (1.0 / projection.far, false);
        (self.least_shown, self.is_lit, self.furthest) = (f32::MAX, false, 0.0);
        self.owners = [u32x8::splat(self.simd, NO_OWNER); BLOCKS];
    }

    /// Puts the owners in the pixels' place.
    #[inline(always)]
    pub(super) fn unpack_owners(&mut self) {
        for (block, owners) in self.owners.iter().enumerate() {
            let (x, y) = (block % COLUMNS * BLOCK_WIDTH, block / COLUMNS * BLOCK_HEIGHT);
            let (upper, lower) = owners.split();
            upper.store_slice(&mut self.pixels[y][x..x + BLOCK_WIDTH]);
            lower.store_slice(&mut self.pixels[y + 1][x..x + BLOCK_WIDTH]);
        }
    }

    /// Copies the pixels to their place in a band of this width, as far as they fit.
    #[inline(always)]
    pub(super) fn write(&self, band: &mut [u32], width: usize) {
        for (line, pixels) in band.chunks_exact_mut(width).zip(&self.pixels) {
            let line = &mut line[self.origin[0]..];
            match line.first_chunk_mut() {
                Some(whole) => *whole = *pixels,
                None => line.copy_from_slice(&pixels[..line.len()]),
            }
        }
    }
}
