//! All that stands still in one tunnel, made once for each game.

use cave_walk::State;
use glam::Vec3;
use raster::three_d::{Halo, Rasterizer};

use super::assets::Assets;
use super::ends::Ends;
use super::growths;
use super::lanterns::Lanterns;
use super::piece::{Glow, Piece};
use super::walls::Walls;
use crate::Look;

pub(super) struct Scenery {
    tunnel: (u64, usize),
    growths: Vec<Piece>,
    walls: Walls,
    glows: Vec<Glow>,
    lanterns: Lanterns,
    ends: Ends,
}

/// Two meshes of one shape can share their vertices differently, and the walls go by vertex.
fn identity(state: &State) -> (u64, usize) {
    (state.tunnel.fingerprint(), state.tunnel.mesh().positions.len())
}

impl Scenery {
    pub(super) fn new(state: &State, assets: &Assets) -> Self {
        let generated = state.tunnel.is_generated();
        let (growths, glows) = match generated && assets.look == Look::Modern {
            true => growths::grow(state.tunnel, state.length, assets.rock),
            false => Default::default(),
        };
        Self {
            tunnel: identity(state),
            growths,
            walls: Walls::new(state.tunnel.mesh(), &assets.surfaces, generated, assets.look),
            glows,
            lanterns: Lanterns::new(state, assets.look),
            ends: Ends::new(state, assets),
        }
    }

    /// Whether it was made for the tunnel that is now played in.
    pub(super) fn fits(&self, state: &State) -> bool {
        self.tunnel == identity(state)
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
            piece.draw(scene, eye);
        }
        self.walls.build_a_few(mesh, &self.glows);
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
