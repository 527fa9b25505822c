//! The things that a climber does, each with its own clock.

mod dyno;
mod fall;
mod mantle;
mod pause;
mod plummet;
mod reach;

pub(crate) use dyno::Dyno;
pub(crate) use fall::Fall;
pub(crate) use mantle::Mantle;
pub(crate) use pause::{Pause, PauseKind};
pub(crate) use plummet::Plummet;
pub(crate) use reach::Reach;
use sim_kit::StateHasher;

use crate::state::Phase;

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Keeping still for this many more ticks at normal speed.
    Rest(f32),
    Reach(Reach),
    Pause(Pause),
    Dyno(Dyno),
    Fall(Fall),
    Mantle(Mantle),
}

impl Action {
    pub(crate) fn phase(&self) -> Phase {
        match self {
            Self::Rest(_) => Phase::Rest,
            Self::Reach(_) => Phase::Move,
            Self::Pause(_) => Phase::Chalk,
            Self::Dyno(_) => Phase::Dyno,
            Self::Fall(_) => Phase::Fall,
            Self::Mantle(_) => Phase::Top,
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.phase() as u32);
        match self {
            Self::Rest(left) => hasher.float(*left),
            Self::Reach(reach) => reach.hash(hasher),
            Self::Pause(pause) => pause.hash(hasher),
            Self::Dyno(dyno) => dyno.hash(hasher),
            Self::Fall(fall) => fall.hash(hasher),
            Self::Mantle(mantle) => mantle.hash(hasher),
        }
    }
}
