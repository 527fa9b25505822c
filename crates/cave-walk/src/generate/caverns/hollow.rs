//! The shape of the air, as a field: roughly the distance to rock, and negative inside it.

use glam::Vec3;
use sim_kit::math;

use super::course::{Branch, Chamber, Course, LEVEL};
use crate::Sight;
use crate::generate::noise::Noise;

/// The heights of a flooded chamber's water and of its bed, from the level of its dry floor.
pub(super) const WATER_LEVEL: f32 = -0.2;
const BED_LEVEL: f32 = -0.4;
pub(super) const CHASM_HALF_LENGTH: f32 = 8.2;
pub(super) const CHASM_DEPTH: f32 = 13.0;
/// However rough the walls are, a pipe of this radius along the way is open.
const CLEARWAY: f32 = 3.0;
/// Noise never moves a wall further than this, so it is not worked out further away.
const ROUGHEST: f32 = 4.2;

pub(super) struct Hollow<'a> {
    pub(super) course: &'a Course,
    pub(super) noise: Noise,
}

/// The cut through the caverns at one z.
pub(super) struct Slice<'a> {
    /// The middle of the floor, if it is dry and whole.
    pub(super) middle: Vec3,
    pub(super) half_width: f32,
    height: f32,
    squeeze: f32,
    noise: Noise,
    /// The chamber and the branch, if any, that reach this far.
    pub(super) chamber: Option<&'a Chamber>,
    pub(super) branch: Option<&'a Branch>,
}

impl Hollow<'_> {
    pub(super) fn slice(&self, z: f32) -> Slice<'_> {
        let course = self.course;
        Slice {
            middle: Vec3::new(course.x.at(z), course.y.at(z), z),
            half_width: course.half_width.at(z),
            height: course.height.at(z),
            squeeze: course.squeeze(z),
            noise: self.noise,
            chamber: course.chambers.iter().find(|it| (it.centre.z - z).abs() < LEVEL + 3.0),
            branch: course.branches.iter().find(|it| (it.mouth.z - z).abs() < 8.0),
        }
    }

    /// The floor and the roof over and under a place, if one can stand there.
    pub(super) fn floor_and_roof(&self, place: Vec3) -> Option<[Vec3; 2]> {
        let slice = self.slice(place.z);
        let floor = slice.floor(place.x);
        let mut roof = place.with_y(floor + 1.5);
        loop {
            let air = slice.air(roof, floor);
            if air < 0.1 {
                return (roof.y > floor + 2.0).then_some([place.with_y(floor), roof]);
            }
            roof.y += (0.7 * air).clamp(0.2, 1.5);
        }
    }
}

