//! The two hues of a cave: one for its air, from a time of day, and one for what shines in it.

use cave_walk::State;
use glam::Vec3;
use raster::colour::{Tone, tone};

use crate::Look;
use crate::daylight::{DAY, Daylight};

/// For each time of day: the rock's shade, the near and the far air, and what shines.
#[rustfmt::skip]
const HUES: [[u32; 4]; 6] = [
    [0x1f2046, 0x3a3c7c, 0x6a5468, 0x62e8d8],
    [0x0f2a38, 0x14546c, 0x48786c, 0xb4b0ff],
    [0x111e46, 0x1a3f86, 0x386c6c, 0xc890ff],
    [0x0e2830, 0x12505a, 0x688458, 0x88f0ff],
    [0x24173c, 0x4a2a66, 0x84403c, 0x78c0ff],
    [0x101836, 0x1c3068, 0x38547c, 0x58e0f0],
];

#[derive(Clone, Copy)]
pub(super) struct Palette {
    /// The day outside.
    pub(super) day: Daylight,
    /// The light that is everywhere.
    pub(super) ambient: Tone,
    pub(super) fog: Tone,
    pub(super) horizon: Tone,
    pub(super) glow: Tone,
}

impl Palette {
    pub(super) fn new(state: &State, look: Look) -> Self {
        let index = (state.tunnel.fingerprint() % 6 + u64::from(state.game)) as usize % HUES.len();
        let [ambient, fog, horizon, glow] = HUES[index].map(tone);
        match look {
            Look::Modern => Self { day: DAY[index], ambient, fog, horizon, glow },
            Look::Original => {
                let (ambient, glow) = (Vec3::splat(0.13), tone(0xffb833));
                Self { day: DAY[2], ambient, fog: Vec3::ZERO, horizon: Vec3::ZERO, glow }
            }
        }
    }

    /// The colour of the far air, which rims whatever stands before it.
    pub(super) fn haze(&self) -> Tone {
        self.fog + self.horizon
    }

    /// The light that comes in from outside.
    pub(super) fn sunlight(&self) -> Tone {
        self.day.glow.lerp(self.haze(), 0.3)
    }
}

/// The share of the ambient light on a surface that faces this way. It comes from above and from
/// further in, so what is ahead is a silhouette.
pub(super) fn exposure(normal: Vec3) -> f32 {
    1.0 + normal.dot(Vec3::new(0.27, 0.42, 0.3))
}
