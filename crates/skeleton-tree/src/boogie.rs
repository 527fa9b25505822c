//! Makes up a dance for any figure. The routine says what hips, feet and arms do, in terms that
//! fit every body; this module fits that to one body's bones.

mod moves;
mod routine;

use core::f32::consts::{PI, TAU};

use glam::Vec2;
use sim_kit::math;

use self::moves::Stance;
pub(crate) use self::routine::Routine;
use crate::anatomy::{Anatomy, Limb};
use crate::angle::{DOWN, HALF_TURN, direction, heading, wrap};
use crate::figure::Skeleton;
use crate::{Figure, Part, Pose};

/// How far a long body pitches when it rears right up.
const REARING: f32 = 34.0;

/// Poses a figure for this moment of a routine. The caller stands it on the floor.
pub(crate) fn pose(
    figure: &Figure,
    anatomy: &Anatomy,
    routine: &Routine,
    pose: &mut Pose,
    skeleton: &mut Skeleton,
) {
    pose.copy_from(figure.first().1);
    let body = Body { figure, anatomy, routine, stance: routine.stance(0.0) };
    body.bend_trunk(&mut pose.angles);
    skeleton.place(figure, &pose.angles);
    for limb in &anatomy.limbs {
        match limb.part {
            Part::Arm => body.swing_arm(limb, skeleton, &mut pose.angles),
            Part::Neck => body.nod(limb, &mut pose.angles),
            Part::Tail => body.ripple(limb, 50.0, &mut pose.angles),
            _ if limb.bones.len() > 3 => body.ripple(limb, 26.0, &mut pose.angles),
            _ => {}
        }
    }
    body.shake_trim(&mut pose.angles);
    skeleton.place(figure, &pose.angles);
    let shift = body.carry_hips(skeleton);
    for leg in body.legs() {
        body.plant(leg, body.footing(leg, skeleton) - shift, skeleton, &mut pose.angles);
    }
    skeleton.place(figure, &pose.angles);
    pose.shift[0] += shift.x;
}

struct Body<'a> {
    figure: &'a Figure,
    anatomy: &'a Anatomy,
    routine: &'a Routine,
    stance: Stance,
}

