//! What can be told about a tunnel's faces from their neighbours.

use std::collections::HashMap;

use cave_walk::Mesh;
use glam::Vec3;
use raster::Groups;

/// Faces whose normals agree less than this meet in a sharp edge.
const CREASE: f32 = 0.45;
/// No more faces than this are smoothed at one point, which bounds the work.
const MOST_NEIGHBOURS: usize = 24;

/// The faces of a mesh, and which of them touch, whether or not they share vertices.
pub(super) struct Faces {
    normals: Vec<Vec3>,
    /// For each vertex, the number of the point that it is at.
    points: Vec<u32>,
    /// The faces at each point.
    touching: Groups<u32>,
}

pub(super) fn corners(mesh: &Mesh, face: u32) -> [Vec3; 3] {
    mesh.triangles[face as usize].map(|vertex| mesh.positions[vertex as usize].into())
}

pub(super) fn centre(mesh: &Mesh, face: u32) -> Vec3 {
    let [a, b, c] = corners(mesh, face);
    (a + b + c) / 3.0
}

pub(super) fn flat_normal(mesh: &Mesh, face: u32) -> Vec3 {
    let [a, b, c] = corners(mesh, face);
    (b - a).cross(c - a).normalize_or_zero()
}

impl Faces {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let mut known = HashMap::with_capacity(mesh.positions.len());
        let point = |position: &[f32; 3]| {
            let next = known.len() as u32;
            *known.entry(position.map(|coordinate| (coordinate + 0.0).to_bits())).or_insert(next)
        };
        let points: Vec<u32> = mesh.positions.iter().map(point).collect();

        let mut touching = Groups::default();
        touching.sort(
            known.len(),
            &mesh.triangles,
            |face, _| face as u32,
            |triangle| triangle.map(|vertex| points[vertex as usize] as usize).into_iter(),
        );

        let normals =
            (0..mesh.triangles.len() as u32).map(|face| flat_normal(mesh, face)).collect();
        Self { normals, points, touching }
    }

    fn around(&self, vertex: u32) -> impl Iterator<Item = usize> {
        let faces = self.touching.get(self.points[vertex as usize] as usize);
        faces.iter().take(MOST_NEIGHBOURS).map(|&face| face as usize)
    }

    /// The smooth normal at one corner of a face. Neighbours may be wound either way.
    pub(super) fn normal(&self, face: u32, vertex: u32) -> Vec3 {
        let own = self.normals[face as usize];
        let mut sum = Vec3::ZERO;
        for other in self.around(vertex).map(|other| self.normals[other]) {
            let agreement = other.dot(own);
            sum += other * (f32::from(agreement > CREASE) - f32::from(agreement < -CREASE));
        }
        sum.normalize_or(own)
    }
}
