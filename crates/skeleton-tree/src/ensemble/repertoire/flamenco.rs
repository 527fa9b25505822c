//! An arched back, arms that curl overhead, stamps and dead stops.

use super::manner::{Manner, both_ways};
use super::positions::{
    AHEAD, BACK, BEHIND, CROSSED, CROWN, FAR_BACK, FRONT, LOW, ON_HIP, OUT, POINTED, STRAIGHT_UP,
    TOES, UP_AHEAD, spin,
};
use crate::ensemble::key::{Arm, Key, STAND, UNDER};

const CURL: Arm = [138.0, 50.0, 208.0, 45.0];
const SWEPT: Arm = [-52.0, 130.0, -8.0, 110.0];
const CLAP: Arm = [104.0, 62.0, 168.0, 110.0];
const PROUD: Key = STAND
    .turn(58.0)
    .feet([0.0, 0.42, 0.0, 1.0], [0.0, -0.08, 0.0, 0.0])
    .ahead(0.04)
    .lean(0.0, 4.0)
    .chest(0.0, -26.0, -14.0)
    .head(0.0, 10.0)
    .arms(SWEPT, CURL);
const STAMP: Key = PROUD.feet([0.0, -0.3, 0.3, 1.0], UNDER);
const ARCH: Key = PROUD
    .turn(76.0)
    .feet([0.0, 0.34, 0.0, 0.0], FAR_BACK)
    .hips(0.0, 0.2)
    .lean(0.0, -4.0)
    .chest(0.0, -42.0, 0.0)
    .head(0.0, -18.0)
    .arms(BEHIND, STRAIGHT_UP);
const CAPE: Key = STAND
    .feet(POINTED, UNDER)
    .hips(0.1, 0.0)
    .turn(14.0)
    .lean(-4.0, 0.0)
    .chest(-26.0, -8.0, 16.0)
    .head(-10.0, 8.0)
    .arms(LOW, CROWN);
const CLAPS: Key = PROUD.turn(48.0).chest(-8.0, -16.0, 16.0).head(-12.0, 6.0).both(CLAP);
const TURNS: [Key; 3] = spin(STAND.feet(TOES, CROSSED).chest(14.0, -16.0, 0.0).arms(CROWN, OUT));
const PACE: Key = PROUD.feet(FRONT, BACK);

pub(super) const MANNER: Manner = Manner {
    glide: 0.45,
    looseness: 0.15,
    bounce: 0.0,
    turnout: 26.0,
    groove: &[CLAPS, CLAPS.feet(STAMP.feet[0], UNDER).both(UP_AHEAD), CLAPS, PROUD],
    walk: &[PACE, PACE.feet(BACK, FRONT)],
    moves: &[
        &[PROUD, STAMP, PROUD, STAMP, PROUD.both(CURL), STAMP.both(CURL), ARCH, ARCH],
        both_ways![PROUD.turn(35.0).arms(ON_HIP, CROWN), CAPE],
        &[PROUD.arms(SWEPT, AHEAD), PROUD, PROUD.both(CURL), ARCH],
        &[CAPE, CAPE.arms(CROWN, OUT), PROUD.mirrored(), ARCH.mirrored()],
        &[CLAPS, STAMP.both(CLAP), CLAPS, STAMP.both(CLAP), PROUD, STAMP, CAPE, CAPE],
    ],
    showpieces: &[
        &[CAPE.turn(-30.0), TURNS[0], TURNS[1], TURNS[2], ARCH, ARCH, PROUD, PROUD],
        &[
            PROUD,
            PROUD.feet([0.0, 0.5, 0.7, 1.0], UNDER).both(CURL),
            ARCH.hips(0.0, 0.42),
            CAPE.mirrored(),
        ],
    ],
    freeze: ARCH,
};
