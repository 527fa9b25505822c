//! Specks of light in the pond: the wakes that runners leave, and the sparks of a catch.

use std::collections::VecDeque;

use chase_boids::{Event, Role, State};
use glam::Vec2;
use sim_kit::{Rng, math};

use super::geometry::{any_direction, place};

/// How many ticks a mote lasts. One is left behind each tick, however many runners there are.
const LIFE: u32 = 140;
const SPARKS: usize = 44;
const MOST: usize = LIFE as usize + 2 * SPARKS;
/// The share of its speed that a mote keeps from one tick to the next.
const GLIDE: f32 = 0.955;

/// Measured in units of the world.
pub(super) struct Mote {
    pub(super) at: Vec2,
    pub(super) motion: Vec2,
    /// The runner whose colour it has, or none for the escapist's.
    pub(super) runner: Option<usize>,
    size: f32,
    age: u32,
}

impl Mote {
    /// From 0 to 1. It twinkles as it fades.
    pub(super) fn brightness(&self) -> f32 {
        let (age, left) = (self.age as f32, 1.0 - self.age as f32 / LIFE as f32);
        self.size * left * (0.8 + 0.2 * math::sin(age * 0.3 * self.size))
    }
}

pub(super) struct Motes {
    /// The oldest first.
    pub(super) all: VecDeque<Mote>,
}

impl Motes {
    pub(super) fn new() -> Self {
        Self { all: VecDeque::with_capacity(MOST) }
    }

    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event], rng: &mut Rng) {
        for mote in &mut self.all {
            (mote.at, mote.motion, mote.age) =
                (mote.at + mote.motion, mote.motion * GLIDE, mote.age + 1);
        }
        self.all.retain(|mote| mote.age < LIFE);
        // The escapist leaves the most, so that its wake tells of the chase.
        let escapist = state.runners.iter().position(|runner| runner.role == Role::Escapist);
        let anyone = rng.below(state.runners.len() as u32) as usize;
        let index = escapist.filter(|_| rng.chance(0.3)).unwrap_or(anyone);
        let runner = &state.runners[index];
        let drift = Vec2::from(runner.velocity) * 0.1 + any_direction(rng) * rng.between(0.0, 0.6);
        self.add(place(runner), drift, (runner.role != Role::Escapist).then_some(index), rng);
        for event in events {
            if let Event::Catch { catcher, escapist, .. } = *event {
                for spark in 0..SPARKS {
                    let motion = any_direction(rng) * rng.between(1.0, 7.0);
                    self.add(
                        place(&state.runners[escapist]),
                        motion,
                        (spark % 3 == 0).then_some(catcher),
                        rng,
                    );
                }
            }
        }
    }

    fn add(&mut self, at: Vec2, motion: Vec2, runner: Option<usize>, rng: &mut Rng) {
        if self.all.len() == MOST {
            self.all.pop_front();
        }
        self.all.push_back(Mote { at, motion, runner, size: rng.between(0.45, 1.0), age: 0 });
    }
}
