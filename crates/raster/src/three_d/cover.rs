//! Finding the pixels at which a triangle is the nearest thing, and noting its surface there.

use std::ops::Range;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::geometry::{Attributes, Corner, Geometry, Triangle};
use super::projection::{NEAR, Projection, SUBPIXEL_BITS};
use super::shade::Lighting;
use super::texture::{Level, Textures};
use super::tile::{BLOCK_WIDTH, COLUMNS, TILE, Tile, lane_places};

/// A texture repeats at most this often across a triangle, so that texel addresses fit in 32 bits.
const MOST_REPEATS: f32 = 2000.0;

/// A quantity that changes evenly across the tile.
#[derive(Clone, Copy)]
struct Slope<T> {
    at_origin: T,
    per_x: T,
    per_y: T,
}

impl Slope<f32> {
    #[inline(always)]
    fn at<S: Simd>(&self, x: S::f32s, y: S::f32s) -> S::f32s {
        y * self.per_y + (x * self.per_x + self.at_origin)
    }
}

impl Slope<i32> {
    /// A quantity that is negative at just those pixels that are outside an edge.
    #[inline(always)]
    fn of_edge(from: [i32; 2], to: [i32; 2], origin: [usize; 2]) -> Self {
        let (per_x, per_y) = (from[1].wrapping_sub(to[1]), to[0].wrapping_sub(from[0]));
        let offset = |axis: usize| {
            ((2 * origin[axis] as i64 + 1) << (SUBPIXEL_BITS - 1)) - i64::from(from[axis])
        };
        // A pixel exactly on an edge belongs to only one of the two triangles that share it.
        let yields = per_x < 0 || (per_x == 0 && per_y < 0);
        let exact = i64::from(per_x) * offset(0) + i64::from(per_y) * offset(1) - i64::from(yields);
        Self { at_origin: (exact >> SUBPIXEL_BITS).clamp(-1 << 30, 1 << 30) as i32, per_x, per_y }
    }

    #[inline(always)]
    fn misses_tile(&self) -> bool {
        let most = i64::from(self.per_x.max(0)) + i64::from(self.per_y.max(0));
        i64::from(self.at_origin) + most * (TILE as i64 - 1) < 0
    }

    #[inline(always)]
    fn at<S: Simd>(&self, x: S::i32s, y: S::i32s) -> S::i32s {
        x * self.per_x + y * self.per_y + self.at_origin
    }
}

/// A triangle's plane, as the tile sees it.
struct Plane {
    nearness: Slope<f32>,
    /// Snapping can take in pixels just outside the triangle, where the slope may run wild.
    least_nearness: f32,
    most_nearness: f32,
    /// The shares of the second and third corners, times the nearness.
    shares: [Slope<f32>; 2],
    /// Six times the volume between the triangle and the eye.
    volume: f32,
}

impl<S: Simd, const BLOCKS: usize, const STRIP: usize> Tile<S, BLOCKS, STRIP> {
    #[inline(always)]
    pub(super) fn cover(
        &mut self,
        index: u32,
        geometry: &Geometry,
        projection: &Projection,
        lighting: &Lighting,
        textures: &Textures,
    ) {
        let (triangle, corners) = (&geometry.triangles[index as usize], &geometry.corners);
        if self.hides(triangle.most_nearness) {
            return;
        }
        let [a, b, c] = triangle.points;
        let edges = [
            Slope::of_edge(a, b, self.origin),
            Slope::of_edge(b, c, self.origin),
            Slope::of_edge(c, a, self.origin),
        ];
        if edges[0].misses_tile() | edges[1].misses_tile() | edges[2].misses_tile() {
            return;
        }
        let [a, b, c] = triangle.corners;
        let corners = [&corners[a as usize], &corners[b as usize], &corners[c as usize]];
        let plane = self.plane(
            corners[0].position,
            corners[1].position,
            corners[2].position,
            triangle.most_nearness,
        );
        let spans = [self.span(triangle, 0), self.span(triangle, 1)];
        let count = self.test_depth(&spans, &edges, &plane);
        if count > 0 {
            self.least_shown = self.least_shown.min(plane.least_nearness);
            self.has_changed = true;
            let mut spread = spread(self.simd, corners, triangle.shows_back);
            let level = self.is_textured.then(|| {
                limit_repeats(&mut spread);
                let levels = textures.levels(triangle.texture);
                let level = fitting_level(levels, &spread, &plane, &spans, projection);
                measure_in_texels(&mut spread, level);
                *level
            });
            let [a, b, c] = corners.map(|corner| corner.position);
            // What has shown so far is out of the lights' reach, whatever its normal and tint.
            self.is_lit = self.is_lit || lighting.reaches(a.min(b).min(c), a.max(b).max(c));
            self.note_surface(index, count, &plane, &spread, level);
        }
    }

