//! What one crag and its surroundings look like, apart from any view of them.

use climber_ik::{Hold, HoldKind, State};
use raster::colour::{Tone, tone};
use sim_kit::Rng;
use sim_kit::math::{ease, lerp, sin};

use super::looks::Looks;
use super::noise::Noise;
use crate::daylight::{DAY, Daylight};

/// The rock reaches at least this far to each side of the first holds.
const ELBOW_ROOM: f32 = 60.0;

/// About the distance between two corners of the skyline.
const CREST_STEP: f32 = 30.0;

/// The height between two knots of the arete, the edge on the open side.
const ARETE_STEP: f32 = 110.0;

/// Only a user's route ends at a single hold.
pub(super) fn is_own_route(holds: &[Hold]) -> bool {
    holds.last().is_some_and(|top| top.kind == HoldKind::Hold)
}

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
    stone([0xd6c6b4, 0xa89890, 0x6f6a70], [120.0, 240.0], [0.3, 0.12, 0.15]),
    stone([0xcfa596, 0xa87f80, 0x6e5060], [170.0, 130.0], [0.14, 0.07, 1.0]),
    stone([0xd8d4c8, 0xb4aa9c, 0x66717f], [150.0, 180.0], [0.4, 0.15, 0.5]),
    stone([0xa89c90, 0x80777a, 0x74707c], [66.0, 320.0], [0.07, 0.06, 0.1]),
    stone([0xbfc0b4, 0x8a9090, 0x66767c], [160.0, 150.0], [0.25, 0.45, 0.7]),
];

#[derive(Clone)]
pub(super) struct Site {
    seed: u64,
    pub light: Daylight,
    pub stone: Stone,
    pub hold_tone: Tone,
    /// How much more of that colour a hold's lip takes, when the user chose it.
    pub hold_paint: f32,
    pub holds: Vec<Hold>,
    /// The x under the first holds.
    pub start: f32,
    pub height: f32,
    /// The least and greatest x of any hold.
    pub route: [f32; 2],
    /// The side with the open view and the sun: -1 for left, 1 for right.
    pub open_side: f32,
    pub is_tower: bool,
    /// How far the rock goes on beyond the route, on the other side.
    pub bulk: f32,
    /// The slope of the beds.
    pub dip: f32,
    /// How far towards the open side the holds reach, at each knot from the ground up.
    arete: Vec<f32>,
    /// How far the skyline falls in a stretch beyond the top, away from the open side.
    shoulder: f32,
    crest: Vec<[f32; 2]>,
    pub noise: Noise,
}

impl Site {
    pub(super) fn new(looks: &Looks, seed: u64, state: &State<'_>) -> Self {
        let (crag, holds) = (state.crag, state.holds);
        // Stones and hours come in turn, so that no crag is like the one before.
        let mut first = Rng::new(seed, 100);
        let mut in_turn =
            |count: usize| (first.below(count as u32) as usize + crag as usize) % count;
        let (mut stone, mut light) = (STONES[in_turn(STONES.len())], DAY[in_turn(DAY.len())]);
        if let Some(rock) = looks.rock.map(|colour| tone(colour.0)) {
            (stone.pale, stone.dark, stone.stain) = (rock * 1.08, rock * 0.84, rock * 0.55);
        }
        if let Some(sky) = looks.sky {
            light = light.under(tone(sky.0));
        }
        let mut rng = Rng::new(seed, 101 + u64::from(crag));
        let start =
            holds.iter().take(3).map(|hold| hold.from[0]).sum::<f32>() / holds.len().min(3) as f32;
        let is_tower = rng.chance(0.4);
        let site = Self {
            seed: rng.next_u64(),
            light,
            stone,
            hold_tone: looks
                .holds
                .map_or(stone.pale.lerp(Tone::ONE, 0.45), |colour| tone(colour.0)),
            hold_paint: if looks.holds.is_some() { 0.7 } else { 0.0 },
            holds: holds.to_vec(),
            start: if is_own_route(holds) { start } else { 0.0 },
            height: holds.last().map_or(0.0, |top| top.from[1]),
            route: holds.iter().fold([f32::MAX, f32::MIN], |[left, right]: [f32; 2], hold| {
                [
                    left.min(hold.from[0].min(start - ELBOW_ROOM)),
                    right.max(hold.to[0].max(start + ELBOW_ROOM)),
                ]
            }),
            open_side: if rng.chance(0.5) { -1.0 } else { 1.0 },
            is_tower,
            bulk: if is_tower { rng.between(0.0, 60.0) } else { rng.between(480.0, 700.0) },
            dip: stone.dip * rng.between(0.5, 1.0) * if rng.chance(0.5) { -1.0 } else { 1.0 },
            arete: Vec::new(),
            shoulder: if is_tower { -190.0 } else { rng.between(-170.0, -50.0) },
            crest: Vec::new(),
            noise: Noise::new(&mut rng),
        };
        Self { crest: site.crest(), arete: site.arete(), ..site }
    }

