//! One limb's move from hold to hold.

use sim_kit::StateHasher;
use sim_kit::math::ease;

use crate::body::Body;
use crate::config::Feet;
use crate::footing::{Footing, Support};
use crate::path::Path;
use crate::plan::Move;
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
    /// From 0, an even move, to 1, a quick start and a long feel for the hold.
    care: f32,
}

impl Reach {
    pub(crate) fn new(footing: &Footing, goal: Move, ticks: f32, care: f32) -> Self {
        let path = Path::new(footing, goal.limb, goal.end);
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
                self.path.footing_at(footing, ease(time + self.care * time * (1.0 - time)))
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
        hasher.floats(&[self.goal.end.x, self.goal.end.y, self.time, self.rate, self.care]);
    }
}