impl Body<'_> {
    fn legs(&self) -> impl Iterator<Item = &Limb> {
        self.anatomy.limbs.iter().filter(|limb| limb.part == Part::Leg)
    }

    /// 0 for a body that stands over one pair of hips, up to 1 for one on all fours.
    fn longness(&self) -> f32 {
        let [left, right] = self.anatomy.hips;
        math::ease(1.5 * (right - left) / self.anatomy.stride - 0.4)
    }

    /// How far the front is off the floor, from 0 to 1.
    fn rearing(&self) -> f32 {
        self.stance.rear * self.longness() * self.routine.vigour
    }

    fn bend_trunk(&self, angles: &mut [f32]) {
        let Anatomy { spine, hips, stride, facing, .. } = self.anatomy;
        let vigour = self.routine.vigour;
        let steadiness = 1.0 + 0.3 * (hips[1] - hips[0]) / stride;
        let whole_body = if spine.is_empty() { 0.6 * self.stance.bend } else { 0.0 };
        angles[0] += (self.stance.tilt + whole_body) * vigour / steadiness;
        angles[0] -= facing * REARING * self.rearing();
        for &bone in spine {
            angles[bone] += self.stance.bend * vigour / spine.len() as f32;
        }
    }

    fn swing_arm(&self, arm: &Limb, skeleton: &Skeleton, angles: &mut [f32]) {
        let is_line = |&&bone: &&usize| self.figure.segments[bone].length > 0.0;
        let bones = || arm.bones.iter().filter(is_line);
        let Some(&first) = bones().next() else { return };
        let vigour = self.routine.vigour;
        let outward = if arm.side == 0 { 1.0 } else { -1.0 };
        let raised_at_rest =
            wrap(outward * (self.anatomy.rest.headings[first] - DOWN) - DOWN) + DOWN;
        // Arms beyond the first pair would all point the same way, so each keeps some of its rest.
        let arms = self.anatomy.limbs.iter().filter(|limb| limb.part == Part::Arm).take(3).count();
        let move_weight = if arms > 2 { 0.6 * vigour } else { vigour };
        // Arms that would drag on the floor do the same moves in the upper half of the circle.
        let (lowest, range) = if arm.is_long { (64.0, 0.38) } else { (0.0, 1.0) };
        let wanted = lowest + range * self.stance.arms[arm.side][0];
        let raised = math::lerp(raised_at_rest, wanted, move_weight);
        angles[first] += wrap(DOWN + outward * raised - skeleton.headings[first]);

        let elbows = bones().count() - 1;
        for (index, &bone) in bones().skip(1).enumerate() {
            // Each joint follows the one before a little late, as a whip does.
            let lag = if elbows > 1 { 0.3 * index as f32 / elbows as f32 } else { 0.0 };
            let bend = self.routine.stance(lag).arms[arm.side][1];
            let bend = if arm.is_long { (0.65 * bend).max(0.2 * bend) } else { bend };
            angles[bone] += (outward * bend / elbows as f32 - wrap(angles[bone])) * vigour;
        }
        if elbows > 2 {
            self.ripple(arm, 30.0, angles);
        }
    }

    fn nod(&self, neck: &Limb, angles: &mut [f32]) {
        // With no arms to wave, the neck has to say it all.
        let (reach, peck) = if self.anatomy.has_arms { (1.0, 0.0) } else { (1.5, 11.0) };
        let peck = peck * self.anatomy.facing;
        let count = neck.bones.len() as f32;
        for (index, &bone) in neck.bones.iter().enumerate() {
            let lag = 0.3 * index as f32 / count;
            let swing = reach * self.routine.stance(lag).head / count;
            let snake = if 2 * index < neck.bones.len() { 1.0 } else { -0.8 };
            let dip = peck * snake * self.routine.wave(1.0, lag) / math::sqrt(count / 2.0);
            angles[bone] += (swing + dip) * self.routine.vigour;
        }
    }

    /// Sends a wave down a limb, once in two beats.
    fn ripple(&self, limb: &Limb, size: f32, angles: &mut [f32]) {
        let count = limb.bones.len() as f32;
        for (index, &bone) in limb.bones.iter().enumerate() {
            let lag = 1.3 * index as f32 / count + limb.side as f32;
            angles[bone] +=
                size / (count + 1.0) * self.routine.wave(2.0, lag) * self.routine.vigour;
        }
    }

    fn shake_trim(&self, angles: &mut [f32]) {
        let flap = 9.0 * self.routine.wave(1.0, 0.2) * self.routine.vigour;
        let Anatomy { parts, rest, .. } = self.anatomy;
        for index in (0..parts.len()).filter(|&index| parts[index] == Part::Trim) {
            // It droops as the body lands, whichever way it sticks out.
            angles[index] += flap * direction(rest.headings[index]).x;
        }
    }

    /// How far the root moves from rest: where the stance wants it, but within reach of the feet.
    fn carry_hips(&self, skeleton: &Skeleton) -> Vec2 {
        let Anatomy { rest, stride, hips, facing, .. } = self.anatomy;
        let bounce = 0.045 * (1.0 + self.routine.wave(1.0, 0.0));
        let wanted = Vec2::new(self.stance.hips[0], self.stance.hips[1] + bounce);
        let mut shift = wanted * stride * self.routine.vigour;

        // The body turns about the middle of its hips, or about the hind ones as it rears.
        let (mut moved, mut weights) = (Vec2::ZERO, 1e-6);
        for leg in self.legs() {
            let hip = rest.start(self.figure, leg.bones[0]);
            let is_fore = facing * (2.0 * hip.x - hips[0] - hips[1]) > 0.0;
            let weight = if is_fore { (1.0 - 2.0 * self.rearing()).max(0.0) } else { 1.0 };
            moved += weight * (skeleton.start(self.figure, leg.bones[0]) - hip);
            weights += weight;
        }
        shift -= moved / weights;

        let sinkings = self.legs().map(|leg| {
            let [hip, knee, ankle] = self.leg_joints(leg, skeleton);
            let reach = 0.995 * (hip.distance(knee) + knee.distance(ankle));
            let gap = self.footing(leg, skeleton) - hip - shift;
            gap.y - math::sqrt((reach * reach - gap.x * gap.x).max(0.25 * reach * reach))
        });
        shift.y += sinkings.fold(0.0, f32::max);
        Vec2::new(shift.x, shift.y.min(self.ground_clearance(skeleton)))
    }

    /// How far the body can sink before anything but a leg touches the floor.
    fn ground_clearance(&self, skeleton: &Skeleton) -> f32 {
        let Anatomy { rest, parts, .. } = self.anatomy;
        let upper = (0..parts.len()).filter(|&at| !matches!(parts[at], Part::Leg | Part::Foot));
        let bottoms = upper.map(|at| skeleton.end(at).y - self.figure.segments[at].length.min(0.0));
        rest.bounds(self.figure).1.y - bottoms.fold(0.0, f32::max)
    }

    /// Where a leg's ankle should be, from the root's place at rest.
    fn footing(&self, leg: &Limb, skeleton: &Skeleton) -> Vec2 {
        let Anatomy { rest, stride, hips, facing, .. } = self.anatomy;
        let [across, lift] = self.stance.feet[leg.side];
        let step = Vec2::new(across, -lift) * stride * self.routine.vigour;
        let planted = rest.end(leg.tip()) + Vec2::Y * leg.clearance + step;
        let hip = rest.start(self.figure, leg.bones[0]);
        if facing * (2.0 * hip.x - hips[0] - hips[1]) <= 0.0 {
            return planted;
        }
        // Forelegs come up with the chest, and paw the air.
        let paw = self.routine.wave(1.0, 0.5 * leg.side as f32);
        let pawing = Vec2::new(facing * (0.6 + 0.15 * paw), 0.35 - 0.25 * paw) * stride;
        let in_air = skeleton.start(self.figure, leg.bones[0]) + pawing;
        planted.lerp(in_air, math::ease(1.3 * self.rearing()))
    }

    fn leg_joints(&self, leg: &Limb, skeleton: &Skeleton) -> [Vec2; 3] {
        let start = |bone: usize| skeleton.start(self.figure, leg.bones[bone]);
        [start(0), start(leg.bones.len() / 2), skeleton.end(leg.tip())]
    }

    /// Turns a leg at hip and knee so that its ankle comes as near to a point as it can.
    fn plant(&self, leg: &Limb, target: Vec2, skeleton: &Skeleton, angles: &mut [f32]) {
        let [hip, knee, ankle] = self.leg_joints(leg, skeleton);
        let (thigh, shin) = (hip.distance(knee), knee.distance(ankle));
        let distance = hip.distance(target);
        let mut new_knee = hip;
        let mut at_hip = 0.0;
        if thigh * distance > 1e-9 {
            let cos =
                (thigh * thigh + distance * distance - shin * shin) / (2.0 * thigh * distance);
            let cos = cos.clamp(-1.0, 1.0);
            let opening = math::atan2(math::sqrt(1.0 - cos * cos), cos) * (HALF_TURN / PI);
            let thigh_heading = heading(target - hip) + self.knee_side(leg) * opening;
            new_knee += thigh * direction(thigh_heading);
            at_hip = wrap(thigh_heading - heading(knee - hip));
        }
        let at_knee = wrap(heading(target - new_knee) - heading(ankle - knee) - at_hip);
        angles[leg.bones[0]] += at_hip;
        angles[leg.bones[leg.bones.len() / 2]] += at_knee;
        if let Some(foot) = leg.foot {
            // Flat on the floor, and more in line with the shin the higher it is.
            let flatness = 1.0 - 0.8 * math::ease(2.0 * self.stance.feet[leg.side][1]);
            let turned = skeleton.headings[foot] - self.anatomy.rest.headings[foot];
            angles[foot] -= wrap(turned + at_hip + at_knee) * flatness;
        }
    }

    /// 1 if the knee bends to the left, and -1 if to the right: as at rest, or else outwards.
    fn knee_side(&self, leg: &Limb) -> f32 {
        let [hip, knee, ankle] = self.leg_joints(leg, &self.anatomy.rest);
        let bend = (ankle - hip).perp_dot(knee - hip) / (ankle - hip).length_squared();
        let leftwards = if bend.abs() > 0.01 { bend > 0.0 } else { leg.side == 0 };
        if leftwards { 1.0 } else { -1.0 }
    }
}

impl Routine {
    /// A cosine that peaks on the beat, and takes one or two beats to come round.
    fn wave(&self, beats: f32, lag: f32) -> f32 {
        math::cos(TAU * (self.time_in_bar() - lag) / beats)
    }
}
