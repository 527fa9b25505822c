//! Growing and cutting limbs, with their strokes, spins and pins.

use alloc::vec::Vec;

use glam::Vec2;

use super::super::draft::{Limbs, retain, round_to_sixteenth, take_ids};
use super::sheet::Sheet;
use crate::angle::{HALF_TURN, wrap};
use crate::figure::Skeleton;
use crate::{Figure, Scope, Stroke};

impl Sheet {
    fn has_room_for(&self, segments: usize) -> bool {
        self.segments().len() + segments <= Figure::MAX_SEGMENTS
            && self.animation.has_room_for(0, segments)
    }

    /// A new limb is drawn as the one that it grows from.
    pub(super) fn grow(&mut self, to: Option<Vec2>, next_id: &mut u64) {
        if self.has_room_for(1) {
            let model = self.animation.actors[self.actor].strokes[self.selected];
            self.add_limb(to, take_ids(next_id, 1)[0]);
            self.actor_mut().strokes.push(Stroke { filled: false, ..model });
        }
    }

    /// The twin is a mirror image in this frame. In the others it mirrors the limb about the same
    /// line through the body, however the body has turned.
    pub(super) fn twin(&mut self, next_id: &mut u64) {
        let (within, first) = (self.within(Scope::Limb), self.segments().len());
        let limb: Vec<usize> = (0..first).filter(|&index| within[index]).collect();
        if self.selected == 0 || !self.has_room_for(limb.len()) {
            return;
        }
        let skeleton = Skeleton::of(self.segments(), self.pose());
        let axis = HALF_TURN - 2.0 * skeleton.parent_heading(self.segments(), self.selected);
        let actor = self.actor_mut();
        for &index in &limb {
            let mut segment = actor.segments[index].clone();
            let moved = |parent| limb.binary_search(&parent).map_or(parent, |place| first + place);
            segment.parent = segment.parent.map(moved);
            if !segment.name.is_empty() {
                segment.name.insert_str(0, "other ");
            }
            actor.segments.push(segment);
            actor.strokes.push(actor.strokes[index]);
        }
        self.ids_mut().extend(take_ids(next_id, limb.len()).iter());
        for pose in self.poses_mut() {
            for &index in &limb {
                let mirrored = if index == limb[0] { axis } else { 0.0 } - pose.angles[index];
                pose.angles.push(round_to_sixteenth(wrap(mirrored)));
            }
        }
        self.selected = first;
    }

    pub(super) fn prune(&mut self) {
        let (places, actor) = (self.delete_limb(), self.actor);
        retain(&mut self.actor_mut().strokes, &places);
        let follow = |segment: &mut usize| places[*segment].map(|place| *segment = place).is_some();
        self.marks[actor].pinned.retain_mut(follow);
        for frame in self.frames_mut() {
            frame.spins.retain_mut(|spin| spin.actor != actor || follow(&mut spin.segment));
        }
    }
}
