//! Makes crags. The work is spread over ticks, so that a high crag costs no frame.

use alloc::vec::Vec;
use core::f32::consts::TAU;

use glam::Vec2;
use sim_kit::math::lerp;
use sim_kit::{Rng, StateHasher};

use crate::body::OUTWARD;
use crate::config::Config;
use crate::crag::{self, Crag, Hold, HoldKind, LANE, TALLEST_HOLD};

/// Where the hands start, left and right.
pub(crate) const FIRST_HOLDS: [Vec2; 2] = [Vec2::new(-25.0, 147.0), Vec2::new(24.0, 160.0)];
/// Half the width of the strip in which the holds lie.
const HALF_WIDTH: f32 = 105.0;
/// The height of a crux's blank band: more than one hand can reach past the other.
const BLANK: f32 = 72.0;
const HEIGHT_A_TICK: f32 = 150.0;
/// The rise between two tries at placing a hold.
const SWEEP: f32 = 0.7;

#[derive(Clone, Debug)]
pub(crate) struct CragGenerator {
    rng: Rng,
    crag: Crag,
    /// Holds placed by design, from the ground up. The scattered ones keep clear of them.
    features: Vec<Hold>,
    /// Places to leave blank, as lower left and upper right corners.
    blanks: Vec<[Vec2; 2]>,
    features_passed: usize,
    spacing: f32,
    swept: f32,
}

impl CragGenerator {
    pub(crate) fn new(config: &Config, seed: u64) -> Self {
        let mut generator = Self {
            rng: Rng::new(seed, 1),
            crag: Self::empty_crag(config),
            features: Vec::with_capacity(config.height as usize / 8),
            blanks: Vec::with_capacity(config.height as usize / 80),
            features_passed: 0,
            spacing: 0.0,
            swept: 0.0,
        };
        generator.begin(config);
        generator
    }

    /// A crag with no holds, and room for as many as any will have.
    pub(crate) fn empty_crag(config: &Config) -> Crag {
        let holds = Vec::with_capacity(config.height as usize / 2);
        Crag { holds, cruxes: Vec::with_capacity(16), ..Crag::default() }
    }

    /// Finishes the crag in hand, trades it for `old`, and begins the next.
    pub(crate) fn finish_into(&mut self, config: &Config, old: &mut Crag) {
        while self.swept < self.crag.height {
            self.work();
        }
        core::mem::swap(&mut self.crag, old);
        self.begin(config);
    }

