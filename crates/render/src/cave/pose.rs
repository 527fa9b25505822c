//! Where a person's hands, feet and hips are. Lengths suit someone 1.8 m tall.

use std::f32::consts::{PI, TAU};

use cave_walk::Hero;
use glam::Vec3;
use sim_kit::math;

const ANKLE_HEIGHT: f32 = 0.085;

/// Places are from the floor under the hips, with +z ahead. Pairs are left, then right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub(super) hips: Vec3,
    pub(super) ankles: [Vec3; 2],
    /// How far each toe points down.
    pub(super) toes: [f32; 2],
    pub(super) wrists: [Vec3; 2],
    /// How far the trunk bows, and how far it turns to the left.
    pub(super) lean: f32,
    pub(super) twist: f32,
}

/// A point on the left, and its mirror image.
fn both(x: f32, y: f32, z: f32) -> [Vec3; 2] {
    [Vec3::new(x, y, z), Vec3::new(-x, y, z)]
}

/// An ankle's distance ahead, its lift and its toe's droop, `phase` of the way through a pair of
/// steps. On the ground it moves back exactly as fast as the body moves on.
fn footfall(phase: f32, stride_length: f32, running: f32) -> (f32, f32, f32) {
    let planted = math::lerp(0.5, 0.3, running);
    let (front, sweep) = (0.44 * planted * stride_length, planted * stride_length);
    if phase < planted {
        let share = phase / planted;
        let (heel_up, toe_up) = (math::ease(share * 3.0 - 2.0), 1.0 - math::ease(share * 5.0));
        return (front - sweep * share, 0.08 * heel_up, 0.6 * heel_up - 0.3 * toe_up);
    }
    let share = (phase - planted) / (1.0 - planted);
    let arc = math::sin(PI * share) * (1.3 - share);
    let ahead = front - sweep * (1.0 - math::ease(share)) - 0.16 * running * math::sin(TAU * share);
    let lift = 0.08 * (1.0 - share) + arc * math::lerp(0.09, 0.42, running);
    (ahead, lift, math::lerp(0.6, -0.3, share) + arc * running)
}

impl Pose {
    /// At ease. `breath` goes from -1 to 1.
    pub(super) fn standing(breath: f32) -> Self {
        Self {
            hips: Vec3::new(0.0, 0.952 + 0.004 * breath, 0.0),
            ankles: [Vec3::new(0.125, ANKLE_HEIGHT, 0.03), Vec3::new(-0.125, ANKLE_HEIGHT, -0.04)],
            toes: [0.0; 2],
            wrists: both(0.28, 0.9 + 0.008 * breath, 0.05),
            lean: 0.015 * breath,
            twist: 0.0,
        }
    }

    /// `running` goes from 0 to 1.
    pub(super) fn striding(stride: f32, stride_length: f32, running: f32) -> Self {
        let feet = [stride, (stride + 0.5) % 1.0].map(|at| footfall(at, stride_length, running));
        let swing = math::cos(TAU * stride);
        let bob = math::cos(2.0 * TAU * (stride - 0.15 * running));
        let wrist = |side: f32| {
            let ahead = -side * swing;
            let walking = Vec3::new(side * 0.27, 0.9 + 0.05 * ahead.max(0.0), 0.05 + 0.23 * ahead);
            walking.lerp(Vec3::new(side * 0.24, 1.1 + 0.1 * ahead, 0.2 + 0.26 * ahead), running)
        };
        let ankle = |(ahead, lift, _), x| Vec3::new(x, ANKLE_HEIGHT + lift, ahead);
        let height = math::lerp(0.924, 0.9, running) - bob * math::lerp(0.033, 0.04, running);
        Self {
            hips: Vec3::new(0.015 * math::sin(TAU * stride), height, 0.0),
            ankles: [ankle(feet[0], 0.095), ankle(feet[1], -0.095)],
            toes: feet.map(|foot| foot.2),
            wrists: [wrist(1.0), wrist(-1.0)],
            lean: math::lerp(0.06, 0.27, running),
            twist: swing * math::lerp(0.12, 0.22, running),
        }
    }

