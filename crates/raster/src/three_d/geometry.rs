//! From meshes to triangles on the screen.
//!
//! In view space x is right, y is down and z is ahead, so that it matches pixels.

use glam::{Affine3, Mat3, Vec2, Vec3};

use super::{Eye, Finish, Mesh, Sides, Texture, Textures, Vertex};

/// Nothing nearer than this is drawn.
pub(super) const NEAR: f32 = 0.03;
/// Screen coordinates have this many bits after the point.
pub(super) const SUBPIXEL_BITS: u32 = 8;
/// Triangles are clipped this many pixels from the middle, so that edge tests fit in 32 bits.
const GUARD: f32 = 12_000.0;

/// What is interpolated across a triangle: normal, tint, glow and texture point.
pub(super) type Attributes = [f32; 11];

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
    fn snap(&self, point: Vec3) -> [i32; 2] {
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
}

/// A vertex in view space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub(super) position: Vec3,
    pub(super) attributes: Attributes,
}

/// A triangle on the screen. If it was clipped, it is part of the one between its `corners`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    /// Clockwise as seen, in subpixels.
    pub(super) points: [[i32; 2]; 3],
    /// The first and the last pixel that it may cover, within the image.
    pub(super) low: [u16; 2],
    pub(super) high: [u16; 2],
    pub(super) corners: [u32; 3],
    pub(super) texture: Texture,
    pub(super) shows_back: bool,
    /// Whether its mesh shares most of its vertices.
    pub(super) is_curved: bool,
    /// One over the depth of its nearest corner.
    pub(super) most_nearness: f32,
}

#[derive(Clone, Copy)]
struct Projected {
    position: Vec3,
    point: [i32; 2],
    /// A bit for each margin that it is out of.
    outside: u8,
    /// Its number among the corners. Most vertices never need one.
    corner: Option<u32>,
}

#[derive(Default)]
pub(super) struct Geometry {
    pub(super) corners: Vec<Corner>,
    pub(super) triangles: Vec<Triangle>,
    /// The vertices of the mesh that is being added.
    projected: Vec<Projected>,
    pub(super) is_textured: bool,
    /// Mirrored triangles wait here, to go behind all others.
    mirrored: Vec<Triangle>,
}

impl Geometry {
    pub(super) fn reserve(&mut self, triangles: usize) {
        self.corners.reserve(3 * triangles);
        self.triangles.reserve(triangles);
        self.mirrored.reserve(triangles / 2);
        self.projected.reserve(triangles / 4);
    }

    pub(super) fn clear(&mut self) {
        self.corners.clear();
        self.triangles.clear();
        self.mirrored.clear();
        self.is_textured = false;
    }

    /// Moves the mirrored triangles to the end of the others, and returns how many those are.
    pub(super) fn finish(&mut self) -> usize {
        let plain = self.triangles.len();
        self.triangles.append(&mut self.mirrored);
        plain
    }

