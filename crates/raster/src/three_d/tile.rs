//! A square of pixels in the making. It is cut into blocks of one vector each, which are four pixels
//! wide and as high as the CPU's vectors allow. No pixel depends on that height.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::projection::Projection;

/// The side of a tile, in pixels.
pub(super) const TILE: usize = 32;
pub(super) const BLOCK_WIDTH: usize = 4;
pub(super) const COLUMNS: usize = TILE / BLOCK_WIDTH;
/// A tile is shaded in this many strips, each small enough to stay in the fastest cache.
pub(super) const STRIPS: usize = 4;

/// The owner of a pixel that no triangle covers.
pub(super) const NO_OWNER: u32 = u32::MAX;

/// A point, direction or colour for each pixel of a block.
pub(super) type Triple<S> = [<S as Simd>::f32s; 3];

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, vector: Vec3) -> Triple<S> {
    [S::f32s::splat(simd, vector.x), S::f32s::splat(simd, vector.y), S::f32s::splat(simd, vector.z)]
}

/// 1 where `squared` is 0, easing to 0 where `squared * scale` is 1.
#[inline(always)]
pub(super) fn fade<S: Simd>(squared: S::f32s, scale: f32) -> S::f32s {
    let left = (squared * -scale + 1.0).max(0.0);
    left * left
}

/// Where each lane lies in its block.
#[inline(always)]
pub(super) fn lane_places<S: Simd>(simd: S) -> [S::i32s; 2] {
    let lanes = S::i32s::from_fn(simd, |lane| lane as i32);
    [lanes & (BLOCK_WIDTH as i32 - 1), lanes >> BLOCK_WIDTH.ilog2()]
}

/// The nearest surface so far at each pixel of a block.
#[derive(Clone, Copy)]
pub(super) struct Surface<S: Simd> {
    pub(super) normal: Triple<S>,
    pub(super) tint: Triple<S>,
    pub(super) glow: Triple<S>,
    /// The index of the top left of the four texels.
    pub(super) texel: S::i32s,
    /// How far right of that texel (byte 0) and below it (byte 2), in 256ths.
    pub(super) between: S::i32s,
}

/// It has `BLOCKS` blocks, and a strip has `STRIP`.
pub(super) struct Tile<S: Simd, const BLOCKS: usize, const STRIP: usize> {
    pub(super) simd: S,
    /// The top left pixel.
    pub(super) origin: [usize; 2],
    /// Each pixel's x and y within the tile, by its block's column and row.
    pub(super) xs: [S::f32s; COLUMNS],
    pub(super) ys: [S::f32s; TILE],
    /// The x and y at which the ray through the top left pixel is one ahead, and a pixel's step.
    pub(super) ray: [f32; 2],
    pub(super) ray_step: f32,
    /// One over the depth.
    pub(super) nearness: [S::f32s; BLOCKS],
    /// No pixel is less near than this. It lags behind if the tile `has_changed` since.
    pub(super) least_nearness: f32,
    pub(super) has_changed: bool,
    /// The least nearness of any corner of a triangle that has shown.
    pub(super) least_shown: f32,
    /// Left as they were between tiles: where nothing is drawn, fog hides them.
    pub(super) surfaces: [Surface<S>; BLOCKS],
    /// The index of the triangle at each pixel.
    pub(super) owners: [S::u32s; BLOCKS],
    /// Until a light reaches one of its triangles, the surfaces' normals and tints are not kept.
    pub(super) is_lit: bool,
    /// Nor are their texels, unless the scene has a texture.
    pub(super) is_textured: bool,
    /// The blocks that the latest triangle shows in, each with a bit for each pixel.
    pub(super) shown: [[u16; 2]; BLOCKS],
    /// The greatest depth of any pixel, once they are placed.
    pub(super) furthest: f32,
    pub(super) depths: [S::f32s; BLOCKS],
    /// Where the pixels of one strip are in space.
    pub(super) positions: [Triple<S>; STRIP],
    /// First the light that falls on each pixel, and then its colour.
    pub(super) colours: [Triple<S>; BLOCKS],
    /// What one loop over a strip leaves for the next.
    pub(super) scratch: [Triple<S>; STRIP],
    pub(super) texels: [[S::u32s; 4]; STRIP],
}

