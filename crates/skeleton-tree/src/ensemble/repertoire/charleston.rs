//! Kicks, with the arms swung against them.

use super::manner::{Manner, both_ways};
use super::positions::{
    BACK, BEHIND, FAR_BACK, FRONT, HIGH, LOW, OUT, STAG, SWUNG_AHEAD, SWUNG_BACK, UP_AHEAD, spin,
};
use crate::ensemble::key::{Foot, Key, STAND, UNDER};

const FLICK: Foot = [0.5, -0.4, 0.5, 1.0];
const HIGH_KICK: Foot = [0.0, 0.85, 1.35, 1.0];
const ON: Key = STAND
    .turn(66.0)
    .feet(UNDER, BACK)
    .hips(0.0, 0.06)
    .lean(0.0, 12.0)
    .arms(SWUNG_BACK, SWUNG_AHEAD);
const KICKS: Key = ON
    .feet(UNDER, [0.02, 1.0, 0.75, 1.0])
    .hips(0.0, 0.0)
    .lean(0.0, -12.0)
    .chest(0.0, 6.0, 16.0)
    .arms(UP_AHEAD, BEHIND);
const TAPS: Key = ON
    .feet(FAR_BACK, [0.0, 0.12, 0.0, 0.0])
    .hips(0.0, 0.2)
    .lean(0.0, 38.0)
    .head(0.0, -22.0)
    .arms(UP_AHEAD, BEHIND);
/// A heel flies up behind.
const SKIP: Key = ON
    .feet(UNDER, [0.0, -0.6, 0.62, 1.0])
    .lean(0.0, 16.0)
    .chest(0.0, -18.0, 0.0)
    .arms(BEHIND, UP_AHEAD);
const FLICKS: Key = STAND
    .turn(-28.0)
    .feet(UNDER, FLICK)
    .hips(-0.08, 0.04)
    .lean(-14.0, 8.0)
    .chest(6.0, -4.0, -12.0)
    .head(10.0, 0.0)
    .arms([112.0, 10.0, 160.0, 15.0], [50.0, -10.0, 84.0, 0.0]);
const HANDS: Key = STAND
    .feet(UNDER, [0.46, 0.24, 0.0, 0.0])
    .hips(-0.1, 0.04)
    .lean(-12.0, 0.0)
    .chest(-6.0, -6.0, 0.0)
    .head(12.0, 0.0)
    .arms([122.0, 5.0, 142.0, 10.0], [56.0, 5.0, 74.0, 10.0]);

pub(super) const MANNER: Manner = Manner {
    glide: 0.7,
    looseness: 1.0,
    bounce: 0.04,
    turnout: 24.0,
    groove: both_ways![
        FLICKS.feet(UNDER, [0.3, -0.2, 0.0, 1.0]).arms(LOW, [62.0, 10.0, 146.0, 20.0]),
        FLICKS
    ],
    walk: &[SKIP.feet(FRONT, BACK), SKIP.feet(FRONT, BACK).mirrored()],
    moves: &[
        &[ON, KICKS, ON, TAPS],
        &[FLICKS, FLICKS.mirrored(), FLICKS, FLICKS.mirrored()],
        &[SKIP, KICKS, SKIP, HANDS],
        both_ways![ON.turn(40.0), KICKS.turn(55.0).both(OUT)],
        &[HANDS, HANDS.arms(HIGH, OUT), FLICKS.mirrored(), HANDS.mirrored()],
    ],
    showpieces: &[
        &[
            KICKS.feet(UNDER, HIGH_KICK).both(HIGH),
            ON,
            KICKS.feet(HIGH_KICK, UNDER).both(HIGH),
            TAPS,
        ],
        &[
            HANDS.turn(-30.0),
            spin(FLICKS)[0],
            spin(FLICKS)[1],
            spin(FLICKS)[2],
            HANDS,
            HANDS,
            FLICKS.mirrored(),
            HANDS.mirrored(),
        ],
        &STAG,
    ],
    freeze: HANDS,
};
