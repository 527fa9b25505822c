//! What the limbs are on, and how hard that is to hold.

use glam::{Vec2, Vec3};

use super::build::Build;
use super::pose::Pose;
use crate::crag::Shape;

/// A place for a hand or a foot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub point: Vec2,
    pub shape: Shape,
    pub pull: Vec2,
    /// How much it gives a hand, where the best jug is 1.
    pub quality: f32,
}

/// For each limb, unless it is in the air.
pub(super) type Contacts = [Option<Contact>; 4];

impl Contact {
    pub(super) fn jug(point: Vec2) -> Self {
        Self { point, shape: Shape::Jug, pull: Vec2::NEG_Y, quality: 1.0 }
    }

    /// Where a limb's end is when it is on it.
    pub(super) fn end(&self) -> Vec3 {
        self.point.extend(3.0)
    }

    /// 1 when the weight hangs right along its pull, and 0 where the hand would come off.
    pub(super) fn alignment(&self, centre: Vec3) -> f32 {
        // The cosines of 80, 65 and 50 degrees.
        let limit = match self.shape {
            Shape::Jug => 0.174,
            Shape::Sloper => 0.643,
            _ => 0.423,
        };
        ((centre.truncate() - self.point).normalize_or_zero().dot(self.pull) - limit)
            / (1.0 - limit)
    }
}

pub(super) fn without(mut contacts: Contacts, limb: usize) -> Contacts {
    contacts[limb] = None;
    contacts
}

/// The share of the body's weight that the feet cannot take: more, the farther the centre of mass
/// is beside them or out from the wall.
fn load_on_arms(centre: Vec3, contacts: &Contacts) -> f32 {
    let (a, b, on_one_foot) = match (contacts[2], contacts[3]) {
        (Some(a), Some(b)) => (a.point, b.point, 0.0),
        (Some(a), None) | (None, Some(a)) => (a.point, a.point, 0.06),
        (None, None) => return 1.0,
    };
    let beside = (a.x.min(b.x) - centre.x).max(centre.x - a.x.max(b.x)).max(0.0);
    let out = if a.y.min(b.y) > 0.0 { 0.13 + (centre.z - 14.0).max(0.0) / 110.0 } else { 0.0 };
    (out + on_one_foot + beside / 90.0).min(1.0)
}

/// How hard a pose is to hold, from 0 to 1: the load on the arms, which counts for more on a bent
/// arm, on a poor hold, and across a hold's pull.
pub(super) fn effort(pose: &Pose, contacts: &Contacts, build: &Build) -> f32 {
    let centre = pose.centre(build);
    let strength = |hand: usize| {
        contacts[hand].map_or(0.0, |hold| {
            let bend = ((0.97 - pose.stretch(hand, build)) * 2.5).clamp(0.0, 1.0);
            hold.quality * (0.6 + 0.4 * hold.alignment(centre).max(0.0)) / (1.0 + 0.7 * bend)
        })
    };
    let (left, right) = (strength(0), strength(1));
    let arms = left.max(right) + 0.5 * left.min(right);
    (load_on_arms(centre, contacts) / arms.max(0.3)).min(1.0)
}
