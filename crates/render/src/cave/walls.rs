//! The tunnel's mesh, cut into pieces that can be culled, and given normals and colours.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;
use sim_kit::math;

use super::growths::Glow;
use super::scenery::{Coat, Piece};
use super::shapes::ambient;
use super::space::rgb;
use crate::raster3d::{Finish, Mesh, Sides, Vertex};

const PIECE_SIZE: f32 = 7.0;
/// Faces whose normals agree less than this meet in a sharp edge.
const CREASE: f32 = 0.45;
/// No more faces than this are smoothed at one point, which bounds the work.
const MOST_NEIGHBOURS: usize = 24;
/// The metres that a texture covers where the mesh does not say.
const TEXTURE_SIZE: f32 = 4.0;

/// A mesh, and which of its faces touch, whether or not they share vertices.
struct Faces<'a> {
    mesh: &'a cave_walk::Mesh,
    normals: Vec<Vec3>,
    centres: Vec<Vec3>,
    /// For each vertex, its index in `touching`.
    points: Vec<u32>,
    touching: Vec<Vec<u32>>,
}

impl<'a> Faces<'a> {
    fn new(mesh: &'a cave_walk::Mesh) -> Self {
        let mut known = HashMap::with_capacity(mesh.positions.len());
        let point = |position: &[f32; 3]| {
            let next = known.len() as u32;
            *known.entry(position.map(|coordinate| (coordinate + 0.0).to_bits())).or_insert(next)
        };
        let points: Vec<_> = mesh.positions.iter().map(point).collect();
        let touching = vec![Vec::new(); known.len()];
        let mut faces = Self { mesh, normals: Vec::new(), centres: Vec::new(), points, touching };
        for (face, triangle) in (0..).zip(&mesh.triangles) {
            let [a, b, c] = faces.corners(face);
            faces.normals.push((b - a).cross(c - a).normalize_or_zero());
            faces.centres.push((a + b + c) / 3.0);
            for &vertex in triangle {
                let touching = &mut faces.touching[faces.points[vertex as usize] as usize];
                if touching.len() < MOST_NEIGHBOURS {
                    touching.push(face);
                }
            }
        }
        faces
    }

    fn corners(&self, face: u32) -> [Vec3; 3] {
        self.mesh.triangles[face as usize].map(|vertex| self.mesh.positions[vertex as usize].into())
    }

    fn around(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.touching[self.points[vertex as usize] as usize].iter().copied()
    }

    /// The smooth normal at one corner of a face. Neighbours may be wound either way.
    fn normal(&self, face: u32, vertex: u32) -> Vec3 {
        let own = self.normals[face as usize];
        let mut sum = Vec3::ZERO;
        for other in self.around(vertex).map(|other| self.normals[other as usize]) {
            let agreement = other.dot(own);
            sum += other * (f32::from(agreement > CREASE) - f32::from(agreement < -CREASE));
        }
        sum.normalize_or(own)
    }

    /// How deep in a hollow a vertex lies, from -1 on a point to 1 in a pit.
    fn hollowness(&self, vertex: u32, normal: Vec3) -> f32 {
        let position = Vec3::from(self.mesh.positions[vertex as usize]);
        let rise =
            |face: u32| (self.centres[face as usize] - position).normalize_or_zero().dot(normal);
        self.around(vertex).map(rise).sum::<f32>() / self.around(vertex).count() as f32
    }

    /// The mesh's own texture points, or else ones cast along the axis that the face is square to.
    fn texture_points(&self, face: u32, coat: &Coat) -> [[f32; 2]; 3] {
        let given = |vertex: u32| self.mesh.texture_points.get(vertex as usize).copied();
        match self.mesh.triangles[face as usize].map(given) {
            [Some(a), Some(b), Some(c)] if coat.is_pictured && (a != b || b != c) => [a, b, c],
            _ => self.corners(face).map(|corner| {
                let Vec3 { x, y, z } = corner / TEXTURE_SIZE;
                [[z, -y], [x, z], [x, -y]][self.normals[face as usize].abs().max_position()]
            }),
        }
    }
}

