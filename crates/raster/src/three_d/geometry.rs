//! From meshes to triangles on the screen.

use fearless_simd::{Level, dispatch};
use glam::{Affine3, Vec3};

use super::projection::{Eight, MARGINS, NEAR, Polygon, Projection, SUBPIXEL_BITS};
use super::{Finish, Mesh, Sides, Texture, Textures, Vertex};
use crate::wide::LANES;

/// What is interpolated across a triangle: normal, tint, glow, texture point, and one to spare.
pub(super) type Attributes = [f32; 12];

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

/// Marks a vertex that has no corner yet. Most never need one.
const NO_CORNER: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Geometry {
    pub(super) corners: Vec<Corner>,
    pub(super) triangles: Vec<Triangle>,
    /// Of the mesh that is being added: its vertices, their corners, and the triangles that may show.
    projected: Vec<Eight>,
    corner_of: Vec<u32>,
    candidates: Vec<[u32; 3]>,
    pub(super) is_textured: bool,
    /// Mirrored triangles wait here, to go behind all others.
    mirrored: Vec<Triangle>,
}

impl Geometry {
    pub(super) fn reserve(&mut self, triangles: usize) {
        self.corners.reserve(3 * triangles);
        self.triangles.reserve(triangles);
        self.mirrored.reserve(triangles / 2);
        self.projected.reserve(triangles / 4 / LANES);
        self.corner_of.reserve(triangles / 4);
        self.candidates.reserve(triangles / 4);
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
        let Self { corners, projected, corner_of, candidates, .. } = self;
        self.is_textured |= finish.texture != Textures::WHITE;
        projected.clear();
        dispatch!(Level::new(), simd => for vertices in mesh.vertices.chunks(LANES) {
            projected.push(projection.project(simd, vertices, &to_view));
        });
        let eight = |vertex: u32| (&projected[vertex as usize / LANES], vertex as usize % LANES);
        let seen = |vertex: u32| {
            let (Eight { point, outside, .. }, lane) = eight(vertex);
            ([point[0][lane], point[1][lane]], outside[lane])
        };
        let position = |vertex: u32| {
            let (Eight { position: [x, y, z], .. }, lane) = eight(vertex);
            Vec3::new(x[lane], y[lane], z[lane])
        };

        // Writing always and counting sometimes avoids branches that cannot be foreseen.
        candidates.resize(mesh.triangles.len(), [0; 3]);
        let mut count = 0;
        for &[a, b, c] in &mesh.triangles {
            let indices = if is_mirrored { [a, c, b] } else { [a, b, c] };
            let (a, b, c) = (seen(indices[0]), seen(indices[1]), seen(indices[2]));
            let shows = Triangle::at([a.0, b.0, c.0], finish, projection.size).is_some();
            candidates[count] = indices;
            count +=
                usize::from((a.1 & b.1 & c.1 == 0) & (shows | ((a.1 | b.1 | c.1) & MARGINS != 0)));
        }

        corner_of.clear();
        corner_of.resize(mesh.vertices.len(), NO_CORNER);
        let triangles = if is_mirrored { &mut self.mirrored } else { &mut self.triangles };
        let is_curved = mesh.vertices.len() < mesh.triangles.len();
        for &indices in &candidates[..count] {
            let (a, b, c) = (seen(indices[0]), seen(indices[1]), seen(indices[2]));
            let positions = [position(indices[0]), position(indices[1]), position(indices[2])];
            let mut push = |points: [[i32; 2]; 3]| {
                let Some(mut triangle) = Triangle::at(points, finish, projection.size) else {
                    return;
                };
                for ((corner, index), position) in
                    triangle.corners.iter_mut().zip(indices).zip(positions)
                {
                    let (vertex, known) =
                        (&mesh.vertices[index as usize], &mut corner_of[index as usize]);
                    if *known == NO_CORNER {
                        *known = corners.len() as u32;
                        corners.push(Corner::new(vertex, position, &to_view, finish));
                    }
                    *corner = *known;
                }
                let nearest = positions[0].z.min(positions[1].z).min(positions[2].z);
                triangles.push(Triangle {
                    is_curved,
                    most_nearness: 1.0 / nearest.max(NEAR),
                    ..triangle
                });
            };
            if (a.1 | b.1 | c.1) & MARGINS == 0 {
                push([a.0, b.0, c.0]);
            } else {
                let part = Polygon::clipped(positions, projection);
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
            attributes: [x, y, z, tint.x, tint.y, tint.z, glow.x, glow.y, glow.z, u, v, 0.0],
        }
    }
}

impl Triangle {
    /// Its place on the screen, unless it faces away or can cover no pixel.
    #[inline(always)]
    fn at([a, b, c]: [[i32; 2]; 3], finish: &Finish, size: [u32; 2]) -> Option<Self> {
        let from_a = |point: [i32; 2], axis: usize| i64::from(point[axis]) - i64::from(a[axis]);
        // It wraps only for a triangle that has yet to be clipped.
        let product = |b: i64, c: i64| b.wrapping_mul(c);
        let area =
            product(from_a(b, 0), from_a(c, 1)).wrapping_sub(product(from_a(b, 1), from_a(c, 0)));
        let shows_back = area > 0;
        let half = 1 << (SUBPIXEL_BITS - 1);
        let span = |axis: usize| {
            let low = a[axis].min(b[axis]).min(c[axis]).wrapping_add(half - 1) >> SUBPIXEL_BITS;
            let high = a[axis].max(b[axis]).max(c[axis]).wrapping_sub(half) >> SUBPIXEL_BITS;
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
