//! The pose at any time.

use alloc::vec::Vec;

use super::parts::Keyframe;
use super::whole::Animation;
use crate::Pose;
use crate::angle::TURN;
use crate::figure::Skeleton;

/// A time this many beats short of a frame is at that frame, however it was rounded.
const NEARLY: f64 = 1e-6;

fn beats_of(frame: &Keyframe) -> f64 {
    1.0 + f64::from(frame.hold)
}

impl Animation {
    /// How long one loop takes, with the way back from the last frame to the first.
    pub fn seconds(&self) -> f64 {
        self.beats_before(self.frames.len()) * 60.0 / f64::from(self.tempo)
    }

    /// Each actor's pose so many seconds from the first frame. Any time will do, as it loops.
    pub fn poses_at(&self, seconds: f64) -> Vec<Pose> {
        let (frame, progress) = self.locate(seconds * f64::from(self.tempo) / 60.0);
        self.poses_between(frame, progress)
    }

    pub(crate) fn poses_between(&self, frame: usize, progress: f32) -> Vec<Pose> {
        let mut skeleton = Skeleton::default();
        let posed = |actor| {
            let mut pose = Pose::default();
            self.place(actor, (frame, progress), &mut pose, &mut skeleton);
            pose
        };
        (0..self.actors.len()).map(posed).collect()
    }

    pub(crate) fn beats_before(&self, frame: usize) -> f64 {
        self.frames().take(frame).map(beats_of).sum()
    }

    /// The frame last passed after so many beats, and the share of the way to the next.
    pub(crate) fn locate(&self, beats: f64) -> (usize, f32) {
        let all = self.beats_before(self.frames.len());
        let mut left = if beats.is_finite() { ((beats + NEARLY) % all + all) % all } else { 0.0 };
        for (index, frame) in self.frames().enumerate() {
            if left < beats_of(frame) {
                let moving = left - NEARLY - f64::from(frame.hold);
                let time = if moving < NEARLY { 0.0 } else { moving as f32 };
                return (index, frame.easing.progress(time));
            }
            left -= beats_of(frame);
        }
        (0, 0.0)
    }

    /// Poses an actor part of the way from a frame to the next.
    pub(crate) fn place(
        &self,
        actor: usize,
        (frame, progress): (usize, f32),
        pose: &mut Pose,
        skeleton: &mut Skeleton,
    ) {
        let (from, to) = (&self.frames[frame], &self.frames[(frame + 1) % self.frames.len()]);
        let segments = &*self.actors[actor].segments;
        pose.blend(&from.poses[actor], &to.poses[actor], progress);
        for spin in from.spins.iter().filter(|spin| spin.actor == actor) {
            pose.angles[spin.segment] += f32::from(spin.turns) * TURN * progress;
        }
        let mut lowest = |pose: &Pose| {
            skeleton.place(segments, &pose.angles);
            skeleton.bounds(segments).1.y + pose.shift[1]
        };
        // A leg that swings from one frame to the next would dip through the floor.
        let reached = lowest(pose);
        if reached > self.floor && progress > 0.0 {
            let allowed = self.floor.max(lowest(&from.poses[actor])).max(lowest(&to.poses[actor]));
            pose.shift[1] -= (reached - allowed).max(0.0);
            skeleton.place(segments, &pose.angles);
        }
    }
}
