//! The styles. A move is a bar of four keys or eight, from its first beat on. One of two keys is
//! danced twice.

use super::key::{Arm, Foot, HANG, Key, STAND, UNDER};
use super::view::Style;

pub(super) type Move = &'static [Key];

pub(super) struct Manner {
    /// The share of the time between two keys that it takes to get there.
    pub(super) glide: f32,
    /// How far joints swing on past a key: from 0, with none, to 1.
    pub(super) looseness: f32,
    /// How far the hips sink on each beat.
    pub(super) bounce: f32,
    /// How far toes and knees point outwards, in degrees.
    pub(super) turnout: f32,
    /// For waiting, and for quiet passages.
    pub(super) groove: Move,
    pub(super) walk: Move,
    pub(super) moves: &'static [Move],
    /// For solos, drops and the ends of phrases.
    pub(super) showpieces: &'static [Move],
    /// A pose to hold.
    pub(super) freeze: Key,
}

pub(super) const DANCED: [Style; 5] =
    [Style::Disco, Style::Street, Style::Ballet, Style::Charleston, Style::Robot];

pub(super) fn manner(style: Style) -> &'static Manner {
    match style {
        Style::Disco => &DISCO,
        Style::Street => &STREET,
        Style::Ballet => &BALLET,
        Style::Charleston => &CHARLESTON,
        Style::Robot => &ROBOT,
        Style::Sway => &SWAY,
    }
}

/// Some keys, and then the same to the other side.
macro_rules! both_ways {
    ($($key:expr),+) => { &[$($key,)+ $($key.mirrored()),+] };
}

const ON_HIP: Arm = [42.0, -18.0, -42.0, -28.0];
const LOW: Arm = [32.0, 10.0, 46.0, 25.0];
const OUT: Arm = [82.0, 8.0, 94.0, 18.0];
const HIGH: Arm = [142.0, 10.0, 150.0, 10.0];
const STRAIGHT_UP: Arm = [168.0, 20.0, 178.0, 20.0];
const DOWN_ACROSS: Arm = [28.0, 115.0, 48.0, 150.0];
const AHEAD: Arm = [84.0, 80.0, 92.0, 86.0];
const SWUNG_AHEAD: Arm = [48.0, 80.0, 112.0, 95.0];
const SWUNG_BACK: Arm = [-48.0, 112.0, -12.0, 105.0];
const LOOSE: Arm = [30.0, -12.0, 112.0, 42.0];
const GUARD: Arm = [34.0, 35.0, 142.0, 105.0];
const CLAP: Arm = [52.0, 50.0, 128.0, 145.0];
const CROWN: Arm = [152.0, 22.0, 212.0, -12.0];
const HOOP: Arm = [62.0, 48.0, 84.0, 135.0];
const BEHIND_HEAD: Arm = [128.0, 5.0, 262.0, 12.0];
const GOALPOST: Arm = [90.0, 0.0, 180.0, 0.0];
const SCARECROW: Arm = [90.0, 0.0, 0.0, 0.0];
const TRAY: Arm = [6.0, 0.0, 90.0, 90.0];
const FLAT: Arm = [90.0, 0.0, 90.0, 0.0];

const WIDE: Foot = [0.26, 0.0, 0.0, 0.0];
const WIDER: Foot = [0.42, 0.0, 0.0, 0.0];
const WIDE_TOE: Foot = [0.26, 0.0, 0.0, 0.8];
const CLOSED_TOE: Foot = [-0.3, -0.06, 0.0, 0.9];
const POINTED: Foot = [0.62, 0.1, 0.0, 1.0];
const TOES: Foot = [-0.04, 0.0, 0.0, 1.0];
const FRONT: Foot = [0.0, 0.3, 0.0, 0.0];
const BACK: Foot = [0.0, -0.3, 0.0, 0.55];
const FAR_BACK: Foot = [0.02, -0.68, 0.0, 1.0];
const KNEE_UP: Foot = [0.02, 0.14, 0.5, 1.0];
const KICK: Foot = [0.02, 0.9, 0.62, 1.0];
const FLICK: Foot = [0.34, -0.34, 0.4, 1.0];
const TUCKED: Foot = [0.0, -0.04, 0.48, 1.0];
const SIDE_HIGH: Foot = [1.0, 0.1, 0.95, 1.0];
const BACK_HIGH: Foot = [0.04, -1.1, 1.02, 1.0];

