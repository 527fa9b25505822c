//! Bends a limb so that its end comes to a point.
//!
//! Two bones are solved by the law of cosines, and more by FABRIK (Aristidou and Lasenby, 2011).

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::math;

use super::super::draft::round_to_sixteenth;
use crate::angle::{direction, heading, wrap};
use crate::figure::Skeleton;
use crate::{Pose, Segment};

/// More bones than this are further from a hand than its pull would be felt.
const MOST_BONES: usize = 32;
/// A limb at full stretch keeps a bend of this many 256ths, to remember which way it bends.
const LEAST_BEND: f32 = 1.0;
/// An end piece that stands off from its limb by more 256ths than this is a foot.
const FOOT_ANGLE: f32 = 20.0;

/// Which of its two ways a knee or an elbow takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Same,
    Other,
    /// Whichever moves it least.
    Nearest,
}

/// The segments that turn to bring a joint somewhere.
pub(super) struct Chain {
    joint: usize,
    /// From the body outwards. What lies beyond the last goes with it.
    pub(super) bones: Vec<usize>,
    /// An end piece that keeps pointing the same way, as a foot does.
    foot: Option<usize>,
    /// Whether the joint is at the end of its limb, or has only a hand or foot beyond it.
    pub(super) is_end: bool,
}

impl Chain {
    /// The unbranched run of segments that leads to a joint, but for the root.
    pub(super) fn to(joint: usize, segments: &[Segment], pose: &Pose) -> Self {
        let mut children = vec![0; segments.len()];
        segments.iter().filter_map(|it| it.parent).for_each(|parent| children[parent] += 1);
        let inwards =
            |&bone: &usize| segments[bone].parent.filter(|&up| up > 0 && children[up] == 1);
        let mut bones: Vec<_> =
            core::iter::successors(Some(joint), inwards).take(MOST_BONES).collect();
        bones.reverse();

        let only_child = segments.iter().position(|it| it.parent == Some(joint));
        let tip = only_child.filter(|_| children[joint] == 1).unwrap_or(joint);
        let (length, above) = (segments[tip].length, bones.len() - usize::from(tip == joint));
        let is_short = above >= 2 && length < 0.6 * segments[bones[above - 1]].length.abs();
        let is_end_piece = children[tip] == 0 && above >= 1 && (length < 0.0 || is_short);
        if is_end_piece {
            bones.truncate(above);
        }
        let is_foot = is_end_piece && length > 0.0 && wrap(pose.angles[tip]).abs() > FOOT_ANGLE;
        let is_end = children[joint] == 0 || is_end_piece;
        Self { joint, bones, foot: is_foot.then_some(tip), is_end }
    }

    /// Brings the joint as near to a point as it can come, and returns what is left of the way.
    /// A foot points as it does in `stance`.
    pub(super) fn reach(
        &self,
        (segments, stance): (&[Segment], &Skeleton),
        pose: &mut Pose,
        point: Vec2,
        side: Side,
    ) -> Vec2 {
        let now = Skeleton::of(segments, pose);
        let (mut target, mut end) = (point - Vec2::from(pose.shift), now.end(self.joint));
        if self.foot == Some(self.joint) {
            target -= stance.end(self.joint) - stance.start(segments, self.joint);
            end = now.start(segments, self.joint);
        }
        let starts = self.bones.iter().map(|&bone| now.start(segments, bone));
        let old: Vec<Vec2> = starts.chain([end]).collect();
        let new = match old[..] {
            [hip, knee, ankle] => two_bones([hip, knee, ankle], target, side).to_vec(),
            _ => many_bones(&old, target, side),
        };
        let mut turned = 0.0;
        for (at, &bone) in self.bones.iter().enumerate() {
            let [from, to] = [&old, &new].map(|points| points[at + 1] - points[at]);
            if from != Vec2::ZERO && to != Vec2::ZERO {
                let by = round_to_sixteenth(wrap(heading(to) - heading(from) - turned));
                pose.angles[bone] = wrap(pose.angles[bone] + by);
                turned += by;
            }
        }
        if let Some(foot) = self.foot {
            let by = stance.headings[foot] - now.headings[foot] - turned;
            pose.angles[foot] = round_to_sixteenth(wrap(pose.angles[foot] + by));
        }
        target - new[new.len() - 1]
    }
}

fn length(vector: Vec2) -> f32 {
    math::sqrt(vector.x * vector.x + vector.y * vector.y)
}

/// The point so far from one point, towards another.
fn towards(from: Vec2, to: Vec2, distance: f32) -> Vec2 {
    let whole = length(to - from);
    from + if whole > 1e-6 { (to - from) * (distance / whole) } else { Vec2::X * distance }
}

fn two_bones([hip, knee, ankle]: [Vec2; 3], target: Vec2, side: Side) -> [Vec2; 3] {
    let (thigh, calf) = (length(knee - hip), length(ankle - knee));
    let longest = length(Vec2::X * thigh + direction(LEAST_BEND) * calf);
    let distance = length(target - hip).min(longest).max((thigh - calf).abs()).max(1e-4);
    let way = towards(Vec2::ZERO, target - hip, 1.0);
    let along = (thigh * thigh - calf * calf + distance * distance) / (2.0 * distance);
    let aside = way.perp() * math::sqrt((thigh * thigh - along * along).max(0.0));
    let bend = wrap(heading(ankle - knee) - heading(knee - hip));
    let is_clockwise = match side {
        Side::Other => bend < 0.0,
        Side::Same if bend.abs() > 0.5 * LEAST_BEND => bend > 0.0,
        _ => aside.dot(knee - hip) < 0.0,
    };
    [hip, hip + way * along + if is_clockwise { -aside } else { aside }, hip + way * distance]
}

fn many_bones(old: &[Vec2], target: Vec2, side: Side) -> Vec<Vec2> {
    let (mut points, last) = (old.to_vec(), old.len() - 1);
    let across = towards(Vec2::ZERO, target - old[0], 1.0).perp();
    let is_straight = old.iter().all(|&point| across.dot(point - old[0]).abs() < 1e-3);
    for point in &mut points[1..last] {
        if is_straight {
            // Pushed exactly along itself, it would never buckle.
            *point += across * 0.05 * length(old[1] - old[0]);
        } else if side == Side::Other {
            *point -= across * 2.0 * across.dot(*point - old[0]);
        }
    }
    for _ in 0..48 {
        points[last] = target;
        for at in (1..last).rev() {
            points[at] = towards(points[at + 1], points[at], length(old[at + 1] - old[at]));
        }
        for at in 1..=last {
            points[at] = towards(points[at - 1], points[at], length(old[at] - old[at - 1]));
        }
    }
    points
}
