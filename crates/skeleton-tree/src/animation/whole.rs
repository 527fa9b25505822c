//! An animation, and how it stands to a figure.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use glam::Vec2;
use sim_kit::StateHasher;

use super::parts::{Actor, Easing, Keyframe, Stroke};
use crate::Figure;
use crate::figure::Skeleton;

/// How far above the floor a lone point is put: the height of a person's hips.
const HIP_HEIGHT: f32 = 80.0;

/// Figures that move together through a loop of frames. Cloning is cheap.
///
/// ```
/// use skeleton_tree::{Animation, Figure};
///
/// let jump = Animation::from(Figure::built_in("man").unwrap());
/// assert_eq!(jump.seconds(), 4.0);
/// let crouch = &jump.poses_at(0.5)[0];
/// assert_eq!(crouch.shift, [0.0, 21.25]);
/// assert_eq!(jump.actors()[0].joints(crouch).len(), 17);
/// ```
///
/// It serializes as the arguments of [`Animation::new`], which also checks what is deserialized.
#[derive(Clone, Debug)]
pub struct Animation {
    pub(crate) actors: Arc<Vec<Actor>>,
    pub(crate) frames: Arc<Vec<Arc<Keyframe>>>,
    pub(crate) tempo: f32,
    pub(crate) floor: f32,
    /// Whether someone chose the floor, so that a figure, which has none, would lose it.
    pub(crate) is_floor_chosen: bool,
    /// A bit for each frame that was not in use, up to the last that was, in the figure that it
    /// came from. They are left out again if it goes back with as many frames.
    pub(crate) gaps: u16,
}

impl Animation {
    /// The most figures.
    pub const MAX_ACTORS: usize = 8;
    /// The most frames.
    pub const MAX_FRAMES: usize = 1000;
    /// The most that the frames times the segments of all figures may come to.
    pub const MAX_ANGLES: usize = 2_000_000;

    pub(crate) const TEMPOS: RangeInclusive<f32> = 30.0..=1800.0;
    pub(crate) const THICKNESSES: RangeInclusive<f32> = 0.0..=Figure::MAX_NUMBER;

