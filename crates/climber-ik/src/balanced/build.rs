//! A body, measured against its own size.

use crate::config::Feet;
use crate::proportions::Proportions;

/// From heel to toe.
pub(super) const FOOT: f32 = 13.0;

/// The balanced climber works in units that grow with the body, so that one set of distances
/// suits a child and a giant. Only reports are in the world's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    /// The world's units to one of these.
    pub size: f32,
    /// The upper and the lower bone.
    pub arm: [f32; 2],
    pub leg: [f32; 2],
    pub torso: f32,
    pub half_shoulders: f32,
    pub half_hips: f32,
    pub feet: Feet,
}

impl Build {
    pub(super) fn new(proportions: &Proportions, feet: Feet) -> Self {
        let size = proportions.size();
        let [upper_arm, forearm, upper_leg, lower_leg, torso, shoulders, hips] =
            proportions.lengths().map(|length| length / size);
        let (arm, leg) = ([upper_arm, forearm], [upper_leg, lower_leg]);
        Self { size, arm, leg, torso, half_shoulders: shoulders / 2.0, half_hips: hips / 2.0, feet }
    }

    pub(super) fn bones(&self, limb: usize) -> [f32; 2] {
        if limb < 2 { self.arm } else { self.leg }
    }

    /// How far a limb goes: a little short of locked.
    pub(super) fn longest(&self, limb: usize) -> f32 {
        let [upper, lower] = self.bones(limb);
        0.992 * (upper + lower)
    }

    /// How far it folds.
    pub(super) fn shortest(&self, limb: usize) -> f32 {
        let [upper, lower] = self.bones(limb);
        (upper - lower).abs() + 0.4 * upper.min(lower)
    }
}
