//! An animation with a selected actor, a selected segment and a picked frame.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::super::draft::{Limbs, take_ids};
use crate::{Actor, Animation, Keyframe, Pose, Scope, Segment};

/// What the editor notes about an actor, and no file holds.
#[derive(Clone, Debug)]
pub(super) struct Marks {
    pub(super) ids: Arc<Vec<u64>>,
    /// In order.
    pub(super) pinned: Vec<usize>,
}

impl Marks {
    pub(super) fn new(actor: &Actor, next_id: &mut u64) -> Self {
        Self { ids: take_ids(next_id, actor.segments.len()), pinned: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) animation: Animation,
    pub(crate) frame: usize,
    pub(crate) actor: usize,
    pub(super) selected: usize,
    /// One for each actor.
    pub(super) marks: Vec<Marks>,
}

impl Sheet {
    pub(crate) fn new(animation: Animation, next_id: &mut u64) -> Self {
        let marks = animation.actors().iter().map(|actor| Marks::new(actor, next_id)).collect();
        Self { animation, frame: 0, actor: 0, selected: 0, marks }
    }

    pub(crate) fn pinned(&self) -> &[usize] {
        &self.marks[self.actor].pinned
    }

    pub(super) fn actor_mut(&mut self) -> &mut Actor {
        &mut Arc::make_mut(&mut self.animation.actors)[self.actor]
    }

    pub(super) fn frame_list(&mut self) -> &mut Vec<Arc<Keyframe>> {
        Arc::make_mut(&mut self.animation.frames)
    }

    pub(super) fn frame_mut(&mut self) -> &mut Keyframe {
        let frame = self.frame;
        Arc::make_mut(&mut self.frame_list()[frame])
    }

    pub(super) fn frames_mut(&mut self) -> impl Iterator<Item = &mut Keyframe> {
        self.frame_list().iter_mut().map(Arc::make_mut)
    }

    /// For each segment, whether it is within a scope of the selected one.
    pub(super) fn within(&self, scope: Scope) -> Vec<bool> {
        let mut within = vec![scope == Scope::Figure; self.segments().len()];
        within[self.selected] = true;
        if scope == Scope::Limb {
            for (index, segment) in self.segments().iter().enumerate() {
                within[index] |= segment.parent.is_some_and(|parent| within[parent]);
            }
        }
        within
    }
}

impl Limbs for Sheet {
    fn segments(&self) -> &[Segment] {
        &self.animation.actors[self.actor].segments
    }

    fn segments_mut(&mut self) -> &mut Vec<Segment> {
        &mut self.actor_mut().segments
    }

    fn ids(&self) -> &Arc<Vec<u64>> {
        &self.marks[self.actor].ids
    }

    fn ids_mut(&mut self) -> &mut Vec<u64> {
        Arc::make_mut(&mut self.marks[self.actor].ids)
    }

    fn selected(&self) -> usize {
        self.selected
    }

    fn select(&mut self, segment: usize) {
        self.selected = segment;
    }

    fn pose(&self) -> &Pose {
        &self.animation.frames[self.frame].poses[self.actor]
    }

    fn pose_mut(&mut self) -> &mut Pose {
        let actor = self.actor;
        Arc::make_mut(&mut self.frame_mut().poses[actor])
    }

    fn poses_mut(&mut self) -> impl Iterator<Item = &mut Pose> {
        let actor = self.actor;
        self.frames_mut().map(move |frame| Arc::make_mut(&mut frame.poses[actor]))
    }
}
