//! Where the four limbs are, and what they hold.

use glam::Vec2;
use sim_kit::StateHasher;

use crate::body::{Body, Limb, OUTWARD, both, mean};
use crate::config::Feet;
use crate::crag::Crag;
use crate::generator::FIRST_HOLDS;
use crate::stance::solve;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    Air,
    Ground,
    Hold(usize),
}

impl Support {
    pub(crate) fn hold(self) -> Option<usize> {
        if let Self::Hold(id) = self { Some(id) } else { None }
    }

    pub(crate) fn code(self) -> u64 {
        match self {
            Self::Air => 0,
            Self::Ground => 1,
            Self::Hold(id) => id as u64 + 2,
        }
    }
}

/// The arrays are in the order of [`Limb::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footing {
    /// The hands and the heels.
    pub ends: [Vec2; 4],
    pub supports: [Support; 4],
}

impl Footing {
    /// On the ground, with hands on the first holds.
    pub(crate) fn start(crag: &Crag, feet: Feet) -> Self {
        let grip = |point: Vec2| {
            let hold = crag.holds.iter().find(|hold| hold.from == point.to_array());
            hold.map_or(Support::Air, |hold| Support::Hold(hold.id))
        };
        let [left, right] = FIRST_HOLDS;
        let heels = both(|side| feet.heel_on(Vec2::X * (20.0 * OUTWARD[side]), side));
        Self {
            ends: [left, right, heels[0], heels[1]],
            supports: [grip(left), grip(right), Support::Ground, Support::Ground],
        }
    }

    /// Hanging by both hands from one hold.
    pub(crate) fn hanging(hold: usize, hands: [Vec2; 2]) -> Self {
        let below = |x, drop: f32| mean(hands) + Vec2::new(x, -drop);
        Self {
            ends: [hands[0], hands[1], below(-9.0, 164.0), below(9.0, 160.0)],
            supports: [Support::Hold(hold), Support::Hold(hold), Support::Air, Support::Air],
        }
    }

    pub(crate) fn hands(&self) -> [Vec2; 2] {
        [self.ends[0], self.ends[1]]
    }

    pub(crate) fn heels(&self) -> [Vec2; 2] {
        [self.ends[2], self.ends[3]]
    }

    pub(crate) fn with(mut self, limb: Limb, end: Vec2, support: Support) -> Self {
        self.ends[limb.index()] = end;
        self.supports[limb.index()] = support;
        self
    }

    pub(crate) fn has_loose_limb(&self) -> bool {
        self.supports.contains(&Support::Air)
    }

    pub(crate) fn body(&self, feet: Feet) -> Body {
        solve(self.hands(), self.heels(), feet).0
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        for (end, support) in self.ends.iter().zip(self.supports) {
            hasher.floats(&end.to_array());
            hasher.unsigned(support.code());
        }
    }
}
