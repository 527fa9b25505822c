//! The lengths of a body's bones.

use crate::body::{ARM, FOREARM, HALF_HIPS, HALF_SHOULDERS, LEG, LEG_BONE, TORSO, UPPER_ARM};

/// In centimetres.
pub(crate) const USUAL_STATURE: f32 = 175.0;
/// The usual body's height, and its span from fingertip to fingertip.
const SPAN: f32 = 150.0;

/// A centimetre in the units that are reported. The usual climber is 175 cm, or 150 units, tall.
pub const CENTIMETRE: f32 = SPAN / USUAL_STATURE;

/// The lengths of a body's bones, in the units that are reported. The neck, head and feet are in
/// proportion to the leg and torso together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proportions {
    /// From shoulder to elbow.
    pub upper_arm: f32,
    /// From the elbow to where the hand grips.
    pub forearm: f32,
    /// From hip to knee.
    pub upper_leg: f32,
    /// From knee to heel.
    pub lower_leg: f32,
    /// From pelvis to girdle.
    pub torso: f32,
    /// From one shoulder to the other.
    pub shoulders: f32,
    /// From one hip to the other.
    pub hips: f32,
}

impl Proportions {
    /// The body of a climber with this stature and arm span, both in centimetres.
    pub fn of(stature: f32, arm_span: f32) -> Self {
        let size = stature / USUAL_STATURE;
        let arm = size + (arm_span - stature) * CENTIMETRE / (2.0 * ARM);
        Self {
            upper_arm: UPPER_ARM * arm,
            forearm: FOREARM * arm,
            upper_leg: LEG_BONE * size,
            lower_leg: LEG_BONE * size,
            torso: TORSO * size,
            shoulders: 2.0 * HALF_SHOULDERS * size,
            hips: 2.0 * HALF_HIPS * size,
        }
    }

    /// How large it is, where the usual body is 1.
    pub(crate) fn size(&self) -> f32 {
        (self.upper_leg + self.lower_leg + self.torso) / (LEG + TORSO)
    }

    pub(crate) fn lengths(&self) -> [f32; 7] {
        let Self { upper_arm, forearm, upper_leg, lower_leg, torso, shoulders, hips } = *self;
        [upper_arm, forearm, upper_leg, lower_leg, torso, shoulders, hips]
    }
}
