//! All that stands still in one tunnel, made once for each game.

use cave_walk::{State, Tunnel};
use glam::{Affine3, Vec3};
use sim_kit::math;

use super::ends::Ends;
use super::growths::{self, Glow};
use super::lanterns::Lanterns;
use super::space::{scale, shift};
use super::walls::Walls;
use super::wardrobe::Wardrobe;
use crate::raster3d::{Finish, Halo, Mesh, Rasterizer, Texture};

/// A material, ready for drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coat {
    pub(super) texture: Texture,
    pub(super) colour: Vec3,
    /// Whether the texture is the material's own, and so fits the mesh's texture points.
    pub(super) is_pictured: bool,
}

/// A place on the middle of the tunnel's floor, with level unit vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) floor: Vec3,
    pub(super) ahead: Vec3,
    pub(super) left: Vec3,
}

impl Station {
    pub(super) fn new(tunnel: &Tunnel, at: f32) -> Self {
        let middle = |offset: f32| Vec3::from(tunnel.middle(at + offset));
        let ahead = (middle(0.7) - middle(-0.7)).with_y(0.0).normalize_or(Vec3::Z);
        Self { floor: middle(0.0), ahead, left: Vec3::Y.cross(ahead) }
    }
}

/// How far it is from a point to rock along a unit `direction`, up to `limit`.
pub(super) fn room(tunnel: &Tunnel, from: Vec3, direction: Vec3, limit: f32) -> f32 {
    tunnel.ray(from.into(), (from + direction * limit).into()).unwrap_or(1.0) * limit
}

/// A ball round something, for culling.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    centre: Vec3,
    radius: f32,
}

impl Ball {
    pub(super) fn round(points: impl Iterator<Item = Vec3> + Clone) -> Self {
        let (sum, count) =
            points.clone().fold((Vec3::ZERO, 0), |(sum, count), point| (sum + point, count + 1));
        let centre = sum / count.max(1) as f32;
        let furthest = points.map(|point| point.distance_squared(centre)).fold(0.0, f32::max);
        Self { centre, radius: furthest.sqrt() }
    }
}

/// A mesh in its place.
pub(super) struct Piece {
    mesh: Mesh,
    pub(super) finish: Finish,
    ball: Ball,
    /// Where it grows from, if it is large and yet does not stop the camera.
    pub(super) root: Option<Vec3>,
}

impl Piece {
    pub(super) fn new(mut mesh: Mesh, finish: Finish) -> Self {
        mesh.vertices.shrink_to_fit();
        mesh.triangles.shrink_to_fit();
        let ball = Ball::round(mesh.vertices.iter().map(|vertex| vertex.position));
        Self { mesh, finish, ball, root: None }
    }

    /// What has a root shrinks back to it as the eye comes close, and so never fills the picture.
    fn place(&self, eye: Vec3) -> Affine3 {
        let Some(root) = self.root else { return Affine3::IDENTITY };
        let size = math::ease(0.5 * eye.distance(root) / self.ball.radius - 0.35).max(0.05);
        shift(root) * scale(size) * shift(-root)
    }

    /// Adds the light of those glows that reach it.
    pub(super) fn bathe_in(&mut self, glows: &[Glow]) {
        let Ball { centre, radius } = self.ball;
        let reaches = |glow: &&Glow| glow.position.distance(centre) < glow.range + radius;
        for glow in glows.iter().filter(reaches) {
            for vertex in &mut self.mesh.vertices {
                let toward = glow.position - vertex.position;
                let left = (1.0 - toward.length() / glow.range).max(0.0);
                let facing = 0.45 + 0.55 * vertex.normal.dot(toward.normalize_or_zero());
                vertex.glow += glow.colour * vertex.tint * (left * left * facing.max(0.0));
            }
        }
    }
}

pub(super) struct Scenery {
    growths: Vec<Piece>,
    walls: Walls,
    glows: Vec<Glow>,
    lanterns: Lanterns,
    ends: Ends,
}

impl Scenery {
    pub(super) fn new(state: &State, wardrobe: &Wardrobe, generated: bool) -> Self {
        let (growths, glows) = match generated {
            true => growths::grow(state.tunnel, state.length, wardrobe.rock),
            false => Default::default(),
        };
        Self {
            growths,
            walls: Walls::new(state.tunnel.mesh(), &wardrobe.coats, generated),
            glows,
            lanterns: Lanterns::new(state),
            ends: Ends::new(state, wardrobe, generated),
        }
    }

    /// `order` is scratch space.
    pub(super) fn draw(
        &self,
        scene: &mut Rasterizer,
        state: &State,
        order: &mut Vec<(u32, usize)>,
    ) {
        self.lanterns.draw(scene, state);

        let (eye, mesh) = (Vec3::from(state.camera.position), state.tunnel.mesh());
        let balls = self.growths.iter().map(|piece| piece.ball).chain(self.walls.balls());
        let shown = balls.enumerate().filter(|(_, ball)| scene.may_show(ball.centre, ball.radius));
        order.clear();
        order.extend(shown.map(|(index, ball)| (ball.centre.distance(eye).to_bits(), index)));
        order.sort_unstable();
        for &(_, index) in order.iter() {
            let wall = || self.walls.piece(index - self.growths.len(), mesh, &self.glows);
            let piece = self.growths.get(index).unwrap_or_else(wall);
            scene.add_mesh(&piece.mesh, &piece.place(eye), piece.finish);
        }
        self.walls.dress_a_few(mesh, &self.glows);
        self.ends.draw(scene, state);
        for &Glow { position, colour, range } in &self.glows {
            scene.add_halo(&Halo {
                centre: position,
                radii: [0.3 * range; 2],
                colour: colour * 0.16,
            });
        }
    }
}
