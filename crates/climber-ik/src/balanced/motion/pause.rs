//! Hanging from one straight arm: to chalk up, shake out or clip the rope.

use glam::{Vec2, Vec3};
use sim_kit::math::sin;

use super::super::build::Build;
use super::super::contacts::{Contacts, without};
use super::super::poise::{Intent, poise};
use super::super::pose::Pose;
use crate::action::PauseKind;
use crate::body::{Limb, OUTWARD};
use crate::pose::{ramp, track};
use crate::state::Gesture;

/// When a clipping hand has the rope, and when it has put it through the protection.
const ROPE_TAKEN: f32 = 42.0;
const ROPE_CLIPPED: f32 = 90.0;

#[derive(Clone, Debug)]
pub(in super::super) struct Pause {
    pub kind: PauseKind,
    /// The hand that lets go.
    pub hand: usize,
    hanging: Pose,
    /// Where the rope is clipped.
    bolt: Vec2,
}

impl Pause {
    pub(in super::super) fn new(
        kind: PauseKind,
        hand: usize,
        contacts: &Contacts,
        start: &Pose,
        build: &Build,
    ) -> Self {
        let intent = Intent::staying_as(start);
        let hanging = poise(&without(*contacts, hand), intent, build).fitted(build);
        let bolt = hanging.root(hand, build).truncate() + Vec2::new(OUTWARD[hand] * 19.0, 30.0);
        Self { kind, hand, hanging, bolt }
    }

    pub(super) fn ticks(&self) -> f32 {
        match self.kind {
            PauseKind::Chalk => 124.0,
            PauseKind::Shake => 250.0,
            PauseKind::Clip => 130.0,
        }
    }

    /// Where the rope was clipped, if that happened between two times.
    pub(in super::super) fn clipped(&self, before: f32, now: f32) -> Option<Vec2> {
        (self.kind == PauseKind::Clip && before < ROPE_CLIPPED && now >= ROPE_CLIPPED)
            .then_some(self.bolt)
    }

    pub(in super::super) fn gesture(&self, time: f32, build: &Build) -> Option<Gesture> {
        let (hand, at) = (Limb::ALL[self.hand], (self.bolt * build.size).into());
        match self.kind {
            PauseKind::Clip => {
                (ROPE_TAKEN..ROPE_CLIPPED).contains(&time).then_some(Gesture::Clipping { hand, at })
            }
            _ => {
                (42.0..80.0).contains(&(self.ticks() - time)).then_some(Gesture::Chalking { hand })
            }
        }
    }

    pub(super) fn pose(&self, start: &Pose, time: f32, build: &Build) -> Pose {
        let (hand, end, hanging) = (self.hand, self.ticks(), &self.hanging);
        let out = |x: f32, y: f32, z: f32| Vec3::new(x * OUTWARD[hand], y, z);
        let during = |from: f32, to: f32| ramp(time, from, from + 10.0) - ramp(time, to - 10.0, to);
        let sight = if self.kind == PauseKind::Clip {
            self.bolt
        } else {
            self.bolt + Vec2::new(-30.0 * OUTWARD[hand], 50.0)
        };
        let mut pose = start.blend(
            &hanging.looking_at(sight),
            ramp(time, 6.0, 44.0) - ramp(time, end - 44.0, end - 6.0),
        );

        let (hold, shoulder) = (start.ends[hand], pose.root(hand, build));
        let bag = pose.pelvis + out(3.0, 5.0, 12.0);
        let low = shoulder + out(0.26, -0.93, 0.1) * build.longest(hand);
        let follow = |keys: &[(f32, Vec3)]| track(keys, time, |a, b, t| *a + (*b - *a) * t);
        let dip = Vec3::Y * (2.0 * sin(time * 0.42) * during(end - 82.0, end - 42.0));
        let mut at = match self.kind {
            PauseKind::Chalk => follow(&[(0.0, hold), (42.0, bag), (82.0, bag), (end, hold)]) + dip,
            PauseKind::Shake => {
                let shake = out(3.6, 0.9, 0.0) * (sin(time * 0.55) * during(38.0, 140.0));
                follow(&[
                    (0.0, hold),
                    (42.0, low),
                    (142.0, low),
                    (168.0, bag),
                    (208.0, bag),
                    (end, hold),
                ]) + shake
                    + dip
            }
            PauseKind::Clip => {
                let (rope, bolt) = (pose.pelvis + out(15.0, 6.0, -8.0), self.bolt.extend(4.0));
                follow(&[
                    (0.0, hold),
                    (36.0, rope),
                    (44.0, rope),
                    (80.0, bolt),
                    (100.0, bolt),
                    (end, hold),
                ])
            }
        };
        // Passing the shoulder, the hand goes round it and not through it.
        let level = 1.0 - ramp((at.y - shoulder.y + 6.0).abs(), 0.0, 34.0);
        let clearance = (24.0 - (at.x - shoulder.x) * OUTWARD[hand]).max(0.0);
        at += out(
            clearance * level * (ramp(time, 0.0, 16.0) - ramp(time, end - 16.0, end)),
            0.0,
            0.0,
        );
        pose.ends[hand] = at;
        pose
    }
}
