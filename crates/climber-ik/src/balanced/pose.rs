//! The few numbers that place a whole body. Any blend of two poses is a pose.
//!
//! z is out from the wall. Limbs are numbered as in [`Limb::ALL`](crate::body::Limb::ALL).

use core::array::from_fn;

use glam::{Vec2, Vec3};
use sim_kit::StateHasher;
use sim_kit::math::lerp;

use super::build::{Build, FOOT};
use crate::body::{OUTWARD, both};
use crate::config::Feet;

/// Rounds of [`Pose::fit`] that leave no error to be seen.
pub(super) const THOROUGHLY: u32 = 80;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub pelvis: Vec3,
    /// Directions: up the spine, and from left to right across the hips and the shoulders.
    pub spine: Vec3,
    pub hips: Vec3,
    pub chest: Vec3,
    /// The hands, and the parts of the feet that stand.
    pub ends: [Vec3; 4],
    /// The direction from each toe to its heel.
    pub soles: [Vec3; 2],
    /// Where each knee points: -1 is left, 0 is at the wall and 1 is right.
    pub knees: [f32; 2],
    /// How far the top of the head is tipped.
    pub nod: Vec3,
}

impl Pose {
    /// Upright, with the arms hanging, and the feet on either side of a point.
    pub(super) fn standing(at: Vec3, build: &Build) -> Self {
        let soles = both(|side| Vec3::new(-0.3 * OUTWARD[side], 0.33, 0.9).normalize());
        let heel = if build.feet == Feet::Toes { soles[0] * FOOT } else { Vec3::ZERO };
        let pelvis = at + Vec3::new(0.0, heel.y + build.longest(2) - 0.6, heel.z);
        let hang = build.torso - 0.96 * build.longest(0);
        let hands = both(|side| pelvis + Vec3::new(19.0 * OUTWARD[side], hang, -5.0));
        Self {
            pelvis,
            spine: Vec3::Y,
            hips: Vec3::X,
            chest: Vec3::X,
            ends: [hands[0], hands[1], at - Vec3::X * 15.0, at + Vec3::X * 15.0],
            soles,
            knees: [-0.3, 0.3],
            nod: Vec3::ZERO,
        }
    }

    /// What two poses share stays exactly where it is.
    pub(super) fn blend(&self, other: &Self, t: f32) -> Self {
        let mix = |a: Vec3, b: Vec3| a + (b - a) * t;
        let turn = |a: Vec3, b: Vec3| mix(a, b).normalize_or(b);
        Self {
            pelvis: mix(self.pelvis, other.pelvis),
            spine: turn(self.spine, other.spine),
            hips: turn(self.hips, other.hips),
            chest: turn(self.chest, other.chest),
            ends: from_fn(|limb| mix(self.ends[limb], other.ends[limb])),
            soles: both(|side| turn(self.soles[side], other.soles[side])),
            knees: both(|side| lerp(self.knees[side], other.knees[side], t)),
            nod: mix(self.nod, other.nod),
        }
    }

    pub(super) fn shifted(&self, by: Vec3) -> Self {
        Self { pelvis: self.pelvis + by, ends: self.ends.map(|end| end + by), ..*self }
    }

    pub(super) fn looking_at(&self, point: Vec2) -> Self {
        let way = (point - self.pelvis.truncate() - Vec2::Y * 62.0) / Vec2::new(45.0, 60.0);
        let way = way.clamp(Vec2::NEG_ONE, Vec2::ONE);
        Self { nod: Vec3::new(way.x * (0.1 - 0.3 * way.y), 0.0, 0.5 * way.y), ..*self }
    }

    pub(super) fn girdle(&self, build: &Build) -> Vec3 {
        self.pelvis + self.spine * build.torso
    }

    /// The centre of mass. A leg that is held out takes it along.
    pub(super) fn centre(&self, build: &Build) -> Vec3 {
        let legs = self.ends[2] + self.ends[3] - 2.0 * self.pelvis;
        self.pelvis + self.spine * (0.4 * build.torso) + legs * 0.07
    }

    /// A limb's shoulder or hip.
    #[inline]
    pub(super) fn root(&self, limb: usize, build: &Build) -> Vec3 {
        match limb {
            0 | 1 => self.girdle(build) + self.chest * (OUTWARD[limb] * build.half_shoulders),
            _ => self.pelvis + self.hips * (OUTWARD[limb - 2] * build.half_hips),
        }
    }

    /// A limb's hand or heel.
    #[inline]
    pub(super) fn tip(&self, limb: usize, build: &Build) -> Vec3 {
        let is_on_toe = limb >= 2 && build.feet == Feet::Toes;
        self.ends[limb] + if is_on_toe { self.soles[limb - 2] * FOOT } else { Vec3::ZERO }
    }

    /// How far a limb is stretched, where 1 is straight.
    pub(super) fn stretch(&self, limb: usize, build: &Build) -> f32 {
        self.tip(limb, build).distance(self.root(limb, build)) / build.longest(limb)
    }

    /// How far a limb's root would have to move for the limb to reach, if at all.
    #[inline]
    fn shortfall(&self, limb: usize, build: &Build) -> Option<Vec3> {
        let way = self.tip(limb, build) - self.root(limb, build);
        let length = way.length().max(1e-3);
        let excess = length - length.max(build.shortest(limb)).min(build.longest(limb));
        (excess.abs() > 0.01).then(|| way * (excess / length))
    }

    /// Brings a limb that holds nothing within its reach.
    pub(super) fn slacken(&mut self, limb: usize, build: &Build) {
        self.ends[limb] -= self.shortfall(limb, build).unwrap_or_default();
    }

    /// Lets each limb in turn draw the trunk towards its end, which shifts, leans and tilts it
    /// (position-based dynamics, Müller and others, 2007). Returns the last round's worst error.
    pub(super) fn fit(&mut self, build: &Build, rounds: u32) -> f32 {
        let mut worst = 0.0_f32;
        for _ in 0..rounds {
            worst = 0.0;
            for limb in 0..4 {
                let Some(pull) = self.shortfall(limb, build) else { continue };
                worst = worst.max(pull.abs().max_element());
                let (shift, lean, across, half) = match limb {
                    0 | 1 => (0.7, 0.4, &mut self.chest, build.half_shoulders),
                    _ => (1.0, -0.4, &mut self.hips, build.half_hips),
                };
                *across =
                    (*across + pull * (0.08 * OUTWARD[limb % 2] / half)).normalize_or(Vec3::X);
                self.spine = (self.spine + pull * (lean / build.torso)).normalize_or(Vec3::Y);
                self.pelvis += pull * shift;
            }
            if worst == 0.0 {
                break;
            }
        }
        worst
    }

    pub(super) fn fitted(mut self, build: &Build) -> Self {
        self.fit(build, THOROUGHLY);
        self
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        let trunk = [self.pelvis, self.spine, self.hips, self.chest, self.nod];
        for vector in trunk.iter().chain(&self.ends).chain(&self.soles) {
            hasher.floats(&vector.to_array());
        }
        hasher.floats(&self.knees);
    }
}
