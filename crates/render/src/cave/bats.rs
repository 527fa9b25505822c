//! A flight of bats, which comes down the tunnel every few minutes.

use cave_walk::State;
use glam::{Affine3, Vec3};
use raster::three_d::{Finish, Mesh, Sides, Vertex};
use sim_kit::Rng;

use super::scene::Scene;
use super::space::{Ball, scattered};
use super::station::{Station, room};
use crate::cycle::wave;

/// A flight is due this often, and waits for a chamber.
const INTERVAL_TICKS: u64 = 12_000;
const FLIGHT_TICKS: u64 = 780;
const METRES_A_TICK: f32 = 0.085;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bats {
    /// When the last flight set off, and from how far along.
    start: Option<(u64, f32)>,
}

impl Bats {
    pub(super) fn advance(&mut self, state: &State) {
        let due = self.start.map_or(INTERVAL_TICKS / 3, |(tick, _)| tick + INTERVAL_TICKS);
        let is_entering = |at: f32| (14.0..18.0).contains(&(at - state.progress));
        if state.tick >= due && state.set_pieces.iter().any(|piece| is_entering(piece.at)) {
            self.start = Some((state.tick, state.progress + 38.0));
        }
    }

    /// `mesh` is scratch space.
    pub(super) fn draw(&self, scene: &mut Scene, state: &State, mesh: &mut Mesh) {
        let Some((start, from)) = self.start.filter(|it| state.tick.abs_diff(it.0) < FLIGHT_TICKS)
        else {
            return;
        };
        let (rng, flown) =
            (&mut Rng::new(start, 4), state.tick.abs_diff(start) as f32 * METRES_A_TICK);
        let finish = Finish { sides: Sides::Both, ..scene.matte() };
        mesh.triangles.clear();
        mesh.triangles.extend([[0, 1, 2], [2, 1, 3], [0, 4, 1], [4, 5, 1]]);
        for _ in 0..26 {
            let (luck, phase) = (scattered(rng), rng.between(0.0, 6.3));
            let Station { floor, ahead, left } =
                Station::new(state.tunnel, from - flown + 7.0 * luck.z);
            let height =
                (0.62 * room(state.tunnel, floor + Vec3::Y, Vec3::Y, 9.0)).max(4.4) + 0.8 * luck.y;
            let weave = 2.0 * luck.x + 0.9 * wave(state.tick, 170, phase);
            let centre = floor
                + left * weave
                + Vec3::Y * (height + 0.4 * wave(state.tick, 110, 2.0 * phase));
            let beat = wave(state.tick, 14, 3.0 * phase);
            let wing = |side: f32| {
                [[side * 0.15, 0.07 + 0.08 * beat, -0.1], [side * 0.34, 0.2 * beat, 0.04]]
            };
            let corners = [[[0.0, 0.04, -0.1], [0.0, -0.05, 0.1]], wing(1.0), wing(-1.0)];
            mesh.vertices.clear();
            mesh.vertices.extend(corners.as_flattened().iter().map(|&[x, y, z]| Vertex {
                position: centre + (left * x + Vec3::Y * y + ahead * z) * 0.45,
                glow: Vec3::splat(0.75),
                ..Vertex::default()
            }));
            scene.mesh(mesh, Affine3::IDENTITY, Ball { centre, radius: 0.5 }, finish);
        }
    }
}
