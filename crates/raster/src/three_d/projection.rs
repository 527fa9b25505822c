//! From the world to the screen.
//!
//! In view space x is right, y is down and z is ahead, so that it matches pixels.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::{Affine3, Mat3, Vec2, Vec3};

use super::{Eye, Vertex};
use crate::wide::LANES;

/// Nothing nearer than this is drawn.
pub(super) const NEAR: f32 = 0.03;
/// Screen coordinates have this many bits after the point.
pub(super) const SUBPIXEL_BITS: u32 = 8;
/// Triangles are clipped this many pixels from the middle, so that edge tests fit in 32 bits.
const GUARD: f32 = 12_000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Projection {
    pub(super) size: [u32; 2],
    pub(super) to_view: Affine3,
    pub(super) focal_length: f32,
    /// Half the size.
    pub(super) middle: Vec2,
    pub(super) far: f32,
}

impl Projection {
    pub(super) fn new(eye: &Eye, far: f32, size: [u32; 2]) -> Self {
        let right = eye.gaze.cross(Vec3::Y).normalize_or(Vec3::X);
        let turn = Mat3::from_cols(right, eye.gaze.cross(right), eye.gaze).transpose();
        Self {
            size,
            to_view: Affine3::from_mat3_translation(turn, -(turn * eye.position)),
            focal_length: eye.focal_length,
            middle: Vec2::new(size[0] as f32, size[1] as f32) / 2.0,
            far,
        }
    }

    pub(super) fn may_show(&self, centre: Vec3, radius: f32) -> bool {
        let centre = self.to_view.transform_point3(centre);
        let within = |offset: f32, half: f32| {
            let normal = Vec2::new(self.focal_length, -half).normalize();
            normal.dot(Vec2::new(offset.abs(), centre.z)) < radius
        };
        centre.length() - radius < self.far
            && centre.z > -radius
            && within(centre.x, self.middle.x)
            && within(centre.y, self.middle.y)
    }

    /// Where a point in view space falls, in pixels.
    #[inline]
    pub(super) fn to_screen(self, point: Vec3) -> Vec2 {
        point.truncate() * (self.focal_length / point.z) + self.middle
    }

    #[inline]
    pub(super) fn snap(&self, point: Vec3) -> [i32; 2] {
        let place = self.to_screen(point) * (1 << SUBPIXEL_BITS) as f32 + 0.5;
        [place.x as i32, place.y as i32]
    }

    /// How far inside the near plane and each side of the guard band a point is.
    #[inline]
    fn margins(&self, point: Vec3) -> [f32; 5] {
        let (x, y) = (point.x * self.focal_length, point.y * self.focal_length);
        let guard = GUARD * point.z;
        [point.z - NEAR, guard + x, guard - x, guard + y, guard - y]
    }

    /// Moves up to eight vertices into view space, and does for each what [`Self::snap`] does.
    #[inline(always)]
    pub(super) fn project<S: Simd>(
        &self,
        simd: S,
        vertices: &[Vertex],
        to_view: &Affine3,
    ) -> Eight {
        let mut given = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            let position = vertices[lane.min(vertices.len() - 1)].position;
            (0..3).for_each(|axis| given[axis][lane] = position[axis]);
        }
        let mut position = [f32x8::splat(simd, 0.0); 3];
        for (axis, along) in position.iter_mut().enumerate() {
            let row = to_view.matrix3.row(axis);
            *along = f32x8::load_array(simd, given[0]) * row.x
                + f32x8::load_array(simd, given[1]) * row.y
                + f32x8::load_array(simd, given[2]) * row.z
                + to_view.translation[axis];
        }
        let (depth, none) = (position[2], u32x8::splat(simd, 0));
        let mut outside = (depth - NEAR).simd_ge(0.0).select(none, none + 1);
        let (zoom, mut point) = (f32x8::splat(simd, self.focal_length) / depth, [[0; LANES]; 2]);
        for (axis, point) in point.iter_mut().enumerate() {
            let aside = position[axis] * self.focal_length;
            for (shift, half) in [(1, GUARD), (5, self.middle[axis] + 1.0)] {
                let (most, bit) = (depth * half, none + (1 << (shift + 2 * axis)));
                outside |= (most + aside).simd_ge(0.0).select(none, bit)
                    | (most - aside).simd_ge(0.0).select(none, bit << 1);
            }
            let place = (position[axis] * zoom + self.middle[axis]) * (1 << SUBPIXEL_BITS) as f32;
            // Those beyond the guard band may come out as anything, and are not used.
            *point = *(place + 0.5).to_int::<i32x8<S>>();
        }
        Eight { position: [*position[0], *position[1], *depth], point, outside: *outside }
    }
}

/// Eight vertices, as the eye sees them.
#[derive(Clone, Copy)]
pub(super) struct Eight {
    pub(super) position: [[f32; LANES]; 3],
    pub(super) point: [[i32; LANES]; 2],
    /// A bit for each margin that it is out of, and then for each side of the picture.
    pub(super) outside: [u32; LANES],
}

/// The bits of [`Eight::outside`] that call for clipping.
pub(super) const MARGINS: u32 = 0b1_1111;

/// A convex polygon in view space.
#[derive(Clone, Copy, Default)]
pub(super) struct Polygon {
    pub(super) points: [Vec3; 12],
    pub(super) count: usize,
}

impl Polygon {
    fn push(&mut self, point: Vec3) {
        if let Some(slot) = self.points.get_mut(self.count) {
            *slot = point;
            self.count += 1;
        }
    }

    /// The part of a triangle that is inside every margin.
    pub(super) fn clipped(triangle: [Vec3; 3], projection: &Projection) -> Self {
        let mut polygon = Self::default();
        triangle.into_iter().for_each(|point| polygon.push(point));
        for plane in 0..5 {
            let whole = std::mem::take(&mut polygon);
            for index in 0..whole.count {
                let ends = [index, (index + 1) % whole.count].map(|end| whole.points[end]);
                let margins = ends.map(|end| projection.margins(end)[plane]);
                if margins[0] >= 0.0 {
                    polygon.push(ends[0]);
                }
                if (margins[0] >= 0.0) != (margins[1] >= 0.0) {
                    // Always from the inside out, so that both owners of an edge cut it alike.
                    let (inner, outer) = if margins[0] >= 0.0 { (0, 1) } else { (1, 0) };
                    let share = margins[inner] / (margins[inner] - margins[outer]);
                    let cut = ends[inner] + (ends[outer] - ends[inner]) * share;
                    polygon.push(cut.with_z(cut.z.max(NEAR)));
                }
            }
        }
        polygon
    }
}
