//! The changes that can be made to one figure's limbs, whatever holds its frames.

use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};

use glam::Vec2;
use sim_kit::math;

use crate::angle::{HALF_TURN, TURN, direction, heading, wrap};
use crate::figure::{Skeleton, are_in_range};
use crate::{Figure, Pose, Segment};

/// A bit of a segment's id that flips each time its shape is switched.
pub(super) const SWITCHED: u64 = 1 << 63;

/// To the nearest sixteenth, which keeps files readable and sums exact.
pub(super) fn round_to_sixteenth(number: f32) -> f32 {
    math::round(number * 16.0) / 16.0
}

/// The nearest sixteenth that a figure can hold.
pub(super) fn within_limits(number: f32) -> f32 {
    round_to_sixteenth(number.clamp(-Figure::MAX_NUMBER, Figure::MAX_NUMBER))
}

/// Takes ids for so many new segments.
pub(super) fn take_ids(next_id: &mut u64, count: usize) -> Arc<Vec<u64>> {
    let first = core::mem::replace(next_id, *next_id + count as u64);
    Arc::new((first..*next_id).collect())
}

/// Keeps the items whose segments still have a place.
pub(super) fn retain<T>(items: &mut Vec<T>, places: &[Option<usize>]) {
    let mut places = places.iter();
    items.retain(|_| places.next().is_some_and(Option::is_some));
}

/// A figure with a selected segment, in a picked frame.
pub(crate) trait Limbs {
    fn segments(&self) -> &[Segment];

    fn segments_mut(&mut self) -> &mut Vec<Segment>;

    /// A lasting number for each segment, by which a copied pose outlives changes to the tree.
    fn ids(&self) -> &Arc<Vec<u64>>;

    fn ids_mut(&mut self) -> &mut Vec<u64>;

    fn selected(&self) -> usize;

    fn select(&mut self, segment: usize);

    /// The pose on show in the picked frame.
    fn pose(&self) -> &Pose;

    fn pose_mut(&mut self) -> &mut Pose;

    /// Its pose in every frame.
    fn poses_mut(&mut self) -> impl Iterator<Item = &mut Pose>;

    fn length(&self) -> f32 {
        self.segments()[self.selected()].length
    }

    fn set_length(&mut self, length: f32) {
        let selected = self.selected();
        self.segments_mut()[selected].length = length;
    }

    fn turn(&mut self, by: f32) {
        if by != 0.0 {
            let selected = self.selected();
            let angle = &mut self.pose_mut().angles[selected];
            *angle = (*angle + by) % TURN;
        }
    }

    fn aim(&mut self, point: Vec2, stretch: bool) {
        let skeleton = Skeleton::of(self.segments(), self.pose());
        let start =
            skeleton.start(self.segments(), self.selected()) + Vec2::from(self.pose().shift);
        let towards = if self.length() < 0.0 { start - point } else { point - start };
        if towards != Vec2::ZERO {
            self.turn(round_to_sixteenth(wrap(
                heading(towards) - skeleton.headings[self.selected()],
            )));
        }
        if stretch {
            self.resize(round_to_sixteenth(towards.length()));
        }
    }

    fn shift(&mut self, by: [f32; 2]) {
        let moved = (Vec2::from(self.pose().shift) + Vec2::from(by)).to_array();
        if by != [0.0; 2] && are_in_range(&moved) {
            self.pose_mut().shift = moved;
        }
    }

    fn resize(&mut self, size: f32) {
        let size = size.clamp(0.0, Figure::MAX_NUMBER);
        // A circle of no size would be a line, pointing the other way.
        self.set_length(if self.length() < 0.0 { -size.max(0.25) } else { size });
    }

    /// A length that suits a new limb: a little under the figure's average.
    fn usual_length(&self) -> f32 {
        let sizes = self.segments().iter().map(|s| s.length.abs()).filter(|&size| size > 0.0);
        match sizes.clone().count() {
            0 => 30.0,
            count => math::round(0.7 * sizes.sum::<f32>() / count as f32).max(1.0),
        }
    }