    /// Scatters holds over the next stretch of wall, if any is left.
    pub(crate) fn work(&mut self) {
        let end = (self.swept + HEIGHT_A_TICK).min(self.crag.height);
        while self.swept < end {
            self.swept += SWEEP;
            let y = self.swept;
            while let Some(&hold) = self.features.get(self.features_passed) {
                if hold.from[1] > y {
                    break;
                }
                self.features_passed += 1;
                self.add(hold);
            }
            let x = self.crag.middle(y) + self.rng.between(-HALF_WIDTH, HALF_WIDTH);
            if self.has_room(Vec2::new(x, y)) {
                let size = self.rng.between(0.25, 0.85);
                self.add(plain(Vec2::new(x, y), size));
            }
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.rng(&self.rng);
        hasher.floats(&[self.spacing, self.swept]);
    }

    fn add(&mut self, hold: Hold) {
        self.crag.holds.push(Hold { id: self.crag.holds.len(), ..hold });
    }

    fn has_room(&self, point: Vec2) -> bool {
        let gap = |hold: &Hold| hold.nearest_point(point).distance_squared(point);
        let (low, high) = (point.y - self.spacing, point.y + self.spacing);
        let recent = self.crag.holds.iter().rev().take_while(|hold| hold.from[1] > low);
        let mut near = recent.chain(crag::between(&self.features, low, high));
        let covers = |[min, max]: &[Vec2; 2]| point.cmpge(*min).all() && point.cmple(*max).all();
        (20.0..self.crag.height - 20.0).contains(&point.y)
            && near.all(|hold| gap(hold) >= self.spacing * self.spacing)
            && !self.blanks.iter().any(covers)
    }

    fn begin(&mut self, config: &Config) {
        let height = config.height;
        let grade = config.difficulty * self.rng.between(0.75, 1.25);
        self.spacing = lerp(22.0, 29.0, grade) * config.hold_spacing;
        (self.swept, self.features_passed) = (0.0, 0);
        self.features.clear();
        self.blanks.clear();
        self.crag.holds.clear();
        self.crag.cruxes.clear();
        self.crag.height = height;
        self.crag.strain = lerp(0.45, 1.55, grade);
        self.crag.meander = [self.rng.between(25.0, 60.0), self.rng.between(0.0, TAU)];

        self.features.extend(FIRST_HOLDS.map(|point| plain(point, 0.9)));
        let mut open_from = 60.0;
        let mut rail = self.rng.between(380.0, 560.0);
        while rail < height - 220.0 {
            self.add_open_wall(open_from, rail - 50.0);
            self.add_crux(rail, grade);
            open_from = rail + 135.0;
            rail += self.rng.between(420.0, 600.0);
        }
        self.add_open_wall(open_from, height - 30.0);
        self.features.push(ledge(Vec2::new(self.crag.middle(height), height), HALF_WIDTH + 30.0));
        let key = |hold: &Hold| (hold.from[1].to_bits(), hold.from[0].to_bits());
        self.features.sort_unstable_by_key(key);
    }

    /// Cracks and ledges, one above another, between two heights.
    fn add_open_wall(&mut self, low: f32, high: f32) {
        let mut y = low + self.rng.between(0.0, 50.0);
        while y < high {
            let mut at = Vec2::new(self.crag.middle(y) + self.rng.between(-70.0, 70.0), y);
            if y < 190.0 {
                // The start stays clear.
                at.x = 72.0_f32.copysign(at.x);
            }
            if self.rng.chance(0.5) {
                self.features.push(ledge(at, self.rng.between(20.0, 40.0)));
            } else {
                for _ in 0..2 + self.rng.below(3) {
                    let rise = self.rng.between(0.45, 0.8) * TALLEST_HOLD;
                    let end = at + Vec2::new(self.rng.between(-13.0, 13.0), rise);
                    if end.y > high {
                        break;
                    }
                    let (from, to) = (at.into(), end.into());
                    self.features.push(Hold::new(HoldKind::Crack, [from, to], 0.7));
                    at = end;
                }
            }
            y = at.y + self.rng.between(35.0, 100.0);
        }
    }

    /// A blank band with two lanes, each a rail with a jug above it. One jug may be too far.
    fn add_crux(&mut self, rail: f32, grade: f32) {
        let middle = Vec2::new(self.crag.middle(rail), rail);
        self.crag.cruxes.push(rail);
        self.blanks.push([Vec2::new(f32::MIN, rail - 14.0), Vec2::new(f32::MAX, rail + BLANK)]);
        let blind_lane = self.rng.chance(0.7 * grade).then(|| self.rng.below(2) as usize);
        for (side, outward) in OUTWARD.into_iter().enumerate() {
            let lane = middle + Vec2::X * (outward * LANE);
            let leap = if blind_lane == Some(side) { 108.0 } else { BLANK + 2.0 };
            let jug = lane + Vec2::new(self.rng.between(-7.0, 7.0), self.rng.between(0.0, 12.0));
            let jug = jug + Vec2::Y * leap;
            self.features.extend([ledge(lane, self.rng.between(20.0, 24.0)), plain(jug, 1.0)]);
            self.blanks.push([lane - Vec2::X * 30.0, Vec2::new(lane.x + 30.0, jug.y)]);
        }
        // No leg can step across the band, so nubbins flank the lanes.
        for column in [-2.0, 0.0, 2.0] {
            for rise in [26.0, 51.0] {
                let jitter = Vec2::new(self.rng.between(-2.0, 2.0), self.rng.between(-6.0, 6.0));
                let point = middle + Vec2::new(column * (LANE - 1.5), rise) + jitter;
                self.features.push(plain(point, 0.1));
            }
        }
    }
}

fn plain(point: Vec2, size: f32) -> Hold {
    Hold::new(HoldKind::Hold, [point.into(); 2], size)
}

fn ledge(centre: Vec2, half_length: f32) -> Hold {
    let (from, to) = ([centre.x - half_length, centre.y], [centre.x + half_length, centre.y]);
    Hold::new(HoldKind::Ledge, [from, to], 1.0)
}
