//! The things that a balanced climber does. Each gives a pose for any time since it began.

mod fall;
mod leap;
mod mantle;
mod pause;
mod reach;

pub(super) use fall::Fall;
pub(super) use leap::Leap;
pub(super) use mantle::Mantle;
pub(super) use pause::Pause;
pub(super) use reach::Reach;
use sim_kit::StateHasher;

use super::build::Build;
use super::pose::Pose;
use crate::pose::ramp;
use crate::state::Phase;

/// The ticks that sinking onto a straight arm takes.
const SETTLING: f32 = 26.0;

#[derive(Clone, Debug)]
pub(super) enum Motion {
    /// Settling into a pose, and staying for at least so many ticks in all.
    Rest(Pose, f32),
    Reach(Reach),
    Pause(Pause),
    Leap(Leap),
    Fall(Fall),
    Mantle(Mantle),
}

impl Motion {
    pub(super) fn phase(&self) -> Phase {
        match self {
            Self::Rest(..) => Phase::Rest,
            Self::Reach(_) => Phase::Move,
            Self::Pause(_) => Phase::Chalk,
            Self::Leap(_) => Phase::Dyno,
            Self::Fall(_) => Phase::Fall,
            Self::Mantle(_) => Phase::Top,
        }
    }

    /// The pose at a time. `start` is the pose that it began in.
    pub(super) fn pose(&self, start: &Pose, time: f32, build: &Build) -> Pose {
        match self {
            Self::Rest(pose, ticks) => start.blend(pose, ramp(time, 0.0, ticks.min(SETTLING))),
            Self::Reach(reach) => reach.pose(start, time),
            Self::Pause(pause) => pause.pose(start, time, build),
            Self::Leap(leap) => leap.pose(start, time, build),
            Self::Fall(fall) => fall.pose(start, time, build),
            Self::Mantle(mantle) => mantle.pose(start, time, build),
        }
    }

    pub(super) fn is_over(&self, time: f32) -> bool {
        match self {
            Self::Rest(_, ticks) => time >= *ticks,
            Self::Reach(reach) => time >= reach.ticks,
            Self::Pause(pause) => time >= pause.ticks(),
            Self::Leap(leap) => time >= leap.ticks(),
            Self::Fall(fall) => fall.is_over(),
            Self::Mantle(_) => false,
        }
    }

    /// What does not follow from the first pose and the footings.
    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.phase() as u32);
        match self {
            Self::Rest(pose, ticks) => {
                pose.hash(hasher);
                hasher.float(*ticks);
            }
            Self::Reach(reach) => {
                hasher.floats(&[reach.limb as f32, reach.ticks, reach.aim.x, reach.aim.y]);
                hasher.unsigned(reach.failure.map_or(0, |cause| cause as u32 + 1));
            }
            Self::Pause(pause) => hasher.bytes(&[pause.kind as u8, pause.hand as u8]),
            Self::Leap(leap) => hasher.unsigned(leap.misses),
            Self::Fall(fall) => fall.hash(hasher),
            Self::Mantle(_) => {}
        }
    }
}
