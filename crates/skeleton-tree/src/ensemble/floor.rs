//! Who stands where, and the ways from one arrangement to the next.
//!
//! Nobody can meet: neighbours keep a pitch apart across the floor, except for two who trade
//! places, and those go round the point between them.

use alloc::vec::Vec;
use core::f32::consts::PI;

use glam::Vec2;
use sim_kit::{StateHasher, math};

use super::turning::turned_flat;

/// A row has at most this many.
const ROW: usize = 6;
/// How long a journey takes.
pub(super) const TRAVEL_BEATS: f32 = 6.0;
/// How far a troupe goes to either side, and a soloist to the front, in pitches.
const SHIFT: f32 = 0.3;
const FORWARD: f32 = 0.45;

/// How a phrase changes the arrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Travel {
    Stay,
    /// This slot and the next trade places, and so does each further pair in their row.
    Trade(u8),
    /// Everyone goes to the left (-1), the middle or the right (1).
    Shift(i8),
    /// This slot of the front row comes forward.
    Solo(u8),
}

/// Where a dancer is, and how far it goes in a tick. The second number points to the audience.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub(super) at: Vec2,
    pub(super) velocity: Vec2,
}

#[derive(Clone, Debug)]
pub(super) struct Floor {
    pitch: f32,
    /// Each dancer's slot: along the front row from the left, and then along the back one.
    slots: Vec<u8>,
    /// Each one's journey, and whether it goes round and not straight.
    ways: Vec<([Vec2; 2], bool)>,
    spots: Vec<Spot>,
    beats_travelled: f32,
    pub(super) shift: i8,
}

impl Floor {
    /// For dancers who reach this far from their middle.
    pub(super) fn new(count: usize, radius: f32) -> Self {
        let mut floor = Self {
            pitch: (2.3 * radius).max(1.15),
            slots: Vec::new(),
            ways: Vec::new(),
            spots: Vec::new(),
            beats_travelled: TRAVEL_BEATS,
            shift: 0,
        };
        floor.slots.extend(0..count as u8);
        // The lead starts in the middle.
        let middle = (floor.front_row() - 1) / 2;
        floor.slots.swap(0, middle);
        for place in 0..count {
            let at = floor.home(floor.slots[place], Travel::Stay);
            floor.ways.push(([at; 2], false));
            floor.spots.push(Spot { at, velocity: Vec2::ZERO });
        }
        floor
    }

    pub(super) fn count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn front_row(&self) -> usize {
        if self.count() > ROW { self.count() / 2 } else { self.count() }
    }

    /// A slot's row from the front, its place in that, and the row's length.
    fn locate(&self, slot: u8) -> (usize, usize, usize) {
        let (slot, front) = (usize::from(slot), self.front_row());
        if slot < front { (0, slot, front) } else { (1, slot - front, self.count() - front) }
    }

    fn home(&self, slot: u8, travel: Travel) -> Vec2 {
        let (row, place, length) = self.locate(slot);
        // The back row looks between the front one, and neighbours' hands pass at other depths.
        let stagger = if self.count() > ROW && self.count().is_multiple_of(2) {
            0.5 * row as f32 - 0.25
        } else {
            0.0
        };
        let across =
            place as f32 - (length - 1) as f32 / 2.0 + stagger + SHIFT * f32::from(self.shift);
        let zigzag = if (place + (length - 1) / 2).is_multiple_of(2) { 0.0 } else { -0.42 };
        let solo = if travel == Travel::Solo(slot) { FORWARD - zigzag } else { 0.0 };
        Vec2::new(across, zigzag + solo - 1.7 * row as f32) * self.pitch
    }

    /// Sets out, and returns on what. Whoever is still on the way, or is out in front, goes home first.
    pub(super) fn begin(&mut self, travel: Travel) -> Travel {
        if self.beats_travelled < TRAVEL_BEATS {
            return Travel::Stay;
        }
        let is_home =
            |place: usize| self.ways[place].0[1] == self.home(self.slots[place], Travel::Stay);
        let is_refused = matches!(travel, Travel::Trade(_)) && !(0..self.count()).all(is_home);
        let travel = if is_refused { Travel::Stay } else { travel };
        self.shift = match travel {
            Travel::Shift(shift) => shift,
            // All move over, to bring the soloist nearer the middle.
            Travel::Solo(slot) => (self.front_row() as i8 - 1 - 2 * slot as i8).signum(),
            _ => self.shift,
        };
        for place in 0..self.count() {
            let slot = self.slots[place];
            if let Travel::Trade(first) = travel
                && let Some(along) = slot.checked_sub(first)
            {
                let partner = first + (along ^ 1);
                let in_row = |slot| {
                    usize::from(slot) < self.count() && self.locate(slot).0 == self.locate(first).0
                };
                self.slots[place] = if in_row(slot) && in_row(partner) { partner } else { slot };
            }
            let ends = [self.ways[place].0[1], self.home(self.slots[place], travel)];
            self.ways[place] = (ends, self.slots[place] != slot);
        }
        self.beats_travelled =
            if self.ways.iter().any(|way| way.0[0] != way.0[1]) { 0.0 } else { TRAVEL_BEATS };
        travel
    }

    pub(super) fn advance(&mut self, beats: f32) {
        self.beats_travelled = (self.beats_travelled + beats).min(TRAVEL_BEATS);
        let share = self.beats_travelled / TRAVEL_BEATS;
        let share = math::lerp(share, math::ease(share), 0.5);
        for (spot, &([from, to], goes_round)) in self.spots.iter_mut().zip(&self.ways) {
            let middle = (from + to) / 2.0;
            let at = if goes_round {
                middle + turned_flat(from - middle, PI * share)
            } else {
                from.lerp(to, share)
            };
            *spot = Spot { at, velocity: at - spot.at };
        }
    }

    pub(super) fn spot(&self, place: usize) -> Spot {
        self.spots[place]
    }

    /// How far a dancer's present journey is, in pitches; 0 once it is over.
    pub(super) fn journey(&self, place: usize) -> f32 {
        let [from, to] = self.ways[place].0;
        if self.beats_travelled < TRAVEL_BEATS - 0.5 { from.distance(to) / self.pitch } else { 0.0 }
    }

    pub(super) fn slot(&self, place: usize) -> u8 {
        self.slots[place]
    }

    /// Where a dancer is along its row, from 0 at the left.
    pub(super) fn column(&self, place: usize) -> usize {
        self.locate(self.slots[place]).1
    }

    pub(super) fn dancer_in(&self, slot: u8) -> Option<usize> {
        self.slots.iter().position(|&own| own == slot)
    }

    pub(super) fn extent(&self) -> [f32; 2] {
        let longest = self.front_row().max(self.count() - self.front_row()) as f32;
        let depth = if self.count() > ROW { 2.4 } else { 0.7 };
        [longest / 2.0 + SHIFT + if self.count() > ROW { 0.25 } else { 0.0 }, depth]
            .map(|it| it * self.pitch)
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.bytes(&self.slots);
        hasher.signed(self.shift);
        hasher.float(self.beats_travelled);
        for ((ends, goes_round), spot) in self.ways.iter().zip(&self.spots) {
            [ends[0], ends[1], spot.at].iter().for_each(|point| hasher.floats(&point.to_array()));
            hasher.unsigned(*goes_round);
        }
    }
}
