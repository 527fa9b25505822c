//! A fall, the seat in the harness or the landing, and the way back to the start of the next try.

use glam::{Vec2, Vec3};
use sim_kit::StateHasher;
use sim_kit::math::sin;

use super::super::build::Build;
use super::super::pose::Pose;
use crate::action::Plummet;
use crate::body::OUTWARD;
use crate::pose::ramp;

/// The ticks from the catch to the start of the way back.
const RECOVERED: f32 = 250.0;

#[derive(Clone, Debug)]
pub(in super::super) struct Fall {
    pub plummet: Plummet,
    /// The way that the body turns as it comes off: -1 or 1.
    facing: f32,
    /// Ticks since the rope or the ground took the weight.
    held: f32,
    /// The first pose of the next try, and the ticks that getting there takes.
    restart: Pose,
    way_back: f32,
}

impl Fall {
    pub(in super::super) fn new(plummet: Plummet, facing: f32, restart: Pose) -> Self {
        let way_back = 100.0 + plummet.resting_place().distance(restart.pelvis.truncate());
        Self { plummet, facing, held: 0.0, restart, way_back }
    }

    pub(in super::super) fn step(&mut self) {
        if self.plummet.fly() || self.held > 0.0 {
            self.held += 1.0;
            // The feet on the rock brake the swing.
            self.plummet.velocity.x *= 0.965;
        }
    }

    /// How much of the rest has passed, from 0 to 1.
    pub(in super::super) fn recovery(&self) -> f32 {
        ramp(self.held, 40.0, RECOVERED)
    }

    pub(in super::super) fn ticks_until_recovered(&self) -> Option<u32> {
        (self.held > 0.0).then_some((RECOVERED - self.held) as u32)
    }

    pub(super) fn is_over(&self) -> bool {
        self.held >= RECOVERED + self.way_back
    }

    pub(in super::super) fn is_on_rope(&self) -> bool {
        self.plummet.is_roped_and_aloft()
            && self.held > 0.0
            && self.held < RECOVERED + self.way_back - 30.0
    }

    pub(super) fn pose(&self, start: &Pose, time: f32, build: &Build) -> Pose {
        let pelvis = self.plummet.pelvis;
        let carried = start.shifted((pelvis - start.pelvis.truncate()).extend(0.0));
        let caught = self.seated().blend(&self.landed(build), ramp(pelvis.y, 100.0, 74.0));
        let free = self.falling(time).blend(&caught, ramp(self.held, 0.0, 30.0));
        let mut pose = carried.blend(&free, ramp(time, 0.0, 26.0));
        if self.held > RECOVERED {
            pose = self.returning(&pose);
        }
        for limb in 0..4 {
            pose.ends[limb].y = pose.ends[limb].y.max(0.0);
            if !self.is_over() {
                pose.slacken(limb, build);
            }
        }
        pose
    }

    /// A pose turned side on. Its ends are given from the pelvis, with x forwards and the limb that
    /// is nearer to the viewer first.
    fn side_on(&self, spine: Vec3, ends: [[f32; 3]; 4], nod: Vec3) -> Pose {
        let (pelvis, near) = (self.plummet.pelvis.extend(38.0), usize::from(self.facing > 0.0));
        let turned = |way: Vec3| way * Vec3::new(self.facing, 1.0, 1.0);
        Pose {
            pelvis,
            spine: turned(spine).normalize(),
            hips: Vec3::new(0.5, 0.0, 0.86 * self.facing).normalize(),
            chest: Vec3::new(0.62, 0.15 * self.facing, 0.75 * self.facing).normalize(),
            ends: [0, 1, 2, 3].map(|limb| pelvis + turned(ends[limb ^ near].into())),
            soles: [turned(Vec3::new(-0.6, -0.35, 0.7)).normalize(); 2],
            knees: [0.85 * self.facing; 2],
            nod: turned(nod),
        }
    }

