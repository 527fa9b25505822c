//! What the climber remembers of the moves and falls on this crag.

use glam::Vec2;
use sim_kit::StateHasher;

use crate::body::Limb;
use crate::crag::Crag;
use crate::footing::Support;

/// How many of the latest moves may not be made again.
const REMEMBERED: usize = 10;
/// After this many moves that get no higher, there is no move worth making.
const MOST_MOVES_WITHOUT_GAIN: u32 = 6;

/// What the climber has learnt on this crag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    /// The latest moves as limb, from and to, newest first.
    moves: [Option<(Limb, Support, usize)>; REMEMBERED],
    /// The gains of the latest moves since a dyno or fall, newest first.
    gains: [Option<f32>; 5],
    /// The holds that led to the last fall.
    pub penalized: [Option<usize>; REMEMBERED],
    /// The side of the route that this try favours: -1 or 1.
    pub side: f32,
    /// Where the hands were when the climber last fell for want of a move.
    dead_end: Option<Vec2>,
    /// Height lost since the best point of this try, and the moves made since that point.
    setback: (f32, u32),
}

impl Memory {
    pub(crate) fn favouring(side: f32) -> Self {
        Self { side, ..Self::default() }
    }

    pub(crate) fn note_move(&mut self, limb: Limb, from: Support, to: usize, gain: f32) {
        self.moves.rotate_right(1);
        self.moves[0] = Some((limb, from, to));
        self.gains.rotate_right(1);
        self.gains[0] = Some(gain);
        let (lost, moves) = self.setback;
        self.setback = if gain > lost + 1.0 { (0.0, 0) } else { (lost - gain, moves + 1) };
    }

    /// After a dyno or a fall, earlier gains no longer count.
    pub(crate) fn forget_gains(&mut self) {
        (self.gains, self.setback) = Default::default();
    }

    /// The next try takes the other side of the route, unless that leads back to a dead end.
    pub(crate) fn note_fall(&mut self, crag: &Crag, hands: Vec2, is_stuck: bool) {
        let dead_end = if is_stuck { Some(hands) } else { self.dead_end };
        let avoided = dead_end.filter(|end| end.y > hands.y - 30.0).unwrap_or(hands);
        let side = if avoided.x < crag.middle(avoided.y) { 1.0 } else { -1.0 };
        let penalized = self.moves.map(|made| made.map(|(_, _, to)| to));
        *self = Self { penalized, dead_end, ..Self::favouring(side) };
    }

    /// Whether the last five moves together lost height.
    pub(crate) fn is_losing_height(&self) -> bool {
        self.gains.iter().copied().sum::<Option<f32>>().is_some_and(|gain| gain < 0.0)
    }

    /// Whether it is losing height, or many moves have gained none.
    pub(crate) fn is_stalled(&self) -> bool {
        self.is_losing_height() || self.setback.1 >= MOST_MOVES_WITHOUT_GAIN
    }

    pub(crate) fn last_limb(&self) -> Option<Limb> {
        self.moves[0].map(|(limb, ..)| limb)
    }

    /// Whether one of the latest moves took the same limb from the same hold to the same hold.
    pub(crate) fn is_repeat(&self, limb: Limb, from: Support, to: usize) -> bool {
        from.hold().is_some() && self.moves.contains(&Some((limb, from, to)))
    }

    /// Whether it is a repeat, other than along one ledge or crack.
    pub(crate) fn forbids(&self, limb: Limb, from: Support, to: usize) -> bool {
        from != Support::Hold(to) && self.is_repeat(limb, from, to)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        for made in self.moves {
            let code = |(limb, from, to): (Limb, Support, usize)| {
                [limb as u64 + 1, from.code(), to as u64]
            };
            made.map_or([0; 3], code).into_iter().for_each(|part| hasher.unsigned(part));
        }
        hasher.floats(&self.gains.map(|gain| gain.unwrap_or(f32::NAN)));
        self.penalized
            .iter()
            .for_each(|hold| hasher.unsigned(hold.map_or(u32::MAX, |id| id as u32)));
        let dead_end = self.dead_end.unwrap_or_default();
        hasher.floats(&[self.side, dead_end.x, dead_end.y, self.setback.0]);
        hasher.unsigned(self.setback.1);
    }
}
