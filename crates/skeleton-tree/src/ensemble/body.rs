//! Fits a build's bones between a pose and its feet.

use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::PI;

use glam::{Mat3, Vec3};
use sim_kit::math;

use super::build::{Build, Joint, Leg};
use super::feet::{Foot, Ground};
use super::key::Key;
use super::turning::{between, tip, yaw};

/// How far a long body pitches when it rears right up, in degrees.
const REARING: f32 = 40.0;

/// All that decides a body's shape at one moment, but its feet.
pub(super) struct Posture {
    pub(super) key: Key,
    /// The forearms' raise and direction a moment ago, which the hands still have.
    pub(super) hands: [[f32; 2]; 2],
    pub(super) ground: Ground,
    /// Where the middle of the hips would like to be.
    pub(super) hips: Vec3,
    /// From 0 to 1.
    pub(super) rearing: f32,
    /// In beats, from 0 to 2.
    pub(super) wave: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub(super) bones: Vec<[[f32; 3]; 2]>,
    turns: Vec<Mat3>,
    pub(super) facing: Vec3,
    /// Where each leg stands, if it is down and has reached.
    pub(super) feet: Vec<Option<[f32; 3]>>,
}

impl Body {
    pub(super) fn new(build: &Build) -> Self {
        let count = build.bones.len();
        let (bones, turns) = (vec![[[0.0; 3]; 2]; count], vec![Mat3::IDENTITY; count]);
        Self { bones, turns, facing: Vec3::Z, feet: vec![None; build.legs.len()] }
    }

    pub(super) fn fit(&mut self, build: &Build, posture: &Posture, feet: &[Foot]) {
        let Key { lean, chest, .. } = posture.key;
        let trunk = posture.ground.turn
            * match build.is_person {
                true => tip(lean),
                false => {
                    let roll = (lean[0] + 0.4 * chest[0] + 0.5 * build.profile * lean[1])
                        / (1.0 + 2.0 * build.longness);
                    tip([roll - build.profile * REARING * posture.rearing, 0.0])
                }
            };
        self.turn_bones(build, posture, trunk);
        self.place(build, posture.hips, trunk);
        let hips = posture.hips + self.within_reach(build, feet);
        self.place(build, hips, trunk);
        for (number, (leg, foot)) in build.legs.iter().zip(feet).enumerate() {
            let has_reached = self.bend_leg(build, leg, foot, &posture.ground);
            self.feet[number] = (has_reached && foot.is_down()).then_some(foot.at.to_array());
        }
        for (index, bone) in build.bones.iter().enumerate().filter(|it| it.1.joint == Joint::Rigid)
        {
            self.turns[index] = bone.parent.map_or(trunk, |parent| self.turns[parent]);
        }
        self.place(build, hips, trunk);

        // A body that is not built for its pose is lifted clear, and so stands on no foot.
        let bottoms =
            self.bones.iter().zip(&build.bones).map(|(ends, bone)| ends[1][1] - bone.radius);
        let sunk = -bottoms.fold(0.0, f32::min) - 0.02;
        if sunk > 0.0 {
            self.place(build, hips + Vec3::Y * sunk, trunk);
            self.feet.fill(None);
        }
    }

    fn turn_bones(&mut self, build: &Build, posture: &Posture, trunk: Mat3) {
        let Key { chest, head, .. } = posture.key;
        let wave = |lag: f32| math::cos(PI * (posture.wave - lag));
        // A creature's neck has to say what a person's arms do.
        let peck = build.profile * (16.0 * math::cos(2.0 * PI * posture.wave) + head[1] + chest[1]);
        let mut chest_turn = trunk;
        for (index, bone) in build.bones.iter().enumerate() {
            let parent = bone.parent.map_or(trunk, |parent| self.turns[parent]);
            self.turns[index] = match bone.joint {
                Joint::Rigid | Joint::Leg => parent,
                Joint::Spine(share) => {
                    chest_turn =
                        parent * yaw(share * chest[2]) * tip([share * chest[0], share * chest[1]]);
                    chest_turn
                }
                Joint::Neck(share) if build.is_person => parent * tip(head.map(|it| share * it)),
                Joint::Neck(share) => {
                    parent * tip([share * (1.5 * head[0] + chest[0] + peck), 0.0])
                }
                Joint::Wave { size, lag } => parent * tip([size * wave(lag), 0.0]),
                Joint::Arm { side, along, is_long } => {
                    let shoulders = if build.is_person { chest_turn } else { trunk };
                    let mut pointing = arm_direction(posture, side, along, is_long);
                    pointing.x *= bone.outward;
                    if !build.is_person {
                        // Its arms would all point one way, so each keeps some of its rest.
                        let ripple = tip([18.0 * bone.outward * along * wave(along), 0.0]);
                        pointing = ripple * (pointing + 0.9 * bone.rest.normalize_or_zero());
                    }
                    // As a dancer would, it shows the audience more of the arm's length.
                    let shown = shoulders * pointing * Vec3::new(1.0, 1.0, 0.55);
                    shoulders * between(bone.rest, shoulders.transpose() * shown)
                }
            };
        }
        self.facing = if build.is_person { chest_turn.z_axis } else { trunk.z_axis };
    }

