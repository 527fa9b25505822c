//! Where a person's hands, feet and hips are. Lengths suit someone 1.8 m tall.

use std::f32::consts::{PI, TAU};

use cave_walk::Hero;
use glam::{Affine3, Vec2, Vec3};
use sim_kit::math;

use super::space::{pitch, reach, roll, shift, yaw};

pub(super) const LEG_BONE: f32 = 0.44;
pub(super) const ARM_BONE: f32 = 0.28;
const ANKLE_HEIGHT: f32 = 0.085;
/// The length of a leg that bears weight, which is all but straight.
const STANCE_LEG: f32 = 1.988 * LEG_BONE;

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
    /// How far the pelvis turns to the left, and how far its right side drops.
    pub(super) swivel: f32,
    pub(super) tilt: f32,
    /// How far the head turns to the left, and up.
    pub(super) gaze: Vec2,
}

/// A pose, worked out. The chest and the pelvis start at the hips, and the head at the neck.
pub(super) struct Joints {
    pub(super) pelvis: Affine3,
    pub(super) chest: Affine3,
    pub(super) head: Affine3,
    /// Shoulder, elbow and wrist, and hip, knee and ankle.
    pub(super) arms: [[Vec3; 3]; 2],
    pub(super) legs: [[Vec3; 3]; 2],
    pub(super) feet: [Affine3; 2],
}

/// A point on the left, and its mirror image.
fn both(x: f32, y: f32, z: f32) -> [Vec3; 2] {
    [Vec3::new(x, y, z), Vec3::new(-x, y, z)]
}

/// An ankle's distance ahead, its lift and its toe's droop, `phase` of the way through a pair of
/// steps. On the ground it moves back exactly as fast as the body moves on.
fn footfall(phase: f32, stride_length: f32, running: f32) -> (f32, f32, f32) {
    let planted = math::lerp(0.53, 0.3, running);
    let (front, sweep) = (0.4 * planted * stride_length, planted * stride_length);
    if phase < planted {
        let share = phase / planted;
        let (heel_up, toe_up) = (math::ease(share * 2.2 - 1.2), 1.0 - math::ease(share * 5.0));
        return (
            front - sweep * share,
            0.125 * heel_up + 0.015 * toe_up,
            0.85 * heel_up - 0.35 * toe_up,
        );
    }
    let share = (phase - planted) / (1.0 - planted);
    let arc = math::sin(PI * share) * (1.15 - share);
    let ahead = front - sweep * (1.0 - math::ease(share)) - 0.16 * running * math::sin(TAU * share);
    let lift =
        math::lerp(0.125, 0.015, math::ease(share * 1.4)) + arc * math::lerp(0.08, 0.42, running);
    (ahead, lift, math::lerp(0.85, -0.35, share) + arc * running)
}

impl Pose {
    /// At ease, with the weight on the left leg. `breath` goes from -1 to 1.
    pub(super) fn standing(breath: f32) -> Self {
        Self {
            hips: Vec3::new(0.035, 0.95, 0.0),
            ankles: [Vec3::new(0.1, ANKLE_HEIGHT, -0.02), Vec3::new(-0.15, ANKLE_HEIGHT, 0.1)],
            toes: [0.0; 2],
            wrists: both(0.25, 0.88 + 0.008 * breath, 0.06),
            lean: 0.02 + 0.015 * breath,
            twist: 0.0,
            swivel: 0.08,
            tilt: 0.06,
            gaze: Vec2::ZERO,
        }
    }

    /// `running` goes from 0 to 1. A walker vaults over a straight leg, and a runner sinks on a bent one.
    pub(super) fn striding(stride: f32, stride_length: f32, running: f32) -> Self {
        let feet = [stride, (stride + 0.5) % 1.0].map(|at| footfall(at, stride_length, running));
        let (weight, swing) = math::sin_cos(TAU * stride);
        let wrist = |side: f32| {
            // The hands trail the feet a little.
            let ahead = -side * math::cos(TAU * (stride - 0.05));
            let walking = Vec3::new(side * 0.25, 0.88 + 0.07 * ahead.max(0.0), 0.09 + 0.24 * ahead);
            walking.lerp(Vec3::new(side * 0.23, 1.1 + 0.1 * ahead, 0.22 + 0.26 * ahead), running)
        };
        let ankle = |(ahead, lift, _), x| Vec3::new(x, ANKLE_HEIGHT + lift, ahead);
        let dip = 0.5 + 0.5 * math::cos(2.0 * TAU * (stride - 0.15 * running));
        let height = math::lerp(ANKLE_HEIGHT + STANCE_LEG - 0.05 * dip, 0.94 - 0.08 * dip, running);
        Self {
            hips: Vec3::new(0.028 * weight, height, 0.0),
            ankles: [ankle(feet[0], 0.08), ankle(feet[1], -0.08)],
            toes: feet.map(|foot| foot.2),
            wrists: [wrist(1.0), wrist(-1.0)],
            lean: math::lerp(0.13, 0.3, running) + 0.025 * dip,
            twist: swing * math::lerp(0.12, 0.22, running),
            swivel: -0.13 * swing,
            tilt: 0.06 * weight,
            gaze: Vec2::ZERO,
        }
    }

    pub(super) fn leaping() -> Self {
        Self {
            ankles: [Vec3::new(0.11, 0.42, 0.3), Vec3::new(-0.11, 0.38, -0.36)],
            toes: [0.2, 1.0],
            wrists: [Vec3::new(0.52, 1.25, -0.15), Vec3::new(-0.45, 1.5, 0.3)],
            lean: 0.25,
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
            ..Self::standing(0.0)
        }
    }

