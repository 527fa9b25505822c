//! How a climber hangs from given holds: as low as the arms allow, with the hips turned and over
//! the feet, and leaning away from a hold that pulls sideways.

use glam::{Vec2, Vec3};
use sim_kit::math::{lerp, sqrt};

use super::build::Build;
use super::contacts::{Contact, Contacts};
use super::pose::Pose;
use super::skeleton::Skeleton;
use crate::body::{OUTWARD, both};
use crate::config::Feet;
use crate::proportions::Proportions;
use crate::stance::{Stance, tamed};

/// What a pose is for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// The way to turn if the feet allow it: -1 faces left, 1 faces right and 0 stays square.
    pub facing: f32,
    /// The foot, left or right, that takes the weight.
    pub over: Option<usize>,
    /// A foot is placed with its knee out. The knee drops only for a reach.
    pub may_drop_knee: bool,
}

impl Intent {
    /// The hip on the side of a reaching hand turns in to the wall, which lengthens the reach.
    pub(super) fn reaching_with(hand: usize, contacts: &Contacts) -> Self {
        Self { facing: -OUTWARD[hand], over: pushing_foot(contacts, hand), may_drop_knee: true }
    }

    /// Ready for the lower hand to move.
    pub(super) fn resting_on(contacts: &Contacts) -> Self {
        let height = |hand: usize| contacts[hand].map_or(0.0, |hold| hold.point.y);
        Self { facing: if height(0) <= height(1) { 1.0 } else { -1.0 }, ..Self::default() }
    }

    /// Turned as a pose is already, since knees that swing to and fro look aimless.
    pub(super) fn staying_as(pose: &Pose) -> Self {
        let facing = if pose.hips.z.abs() > 0.1 { pose.hips.z.signum() } else { 0.0 };
        Self { facing, over: None, may_drop_knee: true }
    }
}

/// The higher foot, or of two that are level, the one across from the hand.
fn pushing_foot(contacts: &Contacts, hand: usize) -> Option<usize> {
    match [2 + hand, 3 - hand].map(|foot| contacts[foot].map(|hold| hold.point.y)) {
        [None, None] => None,
        [same, across] => Some(if same > across { hand } else { 1 - hand }),
    }
}

/// Whether a leg is bent, with its knee turned in and down over a foot that is out to the side.
pub(super) fn is_knee_dropped(pose: &Pose, side: usize) -> bool {
    pose.knees[side] * OUTWARD[side] < 0.0
        && suits_drop_knee(pose.ends[side + 2] - pose.pelvis, side)
}

fn suits_drop_knee(foot: Vec3, side: usize) -> bool {
    foot.x * OUTWARD[side] > 20.0 && (-52.0..-21.0).contains(&foot.y)
}

