//! The figure's measurements and joints.

use glam::Vec2;
use serde::Serialize;
use sim_kit::StateHasher;

pub(crate) const UPPER_ARM: f32 = 30.0;
pub(crate) const FOREARM: f32 = 25.0;
pub(crate) const ARM: f32 = UPPER_ARM + FOREARM;
/// The upper and the lower leg are equally long.
pub(crate) const LEG_BONE: f32 = 35.0;
pub(crate) const LEG: f32 = 2.0 * LEG_BONE;
pub(crate) const TORSO: f32 = 45.0;
pub(crate) const HALF_SHOULDERS: f32 = 15.0;
pub(crate) const HALF_HIPS: f32 = 10.0;
pub(crate) const NECK: f32 = 14.0;
pub(crate) const HALF_SKULL: f32 = 10.0;

/// The sign of x that points away from the spine, for the left side and for the right.
pub(crate) const OUTWARD: [f32; 2] = [-1.0, 1.0];

/// An arm or a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limb {
    /// The left arm.
    LeftHand,
    /// The right arm.
    RightHand,
    /// The left leg.
    LeftFoot,
    /// The right leg.
    RightFoot,
}

impl Limb {
    pub(crate) const ALL: [Self; 4] =
        [Self::LeftHand, Self::RightHand, Self::LeftFoot, Self::RightFoot];

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// 0 for left, 1 for right.
    pub(crate) fn side(self) -> usize {
        self.index() % 2
    }

    pub(crate) fn is_hand(self) -> bool {
        self.index() < 2
    }
}

/// Where every joint is, as `[x, y]`. A `Joints<f32>` has how far each is out from the wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Joints<T = [f32; 2]> {
    /// The top of the spine, between the shoulders.
    pub girdle: T,
    /// The bottom of the spine, between the hips.
    pub pelvis: T,
    /// The top of the neck.
    pub neck: T,
    /// The centre of the skull, which is 15 wide and 20 high.
    pub head: T,
    /// The left hand.
    pub left_hand: T,
    /// The left elbow.
    pub left_elbow: T,
    /// The left shoulder.
    pub left_shoulder: T,
    /// The left hip.
    pub left_hip: T,
    /// The left knee.
    pub left_knee: T,
    /// The left heel.
    pub left_heel: T,
    /// The left toe.
    pub left_toe: T,
    /// The right hand.
    pub right_hand: T,
    /// The right elbow.
    pub right_elbow: T,
    /// The right shoulder.
    pub right_shoulder: T,
    /// The right hip.
    pub right_hip: T,
    /// The right knee.
    pub right_knee: T,
    /// The right heel.
    pub right_heel: T,
    /// The right toe.
    pub right_toe: T,
}

impl<T: Copy> Joints<T> {
    /// From the girdle, pelvis, neck and head, and then each side from hand to toe.
    pub(crate) fn of([girdle, pelvis, neck, head]: [T; 4], [left, right]: [[T; 7]; 2]) -> Self {
        let [left_hand, left_elbow, left_shoulder, left_hip, left_knee, left_heel, left_toe] = left;
        let [right_hand, right_elbow, right_shoulder, right_hip, right_knee, right_heel, right_toe] =
            right;
        Self {
            girdle,
            pelvis,
            neck,
            head,
            left_hand,
            left_elbow,
            left_shoulder,
            left_hip,
            left_knee,
            left_heel,
            left_toe,
            right_hand,
            right_elbow,
            right_shoulder,
            right_hip,
            right_knee,
            right_heel,
            right_toe,
        }
    }
}

/// The joints in a form to calculate with. Pairs are left, then right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub girdle: Vec2,
    pub pelvis: Vec2,
    pub neck: Vec2,
    pub hands: [Vec2; 2],
    pub elbows: [Vec2; 2],
    pub shoulders: [Vec2; 2],
    pub hips: [Vec2; 2],
    pub knees: [Vec2; 2],
    pub heels: [Vec2; 2],
    pub toes: [Vec2; 2],
}

impl Body {
    fn combine(&self, other: &Self, mut f: impl FnMut(Vec2, Vec2) -> Vec2) -> Self {
        let girdle = f(self.girdle, other.girdle);
        let pelvis = f(self.pelvis, other.pelvis);
        let neck = f(self.neck, other.neck);
        let mut pair = |a: [Vec2; 2], b: [Vec2; 2]| [f(a[0], b[0]), f(a[1], b[1])];
        Self {
            girdle,
            pelvis,
            neck,
            hands: pair(self.hands, other.hands),
            elbows: pair(self.elbows, other.elbows),
            shoulders: pair(self.shoulders, other.shoulders),
            hips: pair(self.hips, other.hips),
            knees: pair(self.knees, other.knees),
            heels: pair(self.heels, other.heels),
            toes: pair(self.toes, other.toes),
        }
    }

    /// Part of the way to another pose. Bones that turn foreshorten, and shared joints stay put.
    pub(crate) fn blend(&self, other: &Self, t: f32) -> Self {
        self.combine(other, |a, b| a + (b - a) * t)
    }

    pub(crate) fn shifted(&self, offset: Vec2) -> Self {
        self.combine(self, |joint, _| joint + offset)
    }

    /// As near to `goal` as each joint gets by moving at most `limit`.
    pub(crate) fn towards(&self, goal: &Self, limit: f32) -> Self {
        self.combine(goal, |a, b| a.move_towards(b, limit))
    }

    /// The farthest that any joint is from its place in `other`.
    pub(crate) fn distance(&self, other: &Self) -> f32 {
        let mut farthest = 0.0_f32;
        self.combine(other, |a, b| {
            farthest = farthest.max(a.distance_squared(b));
            a
        });
        sim_kit::math::sqrt(farthest)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.combine(self, |joint, _| {
            hasher.floats(&joint.to_array());
            joint
        });
    }

    pub(crate) fn joints(&self) -> Joints {
        let Self { hands, elbows, shoulders, hips, knees, heels, toes, .. } = *self;
        let middle = [self.girdle, self.pelvis, self.neck, self.neck + Vec2::Y * HALF_SKULL];
        let pairs = [hands, elbows, shoulders, hips, knees, heels, toes];
        Joints::of(middle.map(Into::into), both(|side| pairs.map(|pair| pair[side].into())))
    }
}

/// One value for the left side and one for the right.
#[inline]
pub(crate) fn both<T>(mut of_side: impl FnMut(usize) -> T) -> [T; 2] {
    [of_side(0), of_side(1)]
}

pub(crate) fn mean(pair: [Vec2; 2]) -> Vec2 {
    (pair[0] + pair[1]) * 0.5
}
