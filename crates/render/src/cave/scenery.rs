//! All that stays in its place in one tunnel, made once for each game.

use cave_walk::State;
use glam::Vec3;

use super::assets::Assets;
use super::ends::Ends;
use super::growths;
use super::lanterns::Lanterns;
use super::palette::Palette;
use super::piece::Piece;
use super::scene::Scene;
use super::sights::Sights;
use super::station::{Station, room};
use super::walls::Walls;
use super::waterline::Water;
use crate::Look;

pub(super) struct Scenery {
    identity: (u64, usize, u32),
    pub(super) palette: Palette,
    /// From 0 in a narrow tunnel to 1 in caverns.
    pub(super) roominess: f32,
    growths: Vec<Piece>,
    walls: Walls,
    sights: Sights,
    lanterns: Lanterns,
    ends: Ends,
}

/// Two meshes of one shape can share their vertices differently, and the walls go by vertex.
fn identity(state: &State) -> (u64, usize, u32) {
    (state.tunnel.fingerprint(), state.tunnel.mesh().positions.len(), state.game)
}

impl Scenery {
    pub(super) fn new(state: &State, assets: &Assets) -> Self {
        let (tunnel, palette) = (state.tunnel, Palette::new(state, assets.look));
        let (mut walls, mut growths) = (Walls::new(tunnel, assets, palette), Vec::new());
        let mut sights = Sights::default();
        if tunnel.is_generated() && assets.look == Look::Modern {
            let water = |piece: &_| Water::of(piece, tunnel.middle(piece.at).into());
            walls.waters = state.set_pieces.iter().filter_map(water).collect();
            growths = growths::grow(state, &palette, &walls.waters, &mut walls.glows);
            sights = Sights::new(state, &palette, &mut walls.glows);
        }
        let (lanterns, ends) =
            (Lanterns::new(state, assets.look, &walls.waters), Ends::new(state, assets, &palette));
        let roominess = ((usual_width(state) - 4.5) / 8.0).clamp(0.0, 1.0);
        Self {
            identity: identity(state),
            palette,
            roominess,
            growths,
            walls,
            sights,
            lanterns,
            ends,
        }
    }

    /// Whether it was made for the game that is now played.
    pub(super) fn fits(&self, state: &State) -> bool {
        self.identity == identity(state)
    }

    pub(super) fn waters(&self) -> &[Water] {
        &self.walls.waters
    }

    /// `order` is scratch space.
    pub(super) fn draw(&self, scene: &mut Scene, state: &State, order: &mut Vec<(u32, usize)>) {
        self.lanterns.draw(scene, state);
        let mesh = state.tunnel.mesh();
        let balls = self.growths.iter().map(|piece| piece.ball).chain(self.walls.balls());
        let shown = balls.enumerate().filter(|&(_, ball)| scene.may_show(ball));
        order.clear();
        order.extend(shown.map(|(index, ball)| (ball.centre.distance(scene.eye).to_bits(), index)));
        order.sort_unstable();
        for &(_, index) in order.iter() {
            let wall = || self.walls.piece(index - self.growths.len(), mesh);
            self.growths.get(index).unwrap_or_else(wall).draw(scene);
        }
        self.walls.build_a_few(mesh);
        self.ends.draw(scene, state);
        self.sights.draw(scene);
    }
}

fn usual_width(state: &State) -> f32 {
    const SAMPLES: u8 = 24;
    let width = |sample: u8| {
        let station =
            Station::new(state.tunnel, state.length * f32::from(sample) / f32::from(SAMPLES));
        let sides = [station.left, -station.left];
        sides.map(|side| room(state.tunnel, station.floor + Vec3::Y * 1.6, side, 16.0))
    };
    (0..SAMPLES).flat_map(width).sum::<f32>() / f32::from(SAMPLES)
}
