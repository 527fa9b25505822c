//! Upright, with pointing arms and swinging hips.

use super::manner::{Manner, both_ways};
use super::positions::{
    CROSSED, CROWN, HIGH, LOW, LUNGE, ON_HIP, OUT, POINTED, SIDE_HIGH, STAG, STEP, STRAIGHT_UP,
    SWUNG_BACK, TOES, UP_AHEAD, WIDE, spin,
};
use crate::ensemble::key::{Arm, Key, STAND, UNDER};

const SNAP: Arm = [74.0, 0.0, 150.0, 10.0];
const BEHIND_HEAD: Arm = [128.0, 5.0, 258.0, 12.0];
const POP: Key = STAND
    .turn(-20.0)
    .feet(UNDER, [0.42, 0.1, 0.0, 0.9])
    .hips(-0.13, 0.0)
    .lean(13.0, 0.0)
    .chest(-19.0, -6.0, -8.0);
const POINT: Key = POP.arms(ON_HIP, HIGH).head(8.0, -14.0);
/// The same arm points down and across.
const DIP: Key = STAND
    .turn(-48.0)
    .feet(UNDER, POINTED)
    .hips(0.1, 0.05)
    .lean(-10.0, 10.0)
    .chest(-6.0, 12.0, -20.0)
    .head(0.0, 12.0)
    .arms(SWUNG_BACK, [52.0, 110.0, 56.0, 115.0]);
const SIDE: Key =
    STAND.feet(WIDE, WIDE).hips(-0.1, 0.04).lean(6.0, 0.0).chest(-12.0, 0.0, -14.0).arms(OUT, LOW);
const TOUCH: Key = STAND
    .turn(20.0)
    .feet(CROSSED, WIDE)
    .hips(0.24, 0.03)
    .lean(-8.0, 0.0)
    .chest(20.0, -4.0, 10.0)
    .head(8.0, -6.0);
const SPIN: [Key; 3] = spin(STAND.feet(TOES, [-0.05, -0.1, 0.25, 1.0]).arms(OUT, STRAIGHT_UP));
const STRUT: Key = STEP.chest(5.0, -10.0, -16.0).arms(SWUNG_BACK, UP_AHEAD);

pub(super) const MANNER: Manner = Manner {
    glide: 0.62,
    looseness: 0.7,
    bounce: 0.025,
    turnout: 30.0,
    groove: both_ways![SIDE, TOUCH.arms(LOW, SNAP)],
    walk: &[STRUT, STRUT.mirrored()],
    moves: &[
        &[POINT, DIP, POINT, DIP],
        both_ways![SIDE.arms(HIGH, CROWN), TOUCH.arms(CROWN, HIGH)],
        &[
            POP.arms(BEHIND_HEAD, OUT),
            POP.mirrored().arms(BEHIND_HEAD, HIGH),
            POP.arms(BEHIND_HEAD, OUT),
            DIP,
        ],
        both_ways![TOUCH.mirrored().arms(SNAP, ON_HIP), LUNGE.arms(LOW, HIGH).head(10.0, -8.0)],
        &[
            POP.arms(ON_HIP, LOW),
            POP.mirrored().arms(ON_HIP, OUT),
            POINT,
            TOUCH.arms(ON_HIP, STRAIGHT_UP),
        ],
    ],
    showpieces: &[
        &[SIDE.both(OUT).turn(-35.0), SPIN[0], SPIN[1], SPIN[2], POINT, POINT, DIP, POINT],
        &[
            DIP,
            STAND.feet(UNDER, SIDE_HIGH).lean(-22.0, 0.0).arms(HIGH, OUT),
            LUNGE.arms(LOW, STRAIGHT_UP),
            POP.both(HIGH).head(0.0, -18.0),
        ],
        &STAG,
    ],
    freeze: POINT,
};
