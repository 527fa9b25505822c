//! A flat figure, stood up in three dimensions.

use alloc::vec;
use alloc::vec::Vec;

use glam::{Vec2, Vec3};
use sim_kit::math;

use super::turning::yaw;
use crate::anatomy::{Anatomy, Limb};
use crate::{Figure, Part};

/// Half the width of a person's shoulders and hips, in lengths of a leg.
const SHOULDER: f32 = 0.185;
const HIP: f32 = 0.085;
/// A creature's limbs point this far to the front and the back in turn, to give it depth.
const SPLAY: f32 = 28.0;

/// What turns a bone against its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Joint {
    Rigid,
    /// It takes this share of the chest's bend, or the head's.
    Spine(f32),
    Neck(f32),
    /// A wave of this size in degrees passes it this many beats late.
    Wave {
        size: f32,
        lag: f32,
    },
    /// From 0 for the upper arm to 1 for the forearm, and more for a hand.
    Arm {
        side: usize,
        along: f32,
        is_long: bool,
    },
    /// Wherever its foot is.
    Leg,
}

#[derive(Clone, Debug)]
pub(super) struct Bone {
    pub(super) parent: Option<usize>,
    pub(super) joint: Joint,
    /// From its parent's end to its start, and from there to its end, at rest.
    pub(super) socket: Vec3,
    pub(super) rest: Vec3,
    /// Of a circle; otherwise 0.
    pub(super) radius: f32,
    /// Which way is outwards: -1 or 1.
    pub(super) outward: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Leg {
    /// The thigh's bones and then the shin's. Each half keeps its shape.
    pub(super) bones: Vec<usize>,
    pub(super) knee: usize,
    pub(super) foot: Option<usize>,
    pub(super) side: usize,
    pub(super) thigh: Vec3,
    pub(super) shin: Vec3,
    /// Where it stands at rest, from the floor under the middle of the hips.
    pub(super) home: Vec3,
    /// The ankle's height at rest.
    pub(super) ankle: f32,
    pub(super) is_fore: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Build {
    pub(super) is_person: bool,
    pub(super) scale: f32,
    pub(super) bones: Vec<Bone>,
    pub(super) legs: Vec<Leg>,
    /// The height of the middle of the hips, which it turns about.
    pub(super) waist: f32,
    /// The length that steps are measured in.
    pub(super) stride: f32,
    /// How far it reaches from its middle, across the floor.
    pub(super) radius: f32,
    /// 0 for a body over one pair of hips, up to 1 for one on all fours.
    pub(super) longness: f32,
    /// 1 or -1 if it is seen from the side with its head to the right or the left; otherwise 0.
    pub(super) profile: f32,
}

impl Build {
    pub(super) fn of(figure: &Figure, anatomy: &Anatomy) -> Self {
        let (rest, is_person) = (&anatomy.rest, anatomy.is_person);
        let (low, high) = rest.bounds(figure);
        let size =
            if is_person { high.y - low.y } else { (1.15 * (high.y - low.y)).max(high.x - low.x) };
        let scale = 1.0 / size.max(1e-3);
        let legs = || anatomy.limbs.iter().filter(|limb| limb.part == Part::Leg);
        let hips: Vec2 = legs().map(|leg| rest.start(figure, leg.bones[0])).sum();
        let middle =
            if legs().count() == 0 { (low + high) / 2.0 } else { hips / legs().count() as f32 };
        let lifted = |flat: Vec2| Vec3::new(flat.x, -flat.y, 0.0) * scale;
        let stride = (anatomy.stride * scale).clamp(0.12, 0.6);

        let bone = |(index, segment): (usize, &crate::Segment)| Bone {
            parent: segment.parent,
            joint: Joint::Rigid,
            socket: if index == 0 { lifted(-middle) } else { Vec3::ZERO },
            rest: lifted(rest.end(index) - rest.start(figure, index)),
            radius: (-segment.length * scale).max(0.0),
            outward: if rest.end(index).x < middle.x { -1.0 } else { 1.0 },
        };
        let mut bones: Vec<_> = figure.segments().iter().enumerate().map(bone).collect();
        for &index in &anatomy.spine {
            bones[index].joint = Joint::Spine(1.0 / anatomy.spine.len() as f32);
        }
        for (bone, _) in bones.iter_mut().zip(&anatomy.parts).filter(|it| *it.1 == Part::Trim) {
            bone.joint = Joint::Wave { size: 7.0 * bone.outward, lag: 0.2 };
        }
        for (number, limb) in anatomy.limbs.iter().enumerate() {
            fit_limb(limb, number, is_person.then_some(stride), &mut bones);
        }

        let waist = (high.y - middle.y) * scale;
        let mut ends = vec![Vec3::ZERO; bones.len()];
        for (index, bone) in bones.iter().enumerate() {
            ends[index] =
                bone.parent.map_or(Vec3::Y * waist, |it| ends[it]) + bone.socket + bone.rest;
        }
        let [left, right] = anatomy.hips;
        let head = anatomy.parts.iter().position(|&part| part == Part::Head);
        let is_in_profile =
            !anatomy.has_arms && head.is_some_and(|head| ends[head].x.abs() > bones[head].radius);
        let leg = |limb: &Limb| {
            let (knee, ankle) = (limb.bones.len() / 2, ends[limb.tip()]);
            let span = |part: &[usize]| part.iter().map(|&bone| bones[bone].rest).sum::<Vec3>();
            let (thigh, shin) = (span(&limb.bones[..knee]), span(&limb.bones[knee..]));
            let hip = ankle - thigh - shin;
            Leg {
                bones: limb.bones.clone(),
                knee,
                foot: limb.foot,
                side: limb.side,
                thigh,
                shin,
                home: if is_person { hip } else { ankle }.with_y(0.0),
                ankle: (ankle.y - limb.clearance * scale).max(0.0),
                is_fore: hip.x * anatomy.facing > 0.01,
            }
        };
        let reach =
            ends.iter().zip(&bones).map(|(end, bone)| end.with_y(0.0).length() + bone.radius);
        let legs: Vec<_> = legs().map(leg).collect();
        // A person stands on straight legs, with the ankles above the floor.
        let height = |leg: &Leg| {
            let foot = leg.foot.map_or(leg.ankle, |foot| 0.34 * bones[foot].rest.length());
            leg.thigh.length() + leg.shin.length() + foot
        };
        let standing = legs.iter().map(height).reduce(f32::min).filter(|_| is_person);
        Self {
            is_person,
            scale,
            legs,
            waist: standing.unwrap_or(waist),
            stride,
            radius: reach.fold(0.0, f32::max),
            longness: math::ease(1.5 * (right - left) / anatomy.stride - 0.4),
            profile: if is_in_profile { anatomy.facing } else { 0.0 },
            bones,
        }
    }
}

/// Gives a limb's bones their joints. `person` is the stride of one.
fn fit_limb(limb: &Limb, number: usize, person: Option<f32>, bones: &mut [Bone]) {
    let (count, outward) = (limb.bones.len() as f32, 2.0 * limb.side as f32 - 1.0);
    let lines = limb.bones.iter().filter(|&&bone| bones[bone].radius == 0.0).count().max(2) as f32;
    let is_paired = matches!(limb.part, Part::Arm | Part::Leg);
    let splay = yaw(if number.is_multiple_of(2) { SPLAY } else { -SPLAY });
    for (index, &bone) in limb.bones.iter().chain(&limb.foot).enumerate() {
        let bone = &mut bones[bone];
        bone.joint = match limb.part {
            Part::Leg => Joint::Leg,
            Part::Arm => Joint::Arm {
                side: limb.side,
                along: index as f32 / (lines - 1.0),
                is_long: limb.is_long && person.is_none(),
            },
            Part::Neck => Joint::Neck(1.0 / count),
            _ => Joint::Wave { size: 70.0 / (count + 1.0), lag: 1.3 * index as f32 / count },
        };
        if is_paired {
            bone.outward = outward;
            bone.rest = if person.is_some() { bone.rest } else { splay * bone.rest };
        }
    }
    if let (Part::Arm, Some(stride)) = (limb.part, person) {
        // A stick figure's arm starts at its spine, so part of it is really shoulder.
        let length: f32 = limb.bones.iter().map(|&bone| bones[bone].rest.length()).sum();
        let share = (1.0 - 0.85 * SHOULDER * stride / length.max(1e-6)).max(0.6);
        limb.bones.iter().for_each(|&bone| bones[bone].rest *= share);
    }
    bones[limb.bones[0]].socket = match (limb.part, person) {
        (Part::Arm, Some(stride)) => Vec3::new(outward * SHOULDER, -0.085, 0.0) * stride,
        (Part::Leg, Some(stride)) => Vec3::X * outward * HIP * stride,
        (Part::Leg, None) => Vec3::Z * outward * 0.03,
        _ => Vec3::ZERO,
    };
}
