//! The tunnel's mesh, cut into patches that can be culled, and given normals and colours.
//!
//! Building all the patches would hold up a game's first frame. So each is built when it first
//! shows, and those further off a few to a frame. The picture does not depend on when.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::Vec3;
use raster::colour::{Colour, hexes, tone};
use raster::three_d::{Finish, Mesh, Sides, Vertex};
use sim_kit::math;

use super::faces::{Faces, centre, corners};
use super::material::Surface;
use super::piece::{Ball, Glow, Piece};
use super::shapes::ambient;
use crate::Look;

const PATCH_SIZE: f32 = 7.0;
const BUILT_IN_A_FRAME: usize = 8;
/// The metres that a texture covers where the mesh does not say.
const TEXTURE_SIZE: f32 = 4.0;

/// Faces of one material that lie close together.
struct Patch {
    ball: Ball,
    faces: Vec<u32>,
    surface: Surface,
    built: OnceLock<Piece>,
}

/// The patches of one mesh, which each method must be given again.
pub(super) struct Walls {
    faces: Faces,
    patches: Vec<Patch>,
    /// A generated mesh is wound inward, and in the modern look gets minerals and moss.
    generated: bool,
    look: Look,
}

impl Walls {
    pub(super) fn new(
        mesh: &cave_walk::Mesh,
        surfaces: &[Surface],
        generated: bool,
        look: Look,
    ) -> Self {
        let faces = Faces::of(mesh);
        let mut groups: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        for face in 0..mesh.triangles.len() {
            let centre = centre(mesh, face as u32);
            let cell = [centre.z, centre.x].map(|along| (along / PATCH_SIZE) as i32);
            let material = mesh.materials.get(face).map_or(usize::MAX, |&number| number.into());
            groups.entry((cell, material.min(surfaces.len() - 1))).or_default().push(face as u32);
        }
        let patch = |((_, material), faces): ((_, usize), Vec<u32>)| Patch {
            ball: Ball::round(faces.iter().flat_map(|&face| corners(mesh, face))),
            faces,
            surface: surfaces[material],
            built: OnceLock::new(),
        };
        Self { faces, patches: groups.into_iter().map(patch).collect(), generated, look }
    }

    pub(super) fn balls(&self) -> impl Iterator<Item = Ball> {
        self.patches.iter().map(|patch| patch.ball)
    }

    /// A patch, ready to draw.
    pub(super) fn piece(&self, index: usize, mesh: &cave_walk::Mesh, glows: &[Glow]) -> &Piece {
        let patch = &self.patches[index];
        patch.built.get_or_init(|| {
            let sides = if self.generated { Sides::Front } else { Sides::Both };
            let finish = Finish { sides, ..patch.surface.texture.into() };
            let mut piece = Piece::new(self.build(patch, mesh), finish);
            piece.add_glows(glows);
            piece
        })
    }

    pub(super) fn build_a_few(&self, mesh: &cave_walk::Mesh, glows: &[Glow]) {
        let is_unbuilt = |&index: &usize| self.patches[index].built.get().is_none();
        for index in (0..self.patches.len()).filter(is_unbuilt).take(BUILT_IN_A_FRAME) {
            self.piece(index, mesh, glows);
        }
    }

    fn build(&self, patch: &Patch, source: &cave_walk::Mesh) -> Mesh {
        let mut mesh =
            Mesh { vertices: Vec::new(), triangles: Vec::with_capacity(patch.faces.len()) };
        // Vertices of the source and what was last made of them, which the next face can often share.
        let mut latest = [(u32::MAX, 0); 512];
        for &face in &patch.faces {
            let texture_points = self.texture_points(source, face, &patch.surface);
            let triangle = [0, 1, 2].map(|corner| {
                let vertex = source.triangles[face as usize][corner];
                let (normal, texture_point) =
                    (self.faces.normal(face, vertex), texture_points[corner]);
                let latest = &mut latest[vertex as usize % 512];
                let is_alike =
                    |made: &Vertex| made.normal == normal && made.texture_point == texture_point;
                if latest.0 == vertex && is_alike(&mesh.vertices[latest.1 as usize]) {
                    return latest.1;
                }
                let position = source.positions[vertex as usize].into();
                let (tint, light) = if self.look == Look::Original {
                    (patch.surface.colour, Vec3::splat(0.13))
                } else if self.generated {
                    let openness = 1.0 - 2.2 * self.faces.hollowness(source, vertex, normal);
                    (minerals(position, normal) * openness.clamp(0.35, 1.2), ambient(normal))
                } else {
                    (patch.surface.colour, ambient(Vec3::ZERO) * 1.3)
                };
                *latest = (vertex, mesh.vertices.len() as u32);
                let glow = tint * light;
                mesh.vertices.push(Vertex { position, normal, texture_point, tint, glow });
                latest.1
            });
            mesh.triangles.push(triangle);
        }
        mesh
    }

    /// The mesh's own texture points, or else ones cast along the axis that the face is square to.
    fn texture_points(
        &self,
        mesh: &cave_walk::Mesh,
        face: u32,
        surface: &Surface,
    ) -> [[f32; 2]; 3] {
        let given = |vertex: u32| mesh.texture_points.get(vertex as usize).copied();
        match mesh.triangles[face as usize].map(given) {
            [Some(a), Some(b), Some(c)] if surface.is_pictured && (a != b || b != c) => [a, b, c],
            _ => corners(mesh, face).map(|corner| {
                let Vec3 { x, y, z } = corner / TEXTURE_SIZE;
                [[z, -y], [x, z], [x, -y]][self.faces.normals[face as usize].abs().max_position()]
            }),
        }
    }
}

/// The rock's colour, which changes from one part of the cave to the next, and in bands.
fn minerals(position: Vec3, normal: Vec3) -> Vec3 {
    const ZONES: [Colour; 5] = hexes([0xfff0dc, 0xb8d0f0, 0xffc8a0, 0xc8e4c8, 0xe0c8f0]);
    let Vec3 { x, y, z } = position;
    let zone = (z / 42.0).max(0.0);
    let [here, next] = [0, 1].map(|step| ZONES[(zone as usize + step) % ZONES.len()].tone());
    let rock = here.lerp(next, math::ease(zone.fract() * 3.0 - 2.0));
    let bands = math::sin(y * 3.1 + 1.5 * math::sin(z * 0.21) + math::sin(x * 0.33));
    let damp = math::sin(x * 0.9 + 2.0 * math::sin(z * 0.37)) * math::sin(z * 0.6 + y * 0.8);
    let moss = math::ease(damp * 2.0 - 0.7 + 0.4 * normal.y);
    (rock * (1.0 + 0.12 * bands * (1.0 - normal.y.abs()))).lerp(tone(0x80b868), 0.7 * moss)
}
