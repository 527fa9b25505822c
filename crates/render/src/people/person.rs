//! A person's flesh and clothes.

use glam::Vec3;

use super::outfit::{Cut, Dyes, Headwear, Outfit};
use super::silhouette::Silhouette;

/// Where a person's body and head are. Pairs are in any order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trunk {
    pub(crate) hips: [Vec3; 2],
    /// The middle of the spine, and its top.
    pub(crate) waist: Vec3,
    pub(crate) collar: Vec3,
    pub(crate) shoulders: [Vec3; 2],
    /// The top of the neck, the way up from there, and the head's radius.
    pub(crate) neck: Vec3,
    pub(crate) crown: Vec3,
    pub(crate) head_radius: f32,
    pub(crate) facing: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limb {
    Arm,
    Hand,
    Leg,
    Foot,
}

/// A radius at each of some shares of a limb's length.
type Profile = [(f32, f32); 5];
const ARM: Profile = [(0.0, 0.022), (0.2, 0.022), (0.54, 0.015), (0.68, 0.0165), (1.0, 0.009)];
const SLEEVE: Profile = [(0.0, 0.024), (0.2, 0.025), (0.54, 0.021), (0.8, 0.019), (1.0, 0.012)];
const LEG: Profile = [(0.0, 0.047), (0.16, 0.047), (0.5, 0.026), (0.66, 0.03), (1.0, 0.013)];
const TROUSER_LEG: Profile =
    [(0.0, 0.048), (0.16, 0.048), (0.5, 0.031), (0.66, 0.031), (1.0, 0.018)];
const WIDE_LEG: Profile = [(0.0, 0.048), (0.2, 0.047), (0.5, 0.035), (0.85, 0.029), (1.0, 0.017)];

impl Limb {
    /// Adds a bone that lies between two shares of the limb's length.
    pub(crate) fn add_bone(
        self,
        ends: [Vec3; 2],
        shares: [f32; 2],
        dress: (&Outfit, &Dyes),
        to: &mut Silhouette,
    ) {
        let ([start, end], (outfit, dyes)) = (ends, dress);
        let along = |share: f32| start.lerp(end, share);
        let (profile, colour) = match (self, outfit.cut) {
            (Self::Hand, _) => {
                to.stroke([start, along(0.7)], [0.009, 0.012], dyes.skin);
                return to.stroke([along(0.7), along(1.6)], [0.012, 0.004], dyes.skin);
            }
            (Self::Foot, _) => {
                let heel = start + (start - end).normalize_or_zero().with_y(-0.7) * 0.014;
                return to.stroke([heel, along(1.12) + Vec3::Y * 0.01], [0.017, 0.008], dyes.dark);
            }
            (Self::Arm, Cut::Skirt) => (ARM, dyes.skin),
            (Self::Arm, Cut::Trousers) => (ARM, if shares[0] < 0.3 { dyes.top } else { dyes.skin }),
            (Self::Arm, _) => (SLEEVE, dyes.top),
            (Self::Leg, Cut::Skirt) => (LEG, dyes.dark),
            (Self::Leg, Cut::Loose) => (WIDE_LEG, dyes.bottom),
            (Self::Leg, _) => (TROUSER_LEG, dyes.bottom),
        };
        for pair in profile.windows(2) {
            let (from, until) = (pair[0].0.max(shares[0]), pair[1].0.min(shares[1]));
            let radius = |at: f32| {
                pair[0].1 + (pair[1].1 - pair[0].1) * (at - pair[0].0) / (pair[1].0 - pair[0].0)
            };
            if until > from + 1e-3 {
                let ends =
                    [from, until].map(|at| along((at - shares[0]) / (shares[1] - shares[0])));
                to.stroke(ends, [from, until].map(radius), colour);
            }
        }
    }
}

impl Trunk {
    pub(crate) fn pelvis(&self) -> Vec3 {
        self.hips[0].midpoint(self.hips[1])
    }

    pub(super) fn head(&self) -> Vec3 {
        self.neck + (self.crown * 0.75 + self.front() * 0.12) * self.head_radius
    }

