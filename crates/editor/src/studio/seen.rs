//! The core's state, as the studio reads it.

use std::sync::Arc;

use glam::Vec2;
use skeleton_tree::{Actor, Animation, Editing, Keyframe, Pose, Segment, State, Stroke};

#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub(super) animation: &'a Animation,
    pub(super) editing: Editing,
    /// The selected figure.
    pub(super) actor: usize,
    pub(super) pinned: &'a [usize],
    /// The picked frame.
    pub(super) frame: &'a Keyframe,
    /// The picked frame's place, or while playing, that of the frame last passed.
    pub(super) on_show: usize,
    pub(super) bpm: f32,
    pub(super) tick: u64,
    seconds: f64,
}

impl<'a> Seen<'a> {
    pub(super) fn of(state: &State<'a>) -> Option<Self> {
        let (editing, studio) = (state.editing?, state.studio?);
        Some(Self {
            animation: studio.animation,
            editing,
            actor: studio.actor,
            pinned: studio.pinned,
            frame: studio.animation.frame(editing.picked)?,
            on_show: state.frame,
            bpm: state.bpm,
            tick: state.tick,
            seconds: studio.seconds,
        })
    }

    pub(super) fn frames(self) -> usize {
        self.animation.frames().len()
    }

    pub(super) fn figure(self) -> &'a Actor {
        &self.animation.actors()[self.actor]
    }

    pub(super) fn segment(self) -> &'a Segment {
        &self.figure().segments[self.editing.selected]
    }

    pub(super) fn stroke(self) -> Stroke {
        self.figure().strokes[self.editing.selected]
    }

    /// The selected figure's joints in the picked frame.
    pub(super) fn joints(self) -> Vec<Vec2> {
        self.figure().joints(&self.frame.poses[self.actor]).into_iter().map(Vec2::from).collect()
    }

    /// How far a figure's lowest point is above the floor, in the picked frame.
    pub(super) fn clearance(self, actor: usize) -> f32 {
        let figure = &self.animation.actors()[actor];
        let ends = figure.segments.iter().zip(figure.joints(&self.frame.poses[actor]));
        let lowest = ends.map(|(segment, [_, y])| y - segment.length.min(0.0));
        self.animation.floor() - lowest.fold(f32::MIN, f32::max)
    }

    /// Every figure's pose on show.
    pub(super) fn poses(self) -> Vec<Arc<Pose>> {
        if self.editing.playing {
            self.animation.poses_at(self.seconds).into_iter().map(Arc::new).collect()
        } else {
            self.frame.poses.clone()
        }
    }

    /// Whether so many more frames, and so many more segments, are within the limits.
    pub(super) fn has_room_for(self, frames: usize, segments: usize) -> bool {
        let now: usize = self.animation.actors().iter().map(|actor| actor.segments.len()).sum();
        let frames = self.frames() + frames;
        frames <= Animation::MAX_FRAMES && frames * (now + segments) <= Animation::MAX_ANGLES
    }
}
