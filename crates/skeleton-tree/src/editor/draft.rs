//! The figure being edited, and each change that can be made to it.

use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};

use glam::Vec2;
use sim_kit::{StateHasher, math};

use crate::angle::{HALF_TURN, TURN, direction, heading, wrap};
use crate::figure::{Skeleton, are_in_range};
use crate::{Figure, Pose, Segment};

/// A bit of a segment's id that flips each time its shape is switched.
const SWITCHED: u64 = 1 << 63;

/// All that undo brings back.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) figure: Figure,
    pub(crate) frame: usize,
    pub(super) selected: usize,
    /// A lasting number for each segment, by which a copied pose outlives changes to the tree.
    pub(super) ids: Arc<Vec<u64>>,
}

/// To the nearest sixteenth, which keeps files readable and sums exact.
fn round_to_sixteenth(number: f32) -> f32 {
    math::round(number * 16.0) / 16.0
}

impl Draft {
    pub(super) fn new(figure: Figure, first_id: u64) -> Self {
        let ids = Arc::new((first_id..).take(figure.segments.len()).collect());
        Self { frame: figure.first().0, selected: 0, figure, ids }
    }

    /// The pose on show in the picked frame.
    pub(crate) fn pose(&self) -> &Pose {
        self.figure.frame(self.frame).unwrap_or_else(|| self.figure.before(self.frame).1)
    }

    fn pose_mut(&mut self) -> &mut Pose {
        let shown = self.pose().clone();
        Arc::make_mut(self.figure.frames[self.frame].get_or_insert_with(|| Arc::new(shown)))
    }

    fn poses_mut(&mut self) -> impl Iterator<Item = &mut Pose> {
        self.figure.frames.iter_mut().flatten().map(Arc::make_mut)
    }

    pub(super) fn length(&self) -> f32 {
        self.figure.segments[self.selected].length
    }

    fn set_length(&mut self, length: f32) {
        Arc::make_mut(&mut self.figure.segments)[self.selected].length = length;
    }

    pub(super) fn turn(&mut self, by: f32) {
        if by != 0.0 {
            let selected = self.selected;
            let angle = &mut self.pose_mut().angles[selected];
            *angle = (*angle + by) % TURN;
        }
    }

    pub(super) fn aim(&mut self, point: Vec2, stretch: bool) {
        let skeleton = Skeleton::of(&self.figure, self.pose());
        let start = skeleton.start(&self.figure, self.selected) + Vec2::from(self.pose().shift);
        let towards = if self.length() < 0.0 { start - point } else { point - start };
        if towards != Vec2::ZERO {
            self.turn(round_to_sixteenth(wrap(
                heading(towards) - skeleton.headings[self.selected],
            )));
        }
        if stretch {
            self.resize(round_to_sixteenth(towards.length()));
        }
    }

    pub(super) fn shift(&mut self, by: [f32; 2]) {
        let moved = (Vec2::from(self.pose().shift) + Vec2::from(by)).to_array();
        if by != [0.0; 2] && are_in_range(&moved) {
            self.pose_mut().shift = moved;
        }
    }

    pub(super) fn resize(&mut self, size: f32) {
        let size = size.clamp(0.0, Figure::MAX_NUMBER);
        // A circle of no size would be a line, pointing the other way.
        self.set_length(if self.length() < 0.0 { -size.max(0.25) } else { size });
    }

    /// A length that suits a new limb: a little under the figure's average.
    fn usual_length(&self) -> f32 {
        let sizes = self.figure.segments.iter().map(|s| s.length.abs()).filter(|&size| size > 0.0);
        match sizes.clone().count() {
            0 => 30.0,
            count => math::round(0.7 * sizes.sum::<f32>() / count as f32).max(1.0),
        }
    }

