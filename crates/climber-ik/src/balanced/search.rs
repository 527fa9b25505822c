//! Reads the route: a best-first search over footings, a little each tick.
//!
//! Footings at about the same stage of the climb share a few turns. When all have had theirs, the
//! rest get theirs in a new round. So it is as quick as a beam search on an open wall, and still
//! finds the one sequence through a hard place.

use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use sim_kit::StateHasher;

use super::moves::{Move, Moves};
use super::wall::{Footing, STANDING, Wall};
use crate::config::Planner;

const MOST_NODES: usize = 16_000;
const SLOTS: usize = 1 << 15;
const STAGES: usize = 1 << 10;
const TURNS_A_ROUND: u16 = 5;
/// A leap waits until ways of doing without it have been tried.
const ROUND_FOR_LEAPS: u16 = 2;
/// The stances solved in a tick.
const TICKS_WORK: u32 = 160;
/// More moves than one footing leads to.
const MOST_OFFERS: usize = 96;
/// The most moves that are decided at once.
pub(super) const LONGEST_PLAN: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Node {
    made: Move,
    parent: u16,
    cost: f32,
    is_done: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    /// How far ahead it looks, and what a unit of progress is worth against a move's cost.
    horizon: f32,
    haste: f32,
    /// Makes each try prefer other holds.
    whim: u32,
    nodes: Vec<Node>,
    /// Each is a node's index plus one, at the hash of its footing or soon after.
    slots: Vec<u16>,
    /// Round, estimate and node.
    queue: BinaryHeap<Reverse<(u16, u32, u16)>>,
    turns: Vec<u16>,
    offers: Vec<(Move, f32)>,
    /// The node that has got farthest.
    best: usize,
    ticks: u32,
    /// Once it has ended: whether it saw as far as it meant to.
    outcome: Option<bool>,
}

impl Search {
    pub(super) fn new(planner: Planner) -> Self {
        let (horizon, haste) = match planner {
            Planner::Beam => (210.0, 0.3),
            Planner::Greedy => (50.0, 0.6),
        };
        Self {
            horizon,
            haste,
            whim: 0,
            nodes: Vec::with_capacity(MOST_NODES),
            slots: vec![0; SLOTS],
            queue: BinaryHeap::with_capacity(2 * MOST_NODES),
            turns: vec![0; STAGES],
            offers: Vec::with_capacity(MOST_OFFERS),
            best: 0,
            ticks: 0,
            outcome: None,
        }
    }

    pub(super) fn begin(&mut self, from: Footing, whim: u32) {
        (self.whim, self.best, self.ticks, self.outcome) = (whim, 0, 0, None);
        self.nodes.clear();
        self.queue.clear();
        self.slots.fill(0);
        self.turns.fill(0);
        self.nodes.push(Node {
            made: Move { limb: None, to: from },
            parent: 0,
            cost: 0.0,
            is_done: false,
        });
        let slot = slot_of(from, &self.slots, &self.nodes);
        self.slots[slot] = 1;
        self.queue.push(Reverse((0, 0, 0)));
    }

    pub(super) fn has_ended(&self) -> bool {
        self.outcome.is_some()
    }

    /// Does a tick's share.
    pub(super) fn work(&mut self, moves: &Moves<'_>) {
        let (wall, mut work) = (moves.wall, 0);
        self.ticks += u32::from(self.outcome.is_none());
        while self.outcome.is_none() && work < 4 * TICKS_WORK {
            let is_full = self.nodes.len() + MOST_OFFERS > MOST_NODES
                || self.queue.len() + MOST_OFFERS > 2 * MOST_NODES;
            let Some(Reverse((round, estimate, index))) = self.queue.pop().filter(|_| !is_full)
            else {
                self.outcome = Some(false);
                return;
            };
            let node = self.nodes[usize::from(index)];
            let turns = &mut self.turns[stage(wall, node.made.to)];
            work += 1;
            if node.is_done {
                continue;
            } else if *turns / TURNS_A_ROUND > round {
                self.queue.push(Reverse((*turns / TURNS_A_ROUND, estimate, index)));
                continue;
            }
            *turns += 1;
            let to_go = |index: usize| wall.to_go(self.nodes[index].made.to);
            let left = wall.to_go(node.made.to);
            let has_arrived = left <= (to_go(0) - self.horizon).max(0.0);
            if left < to_go(self.best) {
                self.best = index.into();
            }
            if has_arrived {
                self.outcome = Some(true);
                return;
            }
            // Looking through a crowded wall's spots is work too.
            work += 4 * self.expand(index, moves) + wall.crowd_around(node.made.to) / 2;
        }
    }