impl Slice<'_> {
    /// How far an x lies from the middle, square to the way.
    pub(super) fn aside(&self, x: f32) -> f32 {
        (x - self.middle.x).abs() * self.squeeze
    }

    /// The height of the floor, as if there were no chasm. It is smooth along the way, and banked
    /// toward the walls.
    pub(super) fn ground(&self, x: f32) -> f32 {
        let (place, aside) = (Vec3::new(x, 0.0, self.middle.z), self.aside(x));
        let off_branch =
            self.branch.map_or(1.0, |branch| math::ease((off_axis(branch, place) - 1.8) / 2.5));
        let wild = math::ease((aside - 1.8) / 3.0) * off_branch;
        let swell = 0.5 + 0.5 * self.noise.at(place * 0.2);
        let bank = math::ease(2.0 * aside / self.half_width - 1.1) * (0.3 + 0.09 * self.half_width);
        let bumps = (0.5 + 0.5 * self.noise.at(place * 0.8)) * (0.09 + 0.3 * wild);
        let dry = wild * (0.5 * swell + bank * (0.4 + swell)) + bumps;
        let wetness = self.chamber.filter(|chamber| chamber.is_flooded).map_or(0.0, |chamber| {
            let along = (place.z - chamber.centre.z) / (LEVEL - 0.5);
            let across = aside / (1.25 * chamber.half_width);
            math::ease((1.0 - along * along - across * across - 0.3 * swell) * 3.5)
        });
        self.middle.y + math::lerp(dry, BED_LEVEL, wetness)
    }

    pub(super) fn floor(&self, x: f32) -> f32 {
        let sunk = self.chamber.filter(|it| it.sight == Sight::Bridge).map_or(0.0, |chamber| {
            let ragged = self.noise.at(Vec3::new(x * 0.25, 7.0, self.middle.z * 0.1));
            let reach = CHASM_HALF_LENGTH + 2.0 * ragged * math::ease(self.aside(x) / 5.0);
            math::ease((reach - (self.middle.z - chamber.centre.z).abs()) / 1.2)
        });
        self.ground(x) - CHASM_DEPTH * sunk
    }

    /// The field at a point of this slice, given the height of the floor there.
    pub(super) fn air(&self, point: Vec3, floor: f32) -> f32 {
        let over_floor = point.y - floor;
        if over_floor < -1.5 {
            return over_floor;
        }
        let (aside, up) = (self.aside(point.x), point.y - self.middle.y);
        let vault = length(aside / self.half_width, (up / self.height - 0.2).max(0.0) / 0.8);
        let main = (1.0 - vault) * self.half_width.min(0.8 * self.height);
        let rough = if main.abs() < ROUGHEST { main + self.roughness(point) } else { main };
        let clearway = CLEARWAY - length(aside, up - 1.9);
        let walls = rough.max(clearway).max(self.side_passage(point)).max(self.shaft(point));
        // Finer than the lattice, so that it tilts each facet by itself.
        let crags = if walls.abs() < 1.8 { 0.5 * self.noise.at(point * 0.83) } else { 0.0 };
        (walls + crags).min(over_floor)
    }

    /// Swells, upright flutes and level ledges.
    fn roughness(&self, point: Vec3) -> f32 {
        let at = |level: f32, upright: f32, offset: f32| {
            self.noise.at(point * Vec3::new(level, upright, level) + offset)
        };
        let size = (0.7 + 0.04 * self.half_width).min(1.2);
        let flutes = 0.35 - 1.3 * at(0.3, 0.07, 20.0).abs();
        size * (1.3 * at(0.13, 0.13, 0.0) + 1.1 * flutes + 0.8 * at(0.16, 0.5, 40.0))
    }

    fn side_passage(&self, point: Vec3) -> f32 {
        let Some(branch) = self.branch else { return f32::MIN };
        let up = (point.y - branch.mouth.y - 1.7).max(0.0);
        // The mouth flares, so that the camera can follow round its corner.
        let flare = math::ease((7.5 - (point.x - branch.mouth.x).abs()) / 5.0);
        let passage = 2.5 + 1.4 * flare - length(off_axis(branch, point), 0.85 * up);
        let room = 3.7 - length(length(point.x - branch.end.x, point.z - branch.end.z), up);
        passage.max(room)
    }

    /// The hole that daylight or water comes in by. It is closed at the top.
    fn shaft(&self, point: Vec3) -> f32 {
        let Some(chamber) = self.chamber else { return f32::MIN };
        let radius = match chamber.sight {
            Sight::Daylight => 2.7,
            Sight::Waterfall => 1.9,
            _ => return f32::MIN,
        };
        let offset = point - chamber.focus();
        (radius - length(offset.x, offset.z)).min(chamber.height + 5.0 - offset.y)
    }
}

fn length(a: f32, b: f32) -> f32 {
    math::sqrt(a * a + b * b)
}

/// How far a point is from a branch's middle line, on the level.
fn off_axis(Branch { mouth, end }: &Branch, point: Vec3) -> f32 {
    length(point.x - point.x.clamp(mouth.x.min(end.x), mouth.x.max(end.x)), point.z - mouth.z)
}