    /// The way that the face looks.
    pub(super) fn front(&self) -> Vec3 {
        self.facing.reject_from_normalized(self.crown).normalize_or(Vec3::Z)
    }

    /// Where a belt would be.
    pub(super) fn belt(&self) -> Vec3 {
        self.pelvis().lerp(self.waist, 0.55)
    }

    pub(crate) fn add_to(&self, outfit: &Outfit, dyes: &Dyes, to: &mut Silhouette) {
        let slim = match outfit.cut {
            Cut::Skirt => 0.84,
            Cut::Loose => 1.06,
            _ => 1.0,
        };
        let (belt, across) = (self.belt(), (self.shoulders[1] - self.shoulders[0]) / 2.0);
        let ribs = self.waist.lerp(self.collar, 0.5) + self.facing * 0.008;
        to.at_depth(self.waist.z);
        for hip in self.hips {
            to.stroke(
                [hip + (belt - hip) * 0.1, belt + (hip - self.pelvis()) * 0.4],
                [0.049, 0.043 * slim],
                dyes.bottom,
            );
        }
        to.stroke([self.collar, self.neck + self.crown * 0.01], [0.02, 0.016], dyes.skin);
        for (side, shoulder) in [-1.0, 1.0].into_iter().zip(self.shoulders) {
            let [low, middle, high] =
                [(belt + (self.waist - belt) * 0.45, 0.17), (self.waist, 0.19), (ribs, 0.36)]
                    .map(|(at, out)| at + across * side * out * slim);
            to.stroke([low, middle], [0.046 * slim, 0.046 * slim], dyes.top);
            to.stroke([middle, high], [0.046 * slim, 0.053 * slim], dyes.top);
            to.stroke([high, shoulder], [0.053 * slim, 0.021], dyes.top);
            to.stroke([self.collar.lerp(ribs, 0.02), shoulder], [0.024, 0.021], dyes.top);
        }
        to.at_depth(self.waist.z.max(self.neck.z) + 0.002);
        self.add_head(outfit.headwear, dyes, to);
    }

    fn add_head(&self, headwear: Headwear, dyes: &Dyes, to: &mut Silhouette) {
        let (size, up, front) = (self.head_radius, self.crown, self.front());
        // From the head's middle, in its radii: forwards and up.
        let at = |forward: f32, upward: f32| self.head() + (front * forward + up * upward) * size;
        // A brim is round, so it lies across the view whichever way the head is turned.
        let level = up.cross(Vec3::Z).normalize_or(Vec3::X) * size;
        let brim = |to: &mut Silhouette, width: f32| {
            for side in [-width, width] {
                to.stroke(
                    [at(0.0, 0.48), at(0.0, 0.42) + level * side],
                    [0.2 * size, 0.07 * size],
                    dyes.dark,
                );
            }
        };
        to.stroke([at(0.0, 0.1), at(0.3, -0.52)], [0.8 * size, 0.5 * size], dyes.skin);
        match headwear {
            Headwear::Fedora | Headwear::WideBrim => {
                for side in [-0.3, 0.3] {
                    let ends = [at(0.0, 0.72) + level * side * 1.2, at(0.0, 1.02) + level * side];
                    to.stroke(ends, [0.44 * size, 0.36 * size], dyes.dark);
                }
                brim(to, if headwear == Headwear::Fedora { 1.38 } else { 1.85 });
            }
            Headwear::Cap => {
                to.ball(at(-0.03, 0.32), 0.82 * size, dyes.dark);
                let peak = at(1.45, 0.42) + up.cross(front) * 0.75 * size;
                to.stroke([at(0.4, 0.46), peak], [0.22 * size, 0.08 * size], dyes.dark);
            }
            Headwear::Curls => to.ball(at(-0.2, 0.45), 1.17 * size, dyes.dark),
            Headwear::Bun | Headwear::Ponytail => {
                to.ball(at(-0.12, 0.2), 0.85 * size, dyes.dark);
                if headwear == Headwear::Bun {
                    to.ball(at(-0.5, 1.15), 0.44 * size, dyes.dark);
                }
            }
        }
    }
}