    /// It keeps close to the holds at each height, so that the climber is never far from the sky.
    fn arete(&self) -> Vec<f32> {
        let knot = |index: i32| {
            let y = index as f32 * ARETE_STEP;
            let reaches = self.holds.iter().map(|hold| {
                let gap = (hold.from[1] - y).max(y - hold.to[1]) - ARETE_STEP;
                // It leans back sooner than it overhangs.
                let slope = if hold.from[1] > y { 0.16 } else { 0.3 };
                (hold.from[0] * self.open_side).max(hold.to[0] * self.open_side)
                    - slope * gap.max(0.0)
            });
            // The summit has room for a shoulder.
            let shoulder = 50.0 * ease((y - self.height) / 300.0 + 1.0);
            reaches.fold(self.start * self.open_side + ELBOW_ROOM - 0.3 * y, f32::max) + shoulder
        };
        (0..(self.height / ARETE_STEP) as i32 + 3).map(knot).collect()
    }

    /// The left and right edges of the solid rock at a height. Blocks jut out beyond them.
    pub(super) fn edges(&self, y: f32) -> [f32; 2] {
        let up = (y / self.height).clamp(0.0, 1.0);
        [(0, -1.0), (1, 1.0)].map(|(side, outward): (usize, f32)| {
            // Any roughness here would show as bands, where the sun rakes the edge.
            let phase = (self.seed % 628) as f32 / 100.0 + 3.0 * outward;
            let margin = 36.0 + 10.0 * sin(y / 130.0 + phase) + 50.0 * ease(1.0 - y / 160.0);
            if outward != self.open_side {
                return self.route[side] + outward * (margin + self.bulk + 70.0 * (1.0 - up));
            }
            let place = up * self.height / ARETE_STEP;
            let knot = place as usize;
            outward * (margin + lerp(self.arete[knot], self.arete[knot + 1], ease(place.fract())))
        })
    }

    /// The least and greatest x between which there is solid rock at every height.
    pub(super) fn core(&self) -> [f32; 2] {
        let [left, right] = self.route;
        let edge = self.arete.iter().copied().fold(f32::MAX, f32::min);
        if self.open_side > 0.0 { [left - self.bulk, edge] } else { [-edge, right + self.bulk] }
    }

    /// The ends of the place to stand at the top.
    pub(super) fn summit(&self) -> [f32; 2] {
        self.holds.last().map_or([0.0; 2], |top| [top.from[0] - 8.0, top.to[0] + 26.0])
    }

    /// The corners of a broken crest, which falls away from the summit in steps, but stays above
    /// every hold.
    fn crest(&self) -> Vec<[f32; 2]> {
        let [left, right] = self.summit();
        let corner = |index: i32| {
            let mut dice = self.dice(3, index, 0);
            let x = (index as f32 + dice.between(-0.38, 0.38)) * CREST_STEP;
            let beyond = (left - x).max(x - right).max(0.0);
            let trend = if (x - left) * self.open_side > 0.0 { -170.0 } else { self.shoulder };
            let fall = trend * beyond / 260.0;
            let above_holds = self.holds.iter().map(|hold| {
                let gap = (hold.from[0] - x).max(x - hold.to[0]);
                (hold.to[1] + 40.0).min(self.height) - 2.0 * (gap - 1.8 * CREST_STEP).max(0.0)
            });
            let y = self.height + if beyond < CREST_STEP { 0.0 } else { fall };
            [x, above_holds.fold(y, f32::max) + (9.0 + 30.0 * ease(beyond / 45.0)) * dice.unit()]
        };
        let [first, last] =
            [self.route[0] - 1100.0, self.route[1] + 1100.0].map(|x| (x / CREST_STEP) as i32);
        (first..=last).map(corner).collect()
    }

    /// The height of the top of the rock.
    pub(super) fn skyline(&self, x: f32) -> f32 {
        let next =
            self.crest.partition_point(|corner| corner[0] < x).clamp(1, self.crest.len() - 1);
        let ([from, low], [to, high]) = (self.crest[next - 1], self.crest[next]);
        lerp(low, high, ((x - from) / (to - from)).clamp(0.0, 1.0))
    }

    /// A height below which the skyline cuts nothing, between two x.
    pub(super) fn lowest_skyline(&self, [from, to]: [f32; 2]) -> f32 {
        let [left, right] = self.summit();
        self.height - 80.0 - 0.75 * (left - from).max(to - right).max(0.0)
    }

    /// A generator for one piece of scenery, the same whenever it is asked for.
    pub(super) fn dice(&self, kind: u8, x: i32, y: i32) -> Rng {
        Rng::new(self.seed, u64::from(kind) << 48 | u64::from(x as u16) << 32 | u64::from(y as u32))
    }
}

#[cfg(test)]
mod tests {
    use climber_ik::{Climber, Config, RouteHold, Shape};

    use super::*;

    #[test]
    fn there_is_rock_behind_every_hold_of_a_long_traverse() {
        let hold = |step: u16| {
            RouteHold::new(2000.0 + 20.0 * f32::from(step), 150.0 + f32::from(step), Shape::Jug)
        };
        let mut config = Config::modern();
        config.route = Some((0..140).map(hold).collect());
        let climber = Climber::new(&config, 0).unwrap();
        for seed in 0..20 {
            let site = Site::new(&Looks::modern(), seed, &climber.state());
            for [x, y] in site.holds.iter().map(|hold| hold.from) {
                assert!(site.skyline(x) >= y && site.edges(y)[0] < x && x < site.edges(y)[1]);
            }
        }
    }
}
