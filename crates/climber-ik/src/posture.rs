//! What a stance is worth: whether the rules allow it, how awkward it is, and how tiring.

use glam::Vec2;

use crate::body::{ARM, Body, LEG, both, mean};
use crate::footing::{Footing, Support};
use crate::stance::Spine;

/// The cosine of 30 degrees, well inside the 35 that the rules allow.
const LEAST_UPRIGHT: f32 = 0.866;
/// Kept from a limb's full length, so that a path is valid between the points that were tried.
const SPARE_REACH: f32 = 0.25;

/// How awkward a stance is, from 0 up, or `None` if it is out of reach or against the rules.
///
/// Each term is a fault divided by the amount of it that costs one point, squared.
#[inline]
pub(crate) fn awkwardness(footing: &Footing) -> Option<f32> {
    let (hands, heels) = (footing.hands(), footing.heels());
    if hands[0].x > hands[1].x || heels[0].x > heels[1].x {
        return None;
    }
    let spine = Spine::between(hands, heels);
    let highest_heel = heels[0].y.max(heels[1].y);
    if !spine.in_reach || spine.up.y < LEAST_UPRIGHT || highest_heel > spine.pelvis.y - 2.0 {
        return None;
    }
    let (shoulders, hips) = (spine.shoulders(), spine.hips());
    let arms = both(|side| hands[side].distance(shoulders[side]));
    let legs = both(|side| heels[side].distance(hips[side]));
    let (long_arm, short_arm) = (arms[0].max(arms[1]), arms[0].min(arms[1]));
    let (long_leg, short_leg) = (legs[0].max(legs[1]), legs[0].min(legs[1]));
    if long_arm > ARM - SPARE_REACH || long_leg > LEG - SPARE_REACH || short_arm < 8.0 {
        return None;
    }

    let fault = |excess: f32, one_point: f32| {
        let points = excess.max(0.0) * (1.0 / one_point);
        points * points
    };
    let hand_spread = hands[1].x - hands[0].x;
    let heel_spread = heels[1].x - heels[0].x;
    let outside_feet = (heels[0].x - spine.pelvis.x).max(spine.pelvis.x - heels[1].x);
    let lowest_hand = (hands[0].y - shoulders[0].y).min(hands[1].y - shoulders[1].y);
    let lower_heel = if heels[0].y < heels[1].y { heels[0] } else { heels[1] };
    // Two bent legs look like a frog's, so the straighter one is held to a high standard.
    let frog = fault(66.0 - long_leg, 5.5);
    Some(
        frog + fault(spine.up.x.abs(), 0.075)
            + fault((hand_spread - 54.0).abs() - 8.0, 12.0)
            + fault((heel_spread - 32.0).abs() - 8.0, 9.0)
            + fault((lower_heel.x - spine.pelvis.x).abs() - 15.0, 10.0)
            + fault(outside_feet + 2.0, 4.0)
            + fault(6.0 - lowest_hand, 6.0)
            + fault(22.0 - short_arm, 5.0)
            + fault(36.0 - short_leg, 6.0),
    )
}

/// How hard a posture is to hold, from 0 to 1.
pub(crate) fn effort(body: &Body, supports: &[Support; 4]) -> f32 {
    let share = |value: f32, low: f32, high: f32| ((value - low) / (high - low)).clamp(0.0, 1.0);
    let loose = |limbs: &[Support]| limbs.iter().filter(|&&limb| limb == Support::Air).count();
    let reach = |side: usize| body.hands[side].distance(body.shoulders[side]);
    let base: Vec2 = mean(body.heels);
    let stretched = share(reach(0).max(reach(1)), 0.8 * ARM, ARM);
    let off_balance = share((mean(body.hands).x - base.x).abs(), 3.0, 45.0);
    let crouched = share(body.pelvis.y - base.y, 50.0, 20.0);
    let one_armed = [0.0, 0.14, 0.14][loose(&supports[..2])];
    let footless = [0.0, 0.14, 0.5][loose(&supports[2..])];
    (0.1 + 0.26 * stretched + 0.4 * off_balance + 0.25 * crouched + one_armed + footless).min(1.0)
}
