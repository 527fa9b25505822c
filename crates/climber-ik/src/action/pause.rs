//! A pause with one hand off the rock: to chalk up, shake out or clip the rope.

use glam::Vec2;
use sim_kit::StateHasher;
use sim_kit::math::sin;

use crate::body::{ARM, Body, OUTWARD};
use crate::config::Feet;
use crate::pose::{Pose, ramp, track};
use crate::state::Gesture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PauseKind {
    Chalk,
    /// Shake the arm out, and then chalk up.
    Shake,
    Clip,
}

/// When a clipping hand has the rope, and when it has put it through the protection.
const ROPE_TAKEN: f32 = 40.0;
const ROPE_CLIPPED: f32 = 88.0;

#[derive(Clone, Debug)]
pub(crate) struct Pause {
    kind: PauseKind,
    /// Which hand lets go.
    pub side: usize,
    time: f32,
}

impl Pause {
    pub(crate) fn new(kind: PauseKind, side: usize) -> Self {
        Self { kind, side, time: 0.0 }
    }

    fn duration(&self) -> f32 {
        match self.kind {
            PauseKind::Chalk => 116.0,
            PauseKind::Shake => 236.0,
            PauseKind::Clip => 126.0,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.time >= self.duration()
    }

    /// Moves on, and returns where the rope was clipped if that happened just now.
    pub(crate) fn advance(&mut self, ticks: f32, stance: &Body) -> Option<Vec2> {
        let before = self.time;
        self.time += ticks;
        let clipped =
            self.kind == PauseKind::Clip && before < ROPE_CLIPPED && self.time >= ROPE_CLIPPED;
        clipped.then(|| self.protection(stance))
    }

    fn protection(&self, stance: &Body) -> Vec2 {
        stance.shoulders[self.side] + Vec2::new(OUTWARD[self.side] * 17.0, 22.0)
    }

    pub(crate) fn gesture(&self, stance: &Body) -> Option<Gesture> {
        let hand = crate::body::Limb::ALL[self.side];
        let left = self.duration() - self.time;
        match self.kind {
            PauseKind::Clip if (ROPE_TAKEN..ROPE_CLIPPED).contains(&self.time) => {
                Some(Gesture::Clipping { hand, at: self.protection(stance).into() })
            }
            PauseKind::Chalk | PauseKind::Shake if (36.0..76.0).contains(&left) => {
                Some(Gesture::Chalking { hand })
            }
            _ => None,
        }
    }

    /// The body, which starts and ends as `stance`.
    pub(crate) fn body(&self, stance: &Body, feet: Feet) -> Body {
        let (side, time, end) = (self.side, self.time, self.duration());
        let out = |x: f32, y: f32| Vec2::new(x * OUTWARD[side], y);
        let away = ramp(time, 0.0, 34.0) - ramp(time, end - 36.0, end);

        // The body sinks until the arm that holds it is nearly straight.
        let mut pose = Pose::of(stance);
        let spare = ARM - 1.5 - stance.hands[1 - side].distance(stance.shoulders[1 - side]);
        let sink = out(-0.3, -0.9) * (spare.clamp(0.0, 11.0) * away);
        pose.pelvis += sink;

        let (hold, shoulder) = (stance.hands[side], stance.shoulders[side] + sink);
        let bag = pose.pelvis + out(3.0, 3.0);
        let low = shoulder + out(13.0, -51.0);
        let gear = self.protection(stance);
        let follow = |keys: &[(f32, Vec2)]| track(keys, time, |a, b, t| *a + (*b - *a) * t);
        let during =
            |start: f32, stop: f32| ramp(time, start, start + 8.0) - ramp(time, stop - 8.0, stop);
        let dip = Vec2::Y * (2.0 * sin(time * 0.42) * during(end - 80.0, end - 38.0));
        let hand = match self.kind {
            PauseKind::Chalk => follow(&[(0.0, hold), (38.0, bag), (76.0, bag), (end, hold)]) + dip,
            PauseKind::Shake => {
                let shake = out(3.2, 0.8) * (sin(time * 0.55) * during(36.0, 132.0));
                let keys = [
                    (0.0, hold),
                    (40.0, low),
                    (134.0, low),
                    (158.0, bag),
                    (196.0, bag),
                    (end, hold),
                ];
                follow(&keys) + shake + dip
            }
            PauseKind::Clip => {
                let rope = pose.pelvis + out(13.0, 2.0);
                follow(&[
                    (0.0, hold),
                    (34.0, rope),
                    (42.0, rope),
                    (78.0, gear),
                    (98.0, gear),
                    (end, hold),
                ])
            }
        };
        // Passing the shoulder, the hand goes round it and not through it.
        let level = 1.0 - ramp((hand.y - shoulder.y + 8.0).abs(), 0.0, 34.0);
        let round = ramp(time, 0.0, 14.0) - ramp(time, end - 14.0, end);
        let clearance = (22.0 - (hand.x - shoulder.x) * OUTWARD[side]).max(0.0);
        pose.hands[side] = hand + out(clearance * level * round, 0.0);
        stance.blend(&pose.body(feet), round)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.kind as u32);
        hasher.unsigned(self.side as u32);
        hasher.float(self.time);
    }
}