/// The pieces of a mesh. A `generated` one is wound inward, and gets minerals and moss.
pub(super) fn pieces(
    mesh: &cave_walk::Mesh,
    coats: &[Coat],
    glows: &[Glow],
    generated: bool,
) -> Vec<Piece> {
    let faces = Faces::new(mesh);
    let mut groups: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    for face in 0..mesh.triangles.len() as u32 {
        let cell =
            (faces.centres[face as usize] / PIECE_SIZE).with_y(0.0).to_array().map(|x| x as i32);
        let material = mesh.materials.get(face as usize).map_or(usize::MAX, |&m| m.into());
        groups.entry((cell, material.min(coats.len() - 1))).or_default().push(face);
    }
    let piece = |((_, material), group): ((_, usize), Vec<u32>)| {
        let coat = &coats[material];
        let sides = if generated { Sides::Front } else { Sides::Both };
        let finish = Finish { sides, ..coat.texture.into() };
        let mut piece = Piece::new(mesh_of(&faces, &group, coat, generated), finish);
        piece.bathe_in(glows);
        piece
    };
    groups.into_iter().map(piece).collect()
}

fn mesh_of(faces: &Faces, group: &[u32], coat: &Coat, generated: bool) -> Mesh {
    let mut mesh = Mesh::default();
    // Vertices of the source and what was last made of them, which the next face can often share.
    let mut latest = [(u32::MAX, 0); 512];
    for &face in group {
        let texture_points = faces.texture_points(face, coat);
        let triangle = [0, 1, 2].map(|corner| {
            let source = faces.mesh.triangles[face as usize][corner];
            let (normal, texture_point) = (faces.normal(face, source), texture_points[corner]);
            let latest = &mut latest[source as usize % 512];
            let is_alike =
                |made: &Vertex| made.normal == normal && made.texture_point == texture_point;
            if latest.0 == source && is_alike(&mesh.vertices[latest.1 as usize]) {
                return latest.1;
            }
            let position = faces.mesh.positions[source as usize].into();
            let (tint, light) = if generated {
                let openness = (1.0 - 2.2 * faces.hollowness(source, normal)).clamp(0.35, 1.2);
                (minerals(position, normal) * openness, ambient(normal))
            } else {
                (coat.colour, ambient(Vec3::ZERO) * 1.3)
            };
            *latest = (source, mesh.vertices.len() as u32);
            mesh.vertices.push(Vertex {
                position,
                normal,
                texture_point,
                tint,
                glow: tint * light,
            });
            mesh.vertices.len() as u32 - 1
        });
        mesh.triangles.push(triangle);
    }
    mesh
}

/// The rock's colour, which changes from one part of the cave to the next, and in bands.
fn minerals(position: Vec3, normal: Vec3) -> Vec3 {
    const ZONES: [u32; 5] = [0xfff0dc, 0xb8d0f0, 0xffc8a0, 0xc8e4c8, 0xe0c8f0];
    let Vec3 { x, y, z } = position;
    let zone = (z / 42.0).max(0.0);
    let [here, next] = [0, 1].map(|step| rgb(ZONES[(zone as usize + step) % ZONES.len()]));
    let rock = here.lerp(next, math::ease(zone.fract() * 3.0 - 2.0));
    let bands = math::sin(y * 3.1 + 1.5 * math::sin(z * 0.21) + math::sin(x * 0.33));
    let damp = math::sin(x * 0.9 + 2.0 * math::sin(z * 0.37)) * math::sin(z * 0.6 + y * 0.8);
    let moss = math::ease(damp * 2.0 - 0.7 + 0.4 * normal.y);
    (rock * (1.0 + 0.12 * bands * (1.0 - normal.y.abs()))).lerp(rgb(0x80b868), 0.7 * moss)
}