const STEP: Key = STAND.hips(0.0, 0.04).feet(FRONT, BACK).arms(SWUNG_BACK, SWUNG_AHEAD);
const fn spin(key: Key) -> [Key; 3] {
    [key.turn(110.0), key.turn(230.0), key.turn(340.0)]
}
/// A jump with everything spread, which comes down on the beat.
const STAR: [Key; 8] = {
    let (down, air) = (
        STAND.feet(WIDE, WIDE).hips(0.0, 0.3).lean(0.0, 22.0).both(SWUNG_BACK),
        [0.55, 0.0, 0.5, 1.0],
    );
    let up =
        STAND.hips(0.0, -0.42).feet(air, air).both(HIGH).chest(0.0, -12.0, 0.0).head(0.0, -15.0);
    let proud = STAND
        .feet(WIDE, WIDE_TOE)
        .hips(-0.14, 0.05)
        .lean(8.0, 0.0)
        .chest(-14.0, -6.0, 0.0)
        .arms(ON_HIP, HIGH);
    [
        down,
        up,
        down.both(LOW),
        down.hips(0.0, 0.16),
        proud,
        proud,
        proud.head(-10.0, -10.0),
        down.hips(0.0, 0.12),
    ]
};

const DISCO: Manner = {
    const POP: Key =
        STAND.feet(WIDE, WIDE_TOE).hips(-0.17, 0.05).lean(12.0, 0.0).chest(-16.0, -5.0, -12.0);
    const DIP: Key =
        STAND.feet(WIDE_TOE, WIDE).hips(0.14, 0.15).lean(-10.0, 8.0).chest(4.0, 14.0, -28.0);
    const SIDE: Key = STAND.feet(WIDE, WIDE).hips(0.0, 0.13).both(LOOSE).chest(6.0, 4.0, -14.0);
    const TOUCH: Key = STAND
        .feet(CLOSED_TOE, WIDE)
        .hips(0.22, 0.03)
        .lean(-8.0, 0.0)
        .chest(14.0, 0.0, 18.0)
        .turn(18.0);
    const POINT: Key = POP.arms(ON_HIP, HIGH).head(8.0, -14.0);
    const LUNGE: Key =
        STAND.feet(POINTED, WIDE).hips(0.2, 0.2).lean(8.0, 6.0).chest(10.0, 0.0, 10.0);
    const SPIN: [Key; 3] =
        spin(STAND.feet(TOES, [-0.05, -0.1, 0.2, 1.0]).hips(0.0, 0.0).both(CLAP));
    Manner {
        glide: 0.7,
        looseness: 0.7,
        bounce: 0.045,
        turnout: 14.0,
        groove: both_ways![SIDE, TOUCH.arms(DOWN_ACROSS, [48.0, 0.0, 150.0, 15.0])],
        walk: &[STEP.chest(5.0, -4.0, -16.0), STEP.chest(5.0, -4.0, -16.0).mirrored()],
        moves: &[
            &[
                POINT,
                DIP.arms(ON_HIP, DOWN_ACROSS).head(-6.0, 14.0),
                POINT,
                DIP.arms(ON_HIP, DOWN_ACROSS),
            ],
            both_ways![SIDE.both(OUT), TOUCH.both(CLAP).head(10.0, 0.0)],
            &[
                POP.arms(BEHIND_HEAD, ON_HIP),
                POP.mirrored().arms(BEHIND_HEAD, ON_HIP),
                POP.both(BEHIND_HEAD),
                DIP.both(LOW),
            ],
            both_ways![SIDE.both(GUARD), LUNGE.arms(LOW, HIGH).head(10.0, -8.0)],
            &[
                POP.arms(ON_HIP, AHEAD).turn(-50.0),
                DIP.arms(ON_HIP, AHEAD).turn(-15.0),
                POP.arms(ON_HIP, AHEAD).turn(25.0),
                POP.arms(ON_HIP, OUT).turn(10.0),
            ],
        ],
        showpieces: &[
            &[
                SIDE.both(OUT).turn(-35.0),
                SPIN[0],
                SPIN[1],
                SPIN[2],
                POINT,
                POINT,
                DIP.arms(ON_HIP, DOWN_ACROSS),
                POINT,
            ],
            &[
                DIP.both(GUARD),
                STAND.feet(UNDER, SIDE_HIGH).lean(-22.0, 0.0).arms(HIGH, OUT),
                LUNGE.arms(LOW, STRAIGHT_UP),
                POP.both(HIGH).head(0.0, -18.0),
            ],
            &STAR,
        ],
        freeze: POINT,
    }
};