impl<S: Simd, const BLOCKS: usize, const STRIP: usize> Tile<S, BLOCKS, STRIP> {
    pub(super) const ROWS: usize = BLOCKS / COLUMNS;
    pub(super) const BLOCK_HEIGHT: usize = TILE / Self::ROWS;

    #[inline(always)]
    pub(super) fn new(simd: S, is_textured: bool) -> Self {
        let (zero, none) = (S::f32s::splat(simd, 0.0), S::i32s::splat(simd, 0));
        let (zeros, [lane_x, lane_y]) = ([zero; 3], lane_places(simd));
        let (mut xs, mut ys) = ([zero; COLUMNS], [zero; TILE]);
        for (column, x) in xs.iter_mut().enumerate() {
            *x = (lane_x + (column * BLOCK_WIDTH) as i32).to_float();
        }
        for (row, y) in ys.iter_mut().enumerate() {
            *y = (lane_y + (row * Self::BLOCK_HEIGHT) as i32).to_float();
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
            owners: [S::u32s::splat(simd, NO_OWNER); BLOCKS],
            is_lit: false,
            is_textured,
            shown: [[0; 2]; BLOCKS],
            furthest: 0.0,
            depths: [zero; BLOCKS],
            positions: [zeros; STRIP],
            colours: [zeros; BLOCKS],
            scratch: [zeros; STRIP],
            texels: [[S::u32s::splat(simd, 0); 4]; STRIP],
        }
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, origin: [usize; 2], projection: &Projection) {
        self.origin = origin;
        self.ray_step = 1.0 / projection.focal_length;
        for (axis, ray) in self.ray.iter_mut().enumerate() {
            *ray = (origin[axis] as f32 + 0.5 - projection.middle[axis]) * self.ray_step;
        }
        self.nearness = [S::f32s::splat(self.simd, 1.0 / projection.far); BLOCKS];
        (self.least_nearness, self.has_changed) = (1.0 / projection.far, false);
        (self.least_shown, self.is_lit, self.furthest) = (f32::MAX, false, 0.0);
        self.owners = [S::u32s::splat(self.simd, NO_OWNER); BLOCKS];
    }

    #[inline(always)]
    pub(super) fn blocks_of(strip: usize) -> Range<usize> {
        strip * STRIP..(strip + 1) * STRIP
    }

    /// The rows of blocks in a strip.
    #[inline(always)]
    pub(super) fn rows_of(strip: usize) -> Range<usize> {
        strip * STRIP / COLUMNS..(strip + 1) * STRIP / COLUMNS
    }

    /// Copies a word for each pixel to its place in a band of this width, as far as they fit.
    #[inline(always)]
    pub(super) fn write(&self, words: &[S::u32s; BLOCKS], band: &mut [u32], width: usize) {
        let rows = band.chunks_mut(Self::BLOCK_HEIGHT * width).zip(words.as_chunks::<COLUMNS>().0);
        for (lines, blocks) in rows {
            for (y, line) in (0..Self::BLOCK_HEIGHT).zip(lines.chunks_exact_mut(width)) {
                let line = &mut line[self.origin[0]..];
                let gather = |words: &mut [u32; TILE]| {
                    for (four, block) in words.as_chunks_mut().0.iter_mut().zip(blocks) {
                        *four = block.as_slice().as_chunks::<BLOCK_WIDTH>().0[y];
                    }
                };
                match line.first_chunk_mut() {
                    Some(whole) => gather(whole),
                    None => {
                        let mut whole = [0; TILE];
                        gather(&mut whole);
                        line.copy_from_slice(&whole[..line.len()]);
                    }
                }
            }
        }
    }
}
