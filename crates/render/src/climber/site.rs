//! What one crag and its surroundings look like, apart from any view of them.

use climber_ik::Hold;
use raster::colour::{Tone, tone};
use sim_kit::Rng;
use sim_kit::math::{ease, lerp};

use super::looks::Looks;
use super::noise::Noise;
use crate::daylight::{DAY, Daylight};

/// A kind of rock.
#[derive(Clone, Copy)]
pub(super) struct Stone {
    /// Its two colours, and that of the streaks that water leaves.
    pub pale: Tone,
    pub dark: Tone,
    pub stain: Tone,
    /// The width and height of a typical block.
    pub block: [f32; 2],
    /// How far a block's edges stray from square, in radians.
    pub irregularity: f32,
    /// The steepest slope of its beds.
    pub dip: f32,
    /// How strongly beds show, from 0 to 1.
    pub strata: f32,
}

const fn stone(colours: [u32; 3], block: [f32; 2], [irregularity, dip, strata]: [f32; 3]) -> Stone {
    let (pale, dark, stain) = (tone(colours[0]), tone(colours[1]), tone(colours[2]));
    Stone { pale, dark, stain, block, irregularity, dip, strata }
}

/// Granite, red sandstone, limestone, columnar basalt and tilted gneiss.
const STONES: [Stone; 5] = [
    stone([0xd6c6b4, 0xa89890, 0x6f6a70], [95.0, 170.0], [0.3, 0.12, 0.15]),
    stone([0xe6a870, 0xb8653f, 0x6e4038], [130.0, 85.0], [0.14, 0.07, 1.0]),
    stone([0xe2d8c0, 0xc9a878, 0x66717f], [115.0, 120.0], [0.4, 0.15, 0.5]),
    stone([0xa89c90, 0x80777a, 0x9a7448], [52.0, 240.0], [0.07, 0.06, 0.1]),
    stone([0xbfc0b4, 0x8a9090, 0x8f6c50], [125.0, 100.0], [0.25, 0.45, 0.7]),
];

pub(super) struct Site {
    seed: u64,
    pub light: Daylight,
    pub stone: Stone,
    pub hold_tone: Tone,
    /// How much of that colour a whole hold takes, beyond its worn top.
    pub hold_paint: f32,
    pub holds: Vec<Hold>,
    pub height: f32,
    /// The least and greatest x of any hold.
    pub route: [f32; 2],
    /// The side with the open view and the sun: -1 for left, 1 for right.
    pub open_side: f32,
    /// How far the rock goes on beyond the route, on the other side.
    pub bulk: f32,
    /// The slope of the beds.
    pub dip: f32,
    /// How much wider the foot of the crag is than its top. Below 0 it overhangs.
    flare: f32,
    /// How far the skyline climbs beyond the top ledge, away from the open side.
    shoulder: f32,
    pub noise: Noise,
}

impl Site {
    pub(super) fn new(looks: &Looks, seed: u64, crag: u32, holds: &[Hold]) -> Self {
        // Stones and hours come in turn, so that no crag is like the one before.
        let mut start = Rng::new(seed, 100);
        let mut in_turn =
            |count: usize| (start.below(count as u32) as usize + crag as usize) % count;
        let (mut stone, mut light) = (STONES[in_turn(STONES.len())], DAY[in_turn(DAY.len())]);
        if let Some(rock) = looks.rock.map(|colour| tone(colour.0)) {
            (stone.pale, stone.dark, stone.stain) = (rock * 1.08, rock * 0.84, rock * 0.55);
        }
        if let Some(sky) = looks.sky {
            light = light.under(tone(sky.0));
        }
        let mut rng = Rng::new(seed, 101 + u64::from(crag));
        let is_tower = rng.chance(0.4);
        Self {
            seed: rng.next_u64(),
            light,
            stone,
            hold_tone: looks
                .holds
                .map_or(stone.pale.lerp(Tone::ONE, 0.25), |colour| tone(colour.0)),
            hold_paint: if looks.holds.is_some() { 0.7 } else { 0.0 },
            holds: holds.to_vec(),
            height: holds.last().map_or(0.0, |top| top.from[1]),
            route: holds.iter().fold([0.0, 0.0], |[left, right]: [f32; 2], hold| {
                [left.min(hold.from[0]), right.max(hold.to[0])]
            }),
            open_side: if rng.chance(0.5) { -1.0 } else { 1.0 },
            bulk: if is_tower { rng.between(0.0, 60.0) } else { rng.between(450.0, 700.0) },
            dip: stone.dip * rng.between(0.5, 1.0) * if rng.chance(0.5) { -1.0 } else { 1.0 },
            flare: rng.between(-70.0, 130.0),
            shoulder: if is_tower { -90.0 } else { rng.between(-70.0, 130.0) },
            noise: Noise::new(&mut rng),
        }
    }

    /// The left and right edges of the solid rock at a height. Blocks jut out beyond them.
    pub(super) fn edges(&self, y: f32) -> [f32; 2] {
        let up = (y / self.height).clamp(0.0, 1.0);
        [(0, -1.0), (1, 1.0)].map(|(side, outward): (usize, f32)| {
            let flare = if outward == self.open_side { self.flare } else { 110.0 };
            let taper = if flare > 0.0 { flare * (1.0 - up) } else { -flare * up };
            let bulk = if outward == self.open_side { 0.0 } else { self.bulk };
            let wander = 45.0 * (self.noise.along(y / 330.0 + 3.0 * outward) + 0.5).max(0.0);
            let foot = 50.0 * ease(1.0 - y / 160.0);
            self.route[side] + outward * (16.0 + taper + bulk + wander + foot)
        })
    }

    /// The least and greatest x between which there is solid rock at every height.
    pub(super) fn core(&self) -> [f32; 2] {
        let [left, right] = self.route;
        if self.open_side > 0.0 { [left - self.bulk, right] } else { [left, right + self.bulk] }
    }

    /// The ends of the ledge at the top.
    pub(super) fn summit(&self) -> [f32; 2] {
        self.holds.last().map_or([0.0; 2], |top| [top.from[0], top.to[0]])
    }

    /// The height of the top of the rock.
    pub(super) fn skyline(&self, x: f32) -> f32 {
        let [left, right] = self.summit();
        let beyond = (left - x).max(x - right).max(0.0);
        let is_open = (x - left) * self.open_side > 0.0;
        let trend = if is_open { -90.0 } else { self.shoulder };
        let steps = 34.0 * self.noise.along(x / 170.0) * ease(beyond / 50.0);
        let chipped = 1.6 * self.noise.along(x / 110.0);
        self.height + 1.0 + chipped + steps + lerp(0.0, trend, ease(beyond / 230.0))
    }

    /// A generator for one piece of scenery, the same whenever it is asked for.
    pub(super) fn dice(&self, kind: u8, x: i32, y: i32) -> Rng {
        Rng::new(self.seed, u64::from(kind) << 48 | u64::from(x as u16) << 32 | u64::from(y as u32))
    }
}
