//! From two hands and two heels to a whole body.

use glam::Vec2;
use sim_kit::math::sqrt;

use crate::body::{
    ARM, Body, FOREARM, HALF_HIPS, HALF_SHOULDERS, Joints, LEG, LEG_BONE, NECK, OUTWARD, TORSO,
    UPPER_ARM, both, mean,
};
use crate::config::Feet;

/// Farther out than this, an `f32` is too coarse to keep a bone's length.
const FARTHEST: f32 = 1e6;
/// Points closer than this have no direction between them.
const COINCIDENT: f32 = 1e-4;

/// A whole body, found from its hands and feet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// Where the joints are. They are finite even when the stance is not valid.
    pub joints: Joints,
    /// How far each joint is out from the wall. All are 0 after [`Stance::solve`].
    pub depths: Joints<f32>,
    /// Whether every limb reaches, so that every bone has its true length.
    pub valid: bool,
}

impl Stance {
    /// Poses the body. `hands` and `heels` are each left, then right.
    ///
    /// The spine lies on the line from the mean of the heels to the mean of the hands, halfway
    /// between the lowest place that the arms allow and the highest that the legs do. Elbows and
    /// knees bend outward, and never flip.
    ///
    /// | upper leg | lower leg | hips | torso | shoulders | upper arm | forearm | neck |
    /// | --- | --- | --- | --- | --- | --- | --- | --- |
    /// | 35 | 35 | 20 | 45 | 30 | 30 | 25 | 14 |
    ///
    /// Any input is accepted. A coordinate beyond a million is clamped and a NaN counts as 0;
    /// either makes the stance invalid.
    ///
    /// ```
    /// use climber_ik::{Feet, Stance};
    ///
    /// let hands = [[-25.0, 150.0], [25.0, 150.0]];
    /// let heels = [[-15.0, 0.0], [15.0, 0.0]];
    /// let stance = Stance::solve(hands, heels, Feet::Toes);
    /// assert!(stance.valid);
    /// assert!((stance.joints.pelvis[1] - 62.192).abs() < 0.001);
    /// ```
    pub fn solve(hands: [[f32; 2]; 2], heels: [[f32; 2]; 2], feet: Feet) -> Self {
        let ([hands, heels], in_range) = tamed([hands, heels]);
        let (body, valid) = solve(hands, heels, feet);
        let depths = Joints::of([0.0; 4], [[0.0; 7]; 2]);
        Self { joints: body.joints(), depths, valid: valid && in_range }
    }
}

/// A caller's points as ones that can be calculated with, and whether they were so already.
pub(crate) fn tamed(pairs: [[[f32; 2]; 2]; 2]) -> ([[Vec2; 2]; 2], bool) {
    let tame = |x: f32| if x.is_nan() { 0.0 } else { x.clamp(-FARTHEST, FARTHEST) };
    let in_range = pairs.as_flattened().as_flattened().iter().all(|x| x.abs() <= FARTHEST);
    (pairs.map(|pair| pair.map(|point| point.map(tame).into())), in_range)
}

/// The body, and whether it is valid.
pub(crate) fn solve(hands: [Vec2; 2], heels: [Vec2; 2], feet: Feet) -> (Body, bool) {
    let spine = Spine::between(hands, heels);
    let mut valid = spine.in_reach;
    let mut bend = |root, end, bones, side| {
        joint(root, end, bones, side).unwrap_or_else(|| {
            valid = false;
            mean([root, end])
        })
    };
    let (shoulders, hips) = (spine.shoulders(), spine.hips());
    let body = Body {
        girdle: spine.girdle,
        pelvis: spine.pelvis,
        neck: spine.girdle + spine.up * NECK,
        elbows: both(|s| bend(shoulders[s], hands[s], [UPPER_ARM, FOREARM], -OUTWARD[s])),
        knees: both(|s| bend(hips[s], heels[s], [LEG_BONE; 2], OUTWARD[s])),
        toes: both(|s| heels[s] + feet.heel_to_toe(s, spine.up)),
        hands,
        shoulders,
        hips,
        heels,
    };
    (body, valid)
}

/// The trunk of a stance: all that the move search needs, at half the cost of a body.
pub(crate) struct Spine {
    pub girdle: Vec2,
    pub pelvis: Vec2,
    pub up: Vec2,
    /// Whether every limb's circle cuts the spine's line.
    pub in_reach: bool,
}

impl Spine {
    #[inline]
    pub(crate) fn between(hands: [Vec2; 2], heels: [Vec2; 2]) -> Self {
        let (top, bottom) = (mean(hands), mean(heels));
        let centre = mean([top, bottom]);
        let length = top.distance(bottom);
        let up = if length > COINCIDENT { (top - bottom) / length } else { Vec2::Y };
        let mut in_reach = true;
        let mut cut = |end: Vec2, radius: f32, direction: f32| {
            let aside = up.perp_dot(end - centre);
            let half_chord_squared = radius * radius - aside * aside;
            in_reach &= half_chord_squared >= 0.0;
            up.dot(end - centre) + direction * sqrt(half_chord_squared.max(0.0))
        };
        let shoulder_limit = cut(hands[0], ARM, -1.0).max(cut(hands[1], ARM, -1.0));
        let pelvis_limit = cut(heels[0], LEG, 1.0).min(cut(heels[1], LEG, 1.0));
        let middle = (shoulder_limit + pelvis_limit) / 2.0;
        let girdle = centre + up * (middle + TORSO / 2.0);
        let pelvis = centre + up * (middle - TORSO / 2.0);
        Self { girdle, pelvis, up, in_reach }
    }

    #[inline]
    pub(crate) fn shoulders(&self) -> [Vec2; 2] {
        both(|side| self.girdle - self.up.perp() * (OUTWARD[side] * HALF_SHOULDERS))
    }

    #[inline]
    pub(crate) fn hips(&self) -> [Vec2; 2] {
        both(|side| self.pelvis - self.up.perp() * (OUTWARD[side] * HALF_HIPS))
    }
}

/// Where the circles of two bones cut, on the left of the way from `root` to `end` for a `side`
/// of 1. In between 1 and -1 the joint turns out of the plane, and the bones foreshorten.
pub(crate) fn joint(root: Vec2, end: Vec2, [upper, lower]: [f32; 2], side: f32) -> Option<Vec2> {
    let distance = root.distance(end);
    if distance > upper + lower || distance < (upper - lower).abs().max(COINCIDENT) {
        return None;
    }
    let direction = (end - root) / distance;
    let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
    let aside = sqrt((upper * upper - along * along).max(0.0));
    Some(root + direction * along + direction.perp() * (aside * side))
}

impl Feet {
    pub(crate) fn heel_to_toe(self, side: usize, up: Vec2) -> Vec2 {
        match self {
            Self::Toes => Vec2::new(8.0 * OUTWARD[side], -3.0),
            Self::Heels => up.perp() * (-10.0 * OUTWARD[side]),
        }
    }

    /// Where the heel is when the foot stands on `point`.
    #[inline]
    pub(crate) fn heel_on(self, point: Vec2, side: usize) -> Vec2 {
        match self {
            Self::Toes => point - self.heel_to_toe(side, Vec2::Y),
            Self::Heels => point,
        }
    }
}
