//! Positions of arms and feet, and the steps that several styles have.

use crate::ensemble::key::{Arm, Foot, Key, STAND};

pub(super) const ON_HIP: Arm = [46.0, -18.0, -44.0, -24.0];
pub(super) const LOW: Arm = [44.0, 0.0, 60.0, 12.0];
pub(super) const OUT: Arm = [84.0, 5.0, 98.0, 12.0];
pub(super) const HIGH: Arm = [138.0, 8.0, 146.0, 8.0];
pub(super) const STRAIGHT_UP: Arm = [156.0, 20.0, 170.0, 20.0];
pub(super) const CROWN: Arm = [136.0, 12.0, 204.0, -8.0];
pub(super) const HOOP: Arm = [66.0, 40.0, 88.0, 125.0];
/// These are for a dancer who is seen from the side.
pub(super) const AHEAD: Arm = [88.0, 80.0, 98.0, 86.0];
pub(super) const UP_AHEAD: Arm = [128.0, 80.0, 142.0, 86.0];
pub(super) const BEHIND: Arm = [-66.0, 112.0, -76.0, 112.0];
pub(super) const SWUNG_AHEAD: Arm = [62.0, 80.0, 135.0, 90.0];
pub(super) const SWUNG_BACK: Arm = [-66.0, 112.0, -22.0, 105.0];

pub(super) const WIDE: Foot = [0.24, 0.0, 0.0, 0.0];
pub(super) const POINTED: Foot = [0.6, 0.1, 0.0, 1.0];
pub(super) const CROSSED: Foot = [-0.42, -0.16, 0.0, 1.0];
pub(super) const TOES: Foot = [-0.04, 0.0, 0.0, 1.0];
pub(super) const FRONT: Foot = [0.0, 0.3, 0.0, 0.0];
pub(super) const BACK: Foot = [0.0, -0.34, 0.0, 0.7];
pub(super) const FAR_BACK: Foot = [0.02, -0.72, 0.0, 1.0];
pub(super) const KNEE_UP: Foot = [0.02, 0.16, 0.52, 1.0];
pub(super) const SIDE_HIGH: Foot = [1.05, 0.1, 0.95, 1.0];

pub(super) const STEP: Key = STAND.feet(FRONT, BACK).arms(SWUNG_BACK, SWUNG_AHEAD);
/// To the right, with the left leg straight.
pub(super) const LUNGE: Key = STAND.feet(POINTED, WIDE).hips(0.24, 0.2).lean(10.0, 0.0).turn(14.0);

pub(super) const fn spin(key: Key) -> [Key; 3] {
    [key.turn(110.0), key.turn(230.0), key.turn(340.0)]
}

/// A leap with one knee ahead and one heel behind, which comes down on the beat.
pub(super) const STAG: [Key; 8] = {
    let side = STAND.turn(70.0);
    let down = side.feet(FRONT, BACK).hips(0.0, 0.3).lean(0.0, 26.0).both(BEHIND);
    let up = side
        .feet([0.0, 0.25, 0.95, 1.0], [0.0, -0.95, 1.0, 1.0])
        .hips(0.0, -0.48)
        .chest(0.0, -22.0, 0.0)
        .head(0.0, -14.0)
        .arms(BEHIND, UP_AHEAD);
    let proud = LUNGE.chest(8.0, -8.0, 0.0).arms(LOW, HIGH);
    let landed = down.feet(FRONT, FAR_BACK).arms(BEHIND, AHEAD);
    [
        down,
        up,
        landed,
        landed.hips(0.0, 0.16),
        proud,
        proud,
        proud.head(10.0, -12.0),
        down.hips(0.0, 0.1),
    ]
};
