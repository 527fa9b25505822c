//! The moves that can be made from a footing, and what each costs.

use super::build::Build;
use super::contacts::{Contacts, effort, without};
use super::poise::{Intent, poise};
use super::pose::Pose;
use super::wall::{AIR, Footing, Wall};
use crate::body::OUTWARD;
use crate::crag::Shape;

/// On a crowded wall, only so many of the places in a limb's reach are tried at a time.
const MOST_PLACES: usize = 12;
/// A hold nearer than this is no matter for a leap.
const SHORTEST_LEAP: f32 = 62.0;
/// The farthest that a hand goes from the other with no foot on the rock.
const FOOTLESS_REACH: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Move {
    /// The limb that travels, or `None` for a leap with both hands.
    pub limb: Option<u8>,
    /// The footing afterwards. A hand move may take a foot off as well.
    pub to: Footing,
}

#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    pub wall: &'a Wall,
    pub build: &'a Build,
    /// How far a leap goes.
    pub leap: f32,
}

/// Each fault is divided by the amount of it that costs one point, and squared.
fn fault(excess: f32, one_point: f32) -> f32 {
    let points = excess.max(0.0) / one_point;
    points * points
}

impl Moves<'_> {
    /// Offers each move that `is_new`, with its cost. `turn` picks among the places on a crowded
    /// wall. Returns how many stances were solved.
    pub(super) fn each(
        &self,
        from: Footing,
        turn: usize,
        is_new: impl Fn(Footing) -> bool,
        mut offer: impl FnMut(Move, f32),
    ) -> u32 {
        let (contacts, mut solved) = (self.wall.contacts(from), 1);
        let pose = poise(&contacts, Intent::resting_on(&contacts), self.build);
        let mut attempt = |limb: usize, to: Footing| {
            if !is_new(to) {
                return true;
            }
            solved += 1;
            let cost = self.cost(limb, &contacts, &self.wall.contacts(to));
            cost.inspect(|&cost| offer(Move { limb: Some(limb as u8), to }, cost)).is_some()
        };
        for limb in 0..4 {
            // With a hand off the rock, only that hand may move.
            if from[..2].contains(&AIR) && (limb >= 2 || from[limb] != AIR) {
                continue;
            }
            let (low, high) = match limb {
                0 | 1 => (pose.pelvis.y - 10.0, pose.pelvis.y + 185.0),
                _ => (pose.pelvis.y - 85.0, pose.pelvis.y + 5.0),
            };
            let places =
                self.wall.between(low, high).filter(|&spot| self.is_open(limb, spot, from, &pose));
            for spot in thinned(places, turn) {
                let mut to = from;
                to[limb] = spot;
                if !attempt(limb, to) && limb < 2 {
                    // A foot that cannot stay comes off: the one that is left farther behind.
                    let aim = self.wall.spots[usize::from(spot)].contact.point;
                    let lag =
                        |foot: usize| contacts[foot].map(|hold| hold.point.distance_squared(aim));
                    let foot = if lag(2) > lag(3) { 2 } else { 3 };
                    if core::mem::replace(&mut to[foot], AIR) != AIR {
                        attempt(limb, to);
                    }
                }
            }
        }
        self.leaps(&contacts, &pose, turn, offer);
        solved
    }

    /// A quick test, which spares most places a stance.
    fn is_open(&self, limb: usize, index: u16, from: Footing, pose: &Pose) -> bool {
        let spot = &self.wall.spots[usize::from(index)];
        let point = spot.contact.point;
        let is_match = limb < 2 && from[limb ^ 1] == index;
        let has_room =
            if is_match { spot.takes_hands == 2 } else { limb >= 2 || spot.takes_hands > 0 };
        let partner = pose.ends[limb ^ 1].truncate();
        let spread = (point.x - partner.x) * OUTWARD[limb % 2];
        let is_near_partner = match limb {
            _ if from[limb ^ 1] == AIR => (point.x - pose.pelvis.x).abs() < 65.0,
            0 | 1 => spread > -14.0 && point.distance(partner) < 2.1 * self.build.longest(0),
            _ => (-4.0..95.0).contains(&spread) && point.distance(partner) > 8.0,
        };
        has_room
            && is_near_partner
            && from[limb] != index
            && (is_match || !from.contains(&index))
            && (from[limb] == AIR || point.y > pose.ends[limb].y - 40.0)
    }

    /// What a move costs, if the body can make it.
    fn cost(&self, limb: usize, before: &Contacts, after: &Contacts) -> Option<f32> {
        let build = self.build;
        let intent =
            if limb < 2 { Intent::reaching_with(limb, after) } else { Intent::resting_on(after) };
        let mut pose = poise(after, intent, build);
        if pose.fit(build, 5) > 0.25 || pose.spine.x.abs() > 0.5 {
            return None;
        }
        let (centre, mut cost) = (pose.centre(build), 0.0);
        let is_on_ground = after[2..].iter().flatten().any(|foot| foot.point.y == 0.0);
        for (hand, hold) in after[..2].iter().enumerate() {
            let Some(hold) = hold else { continue };
            let way = hold.end() - pose.root(hand, build);
            if way.y < -0.44 * build.longest(0) || hold.alignment(centre) < 0.1 {
                return None;
            }
            // A low hand is cramped in front of the chest.
            let room = if way.y < 18.0 { 6.0 } else { -14.0 };
            cost +=
                fault(-way.y, 0.17 * build.longest(0)) + fault(room - way.x * OUTWARD[hand], 7.0);
        }
        let feet = [2, 3].map(|foot| after[foot].map(|hold| hold.point - pose.pelvis.truncate()));
        for (side, foot) in feet.iter().enumerate() {
            let Some(foot) = foot else { continue };
            if foot.y > -8.0 {
                return None;
            }
            // A high foot under the body tangles with the other leg.
            let room = (0.5 * (foot.y + 50.0)).clamp(-8.0, 12.0);
            cost += fault(room - foot.x * OUTWARD[side], 6.0)
                + fault(0.55 - pose.stretch(side + 2, build), 0.09);
        }
        cost += match feet {
            // Two bent legs are a frog's.
            [Some(left), Some(right)] => {
                fault(0.85 - pose.stretch(2, build).max(pose.stretch(3, build)), 0.085)
                    + fault(26.0 - (right.x - left.x), 8.0)
            }
            [None, None] => self.footless(after)?,
            _ => 13.0,
        };
        let bent_arms = if is_on_ground {
            0.0
        } else {
            0.97 - pose.stretch(0, build).max(pose.stretch(1, build))
        };
        let travel =
            before[limb].map_or(0.0, |hold| hold.point.distance(pose.ends[limb].truncate()));
        let on_the_way = effort(&pose, &without(*after, limb), build);
        Some(
            cost + 2.0
                + fault(bent_arms, 0.05)
                + fault(pose.spine.x.abs(), 0.22)
                + fault(travel - if limb < 2 { 90.0 } else { 62.0 }, 12.0)
                + 4.0 * (effort(&pose, after, build) + on_the_way),
        )
    }

    /// The cost of a hand move with both feet in the air, if the arms can do it.
    fn footless(&self, after: &Contacts) -> Option<f32> {
        let (left, right) = (after[0]?, after[1]?);
        let is_near =
            left.point.distance(right.point) < FOOTLESS_REACH * self.build.longest(0) / 54.0;
        is_near.then(|| 22.0 / left.quality.min(right.quality))
    }

    fn leaps(
        &self,
        contacts: &Contacts,
        pose: &Pose,
        turn: usize,
        mut offer: impl FnMut(Move, f32),
    ) {
        let from = match contacts {
            [Some(left), Some(right), ..] => left.point.midpoint(right.point),
            // A jump from the ground counts from the shoulders.
            [None, None, ..] => pose.girdle(self.build).truncate(),
            _ => return,
        };
        let feet = contacts[2..].iter().flatten().count();
        if feet == 0 {
            return;
        }
        let within = |index: &u16| {
            let spot = &self.wall.spots[usize::from(*index)];
            spot.takes_hands > 0
                && (SHORTEST_LEAP..=self.leap).contains(&spot.contact.point.distance(from))
        };
        // A leap wants bent legs under it.
        let take_off =
            fault(pose.stretch(2, self.build).max(pose.stretch(3, self.build)) - 0.75, 0.07)
                + 8.0 * (2 - feet) as f32;
        for index in
            thinned(self.wall.between(from.y + 20.0, from.y + self.leap + 1.0).filter(within), turn)
        {
            let hold = self.wall.spots[usize::from(index)].contact;
            if hold.pull.y < -0.9 {
                let cost = if hold.shape == Shape::Jug { 70.0 } else { 110.0 };
                offer(Move { limb: None, to: [index, index, AIR, AIR] }, cost + take_off);
            }
        }
    }
}

/// About [`MOST_PLACES`] of them, evenly spread, and always the highest, which may be the top.
fn thinned(places: impl Iterator<Item = u16> + Clone, turn: usize) -> impl Iterator<Item = u16> {
    let stride = places.clone().count().div_ceil(MOST_PLACES).max(1);
    let highest = places.clone().last().filter(|_| stride > 1);
    places.skip(turn % stride).step_by(stride).chain(highest)
}
