//! On the toes, with round arms, high legs and turns.

use super::manner::{Manner, both_ways};
use super::positions::{
    AHEAD, BACK, BEHIND, CROSSED, CROWN, FAR_BACK, FRONT, HIGH, HOOP, LOW, OUT, POINTED, SIDE_HIGH,
    TOES, UP_AHEAD, spin,
};
use crate::ensemble::key::{Foot, Key, STAND, UNDER};

const TUCKED: Foot = [0.0, -0.04, 0.5, 1.0];
const BACK_HIGH: Foot = [0.04, -1.15, 1.1, 1.0];
const PLIE: Key = STAND
    .turn(30.0)
    .feet(CROSSED, UNDER)
    .hips(0.0, 0.09)
    .chest(10.0, 4.0, 0.0)
    .head(10.0, 6.0)
    .both(LOW);
const RISE: Key =
    STAND.feet(TOES, TOES).hips(0.0, -0.22).both(CROWN).chest(0.0, -8.0, 0.0).head(0.0, -10.0);
const REACH: Key = STAND
    .feet(POINTED, UNDER)
    .hips(0.08, -0.03)
    .lean(-6.0, 0.0)
    .chest(-24.0, 0.0, 0.0)
    .head(-10.0, 0.0)
    .arms(OUT, CROWN);
const PASSE: Key = RISE.feet(TOES, TUCKED).hips(-0.05, -0.22);
const LINE: Key = STAND
    .turn(80.0)
    .feet([0.0, 0.05, 0.0, 0.5], BACK_HIGH)
    .hips(0.0, -0.16)
    .lean(0.0, 52.0)
    .chest(0.0, -30.0, 0.0)
    .head(0.0, -22.0)
    .arms([128.0, 84.0, 132.0, 88.0], [-70.0, 112.0, -78.0, 112.0]);
const BOW: Key = STAND
    .turn(55.0)
    .feet([0.0, 0.2, 0.0, 0.0], FAR_BACK)
    .hips(0.0, 0.18)
    .lean(0.0, 24.0)
    .chest(0.0, 16.0, 0.0)
    .head(0.0, 16.0)
    .arms(AHEAD, BEHIND);
const LEAP: Key = STAND
    .turn(84.0)
    .feet([0.0, 1.0, 1.2, 1.0], [0.0, -1.0, 1.2, 1.0])
    .hips(0.0, -0.45)
    .chest(0.0, -10.0, 0.0)
    .arms([120.0, 80.0, 128.0, 86.0], [-100.0, 110.0, -108.0, 110.0]);
const TURNS: [Key; 3] = spin(PASSE.both(HOOP));

pub(super) const MANNER: Manner = Manner {
    glide: 0.9,
    looseness: 0.25,
    bounce: 0.0,
    turnout: 46.0,
    groove: both_ways![RISE.both(OUT), REACH.chest(-16.0, 0.0, 14.0).arms(LOW, HIGH)],
    walk: &[
        STAND
            .feet([0.0, 0.3, 0.0, 0.8], [0.0, -0.3, 0.0, 1.0])
            .hips(0.0, -0.14)
            .chest(0.0, -10.0, 0.0)
            .arms(BEHIND, UP_AHEAD),
        STAND
            .feet([0.0, -0.3, 0.0, 1.0], [0.0, 0.3, 0.0, 0.8])
            .hips(0.0, -0.14)
            .chest(0.0, -10.0, 0.0)
            .arms(BEHIND, UP_AHEAD),
    ],
    moves: &[
        &[PLIE, RISE, RISE.both(HIGH), REACH],
        &[PLIE.turn(50.0).feet(UNDER, BACK).arms(AHEAD, BEHIND), LINE.lean(0.0, 40.0), LINE, BOW],
        &[
            PLIE,
            PASSE.both(HOOP),
            PASSE.feet(TOES, SIDE_HIGH).lean(-14.0, 0.0).arms(CROWN, OUT),
            REACH.mirrored(),
        ],
        both_ways![PLIE.both(OUT), REACH],
        &[
            BOW,
            STAND
                .turn(70.0)
                .feet(FRONT, FAR_BACK)
                .hips(0.0, 0.12)
                .chest(0.0, -26.0, 0.0)
                .head(0.0, -20.0)
                .both(CROWN),
            RISE.turn(20.0),
            PLIE.both(OUT),
        ],
    ],
    showpieces: &[
        &[
            PLIE.arms(OUT, HOOP).turn(-30.0),
            TURNS[0],
            TURNS[1],
            TURNS[2],
            TURNS[0].both(CROWN),
            TURNS[1].both(CROWN),
            TURNS[2].both(CROWN),
            REACH,
        ],
        &[
            PLIE.turn(60.0).feet(FRONT, BACK).arms(AHEAD, BEHIND),
            PLIE.turn(80.0).feet(FRONT, BACK).hips(0.0, 0.3).both(LOW),
            LEAP.hips(0.0, -0.5),
            BOW,
            BOW,
            LINE.lean(0.0, 36.0),
            LINE,
            LINE,
        ],
    ],
    freeze: RISE.feet(TOES, [-0.1, 0.12, 0.0, 1.0]).turn(25.0),
};