    /// Of sixteen directions from the selected joint, the furthest from the segments there.
    fn roomiest_heading(&self, skeleton: &Skeleton) -> f32 {
        let here = skeleton.end(self.selected);
        let children = self.figure.segments.iter().zip(&skeleton.joints);
        let children = children.filter(|(segment, _)| segment.parent == Some(self.selected));
        let neighbours = children.map(|(_, &end)| Vec2::from(end));
        let neighbours = neighbours.chain([skeleton.start(&self.figure, self.selected)]);
        let taken: Vec<Vec2> = neighbours.filter_map(|end| (end - here).try_normalize()).collect();
        let crowding = |heading: f32| {
            taken.iter().map(|other| other.dot(direction(heading))).fold(-1.0, f32::max)
        };
        let headings = (0..16).map(|step| step as f32 * 16.0);
        headings.min_by(|&a, &b| crowding(a).total_cmp(&crowding(b))).unwrap_or(0.0)
    }

    pub(super) fn add_limb(&mut self, to: Option<Vec2>, id: u64) {
        let count = self.ids.len();
        if count == Figure::MAX_SEGMENTS {
            return;
        }
        let skeleton = Skeleton::of(&self.figure, self.pose());
        let start = skeleton.end(self.selected) + Vec2::from(self.pose().shift);
        let (heading, length) = match to {
            Some(to) => (
                heading(to - start),
                round_to_sixteenth(to.distance(start)).min(Figure::MAX_NUMBER),
            ),
            None => (self.roomiest_heading(&skeleton), self.usual_length()),
        };
        let angle = round_to_sixteenth(wrap(heading - skeleton.headings[self.selected]));
        let limb = Segment::new(Some(self.selected), length, format!("limb {count}"));
        Arc::make_mut(&mut self.figure.segments).push(limb);
        Arc::make_mut(&mut self.ids).push(id);
        self.poses_mut().for_each(|pose| pose.angles.push(angle));
        self.selected = count;
    }

    pub(super) fn delete_limb(&mut self) {
        let Some(stump) = self.figure.segments[self.selected].parent else { return };
        let mut places = vec![None; self.ids.len()];
        let mut kept = Vec::new();
        for (index, segment) in self.figure.segments.iter().enumerate() {
            let parent = segment.parent.and_then(|parent| places[parent]);
            if index != self.selected && (index == 0 || parent.is_some()) {
                places[index] = Some(kept.len());
                kept.push(Segment { parent, ..segment.clone() });
            }
        }
        fn retain<T>(items: &mut Vec<T>, places: &[Option<usize>]) {
            let mut places = places.iter();
            items.retain(|_| places.next().is_some_and(Option::is_some));
        }
        self.figure.segments = Arc::new(kept);
        retain(Arc::make_mut(&mut self.ids), &places);
        self.poses_mut().for_each(|pose| retain(&mut pose.angles, &places));
        self.selected = stump;
    }

    pub(super) fn switch_shape(&mut self) {
        let length = if self.length() == 0.0 { self.usual_length() / 2.0 } else { self.length() };
        self.set_length(-length);
        // A circle's centre lies behind its start, so it turns about, and its children turn back.
        let (segments, selected) = (self.figure.segments.clone(), self.selected);
        for pose in self.poses_mut() {
            for (index, angle) in pose.angles.iter_mut().enumerate() {
                if index == selected || segments[index].parent == Some(selected) {
                    *angle += if *angle > 0.0 { -HALF_TURN } else { HALF_TURN };
                }
            }
        }
        // The copied pose has these angles the old way round: see `paste`.
        Arc::make_mut(&mut self.ids)[selected] ^= SWITCHED;
    }

    pub(super) fn paste(&mut self, copied: &Pose, copied_ids: &[u64]) {
        let (ids, segments) = (self.ids.clone(), self.figure.segments.clone());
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

    pub(super) fn clear(&mut self) {
        if self.figure.frames_in_use().any(|(frame, _)| frame != self.frame) {
            self.figure.frames[self.frame] = None;
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        self.figure.hash_into(hasher);
        // Here names count, since a figure that differs only by them is an edit to undo.
        self.figure.segments.iter().for_each(|segment| hasher.bytes(segment.name.as_bytes()));
        hasher.unsigned(self.frame as u64);
        hasher.unsigned(self.selected as u64);
        self.ids.iter().for_each(|&id| hasher.unsigned(id));
    }
}