/// The pose, before it is [fitted](Pose::fit). Limbs in the air are placed too.
pub(super) fn poise(contacts: &Contacts, intent: Intent, build: &Build) -> Pose {
    let point = |limb: usize| contacts[limb].map(|hold| hold.point);
    let (hands, feet) = (both(point), both(|side| point(side + 2)));
    let base = match feet {
        [Some(left), Some(right)] => {
            Some(left.lerp(right, intent.over.map_or(0.5, |side| [0.2, 0.8][side])))
        }
        [left, right] => left.or(right),
    };
    let mut pose = Pose::standing(base.unwrap_or_default().extend(3.0), build);
    let Some(top) = hands.iter().flatten().map(|hand| hand.y).reduce(f32::max) else { return pose };

    // From -1, all on the left hand or foot, to 1.
    let tilt = |pair: [Option<Vec2>; 2]| match pair {
        [Some(left), Some(right)] => ((right.y - left.y) / 70.0).clamp(-0.7, 0.7),
        [left, right] => f32::from(right.is_some()) - f32::from(left.is_some()),
    };
    let under = |hand: usize| {
        contacts[hand].map_or(0.0, |hold| hold.point.x + 26.0 * hold.pull.x - 11.0 * OUTWARD[hand])
    };
    let plumb = lerp(under(0), under(1), 0.5 + 0.5 * tilt(hands));
    let x = base
        .map_or(plumb, |base| lerp(base.x, plumb, if intent.over.is_some() { 0.2 } else { 0.35 }));
    let lean = (0.6 * (plumb - x) / build.torso).clamp(-0.4, 0.4);

    // The legs fold only so far.
    let heights = || feet.iter().flatten().map(|foot| foot.y);
    let lowest_foot = heights().reduce(f32::min);
    let floor =
        heights().fold(lowest_foot.map_or(20.0, |y| y + 42.0), |floor, y| floor.max(y + 14.0));
    let y = floor.max(top - build.torso - 0.9 * build.longest(0));
    let crouch = lowest_foot.map_or(0.0, |foot| (62.0 - (y - foot)).max(0.0));
    pose.pelvis = Vec3::new(x, y, 19.0 + 0.4 * crouch);

    let facing = facing(feet.map(|foot| foot.map(|at| at.extend(0.0) - pose.pelvis)), intent);
    pose.spine = Vec3::new(lean, 1.0, (24.0 - pose.pelvis.z) / build.torso).normalize();
    pose.hips = Vec3::new(1.0, 0.3 * tilt(feet) - 0.3 * lean, 0.95 * facing).normalize();
    pose.chest = Vec3::new(1.0, 0.36 * tilt(hands) - 0.6 * lean, 0.4 * facing).normalize();
    hang(&mut pose, contacts, floor, build);
    for side in 0..2 {
        let by_the_side = Vec3::new(7.0 * OUTWARD[side], -0.95 * build.longest(0), 0.0);
        pose.ends[side] =
            contacts[side].map_or(pose.root(side, build) + by_the_side, |hold| hold.end());
        place_leg(&mut pose, contacts, side, facing, build);
    }
    pose
}

/// The way to face, given where the feet are from the pelvis. A knee turns in unless its foot is
/// high and close.
fn facing(feet: [Option<Vec3>; 2], intent: Intent) -> f32 {
    let wanted = intent.facing;
    let turns_in = |side: usize| {
        feet[side].is_none_or(|foot| {
            foot.y < -46.0 || intent.may_drop_knee && suits_drop_knee(foot, side)
        })
    };
    let inner = usize::from(wanted < 0.0);
    if feet == [None; 2] {
        0.3 * wanted
    } else if turns_in(inner) {
        wanted
    } else if turns_in(1 - inner) {
        -0.6 * wanted
    } else {
        0.0
    }
}

/// Sinks until one arm is straight. If the legs stop that, it leans out from the wall instead.
fn hang(pose: &mut Pose, contacts: &Contacts, floor: f32, build: &Build) {
    let arm = build.longest(0);
    let ways = |pose: &Pose| {
        both(|hand| contacts[hand].map(|hold| hold.end() - pose.root(hand, build)))
            .into_iter()
            .flatten()
    };
    let rest_of_arm = |a: f32, b: f32| sqrt((arm * arm - a * a - b * b).max(0.0));
    let rise = ways(pose).map(|way| way.y - rest_of_arm(way.x, way.z)).fold(f32::MIN, f32::max);
    let is_stopped = pose.pelvis.y + rise < floor;
    pose.pelvis.y = floor.max(pose.pelvis.y + rise);
    if is_stopped {
        let out =
            ways(pose).map(|way| rest_of_arm(way.x, way.y) + way.z).fold(17.0, f32::min).max(0.0);
        pose.pelvis.z += 0.35 * out;
        pose.spine = (pose.spine + Vec3::Z * (0.7 * out / build.torso)).normalize();
    }
}