    /// Tipping back like a cat: the knees come up, and the arms trail and paddle.
    fn falling(&self, time: f32) -> Pose {
        let (paddle, tipped) = (sin(time * 0.19), ramp(time, 4.0, 46.0));
        let ends = [
            [26.0 - 8.0 * tipped, 52.0 + 9.0 * paddle, 4.0],
            [-4.0 - 22.0 * tipped, 90.0 - 4.0 * paddle, -14.0],
            [34.0 + 10.0 * tipped, -40.0 + 22.0 * tipped - 7.0 * paddle, -10.0],
            [16.0 + 14.0 * tipped, -62.0 + 14.0 * tipped + 7.0 * paddle, -22.0],
        ];
        self.side_on(Vec3::new(-0.2 - 0.5 * tipped, 1.0, 0.3), ends, Vec3::new(0.7, 0.0, -0.2))
    }

    /// In the harness, with the feet on the rock and a hand on the rope. The catch folds the body.
    fn seated(&self) -> Pose {
        let jolt = ramp(self.held, 0.0, 14.0) - ramp(self.held, 14.0, 60.0);
        let resting = ramp(self.held, 80.0, 115.0);
        let shake = 3.0
            * sin(self.held * 0.5)
            * (ramp(self.held, 110.0, 125.0) - ramp(self.held, 190.0, 210.0));
        let ends = [
            [12.0 - 22.0 * resting + shake, 28.0 - 38.0 * resting, 10.0],
            [3.0, 58.0, -12.0],
            [52.0, -26.0 + 10.0 * jolt, -35.0],
            [40.0, -6.0 + 6.0 * jolt, -35.0],
        ];
        let bowed = ramp(self.held, 20.0, 60.0) - 1.7 * ramp(self.held, 170.0, 220.0);
        self.side_on(
            Vec3::new(-0.42 - 0.4 * jolt, 1.0, 0.22),
            ends,
            Vec3::new(0.6 * bowed, 0.0, 0.0),
        )
    }

    fn landed(&self, build: &Build) -> Pose {
        let Vec2 { x, y } = self.plummet.pelvis;
        let mut pose = Pose::standing(Vec3::new(x, 0.0, 20.0), build);
        let squat = (68.0 - y).max(0.0);
        pose.pelvis += Vec3::new(0.0, -squat, 0.4 * squat);
        pose.spine = Vec3::new(0.0, 1.0, -squat / 50.0).normalize();
        for (hand, outward) in pose.ends.iter_mut().zip(OUTWARD) {
            *hand += Vec3::new(0.5 * outward, -0.6, -0.6) * squat;
        }
        pose.looking_at(Vec2::new(x + 20.0, 100.0 + self.held))
    }

    /// Back on one limb at a time, the hands first. On the ground, it is a walk.
    fn returning(&self, from: &Pose) -> Pose {
        let (to, ticks) = (&self.restart, self.held - RECOVERED);
        let part = |start: f32, end: f32| ramp(ticks / self.way_back, start, end);
        let mut pose = from.blend(to, part(0.0, 0.85));
        if to.ends[2].y == 0.0 && from.ends[2].y < 1.0 {
            let stride = (to.pelvis.x - from.pelvis.x).clamp(-40.0, 40.0) / 40.0
                * (part(0.0, 0.15) - part(0.7, 0.85));
            for (side, phase) in [0.0, core::f32::consts::PI].into_iter().enumerate() {
                let (angle, lift) = (ticks * 0.15 + phase, core::f32::consts::FRAC_PI_2);
                pose.ends[side + 2] += Vec3::new(
                    9.0 * stride * sin(angle),
                    6.0 * stride.abs() * sin(angle + lift).max(0.0),
                    0.0,
                );
            }
            return pose;
        }
        let carry = pose.pelvis - from.pelvis;
        for (limb, start) in [0.15, 0.3, 0.6, 0.45].into_iter().enumerate() {
            let loose = from.ends[limb] + carry;
            pose.ends[limb] = loose + (to.ends[limb] - loose) * part(start, start + 0.4);
        }
        pose
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        self.plummet.hash(hasher);
        hasher.floats(&[self.facing, self.held, self.way_back]);
    }
}