    fn expand(&mut self, parent: u16, moves: &Moves<'_>) -> u32 {
        let Self { nodes, slots, offers, queue, .. } = self;
        nodes[usize::from(parent)].is_done = true;
        let from = nodes[usize::from(parent)];
        let known = |footing| slots[slot_of(footing, slots, nodes)].checked_sub(1);
        let is_new = |footing| {
            known(footing)
                .map(|it| nodes[usize::from(it)])
                .is_none_or(|it| !it.is_done && it.cost > from.cost + 4.0)
        };
        let solved =
            moves.each(from.made.to, parent.into(), is_new, |made, cost| offers.push((made, cost)));
        for (made, cost) in offers.drain(..) {
            let spot = made.to[usize::from(made.limb.unwrap_or(0))];
            let fancy = (mixed(u64::from(self.whim) << 16 | u64::from(spot)) % 64) as f32 / 48.0;
            let again = if made.limb == from.made.limb { 4.0 } else { 0.0 };
            let node =
                Node { made, parent, cost: from.cost + cost + fancy + again, is_done: false };
            let slot = slot_of(made.to, slots, nodes);
            if slots[slot] == 0 {
                nodes.push(node);
                slots[slot] = nodes.len() as u16;
            }
            let kept = &mut nodes[usize::from(slots[slot] - 1)];
            if !kept.is_done && node.cost <= kept.cost {
                *kept = node;
                let left = moves.wall.to_go(made.to) + 0.3 * lag(moves.wall, made.to);
                let round = if made.limb.is_some() { 0 } else { ROUND_FOR_LEAPS };
                queue.push(Reverse((
                    round,
                    (node.cost + self.haste * left).to_bits(),
                    slots[slot] - 1,
                )));
            }
        }
        solved
    }

    /// Gives an empty `plan` the moves that are settled: the first half of a way that goes on, or
    /// all of one that ends. With none, there is no way on.
    pub(super) fn settle(&self, wall: &Wall, plan: &mut VecDeque<Move>) {
        let back = |&index: &usize| Some(self.nodes[index].parent.into());
        let way = || core::iter::successors(Some(self.best), back).take_while(|&index| index != 0);
        let length = way().count();
        let goes_on = self.outcome == Some(true) && wall.to_go(self.nodes[self.best].made.to) > 0.0;
        let kept = if goes_on && length > 6 { length / 2 } else { length }.min(LONGEST_PLAN);
        way().skip(length - kept).for_each(|index| plan.push_front(self.nodes[index].made));
    }

    /// All else follows from the wall and these.
    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(packed(self.nodes.first().map_or(STANDING, |root| root.made.to)));
        hasher.unsigned(self.whim);
        hasher.unsigned(self.ticks);
    }
}

pub(super) fn packed(footing: Footing) -> u64 {
    footing.iter().fold(0, |sum, &spot| sum << 16 | u64::from(spot))
}

/// Fibonacci hashing.
fn mixed(value: u64) -> usize {
    ((value ^ value >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize
}

/// Where a footing is in the table, or would go.
fn slot_of(footing: Footing, slots: &[u16], nodes: &[Node]) -> usize {
    let mut slot = mixed(packed(footing)) % SLOTS;
    while slots[slot] != 0 && nodes[usize::from(slots[slot] - 1)].made.to != footing {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

/// How far the feet are below the hands.
fn lag(wall: &Wall, footing: Footing) -> f32 {
    let height = |limb: usize| wall.spot(footing[limb]).map(|spot| spot.contact.point.y);
    let hands = height(0).zip(height(1)).map(|(left, right)| (left + right) / 2.0);
    let foot = |limb: usize| {
        hands.zip(height(limb)).map_or(160.0, |(hands, foot)| (hands - foot).max(0.0))
    };
    (foot(2) + foot(3)) / 2.0
}

fn stage(wall: &Wall, footing: Footing) -> usize {
    ((wall.to_go(footing) / 14.0) as usize % (STAGES / 16)) * 16
        + (lag(wall, footing) / 14.0) as usize % 16
}
