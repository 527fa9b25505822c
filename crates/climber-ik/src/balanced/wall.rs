//! A crag as the climber reads it: the places for a limb, and how far each is from the top.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec2;
use sim_kit::math::lerp;

use super::contacts::{Contact, Contacts};
use crate::crag::{Hold, HoldKind, Shape};

/// The distance between the places along a ledge or a crack.
const SPACING: f32 = 21.0;
/// About the farthest that one hand goes from the other, and from the ground.
const STRIDE: f32 = 72.0;
const STANDING_REACH: f32 = 168.0;

/// The index of a spot for each limb, or [`AIR`].
pub(super) type Footing = [u16; 4];
pub(super) const AIR: u16 = u16::MAX;
/// The first two spots are on the ground.
pub(super) const STANDING: Footing = [AIR, AIR, 0, 1];

#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub contact: Contact,
    /// `None` for the ground.
    pub hold: Option<usize>,
    pub takes_hands: u8,
    /// How far the hands have to go from here. It is 0 only on the top.
    pub to_go: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Wall {
    /// From the ground up.
    pub spots: Vec<Spot>,
}

impl Wall {
    pub(super) fn with_room_for(spots: usize) -> Self {
        Self { spots: Vec::with_capacity(spots) }
    }

    /// Reads a crag that is climbed straight up, from x = 0, by a body of this `size`.
    pub(super) fn read(&mut self, holds: &[Hold], size: f32) {
        let top = holds[holds.len() - 1];
        self.spots.clear();
        for x in [-15.0, 15.0] {
            let (contact, to_go) = (Contact::jug(Vec2::X * x), top.from[1] / size);
            self.spots.push(Spot { contact, hold: None, takes_hands: 0, to_go });
        }
        for hold in holds {
            let (from, to) = (Vec2::from(hold.from) / size, Vec2::from(hold.to) / size);
            let shape = hold.shape.unwrap_or_default();
            let (quality, takes_hands) = match shape {
                _ if hold.id == top.id => (1.0, 2),
                Shape::Jug => (1.0, if hold.kind == HoldKind::Crack { 1 } else { 2 }),
                Shape::Crimp => (0.62, 1),
                Shape::Sloper => (0.58, 2),
                Shape::Foot => (0.0, 0),
            };
            let (quality, pull) =
                (quality * lerp(0.75, 1.0, hold.size), hold.pull.unwrap_or_default().into());
            let count = (from.distance(to) / SPACING) as u32 + 1;
            self.spots.extend((0..count).map(|index| {
                let point = from + (to - from) * ((index as f32 + 0.5) / count as f32);
                let to_go =
                    if hold.id == top.id { 0.0 } else { top.from[1] / size - point.y + 10.0 };
                Spot {
                    contact: Contact { point, shape, pull, quality },
                    hold: Some(hold.id),
                    takes_hands,
                    to_go,
                }
            }));
        }
        let key = |spot: &Spot| {
            (spot.contact.point.y.abs().to_bits(), spot.hold, spot.contact.point.x.to_bits())
        };
        self.spots[2..].sort_unstable_by_key(key);
    }

    /// Finds the way through a route that may wander, by Dijkstra's method from the top, and
    /// stands the climber under its start. A gap counts for more than its width, and much more
    /// if it is beyond a `leap`.
    pub(super) fn find_line(&mut self, leap: f32) {
        let spots = &mut self.spots;
        let mut open: Vec<usize> =
            (0..spots.len()).filter(|&it| spots[it].takes_hands > 0).collect();
        let handholds = open.clone();
        let mut is_cut_off = vec![false; spots.len()];
        spots.iter_mut().filter(|spot| spot.to_go > 0.0).for_each(|spot| spot.to_go = f32::MAX);
        while let Some(place) =
            (0..open.len()).min_by(|&a, &b| spots[open[a]].to_go.total_cmp(&spots[open[b]].to_go))
        {
            let done = open.swap_remove(place);
            for &other in &open {
                let gap = spots[other].contact.point.distance(spots[done].contact.point);
                let beyond = (gap - leap.max(STRIDE)).max(0.0);
                let to_go =
                    spots[done].to_go + 1.0 + gap + 2.0 * (gap - STRIDE).max(0.0) + 20.0 * beyond;
                if to_go < spots[other].to_go {
                    spots[other].to_go = to_go;
                    is_cut_off[other] = is_cut_off[done] || beyond > 0.0;
                }
            }
        }
        let point = |index: usize| spots[index].contact.point;
        let low = || handholds.iter().copied().filter(|&it| point(it).y <= STANDING_REACH);
        let first = low().find(|&it| !is_cut_off[it]).or(low().next()).unwrap_or(handholds[0]);
        let beside =
            low().map(|it| point(it).x - point(first).x).filter(|aside| aside.abs() < 70.0);
        let (left, right) =
            beside.fold((0.0_f32, 0.0_f32), |(left, right), x| (left.min(x), right.max(x)));
        let (x, to_go) = (point(first).x + (left + right) / 2.0, spots[first].to_go + 60.0);
        for ground in &mut spots[..2] {
            ground.contact.point.x += x;
            ground.to_go = to_go;
        }
    }

    pub(super) fn spot(&self, index: u16) -> Option<&Spot> {
        self.spots.get(usize::from(index))
    }

    pub(super) fn hold(&self, index: u16) -> Option<usize> {
        self.spot(index)?.hold
    }

    pub(super) fn contacts(&self, footing: Footing) -> Contacts {
        footing.map(|index| self.spot(index).map(|spot| spot.contact))
    }

    /// The spots on the rock between two heights.
    pub(super) fn between(&self, low: f32, high: f32) -> Range<u16> {
        let index =
            |y: f32| 2 + self.spots[2..].partition_point(|spot| spot.contact.point.y < y) as u16;
        index(low)..index(high)
    }

    /// How many spots are within a body's length above or below the left hand.
    pub(super) fn crowd_around(&self, footing: Footing) -> u32 {
        let y = self.spot(footing[0]).map_or(0.0, |spot| spot.contact.point.y);
        self.between(y - STANDING_REACH, y + STANDING_REACH).len() as u32
    }

    /// How far the hands have to go, on average.
    pub(super) fn to_go(&self, footing: Footing) -> f32 {
        let of = |hand: usize| self.spot(footing[hand]).unwrap_or(&self.spots[0]).to_go;
        (of(0) + of(1)) / 2.0
    }

    /// The hand that has less far to go, and its spot, or else the ground.
    pub(super) fn leading_hand(&self, footing: Footing) -> (usize, &Spot) {
        let [left, right] = [0, 1].map(|hand| self.spot(footing[hand]).unwrap_or(&self.spots[0]));
        if left.to_go <= right.to_go { (0, left) } else { (1, right) }
    }

    /// The nearest handhold that would be progress.
    pub(super) fn next_after(&self, spot: &Spot) -> Vec2 {
        let from = spot.contact.point;
        let onward = self.spots.iter().filter(|it| it.takes_hands > 0 && it.to_go < spot.to_go);
        let nearest =
            |a: &Vec2, b: &Vec2| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        onward.map(|it| it.contact.point).min_by(nearest).unwrap_or(from + Vec2::Y * 60.0)
    }
}
