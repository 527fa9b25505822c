use alloc::vec::Vec;

use glam::Vec3;
use sim_kit::StateHasher;

use crate::heading::{above, left_of};
use crate::rock::Rock;
use crate::route::Route;
use crate::set_piece::SidePassage;
use crate::{Mesh, SetPiece, body};

/// The place where a game is played. It does not change during the game.
#[derive(Clone, Debug)]
pub struct Tunnel {
    mesh: Mesh,
    pub(crate) rock: Rock,
    pub(crate) route: Route,
    fingerprint: u64,
    is_generated: bool,
    pub(crate) has_caverns: bool,
    /// Both are in order along the tunnel.
    pub(crate) set_pieces: Vec<SetPiece>,
    pub(crate) side_passages: Vec<SidePassage>,
}

impl Tunnel {
    /// How many metres behind its start an unseen wall seals a generated tunnel. A model is
    /// sealed across its low end, which is usually as far.
    pub const SEAL_DISTANCE: f32 = 1.2;

    pub(crate) fn generated(mesh: Mesh, rock: Rock, route: Route) -> Self {
        Self { is_generated: true, ..Self::new(mesh, rock, route) }
    }

    pub(crate) fn of_caverns(
        self,
        set_pieces: Vec<SetPiece>,
        side_passages: Vec<SidePassage>,
    ) -> Self {
        Self { has_caverns: true, set_pieces, side_passages, ..self }
    }

    pub(crate) fn new(mesh: Mesh, rock: Rock, route: Route) -> Self {
        let mut hasher = StateHasher::new();
        hasher.unsigned(mesh.triangles.len() as u64);
        for &index in mesh.triangles.as_flattened() {
            hasher.floats(&mesh.positions[index as usize]);
        }
        Self {
            mesh,
            rock,
            route,
            fingerprint: hasher.finish(),
            is_generated: false,
            has_caverns: false,
            set_pieces: Vec::new(),
            side_passages: Vec::new(),
        }
    }

    /// A stand-in that takes no memory, and cannot be played in.
    pub(crate) fn empty() -> Self {
        Self::new(Mesh::default(), Rock::default(), Route::new(Vec::new()))
    }

    /// The surface, in metres with y up. The wall that seals the start is not part of it.
    /// A generated cave's triangles wind anticlockwise as seen from the air.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Whether it was made from the seed, and not from [`Config::model`](crate::Config::model).
    pub fn is_generated(&self) -> bool {
        self.is_generated
    }

    /// A hash of the surface, the same on every platform. It can key a cache, or seed decoration.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The middle of the floor, `at` metres along. Beyond the ends it runs straight on, for
    /// 1,000 km. NaN counts as 0.
    pub fn middle(&self, at: f32) -> [f32; 3] {
        let at = if at.is_nan() { 0.0 } else { at.clamp(-1e6, 1e6) };
        self.route.point(at).into()
    }

    /// The share of the line between two points that comes before rock, if any rock is on it.
    /// The [seal](Self::SEAL_DISTANCE) counts as rock. A line that is not finite meets none.
    pub fn ray(&self, from: [f32; 3], to: [f32; 3]) -> Option<f32> {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        if !(to - from).is_finite() {
            return None;
        }
        self.rock.sweep(from, to, 0.0).map(|hit| hit.share)
    }

    /// The set piece that is nearest to a point along the tunnel.
    pub(crate) fn set_piece_near(&self, at: f32) -> Option<&SetPiece> {
        self.set_pieces.iter().min_by(|a, b| (a.at - at).abs().total_cmp(&(b.at - at).abs()))
    }

    /// A place on the floor that is a straight, level walk from the middle, up to `offset` to
    /// the left (or to the right, if that is negative).
    pub(crate) fn beside(&self, at: f32, offset: f32) -> Vec3 {
        let middle = self.route.point(at);
        let side = left_of(self.route.direction(at)) * offset.signum();
        let room = |height| self.rock.room(above(middle, height), side, offset.abs() + 0.3, 0.4);
        let room = body::BALL_HEIGHTS.map(room).into_iter().fold(f32::MAX, f32::min);
        let spot = middle + side * (room - 0.3).max(0.0);
        self.rock.floor(above(spot, 0.8), 1.5).map_or(middle, |(floor, _)| spot.with_y(floor))
    }
}
