//! Where caverns lead, and how large they are. They run along z and never turn back, so each of
//! these is a function of z, and they cannot meet themselves.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec3;
use sim_kit::{Rng, math};

use crate::Sight;

/// The metres at each end that run straight and level.
const ENDS: f32 = 13.0;
/// The least length of way for a chamber and the passages on each side of it.
const LEAST_SPAN: f32 = 52.0;
/// So far each way from a chamber's middle, the way is straight, and the floor is level.
pub(super) const STRAIGHT: f32 = 10.0;
pub(super) const LEVEL: f32 = 15.0;
/// So far each way from the top of a bend, the floor is level.
const LANDING: f32 = 2.5;

/// Each sight, with half the width of its chamber, the height, and the chance that it is flooded.
const SIGHTS: [(Sight, f32, f32, f32); 10] = [
    (Sight::Lake, 15.0, 10.0, 1.0),
    (Sight::Daylight, 11.5, 11.5, 0.0),
    (Sight::Bridge, 14.5, 13.0, 0.0),
    (Sight::GlowWorms, 11.0, 8.0, 0.6),
    (Sight::Crystals, 12.0, 10.5, 0.3),
    (Sight::Pillars, 14.0, 12.5, 0.3),
    (Sight::Waterfall, 12.0, 12.0, 1.0),
    (Sight::Toadstools, 12.5, 11.0, 0.0),
    (Sight::Ruins, 12.0, 13.0, 0.5),
    (Sight::Bones, 11.5, 11.5, 0.0),
];

/// A quantity that eases from one knot to the next. Each knot is a z and a value.
pub(super) struct Curve(Vec<[f32; 2]>);

impl Curve {
    pub(super) fn at(&self, z: f32) -> f32 {
        let next = self.0.partition_point(|knot| knot[0] <= z);
        let [from, to] = [next.max(1) - 1, next.min(self.0.len() - 1)].map(|index| self.0[index]);
        math::lerp(from[1], to[1], math::ease((z - from[0]) / (to[0] - from[0]).max(0.01)))
    }

    /// Keeps a value for `reach` each way from `z`.
    fn hold(&mut self, z: f32, reach: f32, value: f32) {
        self.0.extend([[z - reach, value], [z + reach, value]]);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Chamber {
    pub(super) sight: Sight,
    /// The middle of the floor.
    pub(super) centre: Vec3,
    pub(super) half_width: f32,
    pub(super) height: f32,
    /// 1 if its sight lies toward +x, which is on the left, or else -1.
    pub(super) side: f32,
    pub(super) is_flooded: bool,
}

impl Chamber {
    pub(super) fn focus(&self) -> Vec3 {
        self.centre + Vec3::new(5.5 * self.side, 0.0, 4.0)
    }
}

/// A side passage, which runs along x from the middle of the way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub(super) mouth: Vec3,
    pub(super) end: Vec3,
}

pub(super) struct Course {
    pub(super) x: Curve,
    pub(super) y: Curve,
    pub(super) half_width: Curve,
    pub(super) height: Curve,
    pub(super) chambers: Vec<Chamber>,
    pub(super) branches: Vec<Branch>,
    /// The z of each top of a bend that has no branch.
    pub(super) bare_bends: Vec<f32>,
}

impl Course {
    pub(super) fn new(length: f32, rng: &mut Rng) -> Self {
        let mut course = Self {
            x: Curve(vec![[ENDS, 0.0]]),
            y: Curve(vec![[ENDS + LANDING, 0.0]]),
            half_width: Curve(vec![[-4.0, 3.2], [6.0, 5.6]]),
            height: Curve(vec![[-4.0, 5.2], [6.0, 8.0]]),
            chambers: Vec::new(),
            branches: Vec::new(),
            bare_bends: Vec::new(),
        };
        let inside = length - 2.0 * ENDS;
        let most = (inside / LEAST_SPAN) as u32;
        let count = most - rng.below(most / 5 + 1);
        let (mut place, mut outward) = (Vec3::Z * ENDS, either_way(rng));
        let mut unused = Vec::new();
        for number in 1..=count {
            if unused.is_empty() {
                unused.extend(SIGHTS);
            }
            let sight = unused.swap_remove(rng.below(unused.len() as u32) as usize);
            let approach = inside / count as f32 / 2.0 - STRAIGHT;
            let chamber = course.add_chamber(place, -outward, approach, sight, rng);
            // A bend goes either way, except to come back toward the axis.
            outward = if place.x.abs() > 12.0 { -place.x.signum() } else { either_way(rng) };
            place = course.add_bend(&chamber, outward, approach, rng);
            if number == count {
                break;
            } else if rng.chance(0.6) || course.branches.len() as u32 + count - number <= 2 {
                let end = place + Vec3::X * (outward * rng.between(11.5, 14.0));
                course.branches.push(Branch { mouth: place, end });
            } else {
                course.bare_bends.push(place.z);
            }
        }
        course
    }

    /// Adds a chamber, `approach` metres of way from the top of a bend.
    fn add_chamber(
        &mut self,
        from: Vec3,
        toward: f32,
        approach: f32,
        (sight, half_width, height, wetness): (Sight, f32, f32, f32),
        rng: &mut Rng,
    ) -> Chamber {
        let is_flooded = rng.chance(wetness);
        let step = swerve(toward, approach, if is_flooded { -1.0 } else { either_way(rng) }, rng);
        let (centre, size) = (from + step, rng.between(0.94, 1.08));
        let (half_width, height, side) = (half_width * size, height * size, either_way(rng));
        self.x.hold(centre.z, STRAIGHT, centre.x);
        self.y.hold(centre.z, LEVEL, centre.y);
        self.half_width.hold(centre.z, 0.7 * STRAIGHT, half_width);
        self.height.hold(centre.z, 0.7 * STRAIGHT, height);
        let chamber = Chamber { sight, centre, half_width, height, side, is_flooded };
        self.chambers.push(chamber);
        chamber
    }

    /// Adds the way out of a chamber, and returns the top of its bend.
    fn add_bend(&mut self, from: &Chamber, toward: f32, approach: f32, rng: &mut Rng) -> Vec3 {
        let climb = if from.is_flooded { 1.0 } else { either_way(rng) };
        let top = from.centre + swerve(toward, approach, climb, rng);
        self.x.hold(top.z, 0.0, top.x);
        self.y.hold(top.z, LANDING, top.y);
        self.half_width.hold(top.z, 3.0, rng.between(3.6, 4.6));
        self.height.hold(top.z, 3.0, rng.between(6.2, 8.0));
        top
    }

    /// The share of a step along the way that goes along z.
    pub(super) fn squeeze(&self, z: f32) -> f32 {
        let drift = (self.x.at(z + 0.25) - self.x.at(z - 0.25)) * 2.0;
        1.0 / math::sqrt(1.0 + drift * drift)
    }
}

pub(super) fn either_way(rng: &mut Rng) -> f32 {
    if rng.chance(0.5) { 1.0 } else { -1.0 }
}

/// The step between a chamber's middle and the top of a bend.
fn swerve(toward: f32, approach: f32, climb: f32, rng: &mut Rng) -> Vec3 {
    let aside = approach.min(24.0) * rng.between(0.2, 0.42);
    // An eased step sideways is this much longer than a straight one.
    let ahead = STRAIGHT + math::sqrt(approach * approach - 1.18 * aside * aside);
    let rise = (ahead - LEVEL - LANDING) * rng.between(0.1, 0.19);
    Vec3::new(toward * aside, climb * rise, ahead)
}