    /// Whether every pixel is known to show something at least this near.
    #[inline(always)]
    fn hides(&mut self, nearness: f32) -> bool {
        // A look at every pixel pays only for what lies behind all that shows.
        if self.has_changed && nearness <= self.least_shown {
            let mut least = [self.nearness[0]; 4];
            for four in self.nearness.as_chunks::<4>().0 {
                least.iter_mut().zip(four).for_each(|(least, &block)| *least = least.min(block));
            }
            self.least_nearness = least[0].min(least[1]).min(least[2].min(least[3])).reduce_min();
            self.has_changed = false;
        }
        nearness <= self.least_nearness
    }

    /// Working from the corners in space, not on the screen, makes clipping no concern here.
    #[inline(always)]
    fn plane(&self, a: Vec3, b: Vec3, c: Vec3, most_nearness: f32) -> Plane {
        let (to_b, to_c) = (b - a, c - a);
        let normal = to_b.cross(to_c);
        let volume = a.dot(normal);
        let scale = if volume.abs() > 1e-20 { 1.0 / volume } else { 0.0 };
        let (ray, step) = (Vec3::new(self.ray[0], self.ray[1], 1.0), self.ray_step * scale);
        let slope = |of: Vec3| Slope {
            at_origin: ray.dot(of) * scale,
            per_x: of.x * step,
            per_y: of.y * step,
        };
        Plane {
            nearness: slope(normal),
            least_nearness: 1.0 / a.z.max(b.z).max(c.z).max(NEAR),
            most_nearness,
            shares: [slope(to_c.cross(a)), slope(a.cross(to_b))],
            volume,
        }
    }

    /// The pixels of the tile that a triangle's box covers along one axis.
    #[inline(always)]
    fn span(&self, triangle: &Triangle, axis: usize) -> Range<usize> {
        let low = usize::from(triangle.low[axis]).saturating_sub(self.origin[axis]);
        low..(usize::from(triangle.high[axis]) - self.origin[axis]).min(TILE - 1) + 1
    }

    /// Brings the nearness up to date, lists the blocks where it changed, and returns how many.
    #[inline(always)]
    fn test_depth(
        &mut self,
        [across, down]: &[Range<usize>; 2],
        edges: &[Slope<i32>; 3],
        plane: &Plane,
    ) -> usize {
        let columns = across.start / BLOCK_WIDTH..across.end.div_ceil(BLOCK_WIDTH);
        let rows = down.start / Self::BLOCK_HEIGHT..down.end.div_ceil(Self::BLOCK_HEIGHT);
        let [x, y] = lane_places(self.simd);
        let x = x + (columns.start * BLOCK_WIDTH) as i32;
        let y = y + (rows.start * Self::BLOCK_HEIGHT) as i32;
        let mut at_top = [edges[0].at::<S>(x, y), edges[1].at::<S>(x, y), edges[2].at::<S>(x, y)];
        let mut count = 0;
        // A column has at least the blocks of a row, so it makes the better inner loop.
        for column in columns {
            let (mut inside, x) = (at_top, self.xs[column % COLUMNS]);
            for row in rows.clone() {
                let block = (row * COLUMNS + column) % BLOCKS;
                // A pixel outside an edge gets a minus sign, and so is never the nearer.
                let outside = (inside[0] | inside[1] | inside[2]) & i32::MIN;
                let nearness = plane.nearness.at::<S>(x, self.ys[row % TILE]);
                let nearness = nearness.max(plane.least_nearness).min(plane.most_nearness);
                let nearness: S::f32s = (nearness.bitcast::<S::i32s>() | outside).bitcast();
                let shows = nearness.simd_gt(self.nearness[block]).to_bitmask() as u16;
                self.nearness[block] = nearness.max(self.nearness[block]);
                // Writing always and counting sometimes avoids branches that cannot be foreseen.
                self.shown[count % BLOCKS] = [block as u16, shows];
                count += usize::from(shows != 0);
                for (inside, edge) in inside.iter_mut().zip(edges) {
                    *inside += edge.per_y.wrapping_mul(Self::BLOCK_HEIGHT as i32);
                }
            }
            for (inside, edge) in at_top.iter_mut().zip(edges) {
                *inside += edge.per_x.wrapping_mul(BLOCK_WIDTH as i32);
            }
        }
        count
    }