fn place_leg(pose: &mut Pose, contacts: &Contacts, side: usize, facing: f32, build: &Build) {
    let (leg, outward) = (side + 2, OUTWARD[side]);
    let (hip, length) = (pose.root(leg, build), build.longest(leg));
    let way = if facing.abs() > 0.5 { facing.signum() } else { outward };
    let Some(hold) = contacts[leg] else {
        // A flag goes farther out, the farther the weight is on the other side of the standing foot.
        let flag = contacts[5 - leg].map(|standing| {
            (0.62 + (standing.point.x - pose.girdle(build).x) * outward / 45.0).clamp(0.42, 0.9)
        });
        let dangling = Vec3::new(0.06 * outward, [-1.05, -0.92][side], -0.15);
        let reach =
            flag.map_or(dangling, |out| Vec3::new(out * outward, -1.0, -0.2).normalize() * 1.1);
        pose.soles[side] = Vec3::new(-0.45 * outward, 0.8, 0.45).normalize();
        pose.knees[side] = 0.5 * if flag.is_some() { way } else { outward };
        pose.ends[leg] = (hip + reach * length).max(Vec3::new(f32::MIN, 0.0, 3.0));
        return pose.slacken(leg, build);
    };
    pose.ends[leg] = hold.end();
    let stretch = hold.end().distance(hip) / length;
    // A knee turns aside as far as it must to clear the rock, and the toe points the same way.
    let bent = (stretch - 0.12).min(0.97);
    let forward =
        ((0.5 * hip.z + 3.0) / (0.5 * length * sqrt(1.0 - bent * bent))).clamp(0.28, 0.83);
    pose.knees[side] = way * sqrt(1.0 - forward * forward);
    let tiptoe =
        if is_knee_dropped(pose, side) { 1.0 } else { (4.0 * (stretch - 0.9)).clamp(0.0, 0.8) };
    pose.soles[side] = Vec3::new(-0.6 * way, 0.35 + tiptoe, 0.75).normalize();
}

impl Stance {
    /// Poses a body of any proportions in three dimensions, as a climber rests: hanging on a
    /// straight arm, with the hips turned and over the feet. `hands` and `toes` are each left, then
    /// right, and are on the wall.
    ///
    /// Bones keep their lengths even in a stance that is not valid: a limb stops short instead.
    /// Points are taken as [`Stance::solve`] takes them. A length that is not from 0.01 to 10,000 is
    /// brought within that, and makes the stance invalid.
    ///
    /// ```
    /// use climber_ik::{Proportions, Stance};
    ///
    /// let (hands, toes) = ([[-25.0, 150.0], [20.0, 180.0]], [[-15.0, 0.0], [20.0, 30.0]]);
    /// assert!(Stance::balanced(hands, toes, &Proportions::of(190.0, 195.0)).valid);
    /// assert!(!Stance::balanced(hands, toes, &Proportions::of(130.0, 130.0)).valid);
    /// ```
    pub fn balanced(hands: [[f32; 2]; 2], toes: [[f32; 2]; 2], proportions: &Proportions) -> Self {
        let ([hands, toes], in_range) = tamed([hands, toes]);
        let lengths =
            proportions.lengths().map(|it| if it.is_nan() { 1.0 } else { it.clamp(0.01, 1e4) });
        let [upper_arm, forearm, upper_leg, lower_leg, torso, shoulders, hips] = lengths;
        let sane = Proportions { upper_arm, forearm, upper_leg, lower_leg, torso, shoulders, hips };
        let build = Build::new(&sane, Feet::Toes);
        let contacts =
            [hands[0], hands[1], toes[0], toes[1]].map(|at| Some(Contact::jug(at / build.size)));
        let pose = poise(&contacts, Intent::resting_on(&contacts), &build).fitted(&build);
        let skeleton = Skeleton::of(&pose, &build);
        let (joints, depths) = skeleton.report(&build);
        Self {
            joints,
            depths,
            valid: in_range && sane == *proportions && skeleton.reaches == [true; 4],
        }
    }
}
