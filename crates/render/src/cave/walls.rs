//! The tunnel's mesh, cut into patches that can be culled, and given normals and colours.
//!
//! Building all the patches would hold up a game's first frame. So each is built when it first
//! shows, and those further off a few to a frame. The picture does not depend on when.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use cave_walk::Tunnel;
use glam::{Vec2, Vec3};
use raster::noise::{mottle, speckle};
use raster::three_d::{Finish, Mesh, Sides, Vertex};
use sim_kit::math;

use super::assets::Assets;
use super::faces::{Faces, centre, corners, flat_normal};
use super::material::{LUMINOUS, Surface};
use super::palette::{Palette, exposure};
use super::piece::{Glow, Piece, add_glows};
use super::space::Ball;
use super::waterline::Water;
use crate::Look;

/// A model of more faces than this is smooth, since flat faces cannot share their corners.
const MOST_FACETS: usize = 200_000;
const PATCH_SIZE: f32 = 7.0;
const BUILT_IN_A_FRAME: usize = 16;
/// The metres that a texture covers where the mesh does not say.
const TEXTURE_SIZE: f32 = 4.0;

/// Faces of one material that lie close together.
struct Patch {
    ball: Ball,
    faces: Vec<u32>,
    surface: Surface,
    is_luminous: bool,
    built: OnceLock<Piece>,
}

/// The patches of one mesh, which each method must be given again.
pub(super) struct Walls {
    /// Only smooth surfaces need these.
    faces: OnceLock<Faces>,
    patches: Vec<Patch>,
    /// A generated mesh is wound inward.
    generated: bool,
    look: Look,
    palette: Palette,
    /// The lights that are worked into the patches, and the water that is cut out of them.
    pub(super) glows: Vec<Glow>,
    pub(super) waters: Vec<Water>,
}

impl Walls {
    pub(super) fn new(tunnel: &Tunnel, assets: &Assets, palette: Palette) -> Self {
        let (mesh, surfaces, generated) = (tunnel.mesh(), &assets.surfaces, tunnel.is_generated());
        let mut groups: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        for face in 0..mesh.triangles.len() {
            let centre = centre(mesh, face as u32);
            let cell = [centre.z, centre.x].map(|along| math::floor(along / PATCH_SIZE) as i32);
            let material = mesh.materials.get(face).map_or(usize::MAX, |&number| number.into());
            groups.entry((cell, material.min(surfaces.len() - 1))).or_default().push(face as u32);
        }
        let patch = |((_, material), faces): ((_, usize), Vec<u32>)| Patch {
            ball: Ball::round(faces.iter().flat_map(|&face| corners(mesh, face))),
            faces,
            surface: surfaces[material],
            is_luminous: generated && assets.look == Look::Modern && material == LUMINOUS,
            built: OnceLock::new(),
        };
        let patches: Vec<_> = groups.into_iter().map(patch).collect();
        let glow = |&Patch { ball, .. }: &Patch| Glow {
            position: ball.centre - Vec3::Y * 0.3,
            colour: palette.glow * 0.4,
            range: (3.5 + 1.6 * ball.radius).min(8.0),
        };
        let glows = patches.iter().filter(|patch| patch.is_luminous).map(glow).collect();
        Self {
            faces: OnceLock::new(),
            patches,
            generated,
            look: assets.look,
            palette,
            glows,
            waters: Vec::new(),
        }
    }

    pub(super) fn balls(&self) -> impl Iterator<Item = Ball> {
        self.patches.iter().map(|patch| patch.ball)
    }

    /// A patch, ready to draw.
    pub(super) fn piece(&self, index: usize, source: &cave_walk::Mesh) -> &Piece {
        let patch = &self.patches[index];
        patch.built.get_or_init(|| {
            let mut mesh = self.build(patch, source);
            add_glows(&mut mesh, &self.glows);
            let mesh = self.waters.iter().fold(mesh, |mesh, water| water.drained(mesh));
            let sides = if self.generated { Sides::Front } else { Sides::Both };
            Piece::new(mesh, Finish { sides, ..patch.surface.texture.into() })
        })
    }

    pub(super) fn build_a_few(&self, mesh: &cave_walk::Mesh) {
        let is_unbuilt = |&index: &usize| self.patches[index].built.get().is_none();
        for index in (0..self.patches.len()).filter(is_unbuilt).take(BUILT_IN_A_FRAME) {
            self.piece(index, mesh);
        }
    }

