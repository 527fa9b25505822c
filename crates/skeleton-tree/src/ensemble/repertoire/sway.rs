//! Slow rocking, for when there is no beat.

use super::manner::{Manner, Move, both_ways};
use crate::ensemble::key::{Key, STAND};

const ROCK: Key = STAND
    .feet([0.14, 0.0, 0.0, 0.3], [0.14, 0.0, 0.0, 0.0])
    .hips(0.12, 0.03)
    .turn(14.0)
    .lean(-5.0, 0.0)
    .chest(11.0, 2.0, 10.0)
    .head(8.0, 6.0)
    .arms([16.0, 0.0, 30.0, 30.0], [32.0, 5.0, 52.0, 20.0]);
const ROCKS: Move = both_ways![ROCK];

pub(super) const MANNER: Manner = Manner {
    glide: 1.0,
    looseness: 0.3,
    bounce: 0.0,
    turnout: 28.0,
    groove: ROCKS,
    walk: ROCKS,
    moves: &[ROCKS],
    showpieces: &[ROCKS],
    freeze: STAND,
};
