//! One limb's move from hold to hold.

use sim_kit::StateHasher;
use sim_kit::math::ease;

use crate::body::Body;
use crate::config::Feet;
use crate::footing::{Footing, Support};
use crate::path::{Move, Path};
use crate::stance::solve;

/// The farthest that a joint goes in a tick. The rules allow 8.
const FASTEST_JOINT: f32 = 6.5;

#[derive(Clone, Debug)]
pub(crate) struct Reach {
    pub goal: Move,
    path: Path,
    /// The share of the move's time that has passed, and that passes in a tick.
    time: f32,
    rate: f32,
    /// From 0, an even start and end, to 1, a quick start and a long feel for the hold. With none,
    /// the limb keeps one speed all the way.
    care: Option<f32>,
}

impl Reach {
    pub(crate) fn new(goal: Move, path: Path, ticks: f32, care: Option<f32>) -> Self {
        Self { goal, path, time: 0.0, rate: 1.0 / ticks, care }
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.time >= 1.0
    }

    /// The next body, and whether it is valid. A limb that is nearly straight or nearly folded
    /// whips its middle joint round, so the move slows there.
    pub(crate) fn step(&mut self, footing: &Footing, body: &Body, feet: Feet) -> (Body, bool) {
        let mut stride = self.rate;
        loop {
            let time = (self.time + stride).min(1.0);
            let now = if time < 1.0 {
                let eased = |care: f32| ease(time + care * time * (1.0 - time));
                self.path.footing_at(footing, self.care.map_or(time, eased))
            } else {
                footing.with(self.goal.limb, self.goal.end, Support::Air)
            };
            let next = solve(now.hands(), now.heels(), feet);
            if next.0.distance(body) <= FASTEST_JOINT || stride < self.rate / 200.0 {
                self.time = time;
                return next;
            }
            stride *= 0.7;
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.goal.limb as u32);
        hasher.unsigned(self.goal.hold as u64);
        hasher.floats(&[
            self.goal.end.x,
            self.goal.end.y,
            self.time,
            self.rate,
            self.care.unwrap_or(-1.0),
        ]);
    }
}