    fn build(&self, patch: &Patch, source: &cave_walk::Mesh) -> Mesh {
        let mut mesh =
            Mesh { vertices: Vec::new(), triangles: Vec::with_capacity(patch.faces.len()) };
        let is_faceted = self.look == Look::Modern
            && !patch.surface.is_pictured
            && (self.generated || source.triangles.len() <= MOST_FACETS);
        let smooth = (!is_faceted).then(|| self.faces.get_or_init(|| Faces::of(source)));
        // Vertices of the source and what was last made of them, which the next face can often share.
        let mut latest = [(u32::MAX, 0); 512];
        for &face in &patch.faces {
            let flat = flat_normal(source, face);
            let texture_points = texture_points(source, face, flat, &patch.surface);
            let grain = if is_faceted { grain(centre(source, face), face) } else { 1.0 };
            let triangle = [0, 1, 2].map(|corner| {
                let vertex = source.triangles[face as usize][corner];
                let normal = smooth.map_or(flat, |faces| faces.normal(face, vertex));
                let texture_point = texture_points[corner];
                let latest = &mut latest[vertex as usize % 512];
                let is_alike =
                    |made: &Vertex| made.normal == normal && made.texture_point == texture_point;
                if latest.0 == vertex && is_alike(&mesh.vertices[latest.1 as usize]) {
                    return latest.1;
                }
                let (position, tint) =
                    (source.positions[vertex as usize].into(), patch.surface.colour * grain);
                let (tint, glow) = if patch.is_luminous {
                    (
                        tint * 0.15,
                        self.shine(position - patch.ball.centre, patch.ball.radius, flat) * grain,
                    )
                } else if self.look == Look::Original {
                    (tint, tint * self.palette.ambient)
                } else if self.generated {
                    (tint, tint * self.palette.ambient * exposure(normal))
                } else {
                    // A model may be wound either way, and its textures are darker than plain rock.
                    let lift = if patch.surface.is_pictured { 1.8 } else { 0.75 };
                    (
                        tint,
                        tint * self.palette.ambient * exposure(normal * normal.y.signum()) * lift,
                    )
                };
                *latest = (vertex, mesh.vertices.len() as u32);
                mesh.vertices.push(Vertex { position, normal, texture_point, tint, glow });
                latest.1
            });
            mesh.triangles.push(triangle);
        }
        mesh
    }

    /// The light of a crystal, which is palest at its tip, or of a toadstool's gills.
    fn shine(&self, offset: Vec3, size: f32, normal: Vec3) -> Vec3 {
        let height = math::ease(0.5 + 0.6 * offset.y / size);
        let strength =
            (0.3 + 0.8 * height - 0.2 * normal.y.max(0.0)).max(-normal.y * (0.45 + 0.5 * height));
        let facet = 1.0 + 0.32 * normal.dot(Vec3::new(0.8, 0.0, 0.3));
        let deep = self.palette.glow * self.palette.glow;
        (deep.lerp(self.palette.glow, strength.min(1.0)) + 0.3 * height * height * height)
            * strength
            * facet
    }
}

/// The mesh's own texture points, or else ones cast along the axis that the face is square to.
fn texture_points(
    mesh: &cave_walk::Mesh,
    face: u32,
    normal: Vec3,
    surface: &Surface,
) -> [[f32; 2]; 3] {
    let given = |vertex: u32| mesh.texture_points.get(vertex as usize).copied();
    match mesh.triangles[face as usize].map(given) {
        [Some(a), Some(b), Some(c)] if surface.is_pictured && (a != b || b != c) => [a, b, c],
        _ => corners(mesh, face).map(|corner| {
            let Vec3 { x, y, z } = corner / TEXTURE_SIZE;
            [[z, -y], [x, z], [x, -y]][normal.abs().max_position()]
        }),
    }
}

/// How much lighter than usual a facet is, by its stratum and by chance.
fn grain(centre: Vec3, face: u32) -> f32 {
    let stratum = mottle(Vec2::new(0.9 * centre.y + 0.08 * centre.x, 0.1 * centre.z));
    1.0 + 0.3 * stratum + 0.11 * speckle(face.cast_signed(), 0)
}