    /// Notes the surface in the first `count` of the listed blocks.
    #[inline(always)]
    fn note_surface(
        &mut self,
        owner: u32,
        count: usize,
        plane: &Plane,
        [first, to_second, to_third]: &[Attributes; 3],
        level: Option<Level>,
    ) {
        for &[block, shows] in &self.shown[..count] {
            let block = usize::from(block) % BLOCKS;
            let (x, y) = (self.xs[block % COLUMNS], self.ys[block / COLUMNS]);
            let depth = self.nearness[block].recip();
            let second = (plane.shares[0].at::<S>(x, y) * depth).max(0.0).min(1.0);
            let third = (plane.shares[1].at::<S>(x, y) * depth).max(0.0).min(-second + 1.0);
            macro_rules! attribute {
                ($index:expr) => {
                    second * to_second[$index] + (third * to_third[$index] + first[$index])
                };
            }
            let shows = S::mask32s::from_bitmask(self.simd, shows.into()).to_vector();
            let surface = &mut self.surfaces[block];
            overwrite::<S, _>(&mut self.owners[block], S::u32s::splat(self.simd, owner), shows);
            if let Some(level) = level {
                let (u, v): (S::i32s, S::i32s) = (attribute!(9).to_int(), attribute!(10).to_int());
                let row = (v >> 8 & level.mask[1]) * level.stride + level.start;
                overwrite::<S, _>(&mut surface.texel, row + (u >> 8 & level.mask[0]), shows);
                overwrite::<S, _>(&mut surface.between, u & 0xff | v << 16, shows);
            }
            for axis in 0..3 {
                overwrite::<S, _>(&mut surface.glow[axis], attribute!(6 + axis), shows);
            }
            if self.is_lit {
                for axis in 0..3 {
                    overwrite::<S, _>(&mut surface.normal[axis], attribute!(axis), shows);
                    overwrite::<S, _>(&mut surface.tint[axis], attribute!(3 + axis), shows);
                }
            }
        }
    }
}

/// The size of the texture at which a texel is about a pixel, in the middle of `spans`.
#[inline(always)]
fn fitting_level<'a>(
    levels: &'a [Level],
    [_, to_second, to_third]: &[Attributes; 3],
    plane: &Plane,
    spans: &[Range<usize>; 2],
    projection: &Projection,
) -> &'a Level {
    let middle = |axis: usize| (spans[axis].start + spans[axis].end - 1) as u8 as f32 / 2.0;
    let Slope { at_origin, per_x, per_y } = plane.nearness;
    let nearness = (at_origin + per_x * middle(0) + per_y * middle(1))
        .max(plane.least_nearness)
        .min(plane.most_nearness);
    let texture_area = (to_second[9] * to_third[10] - to_second[10] * to_third[9]).abs();
    let texels = texture_area * levels[0].scale[0] * levels[0].scale[1] / (256.0 * 256.0);
    let zoom = projection.focal_length * nearness;
    let pixels = (zoom * zoom * nearness * plane.volume.abs()).max(1e-20);
    // Each level has a quarter of the texels, so the float's exponent counts them.
    let level = (2.2 * texels / pixels).to_bits().saturating_sub(1.0_f32.to_bits()) >> 24;
    &levels[(level as usize).min(levels.len() - 1)]
}

/// Puts texture points into 256ths of a texel, from the middle of the first texel.
#[inline(always)]
fn measure_in_texels(spread: &mut [Attributes; 3], level: &Level) {
    for (axis, scale) in level.scale.into_iter().enumerate() {
        spread.iter_mut().for_each(|attributes| attributes[9 + axis] *= scale);
        spread[0][9 + axis] -= 128.0;
    }
}

/// Replaces the lanes in which a `mask` is all ones. A `select` would compile to a masked store,
/// which is many times slower on AMD processors with AVX2.
#[inline(always)]
fn overwrite<S: Simd, V: Bytes<Bytes = S::u8s> + Copy>(old: &mut V, new: V, mask: S::i32s) {
    let (kept, new) = (old.to_bytes(), new.to_bytes());
    *old = V::from_bytes(kept ^ ((kept ^ new) & mask.to_bytes()));
}

/// The first corner's attributes, and the steps from those to the other two corners'.
#[inline(always)]
fn spread<S: Simd>(simd: S, corners: [&Corner; 3], shows_back: bool) -> [Attributes; 3] {
    let mut spread = [Attributes::default(); 3];
    let side = if shows_back { -1.0 } else { 1.0 };
    for (part, signs) in [[side, side, side, 1.0], [1.0; 4], [1.0; 4]].into_iter().enumerate() {
        let (part, signs) = (4 * part..4 * part + 4, f32x4::load_array(simd, signs));
        let first = f32x4::from_slice(simd, &corners[0].attributes[part.clone()]);
        (first * signs).store_slice(&mut spread[0][part.clone()]);
        for corner in [1, 2] {
            let step = f32x4::from_slice(simd, &corners[corner].attributes[part.clone()]) - first;
            (step * signs).store_slice(&mut spread[corner][part.clone()]);
        }
    }
    spread
}

/// Takes the whole repeats out of texture points, so that texel addresses fit in 32 bits.
#[inline(always)]
fn limit_repeats([first, steps @ ..]: &mut [Attributes; 3]) {
    for axis in [9, 10] {
        first[axis] = (first[axis] - (first[axis] as i32) as f32).clamp(-1.0, 1.0);
        steps
            .iter_mut()
            .for_each(|step| step[axis] = step[axis].clamp(-MOST_REPEATS, MOST_REPEATS));
    }
}