const STREET: Manner = {
    const CROUCH: Key =
        STAND.feet(WIDER, WIDER).hips(0.0, 0.24).lean(0.0, 16.0).chest(0.0, 12.0, 0.0);
    const ROCK: Key = CROUCH.hips(0.2, 0.2).lean(-6.0, 12.0).chest(18.0, 12.0, 22.0).head(8.0, 8.0);
    const RUN: Key = STAND
        .turn(72.0)
        .feet([0.0, 0.4, 0.0, 0.0], [0.0, -0.42, 0.0, 0.8])
        .hips(0.0, 0.16)
        .lean(0.0, 12.0)
        .chest(0.0, 8.0, 0.0);
    const PULL: Key = RUN.feet(UNDER, KNEE_UP).hips(0.0, 0.03).both([-35.0, 105.0, 70.0, 90.0]);
    const STOMP: Key = STAND
        .feet(WIDE, [0.22, 0.1, 0.46, 0.4])
        .hips(-0.12, 0.08)
        .lean(-12.0, 0.0)
        .chest(14.0, 10.0, 0.0);
    const DAB: Key = CROUCH
        .hips(-0.22, 0.3)
        .chest(-10.0, 14.0, -14.0)
        .head(-18.0, 28.0)
        .arms([78.0, 70.0, 112.0, 176.0], [122.0, -12.0, 122.0, -12.0]);
    const FOLDED: Key = STAND
        .turn(-35.0)
        .feet(WIDE, [0.3, 0.3, 0.0, 0.0])
        .hips(-0.12, 0.1)
        .lean(0.0, -8.0)
        .chest(-6.0, -4.0, 0.0)
        .head(12.0, 4.0)
        .both([32.0, 60.0, 100.0, 172.0]);
    const FLOOR: Key = STAND
        .turn(20.0)
        .feet([0.2, 0.0, 0.0, 0.7], [0.85, 0.2, 0.0, 0.3])
        .hips(-0.2, 0.6)
        .lean(-30.0, 24.0)
        .chest(-12.0, 6.0, 0.0)
        .arms([48.0, 25.0, 46.0, 30.0], HIGH);
    Manner {
        glide: 0.6,
        looseness: 0.8,
        bounce: 0.085,
        turnout: 26.0,
        groove: both_ways![ROCK.arms(DOWN_ACROSS, LOOSE), ROCK.hips(0.14, 0.14).arms(GUARD, LOW)],
        walk: &[
            STEP.hips(0.0, 0.15).lean(0.0, 14.0).chest(8.0, 10.0, -22.0),
            STEP.hips(0.0, 0.15).lean(0.0, 14.0).chest(8.0, 10.0, -22.0).mirrored(),
        ],
        moves: &[
            &[
                RUN.both(SWUNG_AHEAD),
                PULL,
                RUN.feet(RUN.feet[1], RUN.feet[0]).both(SWUNG_AHEAD),
                PULL.feet(KNEE_UP, UNDER),
            ],
            both_ways![ROCK.arms(GUARD, OUT), CROUCH.both(GUARD).hips(0.0, 0.32)],
            both_ways![STOMP.arms(GOALPOST, GUARD), ROCK.arms(DOWN_ACROSS, LOW).hips(0.2, 0.32)],
            &[
                ROCK.arms(LOW, [150.0, 50.0, 175.0, 60.0]),
                ROCK.hips(0.12, 0.3).arms(LOW, [105.0, 60.0, 110.0, 80.0]),
                DAB,
                DAB.hips(-0.16, 0.22),
            ],
            &[
                CROUCH.turn(60.0).chest(0.0, -22.0, 0.0).both(SWUNG_BACK),
                CROUCH.turn(60.0).lean(0.0, 30.0).chest(0.0, 26.0, 0.0).both(AHEAD),
                FOLDED,
                FOLDED.head(-8.0, 14.0),
            ],
        ],
        showpieces: &[
            &[
                CROUCH.both(GUARD),
                FLOOR,
                CROUCH.hips(0.0, 0.48).both(DOWN_ACROSS),
                FLOOR.mirrored(),
            ],
            &[
                CROUCH.both(OUT).turn(-40.0),
                spin(PULL)[0],
                spin(PULL)[1],
                spin(PULL)[2],
                DAB,
                DAB,
                FOLDED,
                FOLDED,
            ],
            &STAR,
        ],
        freeze: FOLDED,
    }
};

