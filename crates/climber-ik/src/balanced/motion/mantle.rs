//! Over the top: pull, press, a foot up, stand, cheer, and take in the view.

use glam::Vec3;
use sim_kit::math::sin;

use super::super::build::Build;
use super::super::pose::Pose;
use crate::body::{OUTWARD, both};
use crate::pose::track;

const STANDING: f32 = 290.0;
const DONE: f32 = 1200.0;

#[derive(Clone, Debug)]
pub(in super::super) struct Mantle {
    /// The middle of the hands, on the lip.
    edge: Vec3,
}

impl Mantle {
    pub(in super::super) fn new(start: &Pose) -> Self {
        Self { edge: start.ends[0].midpoint(start.ends[1]).with_z(0.0) }
    }

    pub(in super::super) fn ticks_left(time: f32) -> u32 {
        (DONE - time) as u32
    }

    pub(in super::super) fn is_celebrating(time: f32) -> bool {
        time > STANDING + 20.0
    }

    pub(super) fn pose(&self, start: &Pose, time: f32, build: &Build) -> Pose {
        let at = |point: [f32; 3]| self.edge + Vec3::from(point);
        let upright = Pose::standing(at([8.0, 0.0, -26.0]), build);
        let [.., left, right] = upright.ends;
        let pose = |pelvis, spine: [f32; 3], ends, knees| Pose {
            pelvis: at(pelvis),
            spine: Vec3::from(spine).normalize(),
            ends,
            knees,
            ..upright
        };
        let gesturing = |hands: [[f32; 3]; 2]| {
            let hands = both(|side| {
                upright.root(side, build) + Vec3::from(hands[side]) * build.longest(side)
            });
            Pose { ends: [hands[0], hands[1], left, right], ..upright }
        };
        let arms = |[x, y, z]: [f32; 3]| gesturing(both(|side| [x * OUTWARD[side], y, z]));
        let [palm, other_palm] = [[-20.0, 0.0, -5.0], [15.0, 0.0, -5.0]].map(at);
        let [hand, other_hand, foot, _] = start.ends;
        let (smear, lip) = (at([18.0, -92.0, 3.0]), at([30.0, 0.0, -6.0]));
        let pump = 0.1 * (sin(time * 0.11) + 0.3).min(0.0);
        let raised = Pose { nod: Vec3::Z * 0.4, ..arms([0.36, 0.92 + pump, -0.1]) };
        // The weight on one leg, and a hand on that hip.
        let at_ease = Pose {
            pelvis: upright.pelvis + Vec3::new(-4.0, -0.8, 0.0),
            spine: Vec3::new(0.07, 1.0, 0.0).normalize(),
            hips: Vec3::new(1.0, -0.14, 0.3).normalize(),
            chest: Vec3::new(1.0, 0.05, 0.25).normalize(),
            knees: [-0.2, 0.6],
            ..gesturing([[-0.02, -0.68, 0.03], [0.1, -0.96, -0.06]])
        };
        let crouched_hands = [at([-4.0, 34.0, -34.0]), at([32.0, 36.0, -34.0])];
        let keys = [
            (0.0, *start),
            (
                46.0,
                pose(
                    [-2.0, -58.0, 18.0],
                    [0.0, 1.0, 0.0],
                    [hand, other_hand, foot, smear],
                    [-0.6, 0.85],
                ),
            ),
            (
                92.0,
                pose(
                    [-2.0, -16.0, 16.0],
                    [-0.05, 1.0, -0.45],
                    [palm, other_palm, at([-12.0, -88.0, 3.0]), at([18.0, -70.0, 3.0])],
                    [-0.5, 0.7],
                ),
            ),
            (
                122.0,
                pose(
                    [-3.0, 6.0, 13.0],
                    [-0.12, 1.0, -0.5],
                    [palm, other_palm, at([-12.0, -68.0, 3.0]), at([26.0, -46.0, 3.0])],
                    [-0.4, 0.85],
                ),
            ),
            (
                168.0,
                pose(
                    [-4.0, 14.0, 12.0],
                    [-0.25, 1.0, -0.8],
                    [palm, other_palm, at([-14.0, -58.0, 3.0]), lip],
                    [-0.4, 0.9],
                ),
            ),
            (
                214.0,
                pose(
                    [12.0, 32.0, 2.0],
                    [-0.1, 0.6, -1.0],
                    [palm, crouched_hands[1], at([-10.0, -16.0, 6.0]), right],
                    [0.2, 0.7],
                ),
            ),
            (
                240.0,
                pose(
                    [2.0, 48.0, -2.0],
                    [0.35, 1.0, -0.8],
                    [crouched_hands[0], crouched_hands[1], left, right],
                    [0.35, 0.5],
                ),
            ),
            (STANDING, upright),
            (STANDING + 24.0, upright),
            (STANDING + 42.0, arms([0.55, 0.0, -0.45])),
            (STANDING + 58.0, raised),
            (470.0, raised),
            (500.0, arms([0.6, -0.2, -0.35])),
            (545.0, at_ease),
        ];
        let mut pose = track(&keys, time, Pose::blend);
        for limb in 0..4 {
            // On a very low wall the feet would go through the ground.
            pose.ends[limb].y = pose.ends[limb].y.max(0.0);
            if limb >= 2 || time > 46.0 {
                pose.slacken(limb, build);
            }
        }
        pose
    }
}
