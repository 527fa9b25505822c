//! The repertoire. A move is a bar: one stance for each of its four beats.

use sim_kit::math::lerp;

/// A pose in terms that fit any body. Distances are in hip heights, and pairs are left, right.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    /// How far the hips are to the right, and down.
    pub(super) hips: [f32; 2],
    /// How far the whole body leans clockwise.
    pub(super) tilt: f32,
    /// How far the spine curves on top of that.
    pub(super) bend: f32,
    /// And the neck on top of that.
    pub(super) head: f32,
    /// How far each arm is raised sideways (0 hangs, 128 is straight up), and its elbow bent on.
    pub(super) arms: [[f32; 2]; 2],
    /// How far each foot is to the right, and lifted.
    pub(super) feet: [[f32; 2]; 2],
    /// How far a body on all fours rears up, from 0 to 1.
    pub(super) rear: f32,
}

const STAND: Stance = Stance {
    hips: [0.0; 2],
    tilt: 0.0,
    bend: 0.0,
    head: 0.0,
    arms: [[14.0, -10.0]; 2],
    feet: [[0.0; 2]; 2],
    rear: 0.0,
};

impl Stance {
    const fn hips(self, right: f32, down: f32) -> Self {
        Self { hips: [right, down], ..self }
    }

    const fn lean(self, tilt: f32, bend: f32, head: f32) -> Self {
        Self { tilt, bend, head, ..self }
    }

    const fn arms(self, left: [f32; 2], right: [f32; 2]) -> Self {
        Self { arms: [left, right], ..self }
    }

    const fn both_arms(self, arm: [f32; 2]) -> Self {
        self.arms(arm, arm)
    }

    const fn feet(self, left: [f32; 2], right: [f32; 2]) -> Self {
        Self { feet: [left, right], ..self }
    }

    const fn rear(self, rear: f32) -> Self {
        Self { rear, ..self }
    }

    pub(super) const fn mirrored(self) -> Self {
        let [left, right] = self.feet;
        self.hips(-self.hips[0], self.hips[1])
            .lean(-self.tilt, -self.bend, -self.head)
            .arms(self.arms[1], self.arms[0])
            .feet([-right[0], right[1]], [-left[0], left[1]])
    }

    pub(super) fn towards(&self, to: &Self, t: f32) -> Self {
        let pair = |a: [f32; 2], b: [f32; 2]| [lerp(a[0], b[0], t), lerp(a[1], b[1], t)];
        Self {
            hips: pair(self.hips, to.hips),
            tilt: lerp(self.tilt, to.tilt, t),
            bend: lerp(self.bend, to.bend, t),
            head: lerp(self.head, to.head, t),
            arms: [0, 1].map(|side| pair(self.arms[side], to.arms[side])),
            feet: [0, 1].map(|side| pair(self.feet[side], to.feet[side])),
            rear: lerp(self.rear, to.rear, t),
        }
    }
}

const PLANTED: [f32; 2] = [0.0, 0.0];
const WIDE: Stance = STAND.feet([-0.14, 0.0], [0.14, 0.0]);

const ON_HIP: [f32; 2] = [44.0, -60.0];
const FLEXED: [f32; 2] = [62.0, 72.0];
const OUT: [f32; 2] = [64.0, 0.0];
const SKY: [f32; 2] = [104.0, 2.0];
const OVERHEAD: [f32; 2] = [100.0, 52.0];
const DANGLING: [f32; 2] = [64.0, -64.0];

type Move = [Stance; 4];

const fn alternate(first: Stance, second: Stance) -> Move {
    [first, second, first, second]
}

const fn side_to_side(stance: Stance) -> Move {
    alternate(stance, stance.mirrored())
}

const DISCO: Move = alternate(
    WIDE.hips(-0.17, 0.02).lean(12.0, -8.0, 10.0).arms(ON_HIP, SKY),
    WIDE.hips(0.15, 0.14).lean(-10.0, -4.0, -12.0).arms(ON_HIP, [-20.0, -8.0]),
);

