//! The way that a limb takes from one hold to the next.

use glam::Vec2;

use crate::body::{Limb, OUTWARD};
use crate::footing::{Footing, Support};
use crate::posture::awkwardness;

/// One limb's move to a hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub limb: Limb,
    pub hold: usize,
    /// Where the hand or the heel ends up.
    pub end: Vec2,
}

/// The curve that a hand or heel follows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    limb: Limb,
    from: Vec2,
    to: Vec2,
    /// How far the middle is from the straight line.
    bow: Vec2,
}

impl Path {
    /// A hand swings out, clear of its shoulder. A foot swings in, which carries the hips over
    /// the foot that stays.
    pub(crate) fn bowed(footing: &Footing, limb: Limb, to: Vec2) -> Self {
        let from = footing.ends[limb.index()];
        let (length, outward) = (from.distance(to), OUTWARD[limb.side()]);
        let sideways = if limb.is_hand() {
            (0.14 * length).min(9.0)
        } else {
            let spread = ((from.x + to.x) / 2.0 - footing.ends[limb.index() ^ 1].x).abs();
            -(0.2 * length).min(0.3 * spread)
        };
        Self { limb, from, to, bow: Vec2::new(sideways * outward, (0.1 * length).min(5.0)) }
    }

    pub(crate) fn straight(footing: &Footing, limb: Limb, to: Vec2) -> Self {
        Self { limb, from: footing.ends[limb.index()], to, bow: Vec2::ZERO }
    }

    pub(crate) fn footing_at(&self, footing: &Footing, t: f32) -> Footing {
        let end = self.from + (self.to - self.from) * t + self.bow * (4.0 * t * (1.0 - t));
        footing.with(self.limb, end, Support::Air)
    }

    /// Whether the rules hold on the way, tried where it divides into `pieces`.
    pub(crate) fn is_clear(&self, footing: &Footing, pieces: u32) -> bool {
        let at = |point: u32| self.footing_at(footing, point as f32 / pieces as f32);
        (1..pieces).all(|point| awkwardness(&at(point)).is_some())
    }
}
