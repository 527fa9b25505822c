//! Posing a figure in one frame: pulls, pins, mirrors and spins.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::StateHasher;

use super::super::draft::{Limbs, SWITCHED, round_to_sixteenth, within_limits};
use super::reach::{Chain, Side};
use super::sheet::Sheet;
use crate::angle::{HALF_TURN, wrap};
use crate::figure::Skeleton;
use crate::{Pose, Scope, Segment};

/// The most joints of one figure that can be pinned.
const MOST_PINS: usize = 16;
/// A pin that is missed by less than this is kept.
const SLACK: f32 = 0.05;

impl Sheet {
    pub(super) fn pull(&mut self, point: Vec2) {
        let chain = Chain::to(self.selected, self.segments(), self.pose());
        if chain.is_end {
            self.reach_with(&chain, Some(point), Side::Same);
        } else {
            self.aim(point, false);
        }
    }

    /// Any joint of a limb stands for the whole limb.
    pub(super) fn bend(&mut self) {
        let (segments, selected) = (self.segments(), self.selected);
        let only_child = |&joint: &usize| {
            let mut children =
                (joint..segments.len()).filter(|&it| segments[it].parent == Some(joint));
            children.next().filter(|_| children.next().is_none())
        };
        let end = core::iter::successors(Some(selected), only_child).take(32).last();
        self.selected = end.unwrap_or(selected);
        self.reach_with(&Chain::to(self.selected, self.segments(), self.pose()), None, Side::Other);
        self.selected = selected;
    }

    /// With no point, the selected joint stays where it is.
    fn reach_with(&mut self, chain: &Chain, point: Option<Vec2>, side: Side) {
        let (mut pose, stance) = (self.pose().clone(), Skeleton::of(self.segments(), self.pose()));
        let point = point.unwrap_or(stance.end(self.selected) + Vec2::from(pose.shift));
        chain.reach((self.segments(), &stance), &mut pose, point, side);
        *self.pose_mut() = pose;
    }

    pub(super) fn pin(&mut self) {
        let pinned = &mut self.marks[self.actor].pinned;
        match pinned.binary_search(&self.selected) {
            Ok(place) => drop(pinned.remove(place)),
            Err(place) if pinned.len() < MOST_PINS => pinned.insert(place, self.selected),
            Err(_) => {}
        }
    }

    /// Makes a change, and then bends the pinned limbs back to their pins. The body goes only as
    /// far as they reach. A pin on the `held` joint, or at the end that it is part of, goes along.
    pub(super) fn keeping_pins(&mut self, held: Option<usize>, change: impl FnOnce(&mut Self)) {
        let before = self.pose().clone();
        change(self);
        if self.pinned().is_empty() || *self.pose() == before {
            return;
        }
        let (segments, mut pose) = (self.segments(), self.pose().clone());
        let stance = Skeleton::of(segments, &before);
        let held_chain = held.map(|held| Chain::to(held, segments, &before));
        let pins = self.pinned().iter().filter(|&&pin| Some(pin) != held).filter_map(|&pin| {
            let chain = Chain::to(pin, segments, &before);
            let side = match held_chain.as_ref().filter(|held| held.bones[0] == chain.bones[0]) {
                Some(held) if held.is_end => return None,
                Some(_) => Side::Nearest,
                None => Side::Same,
            };
            Some((chain, stance.end(pin) + Vec2::from(before.shift), side))
        });
        let pins: Vec<_> = pins.collect();
        for _ in 0..64 {
            let mut is_settled = true;
            for (chain, point, side) in &pins {
                let missed = chain.reach((segments, &stance), &mut pose, *point, *side);
                if missed.abs().max_element() > SLACK {
                    pose.shift = (Vec2::from(pose.shift) + missed).to_array().map(within_limits);
                    is_settled = false;
                }
            }
            if is_settled {
                break;
            }
        }
        *self.pose_mut() = pose;
    }

    pub(super) fn mirror(&mut self, scope: Scope) {
        let (first, scope) =
            if scope == Scope::Figure { (0, scope) } else { (self.selected, Scope::Limb) };
        let (within, actor) = (self.within(scope), self.actor);
        let parent =
            Skeleton::of(self.segments(), self.pose()).parent_heading(self.segments(), first);
        for (index, angle) in self.pose_mut().angles.iter_mut().enumerate() {
            if within[index] {
                let axis = if index == first { HALF_TURN - 2.0 * parent } else { 0.0 };
                *angle = round_to_sixteenth(wrap(axis - *angle));
            }
        }
        for spin in
            self.frame_mut().spins.iter_mut().filter(|it| it.actor == actor && within[it.segment])
        {
            spin.turns = spin.turns.saturating_neg();
        }
    }

    pub(super) fn swap_sides(&mut self) {
        for (left, right) in opposites(self.segments()) {
            self.pose_mut().angles.swap(left, right);
        }
    }

    pub(super) fn spin(&mut self, more: i8) {
        let (actor, segment) = (self.actor, self.selected);
        let frame = self.frame_mut();
        frame.set_turns(actor, segment, frame.turns(actor, segment).saturating_add(more.into()));
    }

    /// Another figure's pose fits if it has as many segments, and leaves this one where it stands.
    pub(super) fn paste_from_any(&mut self, copied: &Pose, ids: &[u64]) {
        if (ids[0] ^ self.ids()[0]) & !SWITCHED == 0 {
            self.paste(copied, ids);
        } else if ids.len() == self.ids().len() {
            let pose = self.pose_mut();
            pose.angles.clone_from(&copied.angles);
            pose.shift[1] = copied.shift[1];
        }
    }
}

/// The matching segments of each two limbs that start at one joint and branch alike.
fn opposites(segments: &[Segment]) -> Vec<(usize, usize)> {
    let mut children = vec![Vec::new(); segments.len()];
    for (index, segment) in segments.iter().enumerate() {
        segment.parent.iter().for_each(|&parent| children[parent].push(index));
    }
    let mut builds = vec![0; segments.len()];
    for index in (0..segments.len()).rev() {
        let mut hasher = StateHasher::new();
        hasher.unsigned(segments[index].length < 0.0);
        children[index].iter().for_each(|&child: &usize| hasher.unsigned(builds[child]));
        builds[index] = hasher.finish();
    }
    let unlikeness = |a: usize, b: usize| {
        let [a, b] = [a, b].map(|index| segments[index].length.abs());
        (a - b).abs() / a.max(b).max(1e-6)
    };
    let (mut pairs, mut joints) = (Vec::new(), vec![0]);
    while let Some(joint) = joints.pop() {
        let mut free = children[joint].clone();
        while let Some(one) = free.pop() {
            let alike = |&place: &usize| {
                builds[free[place]] == builds[one] && unlikeness(one, free[place]) < 0.3
            };
            let likest = |&a: &usize, &b: &usize| {
                unlikeness(one, free[a]).total_cmp(&unlikeness(one, free[b]))
            };
            match (0..free.len()).rev().filter(alike).min_by(likest) {
                Some(place) => pairs.push((free.remove(place), one)),
                None => joints.push(one),
            }
        }
    }
    let mut done = 0;
    while let Some(&(left, right)) = pairs.get(done) {
        pairs.extend(children[left].iter().copied().zip(children[right].iter().copied()));
        done += 1;
    }
    pairs
}