    /// The figures, from the back to the front.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// The frames, of which there is at least one.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &Keyframe> + Clone {
        self.frames.iter().map(|frame| &**frame)
    }

    /// One frame, counted from 0.
    pub fn frame(&self, frame: usize) -> Option<&Keyframe> {
        self.frames.get(frame).map(|frame| &**frame)
    }

    /// The beats a minute. A frame takes one beat, and its hold.
    pub fn tempo(&self) -> f32 {
        self.tempo
    }

    /// The y of the floor. No figure dips below it between two frames that do not.
    pub fn floor(&self) -> f32 {
        self.floor
    }

    /// The same as a figure, if it has nothing that a figure cannot hold.
    pub fn to_figure(&self) -> Option<Figure> {
        let is_plain = |frame: &Keyframe| {
            frame.hold == 0.0 && frame.easing == Easing::Smooth && frame.spins.is_empty()
        };
        let fits = self.actors.len() == 1
            && self.frames.len() <= Figure::FRAMES
            && Figure::TEMPOS.contains(&self.tempo)
            && self.actors[0].strokes.iter().all(|stroke| *stroke == Stroke::default())
            && self.frames().all(is_plain)
            && (!self.is_floor_chosen || self.floor == self.natural_floor());
        fits.then(|| self.figure_of(0))
    }

    /// One actor in as many of the first frames as a figure holds.
    pub(crate) fn figure_of(&self, actor: usize) -> Figure {
        let has_room = self.frames.len() + self.gaps.count_ones() as usize <= Figure::FRAMES;
        let gaps = if has_room { self.gaps } else { 0 };
        let mut poses = self.frames().map(|frame| frame.poses[actor].clone());
        Figure {
            segments: Arc::new(self.actors[actor].segments.clone()),
            frames: core::array::from_fn(
                |at| if gaps >> at & 1 == 1 { None } else { poses.next() },
            ),
            tempo: self.tempo.min(*Figure::TEMPOS.end()),
        }
    }

    /// The top left and bottom right corners of an actor in a frame.
    pub(crate) fn bounds_in(&self, actor: usize, frame: &Keyframe) -> (Vec2, Vec2) {
        let (segments, pose) = (&*self.actors[actor].segments, &frame.poses[actor]);
        let (low, high) = Skeleton::of(segments, pose).bounds(segments);
        (low + Vec2::from(pose.shift), high + Vec2::from(pose.shift))
    }

    /// The same of all actors in all frames.
    pub(crate) fn bounds(&self) -> (Vec2, Vec2) {
        let actors = 0..self.actors.len();
        let each = actors.flat_map(|actor| self.frames().map(move |it| self.bounds_in(actor, it)));
        each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    /// The lowest point of any frame. A lone point has its legs yet to be drawn.
    pub(super) fn natural_floor(&self) -> f32 {
        let (low, high) = self.bounds();
        let floor = if low == high { high.y + HIP_HEIGHT } else { high.y };
        floor.clamp(-Figure::MAX_NUMBER, Figure::MAX_NUMBER)
    }

    /// The segments of all actors.
    pub(crate) fn segment_count(&self) -> usize {
        self.actors.iter().map(|actor| actor.segments.len()).sum()
    }

    /// Whether it may have so many more frames, and so many more segments.
    pub(crate) fn has_room_for(&self, frames: usize, segments: usize) -> bool {
        let frames = self.frames.len() + frames;
        frames <= Self::MAX_FRAMES && frames * (self.segment_count() + segments) <= Self::MAX_ANGLES
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.actors.len() as u64);
        for actor in self.actors() {
            hasher.unsigned(actor.segments.len() as u64);
            for (segment, stroke) in actor.segments.iter().zip(&actor.strokes) {
                hasher.unsigned(segment.parent.unwrap_or(0) as u64);
                hasher.floats(&[segment.length, stroke.thickness.unwrap_or(-1.0)]);
                hasher.bytes(segment.name.as_bytes());
                hasher.bytes(stroke.colour.as_ref().map_or(&[], |colour| colour));
                hasher.unsigned(stroke.filled);
                hasher.signed(stroke.layer);
            }
        }
        hasher.unsigned(self.frames.len() as u64);
        for frame in self.frames() {
            for pose in &frame.poses {
                hasher.floats(&pose.angles);
                hasher.floats(&pose.shift);
            }
            hasher.float(frame.hold);
            hasher.unsigned(frame.easing as u8);
            hasher.unsigned(frame.spins.len() as u64);
            for spin in &frame.spins {
                hasher.unsigned(spin.actor as u64);
                hasher.unsigned(spin.segment as u64);
                hasher.signed(spin.turns);
            }
        }
        hasher.floats(&[self.tempo, self.floor]);
    }
}

/// Frames that two animations share are not read, so comparing before and after an edit is quick.
impl PartialEq for Animation {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.frames.iter().zip(other.frames.iter());
        (self.tempo, self.floor, self.gaps) == (other.tempo, other.floor, other.gaps)
            && (Arc::ptr_eq(&self.actors, &other.actors) || self.actors == other.actors)
            && self.frames.len() == other.frames.len()
            && pairs.all(|(ours, theirs)| Arc::ptr_eq(ours, theirs) || ours == theirs)
    }
}

/// The frames in use, one after another. [`Animation::to_figure`] gives the same figure back.
impl From<Figure> for Animation {
    fn from(figure: Figure) -> Self {
        let frames = figure.frames_in_use().map(|(_, pose)| Keyframe::new(vec![pose.clone()]));
        let last = figure.frames_in_use().last().map_or(0, |(last, _)| last);
        let gaps = (0..last).filter(|&frame| figure.frame(frame).is_none());
        let mut animation = Self {
            actors: Arc::new(vec![Actor::new(figure.segments().to_vec())]),
            frames: Arc::new(frames.map(Arc::new).collect()),
            tempo: figure.tempo,
            floor: 0.0,
            is_floor_chosen: false,
            gaps: gaps.map(|frame| 1 << frame).sum(),
        };
        animation.floor = animation.natural_floor();
        animation
    }
}
