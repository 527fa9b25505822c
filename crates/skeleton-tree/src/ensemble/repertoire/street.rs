//! Low and long, with a deep bounce.

use super::manner::{Manner, both_ways};
use super::positions::{
    AHEAD, BEHIND, HIGH, KNEE_UP, LOW, LUNGE, OUT, STAG, STEP, SWUNG_AHEAD, SWUNG_BACK, UP_AHEAD,
    spin,
};
use crate::ensemble::key::{Key, STAND, UNDER};

const SIDE: Key = STAND.turn(70.0);
const RUN: Key = SIDE
    .feet([0.0, 0.42, 0.0, 0.0], [0.0, -0.55, 0.0, 0.9])
    .hips(0.0, 0.2)
    .lean(0.0, 18.0)
    .chest(0.0, 8.0, 0.0)
    .arms(SWUNG_BACK, SWUNG_AHEAD);
const PULL: Key =
    RUN.feet(UNDER, KNEE_UP).hips(0.0, 0.03).lean(0.0, 6.0).arms(SWUNG_AHEAD, SWUNG_BACK);
/// It leans right back, with one heel out ahead.
const LEAN: Key = SIDE
    .feet([0.0, -0.16, 0.0, 0.0], [0.0, 0.62, 0.0, 0.0])
    .hips(0.0, 0.22)
    .lean(0.0, -20.0)
    .chest(0.0, 2.0, 14.0)
    .head(0.0, 16.0)
    .arms(SWUNG_BACK, AHEAD);
const ROCK: Key = LUNGE
    .turn(30.0)
    .hips(0.26, 0.28)
    .lean(12.0, 12.0)
    .chest(12.0, 10.0, 14.0)
    .head(6.0, 8.0)
    .arms([66.0, -20.0, 24.0, 20.0], [70.0, 20.0, 150.0, 50.0]);
const DAB: Key = LUNGE
    .hips(0.3, 0.32)
    .chest(14.0, 14.0, 10.0)
    .head(18.0, 26.0)
    .arms([132.0, -12.0, 132.0, -12.0], [88.0, 40.0, 118.0, 170.0]);
const KICK: Key = SIDE
    .feet(UNDER, [0.0, 0.9, 0.5, 0.2])
    .hips(0.0, 0.14)
    .lean(0.0, -14.0)
    .chest(0.0, 22.0, 0.0)
    .arms(AHEAD, BEHIND);
const FLOOR: Key = STAND
    .turn(14.0)
    .feet([0.2, 0.0, 0.0, 0.7], [0.9, 0.2, 0.0, 0.3])
    .hips(-0.2, 0.68)
    .lean(-36.0, 18.0)
    .chest(-14.0, 4.0, 0.0)
    .arms([58.0, 10.0, 56.0, 10.0], HIGH);
const STRIDE: Key = STEP.hips(0.0, 0.14).lean(0.0, 18.0).chest(6.0, 8.0, -22.0);

pub(super) const MANNER: Manner = Manner {
    glide: 0.55,
    looseness: 0.8,
    bounce: 0.06,
    turnout: 24.0,
    groove: both_ways![ROCK, ROCK.hips(0.2, 0.18).arms(LOW, [100.0, 20.0, 120.0, 30.0])],
    walk: &[STRIDE, STRIDE.mirrored()],
    moves: &[
        &[RUN, PULL, RUN.mirrored().turn(70.0), PULL.mirrored().turn(70.0)],
        &[LEAN, RUN.lean(0.0, 34.0).both(BEHIND), LEAN, KICK],
        both_ways![PULL.turn(45.0).arms(UP_AHEAD, SWUNG_BACK), ROCK],
        &[ROCK.arms(LOW, HIGH), ROCK.mirrored(), DAB, DAB.hips(0.24, 0.24)],
        &[KICK, RUN, LEAN.arms(BEHIND, UP_AHEAD), LEAN],
    ],
    showpieces: &[
        &[ROCK, FLOOR, PULL.turn(-40.0), FLOOR.mirrored()],
        &[
            ROCK.both(OUT).turn(-40.0),
            spin(PULL)[0],
            spin(PULL)[1],
            spin(PULL)[2],
            DAB,
            DAB,
            LEAN,
            LEAN,
        ],
        &STAG,
    ],
    freeze: DAB,
};
