//! One limb's move from hold to hold.

use glam::Vec2;
use sim_kit::StateHasher;
use sim_kit::math::ease;

use crate::body::{Body, Limb, OUTWARD};
use crate::config::Feet;
use crate::footing::{Footing, Support};
use crate::form::awkwardness;
use crate::plan::Move;
use crate::stance::solve;

/// The farthest that a joint goes in a tick. The rules allow 8.
const FASTEST_JOINT: f32 = 6.5;

/// The curve that a hand or heel follows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    limb: Limb,
    from: Vec2,
    to: Vec2,
    /// How far the middle is from the straight line.
    bow: Vec2,
}

impl Path {
    /// A hand swings out, clear of its shoulder. A foot swings in, which carries the hips over
    /// the foot that stays.
    pub(crate) fn new(footing: &Footing, limb: Limb, to: Vec2) -> Self {
        let from = footing.ends[limb.index()];
        let (length, outward) = (from.distance(to), OUTWARD[limb.side()]);
        let sideways = if limb.is_hand() {
            (0.14 * length).min(9.0)
        } else {
            let spread = ((from.x + to.x) / 2.0 - footing.ends[limb.index() ^ 1].x).abs();
            -(0.2 * length).min(0.3 * spread)
        };
        Self { limb, from, to, bow: Vec2::new(sideways * outward, (0.1 * length).min(5.0)) }
    }

    fn footing_at(&self, footing: &Footing, t: f32) -> Footing {
        let end = self.from + (self.to - self.from) * t + self.bow * (4.0 * t * (1.0 - t));
        footing.with(self.limb, end, Support::Air)
    }

    /// Whether the rules hold on the way, tried where it divides into `pieces`.
    pub(crate) fn is_clear(&self, footing: &Footing, pieces: u32) -> bool {
        let at = |point: u32| self.footing_at(footing, point as f32 / pieces as f32);
        (1..pieces).all(|point| awkwardness(&at(point)).is_some())
    }
}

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
