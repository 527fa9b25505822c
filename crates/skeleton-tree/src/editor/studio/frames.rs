//! Adding, deleting and ordering frames.

use alloc::sync::Arc;
use alloc::vec::Vec;

use sim_kit::math;

use super::super::draft::{round_to_sixteenth, within_limits};
use super::sheet::Sheet;
use crate::Keyframe;
use crate::angle::{TURN, wrap};

impl Sheet {
    fn add_frame(&mut self, frame: Keyframe) {
        self.frame += 1;
        let place = self.frame;
        self.frame_list().insert(place, Arc::new(frame));
    }

    /// The copy is for posing afresh, so it neither waits nor spins.
    pub(super) fn duplicate_frame(&mut self) {
        if self.animation.has_room_for(1, 0) {
            let Keyframe { ref poses, easing, .. } = *self.animation.frames[self.frame];
            self.add_frame(Keyframe { easing, poses: poses.clone(), ..Keyframe::default() });
        }
    }

    pub(super) fn insert_frame(&mut self) {
        if !self.animation.has_room_for(1, 0) {
            return;
        }
        let frames = &self.animation.frames;
        let [from, to] = [0, 1].map(|on| frames[(self.frame + on) % frames.len()].clone());
        let mut middle = Keyframe::new(self.animation.poses_between(self.frame, 0.5));
        middle.easing = from.easing;
        for pose in middle.poses.iter_mut().map(Arc::make_mut) {
            pose.angles.iter_mut().for_each(|angle| *angle = round_to_sixteenth(wrap(*angle)));
            pose.shift = pose.shift.map(within_limits);
        }
        // Each half of a spin goes the way that the whole did.
        let spinning: Vec<_> = from.spins.iter().map(|spin| (spin.actor, spin.segment)).collect();
        for (actor, segment) in spinning {
            let [a, b, c] = [&*from, &middle, &*to].map(|it| it.poses[actor].angles[segment]);
            let half = (wrap(c - a) + TURN * from.turns(actor, segment) as f32) / 2.0;
            let turns = |short: f32| math::round((half - wrap(short)) / TURN) as i32;
            self.frame_mut().set_turns(actor, segment, turns(b - a));
            middle.set_turns(actor, segment, turns(c - b));
        }
        self.add_frame(middle);
    }

    pub(super) fn delete_frame(&mut self) {
        let (frame, count) = (self.frame, self.animation.frames.len());
        if count > 1 {
            self.frame_list().remove(frame);
            self.frame = frame.min(count - 2);
        }
    }

    pub(super) fn move_frame(&mut self, to: usize) {
        let from = core::mem::replace(&mut self.frame, to);
        let frame = self.frame_list().remove(from);
        self.frame_list().insert(to, frame);
    }
}
