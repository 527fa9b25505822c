//! Adding, deleting, moving and ordering whole figures.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec2;

use super::super::draft::{Limbs, within_limits};
use super::sheet::{Marks, Sheet};
use crate::{Actor, Animation, Figure, Spin};

impl Sheet {
    pub(super) fn add_figure(&mut self, figure: &Figure, next_id: &mut u64) {
        let alone = Animation::from(figure.clone());
        if self.add_actor(alone.actors[0].clone(), next_id) {
            self.frames_mut().for_each(|frame| frame.poses.push(alone.frames[0].poses[0].clone()));
            self.step_aside(self.animation.floor - alone.floor);
        }
    }

    pub(super) fn duplicate_actor(&mut self, next_id: &mut u64) {
        let (model, copy) = (self.actor, self.marks.len());
        if self.add_actor(self.animation.actors[model].clone(), next_id) {
            for frame in self.frames_mut() {
                frame.poses.push(frame.poses[model].clone());
                let spins = frame.spins.iter().filter(|spin| spin.actor == model);
                let spins: Vec<_> = spins.map(|&spin| Spin { actor: copy, ..spin }).collect();
                frame.spins.extend(spins);
            }
            self.step_aside(0.0);
        }
    }

    /// Adds and selects an actor whose poses are yet to come, if there is room.
    fn add_actor(&mut self, actor: Actor, next_id: &mut u64) -> bool {
        let count = self.marks.len();
        let fits =
            count < Animation::MAX_ACTORS && self.animation.has_room_for(0, actor.segments.len());
        if fits {
            self.marks.push(Marks::new(&actor, next_id));
            Arc::make_mut(&mut self.animation.actors).push(actor);
            (self.actor, self.selected) = (count, 0);
        }
        fits
    }

    /// Moves the last actor down by so much, and to the right of the others in this frame.
    fn step_aside(&mut self, down: f32) {
        let bounds = |actor| self.animation.bounds_in(actor, &self.animation.frames[self.frame]);
        let others = (0..self.actor).map(bounds).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let ((low, high), (own, own_high)) = (others.unwrap_or_default(), bounds(self.actor));
        // A lone point needs room for the limbs that it will get.
        let gap = (high.y - low.y).max(40.0) * if own == own_high { 0.5 } else { 0.2 };
        self.move_actor(Vec2::new(high.x + gap - own.x, down));
    }

    pub(super) fn move_actor(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            for pose in self.poses_mut() {
                pose.shift = (Vec2::from(pose.shift) + by).to_array().map(within_limits);
            }
        }
    }

    pub(super) fn delete_actor(&mut self) {
        let (gone, last) = (self.actor, self.marks.len() - 1);
        if last == 0 {
            return;
        }
        self.reorder_actor(last);
        self.marks.pop();
        Arc::make_mut(&mut self.animation.actors).pop();
        for frame in self.frames_mut() {
            frame.poses.pop();
            frame.spins.retain(|spin| spin.actor != last);
        }
        (self.actor, self.selected) = (gone.saturating_sub(1), 0);
    }

    pub(super) fn reorder_actor(&mut self, to: usize) {
        fn shift<T>(items: &mut Vec<T>, from: usize, to: usize) {
            let item = items.remove(from);
            items.insert(to, item);
        }
        let from = core::mem::replace(&mut self.actor, to);
        // The opposite move tells where each actor goes.
        let mut places: Vec<usize> = (0..self.marks.len()).collect();
        shift(&mut places, to, from);
        shift(&mut self.marks, from, to);
        shift(Arc::make_mut(&mut self.animation.actors), from, to);
        for frame in self.frames_mut() {
            shift(&mut frame.poses, from, to);
            frame.spins.iter_mut().for_each(|spin| spin.actor = places[spin.actor]);
            frame.spins.sort_by_key(|spin| (spin.actor, spin.segment));
        }
    }
}