    pub(super) fn leaping() -> Self {
        Self {
            ankles: [Vec3::new(0.11, 0.42, 0.3), Vec3::new(-0.11, 0.38, -0.36)],
            toes: [0.2, 1.0],
            wrists: [Vec3::new(0.52, 1.25, -0.15), Vec3::new(-0.45, 1.5, 0.3)],
            lean: 0.2,
            ..Self::standing(0.0)
        }
    }

    pub(super) fn tucked() -> Self {
        let (ankles, wrists) = (both(0.1, 0.72, 0.2), both(0.2, 1.0, 0.45));
        Self { ankles, toes: [0.7; 2], wrists, lean: 0.55, ..Self::standing(0.0) }
    }

    /// `through` goes from 0 to 1, and the foot lands at 0.4.
    pub(super) fn kicking(through: f32) -> Self {
        let landed = through - Hero::KICK_LANDS;
        let out = math::ease((landed + 0.22) / 0.2) * (1.0 - math::ease((landed - 0.15) / 0.25));
        let foot = Vec3::new(-0.1, 0.55, 0.1).lerp(Vec3::new(-0.05, 0.85, 1.0), out);
        Self {
            hips: Vec3::new(0.03, 0.91, 0.14 * out),
            ankles: [Vec3::new(0.08, ANKLE_HEIGHT, 0.0), foot],
            toes: [0.0, 0.5 - 1.6 * out],
            wrists: [Vec3::new(0.3, 1.35, 0.3), Vec3::new(-0.5, 1.1, 0.1 - 0.45 * out)],
            lean: 0.1 - 0.45 * out,
            twist: -0.3 * out,
        }
    }

    /// With both arms in the air. `bounce` goes from -1 to 1.
    pub(super) fn cheering(bounce: f32) -> Self {
        let hop = 0.12 * bounce.max(0.0);
        Self {
            hips: Vec3::new(0.0, 0.94 + hop + 0.06 * bounce.min(0.0), 0.0),
            ankles: both(0.14, ANKLE_HEIGHT + hop, 0.0),
            wrists: both(0.45, 1.85 + 0.14 * bounce, 0.08),
            lean: -0.1,
            ..Self::standing(0.0)
        }
    }

    /// The same, with the right hand waving overhead. `swing` goes from -1 to 1.
    pub(super) fn waving(self, swing: f32) -> Self {
        Self { wrists: [self.wrists[0], Vec3::new(-0.42 + 0.16 * swing, 1.85, 0.12)], ..self }
    }

    /// The same, with both hands stretched out.
    pub(super) fn grabbing(self) -> Self {
        Self { wrists: both(0.1, 1.22, 0.78), lean: self.lean + 0.25, twist: 0.0, ..self }
    }

    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let pair = |a: [Vec3; 2], b: [Vec3; 2]| [0, 1].map(|side| a[side].lerp(b[side], share));
        Self {
            hips: self.hips.lerp(other.hips, share),
            ankles: pair(self.ankles, other.ankles),
            toes: [0, 1].map(|side| math::lerp(self.toes[side], other.toes[side], share)),
            wrists: pair(self.wrists, other.wrists),
            lean: math::lerp(self.lean, other.lean, share),
            twist: math::lerp(self.twist, other.twist, share),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_foot_does_not_slide() {
        for (stride_length, running) in [(1.6, 0.0), (2.8, 1.0)] {
            let on_the_ground = |stride: f32| {
                stride * stride_length + Pose::striding(stride, stride_length, running).ankles[0].z
            };
            for stride in [0.05, 0.15, 0.29] {
                assert!((on_the_ground(stride) - on_the_ground(0.0)).abs() < 1e-5);
            }
        }
    }
}