    pub(super) fn add(
        &mut self,
        projection: &Projection,
        mesh: &Mesh,
        place: &Affine3,
        finish: &Finish,
    ) {
        let (to_view, is_mirrored) =
            (projection.to_view * *place, place.matrix3.determinant() < 0.0);
        let Self { corners, projected, .. } = self;
        self.is_textured |= finish.texture != Textures::WHITE;
        projected.clear();
        projected.extend(mesh.vertices.iter().map(|vertex| {
            let position = to_view.transform_point3(vertex.position);
            let margins = projection.margins(position);
            let outside =
                margins.iter().fold(0, |bits, &margin| bits << 1 | u8::from(margin < 0.0));
            Projected { position, point: projection.snap(position), outside, corner: None }
        }));

        let triangles = if is_mirrored { &mut self.mirrored } else { &mut self.triangles };
        let is_curved = mesh.vertices.len() < mesh.triangles.len();
        for &[a, b, c] in &mesh.triangles {
            let indices = if is_mirrored { [a, c, b] } else { [a, b, c] };
            let vertex = |corner: usize| projected[indices[corner] as usize];
            let (a, b, c) = (vertex(0), vertex(1), vertex(2));
            let mut push = |points: [[i32; 2]; 3]| {
                let Some(triangle) = Triangle::at(points, finish, projection.size) else { return };
                let mut corner = |corner: usize| {
                    let (index, next) = (indices[corner] as usize, corners.len() as u32);
                    let Projected { position, corner, .. } = &mut projected[index];
                    *corner.get_or_insert_with(|| {
                        corners.push(Corner::new(
                            &mesh.vertices[index],
                            *position,
                            &to_view,
                            finish,
                        ));
                        next
                    })
                };
                let most_nearness =
                    1.0 / a.position.z.min(b.position.z).min(c.position.z).max(NEAR);
                triangles.push(Triangle {
                    corners: [corner(0), corner(1), corner(2)],
                    is_curved,
                    most_nearness,
                    ..triangle
                });
            };
            if a.outside | b.outside | c.outside == 0 {
                push([a.point, b.point, c.point]);
            } else if a.outside & b.outside & c.outside == 0 {
                let part = Polygon::clipped([a.position, b.position, c.position], projection);
                for last in 2..part.count {
                    push([0, last - 1, last].map(|i| projection.snap(part.points[i])));
                }
            }
        }
    }
}

impl Corner {
    #[inline(always)]
    fn new(vertex: &Vertex, position: Vec3, to_view: &Affine3, finish: &Finish) -> Self {
        let Vec3 { x, y, z } = to_view.transform_vector3(vertex.normal).normalize_or_zero();
        let (tint, glow) = (
            (vertex.tint * finish.tint).max(Vec3::ZERO),
            (vertex.glow * finish.glow).max(Vec3::ZERO),
        );
        let [u, v] = vertex.texture_point;
        Self {
            position,
            attributes: [x, y, z, tint.x, tint.y, tint.z, glow.x, glow.y, glow.z, u, v],
        }
    }
}

impl Triangle {
    /// Its place on the screen, unless it faces away or can cover no pixel.
    #[inline(always)]
    fn at([a, b, c]: [[i32; 2]; 3], finish: &Finish, size: [u32; 2]) -> Option<Self> {
        let from_a = |point: [i32; 2], axis: usize| i64::from(point[axis]) - i64::from(a[axis]);
        let area = from_a(b, 0) * from_a(c, 1) - from_a(b, 1) * from_a(c, 0);
        let shows_back = area > 0;
        let half = 1 << (SUBPIXEL_BITS - 1);
        let span = |axis: usize| {
            let low = (a[axis].min(b[axis]).min(c[axis]) + half - 1) >> SUBPIXEL_BITS;
            let high = (a[axis].max(b[axis]).max(c[axis]) - half) >> SUBPIXEL_BITS;
            (low.max(0), high.min(size[axis] as i32 - 1))
        };
        let ((left, right), (top, bottom)) = (span(0), span(1));
        let shows = (area != 0)
            & (!shows_back | (finish.sides == Sides::Both))
            & (left <= right)
            & (top <= bottom);
        shows.then_some(Self {
            points: if shows_back { [a, b, c] } else { [a, c, b] },
            low: [left as u16, top as u16],
            high: [right as u16, bottom as u16],
            corners: [0; 3],
            texture: finish.texture,
            shows_back,
            is_curved: false,
            most_nearness: 0.0,
        })
    }
}

/// A convex polygon in view space.
#[derive(Clone, Copy, Default)]
struct Polygon {
    points: [Vec3; 12],
    count: usize,
}

impl Polygon {
    fn push(&mut self, point: Vec3) {
        if let Some(slot) = self.points.get_mut(self.count) {
            *slot = point;
            self.count += 1;
        }
    }

    /// The part of a triangle that is inside every margin.
    fn clipped(triangle: [Vec3; 3], projection: &Projection) -> Self {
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
