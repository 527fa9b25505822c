//! The slowly changing eddies that a wandering crowd rides, so that it moves as a flock.

use core::f32::consts::{PI, TAU};

use glam::Vec2;
use sim_kit::{Rng, StateHasher, math};

const CELLS: usize = 16;
/// Each eddy pattern, as half waves across and down the world.
const PATTERNS: [[f32; 2]; 6] =
    [[1.0, 1.0], [2.0, 1.0], [3.0, 1.0], [2.0, 2.0], [3.0, 2.0], [5.0, 3.0]];
/// How strongly the rim of the world leads back to the middle.
const HOMING: f32 = 0.9;

#[derive(Clone, Debug)]
pub(crate) struct FlowField {
    /// Each pattern swells and reverses: where it is in that cycle, and how far a tick takes it.
    cycles: [(f32, f32); PATTERNS.len()],
    /// The flow at the corners of the cells, about 1 long.
    flow: [[Vec2; CELLS + 1]; CELLS + 1],
}

impl FlowField {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        let cycle = |_| (rng.between(0.0, TAU), TAU / (60.0 * rng.between(17.0, 43.0)));
        Self { cycles: PATTERNS.map(cycle), flow: Default::default() }
    }

    pub(crate) fn advance(&mut self) {
        let along = |corner: usize| corner as f32 / CELLS as f32;
        self.flow = core::array::from_fn(|row| {
            core::array::from_fn(|column| {
                let inward = 1.0 - 2.0 * Vec2::new(along(column), along(row));
                inward * inward.length_squared() * HOMING
            })
        });
        for ([across, down], (phase, rate)) in PATTERNS.into_iter().zip(&mut self.cycles) {
            *phase = (*phase + *rate) % TAU;
            let strength = math::sin(*phase) * 1.6 / (across + down);
            let wave = |count: f32| -> [_; CELLS + 1] {
                core::array::from_fn(|corner| math::sin_cos(PI * count * along(corner)))
            };
            let columns = wave(across);
            for (row, (sin_y, cos_y)) in self.flow.iter_mut().zip(wave(down)) {
                for (flow, (sin_x, cos_x)) in row.iter_mut().zip(columns) {
                    // The curl of sin x sin y: it circles, and never crosses a border.
                    let curl = Vec2::new(1.6 * down * sin_x * cos_y, -across * cos_x * sin_y);
                    *flow += strength * curl;
                }
            }
        }
    }

    /// The flow at a place given as shares of the world's width and height.
    #[inline]
    pub(crate) fn at(&self, place: Vec2) -> Vec2 {
        let place = place * CELLS as f32;
        let [column, row] = place.to_array().map(|cells| (cells as u32).min(CELLS as u32 - 1));
        let within = place - Vec2::new(column as f32, row as f32);
        let (column, row) = (column as usize, row as usize);
        let across = |row: &[Vec2]| row[column] + (row[column + 1] - row[column]) * within.x;
        let (upper, lower) = (across(&self.flow[row]), across(&self.flow[row + 1]));
        upper + (lower - upper) * within.y
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        for (phase, rate) in self.cycles {
            hasher.floats(&[phase, rate]);
        }
    }
}