    /// Low and wide, with one hand held out and the other drawn back.
    pub(super) fn on_guard() -> Self {
        Self {
            hips: Vec3::new(0.0, 0.83, -0.1),
            ankles: [Vec3::new(0.2, ANKLE_HEIGHT, -0.36), Vec3::new(-0.16, ANKLE_HEIGHT, 0.26)],
            wrists: [Vec3::new(0.45, 1.1, -0.2), Vec3::new(-0.25, 1.3, 0.48)],
            lean: 0.1,
            twist: 0.35,
            swivel: 0.4,
            ..Self::standing(0.0)
        }
    }

    /// Ducking, with an arm over the head.
    pub(super) fn flinching(self) -> Self {
        let wrists = [Vec3::new(0.02, 1.56, 0.36), Vec3::new(-0.42, 0.92, 0.32)];
        Self {
            hips: self.hips + Vec3::new(0.0, -0.17, -0.08),
            wrists,
            lean: self.lean + 0.42,
            ..self
        }
    }

    /// The same, with one hand at a place.
    pub(super) fn holding(mut self, side: usize, place: Vec3) -> Self {
        self.wrists[side] = place;
        self
    }

    /// The same, with both hands stretched out.
    pub(super) fn grabbing(self) -> Self {
        Self { wrists: both(0.1, 1.22, 0.78), lean: self.lean + 0.25, twist: 0.0, ..self }
    }

    /// The same, with the legs walking this far to the left of where the chest faces.
    pub(super) fn veering(self, veer: f32) -> Self {
        let ankles = self.ankles.map(|ankle| yaw(veer).transform_point3(ankle));
        Self { ankles, swivel: self.swivel + 0.7 * veer, ..self }
    }

    /// The same, on ground that is this much higher under each foot.
    pub(super) fn on_ground(mut self, rises: [f32; 2]) -> Self {
        self.ankles = [0, 1].map(|side| self.ankles[side] + Vec3::Y * rises[side]);
        self.hips.y += 0.7 * rises[0].min(rises[1]).min(0.0);
        self
    }

    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let pair = |a: [Vec3; 2], b: [Vec3; 2]| [0, 1].map(|side| a[side].lerp(b[side], share));
        let angle = |of: fn(&Self) -> f32| math::lerp(of(&self), of(&other), share);
        Self {
            hips: self.hips.lerp(other.hips, share),
            ankles: pair(self.ankles, other.ankles),
            toes: [angle(|it| it.toes[0]), angle(|it| it.toes[1])],
            wrists: pair(self.wrists, other.wrists),
            lean: angle(|it| it.lean),
            twist: angle(|it| it.twist),
            swivel: angle(|it| it.swivel),
            tilt: angle(|it| it.tilt),
            gaze: self.gaze.lerp(other.gaze, share),
        }
    }

    /// `shoulder` is half the distance between the shoulders.
    pub(super) fn joints(&self, shoulder: f32) -> Joints {
        let pelvis = shift(self.hips) * yaw(self.swivel) * roll(self.tilt) * pitch(0.3 * self.lean);
        // The chest shares a turn of the head, and leans against the hips' sway.
        let (twist, lean) = (self.twist + 0.35 * self.gaze.x, self.lean - 0.15 * self.gaze.y);
        let chest = shift(self.hips) * pitch(lean) * roll(0.5 * self.tilt) * yaw(twist);
        let neck = chest.transform_point3(Vec3::new(0.0, 0.54, 0.025));
        let head = shift(neck) * yaw(self.gaze.x) * pitch(0.45 * lean - self.gaze.y);
        let sides = [(0, 1.0), (1, -1.0)];
        let arms = sides.map(|(index, side)| {
            let root = chest.transform_point3(Vec3::new(side * shoulder, 0.455, 0.0));
            let (elbow, wrist) =
                reach(root, self.wrists[index], ARM_BONE, Vec3::new(side * 0.5, -0.4, -1.0));
            [root, elbow, wrist]
        });
        let legs = sides.map(|(index, side)| {
            let hip = pelvis.transform_point3(Vec3::X * (side * 0.085));
            let forward = pelvis.transform_vector3(Vec3::new(side * 0.1, 0.35, 1.0));
            let (knee, ankle) = reach(hip, self.ankles[index], LEG_BONE, forward);
            [hip, knee, ankle]
        });
        let feet = sides.map(|(index, side)| {
            shift(legs[index][2]) * yaw(side * 0.12 + 0.7 * self.swivel) * pitch(self.toes[index])
        });
        Joints { pelvis, chest, head, arms, legs, feet }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_foot_does_not_slide() {
        for (stride_length, running) in [(1.6, 0.0), (2.8, 1.0)] {
            let on_the_ground = |stride: f32| {
                let [.., ankle] =
                    Pose::striding(stride, stride_length, running).joints(0.2).legs[0];
                stride * stride_length + ankle.z
            };
            for stride in [0.05, 0.15, 0.25] {
                assert!((on_the_ground(stride) - on_the_ground(0.0)).abs() < 0.01, "{stride}");
            }
        }
    }

    #[test]
    fn a_walker_passes_over_a_straight_knee() {
        let [hip, knee, ankle] = Pose::striding(0.22, 1.6, 0.0).joints(0.2).legs[0];
        let straightness = (knee - hip).normalize().dot((ankle - knee).normalize());
        assert!(straightness > math::cos(15_f32.to_radians()), "{straightness}");
    }
}
