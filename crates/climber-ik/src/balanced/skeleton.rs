//! From a pose to joints, with every bone at its true length.

use glam::Vec3;
use sim_kit::math::{ease, sqrt};

use super::build::{Build, FOOT};
use super::pose::Pose;
use crate::body::{HALF_SKULL, Joints, NECK, OUTWARD, both};
use crate::config::Feet;

/// In the order of [`Joints::of`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Skeleton {
    middle: [Vec3; 4],
    sides: [[Vec3; 7]; 2],
    /// Whether each limb got to where the pose has its end.
    pub reaches: [bool; 4],
}

impl Skeleton {
    pub(super) fn of(pose: &Pose, build: &Build) -> Self {
        let girdle = pose.girdle(build);
        let neck =
            girdle + (pose.spine + Vec3::Y * 0.3 + pose.nod * 0.5).normalize_or(Vec3::Y) * NECK;
        let head =
            neck + (pose.spine * 0.4 + Vec3::Y * 0.6 + pose.nod).normalize_or(Vec3::Y) * HALF_SKULL;
        let mut reaches = [true; 4];
        let mut bend = |limb: usize, rest: Vec3, pole: Vec3| {
            let (root, goal) = (pose.root(limb, build), pose.tip(limb, build));
            let [joint, tip] = two_bones(goal - root, build.bones(limb), rest, pole);
            reaches[limb] = tip.abs_diff_eq(goal - root, 0.005);
            [root, root + joint, if reaches[limb] { goal } else { root + tip }]
        };
        let sides = both(|side| {
            // An elbow hangs. It turns outward to clear the rock as the hand rises, and to clear the
            // ribs as the hand comes in.
            let way = (pose.ends[side] - pose.root(side, build)) / build.longest(side);
            let (rise, inward) = (way.y.max(0.0), ease(0.6 - 2.0 * way.x * OUTWARD[side]));
            let pole =
                Vec3::new(OUTWARD[side] * (0.24 + 0.6 * rise * rise + 0.55 * inward), -0.8, 0.0);
            let [shoulder, elbow, hand] = bend(side, Vec3::NEG_Z, pole.normalize());
            let turn = pose.knees[side];
            let pole = Vec3::new(turn, 0.0, -sqrt((1.0 - turn * turn).max(0.0)));
            let [hip, knee, heel] = bend(side + 2, Vec3::NEG_Y, pole);
            let sole = pose.soles[side];
            let forward = match build.feet {
                Feet::Toes => -sole,
                Feet::Heels => Vec3::new(-sole.x, 0.0, -0.5).normalize(),
            };
            [hand, elbow, shoulder, hip, knee, heel, heel + forward * FOOT]
        });
        Self { middle: [girdle, pose.pelvis, neck, head], sides, reaches }
    }

    fn points(&self) -> impl Iterator<Item = &Vec3> {
        self.middle.iter().chain(self.sides.as_flattened())
    }

    /// The farthest that any joint is from its place in `other`.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        let gaps = self.points().zip(other.points()).map(|(a, b)| a.distance_squared(*b));
        sqrt(gaps.fold(0.0, f32::max))
    }

    /// Places and depths, in the world's units.
    pub(super) fn report(&self, build: &Build) -> (Joints, Joints<f32>) {
        let place = |point: Vec3| (point.truncate() * build.size).to_array();
        let depth = |point: Vec3| point.z * build.size;
        (
            Joints::of(self.middle.map(place), self.sides.map(|side| side.map(place))),
            Joints::of(self.middle.map(depth), self.sides.map(|side| side.map(depth))),
        )
    }
}

/// The middle joint and the tip of a limb that goes as near as it can to `goal`, all from its root.
///
/// Pointing along `rest`, the limb bends towards `pole`, which is square to that. Elsewhere the pole
/// is carried along by the shortest turn, so it can flip only for a limb opposite to `rest`.
fn two_bones(goal: Vec3, [upper, lower]: [f32; 2], rest: Vec3, pole: Vec3) -> [Vec3; 2] {
    let way = goal.normalize_or(rest);
    let length = goal.length().max((upper - lower).abs() + 1e-3).min(upper + lower);
    let carried = pole - (rest + way) * (pole.dot(way) / (1.0 + rest.dot(way)).max(1e-4));
    let aside = carried.reject_from_normalized(way).normalize_or(way.any_orthonormal_vector());
    let along = (upper * upper - lower * lower + length * length) / (2.0 * length);
    [way * along + aside * sqrt((upper * upper - along * along).max(0.0)), way * length]
}