    fn place(&mut self, build: &Build, hips: Vec3, trunk: Mat3) {
        for (index, bone) in build.bones.iter().enumerate() {
            let (from, turn) =
                bone.parent.map_or((hips, trunk), |it| (self.bones[it][1].into(), self.turns[it]));
            let start = from + turn * bone.socket;
            self.bones[index] = [start, start + self.turns[index] * bone.rest].map(Into::into);
        }
    }

    /// How far the hips must give for every foot that is down to be reached. They sink first.
    fn within_reach(&self, build: &Build, feet: &[Foot]) -> Vec3 {
        let mut given = Vec3::ZERO;
        for (leg, foot) in build.legs.iter().zip(feet).cycle().take(4 * feet.len()) {
            let hip = Vec3::from(self.bones[leg.bones[0]][0]) + given;
            let reach = 0.998 * (leg.thigh.length() + leg.shin.length());
            let gap = hip - ankle(build, leg, foot, hip).0;
            // One that is about to land already counts, or the hips would drop all at once.
            let care = if foot.is_down() {
                1.0
            } else {
                math::ease(1.0 - foot.at.y / (0.12 * build.stride)) * 0.35
            };
            let across = gap.with_y(0.0).clamp_length_max(0.85 * reach);
            let height = gap.y.min(math::sqrt(reach * reach - across.length_squared()));
            given += (across.with_y(height) - gap) * care;
        }
        given
    }

    /// Turns a leg at hip and knee towards its foot. Returns whether it gets there.
    fn bend_leg(&mut self, build: &Build, leg: &Leg, foot: &Foot, ground: &Ground) -> bool {
        let hip = Vec3::from(self.bones[leg.bones[0]][0]);
        let (target, toes) = ankle(build, leg, foot, hip);
        let (thigh, shin) = (leg.thigh.length(), leg.shin.length());
        let along = (target - hip).normalize_or(Vec3::NEG_Y);
        let distance = hip.distance(target).min(thigh + shin).max((thigh - shin).abs()).max(1e-6);
        let bend = match build.is_person {
            // Over the toes, and upwards once the leg points that way.
            true => yaw(foot.degrees).z_axis + Vec3::Y * along.dot(yaw(foot.degrees).z_axis),
            false => {
                // As at rest, swung along with the whole leg.
                let own = leg.thigh.reject_from(leg.thigh + leg.shin)
                    + Vec3::X * 0.002 * build.bones[leg.bones[0]].outward;
                between(ground.turn * (leg.thigh + leg.shin), along) * (ground.turn * own)
            }
        };
        let bend = bend.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
        let out = (thigh * thigh + distance * distance - shin * shin) / (2.0 * distance);
        let knee = hip + along * out + bend * math::sqrt((thigh * thigh - out * out).max(0.0));
        let lower = hip + along * distance - knee;
        let pointing = |rest: Vec3, wanted: Vec3| between(ground.turn * rest, wanted) * ground.turn;
        let halves = [pointing(leg.thigh, knee - hip), pointing(leg.shin, lower)];
        for (index, &bone) in leg.bones.iter().enumerate() {
            self.turns[bone] = halves[usize::from(index >= leg.knee)];
        }
        if let Some(bone) = leg.foot {
            let aloft = math::ease(foot.at.y / (0.3 * build.stride)) * foot.heel;
            let pointed =
                toes.normalize_or_zero().lerp(lower.normalize_or_zero() + 0.3 * bend, aloft);
            self.turns[bone] = if build.is_person {
                pointing(build.bones[bone].rest, pointed)
            } else {
                ground.turn
            };
        }
        (hip.distance(target) - distance).abs() < 1e-3
    }
}

/// Where a leg's ankle is when its foot is in place, and the way from there to the toes.
fn ankle(build: &Build, leg: &Leg, foot: &Foot, hip: Vec3) -> (Vec3, Vec3) {
    let Some(bone) = leg.foot.filter(|_| build.is_person) else {
        return (foot.at + Vec3::Y * leg.ankle, Vec3::ZERO);
    };
    // A heel comes up by itself once the body has gone on ahead of it.
    let forward = yaw(foot.degrees).z_axis;
    let trailing = math::ease(((hip - foot.at).dot(forward) / build.stride - 0.1) / 0.5);
    let (sin, cos) = math::sin_cos((20.0 + 52.0 * foot.heel.max(trailing)).to_radians());
    let toes = (forward * cos - Vec3::Y * sin) * build.bones[bone].rest.length();
    (foot.at - toes, toes)
}

/// As if on the right. An arm that would drag on the floor keeps to the upper half of its circle.
fn arm_direction(posture: &Posture, side: usize, along: f32, is_long: bool) -> Vec3 {
    let [upper_raise, upper_way, raise, way] = posture.key.arms[side];
    let [raise, way] = match along > 1.0 {
        true => posture.hands[side],
        false => [math::lerp(upper_raise, raise, along), math::lerp(upper_way, way, along)],
    };
    let raise = if is_long { 75.0 + 0.5 * raise.abs() } else { raise };
    let ((out, down), (ahead, aside)) =
        (math::sin_cos(raise.to_radians()), math::sin_cos(way.to_radians()));
    Vec3::new(out * aside, -down, out * ahead)
}