    /// Of sixteen directions from the selected joint, the furthest from the segments there.
    fn roomiest_heading(&self, skeleton: &Skeleton) -> f32 {
        let here = skeleton.end(self.selected());
        let children = self.segments().iter().zip(&skeleton.joints);
        let children = children.filter(|(segment, _)| segment.parent == Some(self.selected()));
        let neighbours = children.map(|(_, &end)| Vec2::from(end));
        let neighbours = neighbours.chain([skeleton.start(self.segments(), self.selected())]);
        let taken: Vec<Vec2> = neighbours.filter_map(|end| (end - here).try_normalize()).collect();
        let crowding = |heading: f32| {
            taken.iter().map(|other| other.dot(direction(heading))).fold(-1.0, f32::max)
        };
        let headings = (0..16).map(|step| step as f32 * 16.0);
        headings.min_by(|&a, &b| crowding(a).total_cmp(&crowding(b))).unwrap_or(0.0)
    }

    fn add_limb(&mut self, to: Option<Vec2>, id: u64) {
        let count = self.ids().len();
        if count == Figure::MAX_SEGMENTS {
            return;
        }
        let skeleton = Skeleton::of(self.segments(), self.pose());
        let start = skeleton.end(self.selected()) + Vec2::from(self.pose().shift);
        let (heading, length) = match to {
            Some(to) => (
                heading(to - start),
                round_to_sixteenth(to.distance(start)).min(Figure::MAX_NUMBER),
            ),
            None => (self.roomiest_heading(&skeleton), self.usual_length()),
        };
        let angle = round_to_sixteenth(wrap(heading - skeleton.headings[self.selected()]));
        let limb = Segment::new(Some(self.selected()), length, format!("limb {count}"));
        self.segments_mut().push(limb);
        self.ids_mut().push(id);
        self.poses_mut().for_each(|pose| pose.angles.push(angle));
        self.select(count);
    }

    /// Returns where each segment is now.
    fn delete_limb(&mut self) -> Vec<Option<usize>> {
        let Some(stump) = self.segments()[self.selected()].parent else {
            return (0..self.ids().len()).map(Some).collect();
        };
        let mut places = vec![None; self.ids().len()];
        let mut kept = Vec::new();
        for (index, segment) in self.segments().iter().enumerate() {
            let parent = segment.parent.and_then(|parent| places[parent]);
            if index != self.selected() && (index == 0 || parent.is_some()) {
                places[index] = Some(kept.len());
                kept.push(Segment { parent, ..segment.clone() });
            }
        }
        *self.segments_mut() = kept;
        retain(self.ids_mut(), &places);
        self.poses_mut().for_each(|pose| retain(&mut pose.angles, &places));
        self.select(stump);
        places
    }

    fn switch_shape(&mut self) {
        let length = if self.length() == 0.0 { self.usual_length() / 2.0 } else { self.length() };
        self.set_length(-length);
        // A circle's centre lies behind its start, so it turns about, and its children turn back.
        let (segments, selected) = (self.segments().to_vec(), self.selected());
        for pose in self.poses_mut() {
            for (index, angle) in pose.angles.iter_mut().enumerate() {
                if index == selected || segments[index].parent == Some(selected) {
                    *angle += if *angle > 0.0 { -HALF_TURN } else { HALF_TURN };
                }
            }
        }
        // The copied pose has these angles the old way round: see `paste`.
        self.ids_mut()[selected] ^= SWITCHED;
    }

    fn paste(&mut self, copied: &Pose, copied_ids: &[u64]) {
        let (ids, segments) = (self.ids().clone(), self.segments().to_vec());
        // Ids rise along a figure, for limbs are only ever added at its end.
        let find = |index: usize| {
            copied_ids.binary_search_by_key(&(ids[index] & !SWITCHED), |id| id & !SWITCHED).ok()
        };
        let switched = |index: usize| find(index).is_some_and(|old| copied_ids[old] != ids[index]);
        let pose = self.pose_mut();
        pose.shift = copied.shift;
        for (index, angle) in pose.angles.iter_mut().enumerate() {
            if let Some(old) = find(index) {
                *angle = copied.angles[old];
                if switched(index) != segments[index].parent.is_some_and(switched) {
                    *angle = wrap(*angle + HALF_TURN);
                }
            }
        }
    }
}
