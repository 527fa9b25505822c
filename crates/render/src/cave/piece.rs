//! Meshes that stand still, and the light that is worked into them.

use glam::{Affine3, Vec3};
use raster::three_d::{Finish, Mesh};
use sim_kit::math;

use super::scene::Scene;
use super::space::{Ball, scale, shift};

/// A light that never changes, so that its effect can be worked into the walls once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glow {
    pub(super) position: Vec3,
    pub(super) colour: Vec3,
    pub(super) range: f32,
}

/// Adds to a mesh the light of those glows that reach it.
pub(super) fn add_glows(mesh: &mut Mesh, glows: &[Glow]) {
    let Ball { centre, radius } = Ball::round(mesh.vertices.iter().map(|vertex| vertex.position));
    let reaches = |glow: &&Glow| glow.position.distance(centre) < glow.range + radius;
    for glow in glows.iter().filter(reaches) {
        for vertex in &mut mesh.vertices {
            let toward = glow.position - vertex.position;
            let left = (1.0 - toward.length() / glow.range).max(0.0);
            let facing = 0.4 + 0.6 * vertex.normal.dot(toward.normalize_or_zero());
            vertex.glow += glow.colour * vertex.tint * (left * left * facing.max(0.0));
        }
    }
}

/// A mesh in its place.
pub(super) struct Piece {
    mesh: Mesh,
    finish: Finish,
    pub(super) ball: Ball,
    /// Where it grows from, if it does not stop the camera.
    pub(super) root: Option<Vec3>,
}

impl Piece {
    pub(super) fn new(mut mesh: Mesh, finish: Finish) -> Self {
        mesh.vertices.shrink_to_fit();
        mesh.triangles.shrink_to_fit();
        let ball = Ball::round(mesh.vertices.iter().map(|vertex| vertex.position));
        Self { mesh, finish, ball, root: None }
    }

    pub(super) fn draw(&self, scene: &mut Scene) {
        scene.mesh(&self.mesh, self.place(scene.eye), self.ball, self.finish);
    }

    /// What has a root shrinks back to it as the eye comes close, and so never fills the picture.
    fn place(&self, eye: Vec3) -> Affine3 {
        let Some(root) = self.root else { return Affine3::IDENTITY };
        let size = math::ease(0.5 * eye.distance(root) / self.ball.radius - 0.35).max(0.05);
        shift(root) * scale(size) * shift(-root)
    }
}
