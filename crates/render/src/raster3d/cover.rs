//! Finding the pixels at which a triangle is the nearest thing, and noting its surface there.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use glam::Vec3;

use super::Textures;
use super::geometry::{Corner, NEAR, Projection, SUBPIXEL_BITS, Triangle};
use super::tile::{BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, COLUMNS, LANE_X, LANE_Y, ROWS, TILE, Tile};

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
    fn at<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        x * self.per_x + (y * self.per_y + self.at_origin)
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
    fn at<S: Simd>(&self, x: i32x8<S>, y: i32x8<S>) -> i32x8<S> {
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

impl<S: Simd> Tile<S> {
    #[inline(always)]
    pub(super) fn cover(
        &mut self,
        triangle: &Triangle,
        corners: &[Corner],
        projection: &Projection,
        textures: &Textures,
    ) {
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
        let plane = self.plane(corners[0].position, corners[1].position, corners[2].position);
        let shown = self.test_depth(triangle, &edges, &plane);
        if shown > 0 {
            self.note_surface(shown, triangle, corners, &plane, projection, textures);
        }
    }

    /// Working from the corners in space, not on the screen, makes clipping no concern here.
    #[inline(always)]
    fn plane(&self, a: Vec3, b: Vec3, c: Vec3) -> Plane {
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
            most_nearness: 1.0 / a.z.min(b.z).min(c.z).max(NEAR),
            shares: [slope(to_c.cross(a)), slope(a.cross(to_b))],
            volume,
        }
    }

    /// Brings the nearness up to date, lists the blocks where it changed, and returns how many.
    #[inline(always)]
    fn test_depth(&mut self, triangle: &Triangle, edges: &[Slope<i32>; 3], plane: &Plane) -> usize {
        let span = |axis: usize, block: usize| {
            let low = usize::from(triangle.low[axis]).saturating_sub(self.origin[axis]);
            let high = (usize::from(triangle.high[axis]) - self.origin[axis]).min(TILE - 1);
            low / block..high / block + 1
        };
        let (columns, rows) = (span(0, BLOCK_WIDTH), span(1, BLOCK_HEIGHT));
        let x = i32x8::simd_from(self.simd, LANE_X) + (columns.start * BLOCK_WIDTH) as i32;
        let y = i32x8::simd_from(self.simd, LANE_Y) + (rows.start * BLOCK_HEIGHT) as i32;
        let mut row_start = [edges[0].at(x, y), edges[1].at(x, y), edges[2].at(x, y)];
        let mut shown = 0;
        for row in rows {
            let mut inside = row_start;
            for column in columns.clone() {
                let block = row * COLUMNS + column;
                let nearness = plane.nearness.at(self.xs[column], self.ys[row]);
                let nearness = nearness.max(plane.least_nearness).min(plane.most_nearness);
                let before = self.nearness[block];
                let shows =
                    (inside[0] | inside[1] | inside[2]).simd_gt(-1) & nearness.simd_gt(before);
                self.nearness[block] = shows.select(nearness, before);
                // Writing always and counting sometimes avoids a branch that cannot be foreseen.
                self.shown_blocks[shown % BLOCKS] = block as u8;
                self.shown_pixels[shown % BLOCKS] = shows;
                shown += usize::from(shows.any_true());
                for (inside, edge) in inside.iter_mut().zip(edges) {
                    *inside += edge.per_x.wrapping_mul(BLOCK_WIDTH as i32);
                }
            }
            for (start, edge) in row_start.iter_mut().zip(edges) {
                *start += edge.per_y.wrapping_mul(BLOCK_HEIGHT as i32);
            }
        }
        shown
    }

    #[inline(always)]
    fn note_surface(
        &mut self,
        shown: usize,
        triangle: &Triangle,
        corners: [&Corner; 3],
        plane: &Plane,
        projection: &Projection,
        textures: &Textures,
    ) {
        let [first, to_second, to_third] = spread(corners, triangle.shows_back);
        let levels = textures.levels(triangle.texture);
        // A pixel covers `crowding / nearness³` texels. A float's bits serve as its logarithm.
        let texture_area = (to_second[9] * to_third[10] - to_second[10] * to_third[9]).abs();
        let texels = texture_area * levels[0].scale[0] * levels[0].scale[1] / (256.0 * 256.0);
        let focal_area = projection.focal_length * projection.focal_length;
        let crowding = texels / (focal_area * plane.volume.abs()).max(1e-20);
        let level_base = i64::from(crowding.to_bits()) + 2 * i64::from(1.26_f32.to_bits());

        for (&block, &shows) in self.shown_blocks.iter().zip(&self.shown_pixels).take(shown) {
            let block = usize::from(block) % BLOCKS;
            let (x, y) = (self.xs[block % COLUMNS], self.ys[block / COLUMNS % ROWS]);
            let depth = self.nearness[block].recip();
            let second = (plane.shares[0].at(x, y) * depth).max(0.0).min(1.0);
            let third = (plane.shares[1].at(x, y) * depth).max(0.0).min(1.0);
            macro_rules! attribute {
                ($index:expr) => {
                    second * to_second[$index] + (third * to_third[$index] + first[$index])
                };
            }
            let surface = &mut self.surfaces[block];
            for axis in 0..3 {
                surface.normal[axis] = shows.select(attribute!(axis), surface.normal[axis]);
                surface.tint[axis] = shows.select(attribute!(3 + axis), surface.tint[axis]);
                surface.glow[axis] = shows.select(attribute!(6 + axis), surface.glow[axis]);
            }

            let Slope { at_origin, per_x, per_y } = plane.nearness;
            let nearness = (at_origin + per_x * x[1] + per_y * y[1]).to_bits().cast_signed();
            let level = (level_base - 3 * i64::from(nearness)) >> 24;
            let level = &levels[(level.max(0) as usize).min(levels.len() - 1)];
            // Half a texel back, since the four texels lie round the point.
            let u = (attribute!(9) * level.scale[0]).to_int::<i32x8<S>>() - 128;
            let v = (attribute!(10) * level.scale[1]).to_int::<i32x8<S>>() - 128;
            let row = (v >> 8 & level.mask[1]) * level.stride + level.start;
            surface.texel = shows.select(row + (u >> 8 & level.mask[0]), surface.texel);
            surface.between = shows.select(u & 0xff | (v & 0xff) << 16, surface.between);
        }
    }
}

/// The first corner's attributes, and the steps from those to the other two corners'.
#[inline(always)]
fn spread(corners: [&Corner; 3], shows_back: bool) -> [super::geometry::Attributes; 3] {
    let mut spread = [corners[0].attributes, corners[1].attributes, corners[2].attributes];
    let [first, steps @ ..] = &mut spread;
    for step in steps {
        for (step, first) in step.iter_mut().zip(&*first) {
            *step -= first;
        }
        for repeats in &mut step[9..] {
            *repeats = repeats.clamp(-MOST_REPEATS, MOST_REPEATS);
        }
    }
    for repeats in &mut first[9..] {
        *repeats = (*repeats - (*repeats as i32) as f32).clamp(-1.0, 1.0);
    }
    if shows_back {
        for normal in spread.iter_mut().flat_map(|attributes| &mut attributes[..3]) {
            *normal = -*normal;
        }
    }
    spread
}
