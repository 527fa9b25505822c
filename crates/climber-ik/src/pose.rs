//! Free poses, for when the body does not follow from four points.

use glam::Vec2;
use sim_kit::math::ease;

use crate::body::{ARM, Body, FOREARM, LEG, LEG_BONE, NECK, OUTWARD, TORSO, UPPER_ARM, both, mean};
use crate::config::Feet;
use crate::stance::{Spine, joint};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub pelvis: Vec2,
    /// From pelvis to girdle, as a share of the torso. Shorter than 1 is bent towards the rock.
    pub spine: Vec2,
    pub hands: [Vec2; 2],
    pub heels: [Vec2; 2],
    /// How far bent knees turn out: 1 is flat to the rock, 0 is straight at it.
    pub turnout: f32,
}

impl Pose {
    pub(crate) fn of(body: &Body) -> Self {
        let spine = (body.girdle - body.pelvis) / TORSO;
        Self { pelvis: body.pelvis, spine, hands: body.hands, heels: body.heels, turnout: 1.0 }
    }

    pub(crate) fn blend(&self, other: &Self, t: f32) -> Self {
        let mix = |a: Vec2, b: Vec2| a + (b - a) * t;
        Self {
            pelvis: mix(self.pelvis, other.pelvis),
            spine: mix(self.spine, other.spine),
            hands: both(|side| mix(self.hands[side], other.hands[side])),
            heels: both(|side| mix(self.heels[side], other.heels[side])),
            turnout: sim_kit::math::lerp(self.turnout, other.turnout, t),
        }
    }

    /// The body in this pose. A hand or heel that is out of reach gets as near as it can.
    pub(crate) fn body(&self, feet: Feet) -> Body {
        let (pelvis, girdle) = (self.pelvis, self.pelvis + self.spine * TORSO);
        let up = self.spine.normalize_or(Vec2::Y);
        let spine = Spine { girdle, pelvis, up, in_reach: true };
        let (shoulders, hips) = (spine.shoulders(), spine.hips());
        let hands = both(|side| within(shoulders[side], self.hands[side], ARM));
        let heels = both(|side| within(hips[side], self.heels[side], LEG));
        let knee = |side: usize| {
            let (hip, heel) = (hips[side], heels[side]);
            joint(hip, heel, [LEG_BONE; 2], OUTWARD[side] * self.turnout)
                .unwrap_or(mean([hip, heel]))
        };
        Body {
            girdle,
            pelvis,
            neck: girdle + self.spine * NECK,
            elbows: both(|side| elbow(shoulders[side], hands[side], side)),
            knees: both(knee),
            toes: both(|side| heels[side] + feet.heel_to_toe(side, up)),
            hands,
            shoulders,
            hips,
            heels,
        }
    }
}

fn within(root: Vec2, end: Vec2, reach: f32) -> Vec2 {
    root.move_towards(end, reach)
}

/// An elbow that points outward and down wherever the hand is. It changes sides by turning
/// through the third dimension, so it never jumps.
fn elbow(shoulder: Vec2, hand: Vec2, side: usize) -> Vec2 {
    let pole = Vec2::new(OUTWARD[side], -0.55);
    let facing = (hand - shoulder).normalize_or_zero().perp().dot(pole);
    let flat = joint(shoulder, hand, [UPPER_ARM, FOREARM], (1.8 * facing).clamp(-1.0, 1.0));
    let folded = shoulder + pole * 18.0;
    let openness = ramp(shoulder.distance(hand), 6.0, 24.0);
    folded.lerp(flat.unwrap_or(mean([shoulder, hand])), openness)
}

/// Eases from 0 to 1 as `time` goes from `start` to `end`.
pub(crate) fn ramp(time: f32, start: f32, end: f32) -> f32 {
    ease((time - start) / (end - start))
}

/// The value at `time` of a track of `(time, value)` keys, easing from each to the next.
pub(crate) fn track<T: Copy>(keys: &[(f32, T)], time: f32, mix: impl Fn(&T, &T, f32) -> T) -> T {
    match keys.windows(2).find(|pair| time < pair[1].0) {
        Some(pair) => mix(&pair[0].1, &pair[1].1, ramp(time, pair[0].0, pair[1].0)),
        None => keys[keys.len() - 1].1,
    }
}
