//! What a climber shows of itself.

use alloc::vec::Vec;

use serde::Serialize;

use crate::body::{Joints, Limb};
use crate::crag::Hold;

pub(crate) const FALLS_ALLOWED: u32 = 3;

/// What the climber is doing.
///
/// With the square posture, in `Rest` and `Move` the body is the [`Stance`](crate::Stance) of its
/// hands and heels. In the others it is posed freely, and bones may foreshorten. With the balanced
/// posture, bones keep their lengths in three dimensions throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Keeping still between moves.
    Rest,
    /// Taking one limb to another hold.
    Move,
    /// Pausing with one hand off, to chalk up, shake out or clip the rope.
    Chalk,
    /// Leaping, from the wind-up to the end of the swing.
    Dyno,
    /// Falling, until back on holds.
    Fall,
    /// Climbing over the top, and standing on it.
    Top,
}

/// A detail of the phase, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gesture {
    /// Going for a hold.
    #[non_exhaustive]
    Reaching {
        /// The limb that moves; the left hand, in a dyno.
        limb: Limb,
        /// Where its hand or foot is going.
        to: [f32; 2],
    },
    /// Dipping into the chalk bag.
    #[non_exhaustive]
    Chalking {
        /// The hand in the bag.
        hand: Limb,
    },
    /// Pulling up rope to clip it.
    #[non_exhaustive]
    Clipping {
        /// The hand with the rope.
        hand: Limb,
        /// Where the protection is.
        at: [f32; 2],
    },
    /// Hanging on the rope.
    Hanging,
    /// Standing on the top.
    Celebrating,
}

/// The id of the hold that each limb is on, or `None` in the air or on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grips {
    /// What the left hand is on.
    pub left_hand: Option<usize>,
    /// What the right hand is on.
    pub right_hand: Option<usize>,
    /// What the left foot is on.
    pub left_foot: Option<usize>,
    /// What the right foot is on.
    pub right_foot: Option<usize>,
}

/// A view of the climber and the crag.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct State<'a> {
    /// Steps taken so far.
    pub tick: u64,
    /// Which crag this is, from 0.
    pub crag: u32,
    /// What the climber is doing.
    pub phase: Phase,
    /// The energy left, from 0 to 1.
    pub energy: f32,
    /// How hard the present posture is, from 0 to 1.
    pub effort: f32,
    /// Falls on this crag. The third ends it.
    pub falls: u32,
    /// False if the body is a stance that the limbs cannot reach.
    pub valid: bool,
    /// Where the body is.
    pub joints: Joints,
    /// How far each joint is out from the wall, towards the viewer. A knee or an elbow may go a
    /// little below 0. The square posture is flat, and has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depths: Option<Joints<f32>>,
    /// The place of the last [`Event::Stuck`] on this crag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck_at: Option<[f32; 2]>,
    /// What it holds.
    pub grips: Grips,
    /// The crag's holds, by id. The last is the top.
    #[serde(skip)]
    pub holds: &'a [Hold],
    /// Whether there is a rope.
    #[serde(skip)]
    pub roped: bool,
    /// The points that the rope is clipped to, from the ground up.
    #[serde(skip)]
    pub protection: &'a [[f32; 2]],
    /// What the climber is doing within the phase, when there is more to tell.
    #[serde(skip)]
    pub gesture: Option<Gesture>,
    /// The ticks until the next crag, once that is known: on the way over the top, and once the
    /// last fall is held. It is 1 on a crag's last tick.
    #[serde(skip)]
    pub ticks_to_next_crag: Option<u32>,
    /// Another name for `ticks_to_next_crag`.
    #[serde(skip)]
    #[doc(hidden)]
    pub ticks_left: Option<u32>,
}

/// Why the climber fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FallCause {
    /// No energy was left.
    Exhausted,
    /// There was no move to make, and nothing to leap for.
    Stuck,
}

/// Something that happened during a tick. Holds are given by their index in [`State::holds`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The climber stands at the foot of a new crag.
    #[non_exhaustive]
    Crag {
        /// The height of its top.
        height: f32,
        /// Its holds, by id.
        holds: Vec<Hold>,
    },
    /// A limb arrived at a hold.
    #[non_exhaustive]
    Move {
        /// Which limb.
        limb: Limb,
        /// The hold that it left, or `None` for the air or the ground.
        from: Option<usize>,
        /// The hold that it took.
        to: usize,
        /// How far it rose.
        gain: f32,
    },
    /// The climber began to wind up for a leap.
    #[non_exhaustive]
    Dyno {
        /// The hold aimed at.
        hold: usize,
    },
    /// The climber came off.
    #[non_exhaustive]
    Fall {
        /// Why.
        cause: FallCause,
    },
    /// Both hands are on the top.
    Top,
    /// A hand move began in which one leg is held out, off the holds, as a counterweight.
    #[non_exhaustive]
    Flag {
        /// The foot that is held out.
        limb: Limb,
    },
    /// A hand move began with one knee turned in and down, to bring that hip to the wall.
    #[non_exhaustive]
    DropKnee {
        /// The foot under that knee.
        limb: Limb,
    },
    /// A foot arrived at a hold near the height of the hips.
    #[non_exhaustive]
    HighStep {
        /// That foot.
        limb: Limb,
    },
    /// A hand joined the other on its hold.
    #[non_exhaustive]
    Match {
        /// The hand that came second.
        limb: Limb,
    },
    /// The climber began to shake out an arm, hanging from a jug by the other.
    #[non_exhaustive]
    ShakeOut {
        /// The hand that is shaken.
        limb: Limb,
    },
    /// The balanced climber found no way on, or fell for the last time. It follows the `Fall`.
    #[non_exhaustive]
    Stuck {
        /// The farthest hold that a hand was on, or `None` if none could be reached.
        hold: Option<usize>,
        /// Where that is, or else the place on the ground.
        at: [f32; 2],
    },
}