const HANDS_IN_THE_AIR: Move = side_to_side(
    WIDE.hips(-0.16, 0.04).lean(2.0, 18.0, 8.0).arms([124.0, 30.0], [92.0, -28.0]).rear(0.9),
);

const STEP_AND_CLAP: Move = [
    STAND.hips(0.2, 0.14).feet(PLANTED, [0.42, 0.0]).lean(-4.0, 0.0, -8.0).both_arms([52.0, 16.0]),
    STAND.hips(0.44, 0.0).feet([0.48, 0.0], [0.42, 0.0]).lean(3.0, 8.0, 8.0).both_arms(OVERHEAD),
    STAND.hips(0.2, 0.14).feet(PLANTED, [0.42, 0.0]).lean(4.0, 0.0, 8.0).both_arms([52.0, 16.0]),
    STAND.hips(-0.02, 0.0).lean(-3.0, -8.0, -8.0).both_arms(OVERHEAD),
];

const CANCAN: Move = [
    STAND.hips(0.0, 0.1).both_arms(ON_HIP),
    STAND.hips(-0.1, 0.0).feet(PLANTED, [0.12, 0.55]).lean(-5.0, 6.0, 10.0).both_arms(FLEXED),
    STAND.hips(0.0, 0.14).both_arms(ON_HIP),
    STAND.hips(-0.1, 0.0).feet(PLANTED, [0.7, 0.85]).lean(-16.0, 4.0, 10.0).arms(SKY, [92.0, 8.0]),
];

const EGYPTIAN: Move =
    side_to_side(WIDE.hips(0.12, 0.2).lean(-5.0, 14.0, -18.0).arms(DANGLING, [64.0, 64.0]));

const CHICKEN: Move = [
    STAND.hips(0.0, 0.26).lean(0.0, 0.0, 14.0).both_arms([18.0, 62.0]),
    STAND
        .hips(0.08, 0.0)
        .feet([-0.05, 0.36], PLANTED)
        .lean(6.0, 0.0, -14.0)
        .both_arms([78.0, -76.0]),
    STAND.hips(0.0, 0.26).lean(0.0, 0.0, -14.0).both_arms([18.0, 62.0]),
    STAND
        .hips(-0.08, 0.0)
        .feet(PLANTED, [0.05, 0.36])
        .lean(-6.0, 0.0, 14.0)
        .both_arms([78.0, -76.0]),
];

const FLOSS: Move =
    side_to_side(STAND.hips(0.2, 0.05).lean(-16.0, 20.0, -8.0).arms([40.0, 8.0], [-24.0, -8.0]));

const LETTERS: Move = [
    WIDE.both_arms(SKY).rear(0.8),
    WIDE.hips(0.0, 0.22).both_arms([92.0, 100.0]).rear(0.6),
    WIDE.hips(-0.14, 0.06).lean(4.0, 14.0, 6.0).arms([132.0, 44.0], [48.0, 36.0]).rear(0.9),
    WIDE.both_arms([112.0, 36.0]).rear(0.7),
];

const COSSACK: Move = side_to_side(
    STAND
        .hips(-0.08, 0.42)
        .feet(PLANTED, [0.7, 0.3])
        .lean(-6.0, 6.0, 6.0)
        .arms(FLEXED, [84.0, 4.0]),
);

const MARCH: Move = side_to_side(
    STAND
        .hips(0.1, 0.02)
        .feet([0.0, 0.48], PLANTED)
        .lean(5.0, -12.0, 10.0)
        .arms(ON_HIP, [70.0, 66.0]),
);