const BALLET: Manner = {
    const PLIE: Key = STAND.feet(WIDE, WIDE).hips(0.0, 0.22).both([50.0, 12.0, 62.0, 45.0]);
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
        .hips(0.0, 0.26)
        .lean(0.0, 24.0)
        .chest(0.0, 16.0, 0.0)
        .head(0.0, 16.0)
        .both([-55.0, 140.0, -62.0, 140.0]);
    const LEAP: Key = STAND
        .turn(84.0)
        .feet([0.0, 1.0, 1.2, 1.0], [0.0, -1.0, 1.2, 1.0])
        .hips(0.0, -0.45)
        .chest(0.0, -10.0, 0.0)
        .arms([120.0, 80.0, 128.0, 86.0], [-100.0, 110.0, -108.0, 110.0]);
    const TURNS: [Key; 3] = spin(PASSE.both(HOOP));
    Manner {
        glide: 1.0,
        looseness: 0.25,
        bounce: 0.0,
        turnout: 52.0,
        groove: both_ways![RISE.both(OUT), REACH.chest(-16.0, 0.0, 14.0).arms(LOW, HIGH)],
        walk: &[
            STAND
                .feet([0.0, 0.3, 0.0, 0.8], [0.0, -0.3, 0.0, 1.0])
                .hips(0.0, -0.14)
                .arms(OUT, HIGH),
            STAND
                .feet([0.0, -0.3, 0.0, 1.0], [0.0, 0.3, 0.0, 0.8])
                .hips(0.0, -0.14)
                .arms(OUT, HIGH),
        ],
        moves: &[
            &[PLIE.both(HOOP), RISE, RISE.both(HIGH), REACH],
            &[PLIE.turn(50.0).feet(UNDER, BACK).both(HOOP), LINE.lean(0.0, 40.0), LINE, BOW],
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
                PLIE.turn(60.0).feet(FRONT, BACK).both(HOOP),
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
    }
};

const CHARLESTON: Manner = {
    const ON: Key = STAND.turn(62.0).hips(0.0, 0.12).lean(0.0, 14.0);
    const KICKS: Key = ON
        .feet(UNDER, KICK)
        .hips(0.0, 0.03)
        .lean(0.0, -12.0)
        .chest(0.0, 8.0, 16.0)
        .arms([100.0, 80.0, 135.0, 85.0], [-75.0, 115.0, -60.0, 110.0]);
    const TAPS: Key = ON
        .feet(FAR_BACK, [0.0, 0.12, 0.0, 0.0])
        .hips(0.0, 0.24)
        .lean(0.0, 38.0)
        .head(0.0, -22.0)
        .arms([95.0, 80.0, 115.0, 85.0], [-70.0, 110.0, -60.0, 110.0]);
    const FLICKS: Key = STAND
        .feet(UNDER, FLICK)
        .hips(-0.08, 0.07)
        .lean(-12.0, 10.0)
        .chest(6.0, 0.0, -20.0)
        .head(10.0, 0.0)
        .arms([62.0, 10.0, 128.0, 15.0], DOWN_ACROSS);
    const KNEES: Key = STAND
        .feet(WIDE_TOE, WIDE_TOE)
        .hips(0.0, 0.34)
        .lean(0.0, 36.0)
        .head(0.0, -28.0)
        .both([44.0, 70.0, 36.0, 100.0]);
    const HANDS: Key = STAND
        .feet(WIDE, [0.5, 0.2, 0.0, 0.0])
        .hips(-0.16, 0.16)
        .lean(-14.0, 0.0)
        .chest(-8.0, -4.0, 0.0)
        .head(12.0, 0.0)
        .arms([118.0, 5.0, 136.0, 10.0], [52.0, 5.0, 70.0, 10.0]);
    Manner {
        glide: 0.8,
        looseness: 1.0,
        bounce: 0.06,
        turnout: 12.0,
        groove: both_ways![
            STAND
                .feet(UNDER, [0.1, -0.1, 0.0, 0.9])
                .hips(-0.08, 0.09)
                .lean(-4.0, 10.0)
                .chest(0.0, 0.0, -18.0)
                .arms(LOOSE, [26.0, 20.0, 140.0, 40.0]),
            FLICKS.feet(UNDER, [0.2, -0.2, 0.14, 1.0])
        ],
        walk: &[
            STEP.hips(0.0, 0.1).lean(0.0, 12.0).arms(LOOSE, [60.0, 30.0, 165.0, 20.0]),
            STEP.hips(0.0, 0.1).lean(0.0, 12.0).mirrored().arms(LOOSE, [50.0, 30.0, 135.0, 10.0]),
        ],
        moves: &[
            &[
                ON.feet(UNDER, BACK).arms(SWUNG_BACK, SWUNG_AHEAD),
                KICKS,
                ON.arms(SWUNG_BACK, SWUNG_AHEAD),
                TAPS,
            ],
            &[FLICKS, FLICKS.mirrored(), FLICKS, FLICKS.mirrored()],
            &[KNEES, KNEES.hips(0.0, 0.26).both([44.0, 100.0, 50.0, 150.0]), KNEES, HANDS],
            both_ways![
                STAND.hips(0.0, 0.16).lean(0.0, 12.0).both(CLAP),
                STAND.turn(-25.0).feet(UNDER, [-0.3, 0.8, 0.55, 1.0]).lean(4.0, -10.0).both(OUT)
            ],
            &[HANDS, HANDS.hips(-0.2, 0.22), FLICKS.mirrored(), HANDS.mirrored()],
        ],
        showpieces: &[
            &[
                KICKS.feet(UNDER, [0.0, 0.8, 1.3, 1.0]).both(HIGH),
                ON.both(LOOSE),
                KICKS.feet([0.0, 0.8, 1.3, 1.0], UNDER).both(HIGH),
                TAPS,
            ],
            &[
                KNEES.both(OUT).turn(-30.0),
                spin(FLICKS)[0],
                spin(FLICKS)[1],
                spin(FLICKS)[2],
                HANDS,
                HANDS,
                FLICKS.mirrored(),
                HANDS.mirrored(),
            ],
            &STAR,
        ],
        freeze: HANDS,
    }
};

const ROBOT: Manner = {
    const RIGID: Key = STAND.feet(WIDE, WIDE).hips(0.0, 0.04);
    const SQUAT: Key = STAND.feet(WIDER, WIDER).hips(0.0, 0.36);
    const BOWS: Key = RIGID.turn(75.0).lean(0.0, 62.0).ahead(-0.15);
    const MARCH: Key = STAND
        .turn(80.0)
        .feet(UNDER, [0.0, 0.45, 0.52, 0.0])
        .arms([90.0, 90.0, 180.0, 90.0], [-90.0, 90.0, 0.0, 90.0]);
    Manner {
        glide: 0.34,
        looseness: 0.0,
        bounce: 0.0,
        turnout: 20.0,
        groove: both_ways![
            RIGID.turn(50.0).lean(0.0, 14.0).arms([60.0, 90.0, 150.0, 90.0], TRAY),
            RIGID.arms(ON_HIP, SCARECROW).hips(0.16, 0.14).head(16.0, 0.0)
        ],
        walk: &[
            STEP.arms(TRAY, [50.0, 90.0, 140.0, 90.0]),
            STEP.arms(TRAY, [50.0, 90.0, 140.0, 90.0]).mirrored(),
        ],
        moves: &[
            &[
                RIGID.both(GOALPOST),
                RIGID.arms(GOALPOST, SCARECROW).hips(0.16, 0.06),
                SQUAT.both(SCARECROW),
                RIGID.arms(SCARECROW, GOALPOST).hips(-0.16, 0.06),
            ],
            &[
                RIGID.turn(75.0).both(TRAY),
                BOWS.both(TRAY),
                BOWS.arms([62.0, 90.0, 62.0, 90.0], TRAY),
                RIGID.both(TRAY).head(18.0, 0.0),
            ],
            &[
                MARCH,
                RIGID.turn(80.0).feet(UNDER, UNDER).both(TRAY),
                MARCH.mirrored().turn(80.0),
                RIGID.both(FLAT),
            ],
            both_ways![
                RIGID.both(FLAT).lean(20.0, 0.0).head(-20.0, 0.0),
                SQUAT.arms([90.0, 70.0, 90.0, 180.0], GOALPOST)
            ],
            &[
                RIGID.arms(FLAT, HANG),
                RIGID.arms([70.0, 0.0, 130.0, 0.0], HANG),
                RIGID.arms([115.0, 0.0, 55.0, 0.0], LOW),
                RIGID.both(FLAT).chest(12.0, 0.0, 0.0),
                RIGID.arms(LOW, [115.0, 0.0, 55.0, 0.0]),
                RIGID.arms(HANG, [70.0, 0.0, 130.0, 0.0]),
                RIGID.arms(HANG, FLAT),
                SQUAT.both(TRAY),
            ],
        ],
        showpieces: &[
            &[
                SQUAT.both(GOALPOST),
                RIGID.turn(90.0).feet(UNDER, UNDER).both(AHEAD),
                SQUAT.turn(180.0).both(SCARECROW),
                RIGID.turn(270.0).feet(UNDER, UNDER).both(STRAIGHT_UP),
            ],
            &[
                SQUAT.both(FLAT),
                RIGID.feet(UNDER, [1.0, 0.0, 0.8, 0.0]).lean(-48.0, 0.0).both(FLAT),
                SQUAT.both(GOALPOST),
                BOWS.both(HANG).head(0.0, 30.0),
            ],
        ],
        freeze: RIGID.arms(GOALPOST, SCARECROW).head(18.0, 0.0),
    }
};

const SWAY: Manner = {
    const ROCK: Key = STAND
        .feet([0.14, 0.0, 0.0, 0.3], [0.14, 0.0, 0.0, 0.0])
        .hips(0.12, 0.03)
        .turn(14.0)
        .lean(-5.0, 0.0)
        .chest(11.0, 2.0, 10.0)
        .head(8.0, 6.0)
        .arms([8.0, 40.0, 26.0, 110.0], [20.0, 10.0, 38.0, 35.0]);
    const ROCKS: Move = both_ways![ROCK];
    Manner {
        glide: 1.0,
        looseness: 0.3,
        bounce: 0.0,
        turnout: 14.0,
        groove: ROCKS,
        walk: ROCKS,
        moves: &[ROCKS],
        showpieces: &[ROCKS],
        freeze: STAND,
    }
};