const WAVE: Move = [
    WIDE.hips(-0.18, 0.06).lean(6.0, 4.0, 10.0).arms([92.0, -48.0], [46.0, 30.0]),
    WIDE.hips(0.0, 0.24).arms([44.0, 48.0], [88.0, -48.0]),
    WIDE.hips(0.18, 0.06).lean(-6.0, -4.0, -10.0).arms([84.0, -44.0], [48.0, 50.0]),
    WIDE.hips(0.0, 0.24).arms([44.0, 30.0], [96.0, -36.0]),
];

const RAISE_THE_ROOF: Move = [
    WIDE.hips(0.0, 0.3).both_arms([50.0, 76.0]).rear(0.55),
    WIDE.hips(0.1, 0.0).lean(0.0, -8.0, -10.0).both_arms([112.0, 8.0]).rear(1.0),
    WIDE.hips(0.0, 0.3).both_arms([50.0, 76.0]).rear(0.55),
    WIDE.hips(-0.1, 0.0).lean(0.0, 8.0, 10.0).both_arms([112.0, 8.0]).rear(1.0),
];

const HEEL_AND_TOE: Move = [
    STAND
        .hips(-0.08, 0.16)
        .feet(PLANTED, [0.42, 0.04])
        .lean(-10.0, 0.0, 14.0)
        .arms(FLEXED, [44.0, 6.0]),
    STAND.hips(-0.04, 0.0).feet(PLANTED, [-0.16, 0.3]).lean(6.0, 4.0, -10.0).arms(ON_HIP, FLEXED),
    STAND
        .hips(-0.08, 0.16)
        .feet(PLANTED, [0.42, 0.04])
        .lean(-10.0, 0.0, 14.0)
        .arms(FLEXED, [44.0, 6.0]),
    STAND.hips(0.0, 0.06).both_arms(ON_HIP),
];

pub(super) const MOVES: [Move; 13] = [
    DISCO,
    HANDS_IN_THE_AIR,
    STEP_AND_CLAP,
    CANCAN,
    EGYPTIAN,
    CHICKEN,
    FLOSS,
    LETTERS,
    COSSACK,
    MARCH,
    WAVE,
    RAISE_THE_ROOF,
    HEEL_AND_TOE,
];

const SPLITS: Move = [
    STAND.hips(0.0, 0.2).both_arms(ON_HIP),
    STAND.feet([-0.3, 0.0], [0.3, 0.0]).both_arms(OUT),
    STAND.hips(0.0, 0.66).feet([-0.72, 0.0], [0.72, 0.0]).lean(0.0, 0.0, 10.0).both_arms(SKY),
    STAND.hips(0.0, 0.1).feet([-0.2, 0.0], [0.2, 0.0]).both_arms(FLEXED),
];

const ARABESQUE: Move = [
    STAND.hips(0.0, 0.24).both_arms([26.0, -44.0]),
    STAND.hips(0.1, 0.0).feet([0.16, 0.45], PLANTED).both_arms(OVERHEAD),
    STAND
        .hips(0.14, 0.0)
        .feet([-0.66, 0.9], PLANTED)
        .lean(30.0, -8.0, -14.0)
        .arms([76.0, 6.0], [84.0, 6.0]),
    STAND.hips(0.0, 0.16).both_arms([40.0, 14.0]),
];

const TA_DA: Move = [
    STAND.hips(0.0, 0.16).lean(0.0, 10.0, 14.0).both_arms([20.0, -80.0]),
    STAND.hips(0.0, 0.4).lean(0.0, -10.0, -14.0).both_arms([12.0, -96.0]),
    STAND.hips(-0.1, 0.0).feet(PLANTED, [0.5, 0.28]).lean(-8.0, 0.0, -6.0).both_arms(SKY).rear(1.0),
    STAND
        .hips(0.16, 0.22)
        .feet(PLANTED, [0.5, 0.0])
        .lean(10.0, 4.0, 8.0)
        .arms([92.0, 0.0], [52.0, 0.0]),
];

pub(super) const FLOURISHES: [Move; 3] = [SPLITS, ARABESQUE, TA_DA];
