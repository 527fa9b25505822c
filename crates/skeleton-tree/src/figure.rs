use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::ops::RangeInclusive;

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sim_kit::StateHasher;

use crate::angle::{direction, wrap};

/// One line or circle of a figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Segment {
    /// The earlier segment at whose end this one starts. Only the first, the root, has none.
    pub parent: Option<usize>,
    /// How far its end is from its start. A negative length is a circle of that radius around
    /// the end, which then lies against the segment's direction.
    pub length: f32,
    /// What it is called, if anything.
    #[serde(default)]
    pub name: String,
}

impl Segment {
    /// A segment with these fields.
    pub fn new(parent: Option<usize>, length: f32, name: impl Into<String>) -> Self {
        Self { parent, length, name: name.into() }
    }
}

/// How a figure stands in one frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pose {
    /// Each segment's angle to its parent, in 256ths of a turn.
    pub angles: Vec<f32>,
    /// Where the root starts.
    #[serde(default)]
    pub shift: [f32; 2],
}

impl Pose {
    /// A pose with these fields.
    pub fn new(angles: Vec<f32>, shift: [f32; 2]) -> Self {
        Self { angles, shift }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.angles.clone_from(&other.angles);
        self.shift = other.shift;
    }

    /// Becomes the pose a fraction `t` of the way between two, each angle going the short way.
    pub(crate) fn blend(&mut self, from: &Self, to: &Self, t: f32) {
        self.angles.clear();
        self.angles.extend(from.angles.iter().zip(&to.angles).map(|(a, b)| a + wrap(b - a) * t));
        self.shift = [0, 1].map(|axis| sim_kit::math::lerp(from.shift[axis], to.shift[axis], t));
    }
}

/// Why a figure was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FigureError {
    /// The segment at fault, if it is one segment's fault.
    pub segment: Option<usize>,
    /// The frame at fault, counted from 0, if it is one frame's fault.
    pub frame: Option<usize>,
    /// What is wrong.
    pub reason: String,
    /// The actor at fault, if it is the fault of one of an [`Animation`](crate::Animation)'s.
    pub actor: Option<usize>,
}

impl FigureError {
    pub(crate) fn new(
        segment: Option<usize>,
        frame: Option<usize>,
        reason: impl Into<String>,
    ) -> Self {
        Self { segment, frame, reason: reason.into(), actor: None }
    }

    /// Where the fault is, to go before the reason.
    pub(crate) fn place(&self) -> String {
        let places = [("actor", self.actor), ("frame", self.frame), ("segment", self.segment)];
        places.iter().filter_map(|&(what, index)| Some(format!("{what} {}: ", index?))).collect()
    }
}

impl fmt::Display for FigureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl core::error::Error for FigureError {}

/// A tree of segments and its frames, at least one of which is in use. Cloning is cheap.
///
/// It serializes as the `segments`, `frames` and `tempo` of [`Figure::new`], which also checks
/// what is deserialized.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub(crate) segments: Arc<Vec<Segment>>,
    pub(crate) frames: [Option<Arc<Pose>>; Self::FRAMES],
    pub(crate) tempo: f32,
}

impl Figure {
    /// How many frames a figure has room for.
    pub const FRAMES: usize = 16;
    /// The most segments that a figure may have, at any depth.
    pub const MAX_SEGMENTS: usize = 20_000;

    pub(crate) const TEMPOS: RangeInclusive<f32> = 30.0..=480.0;
    pub(crate) const USUAL_TEMPO: f32 = 120.0;
    /// No length, angle or shift is larger, so that sums of them stay far from overflow.
    pub(crate) const MAX_NUMBER: f32 = 100_000.0;

    /// A figure from its segments, its frames (`None` for one not in use), and the beats a
    /// minute at which they play, from 30 to 480. Other numbers must be within ±100,000.
    pub fn new(
        segments: Vec<Segment>,
        frames: Vec<Option<Pose>>,
        tempo: f32,
    ) -> Result<Self, FigureError> {
        check_segments(&segments)?;
        check_frames(&frames, segments.len())?;
        if !Self::TEMPOS.contains(&tempo) {
            let (slowest, fastest) = Self::TEMPOS.into_inner();
            let reason = format!("the tempo is {tempo}, but must be from {slowest} to {fastest}");
            return Err(FigureError::new(None, None, reason));
        }
        let mut frames = frames.into_iter();
        let frames = core::array::from_fn(|_| frames.next().flatten().map(Arc::new));
        Ok(Self { segments: Arc::new(segments), frames, tempo })
    }

    /// A figure of one frame from a classic table, whose rows list the segments depth first as
    /// `(children, angle, length, name)`.
    pub fn from_table(rows: &[(usize, f32, f32, &str)]) -> Result<Self, FigureError> {
        check_count(rows.len())?;
        let mut segments = Vec::with_capacity(rows.len());
        // Segments that are still owed children, and how many.
        let mut owed: Vec<(usize, usize)> = Vec::new();
        for (index, &(children, _, length, name)) in rows.iter().enumerate() {
            let parent = owed.pop();
            match parent {
                Some((parent, left @ 2..)) => owed.push((parent, left - 1)),
                None if index > 0 => {
                    let reason = "this segment has no parent: a child count before it is too small";
                    return Err(FigureError::new(Some(index), None, reason));
                }
                _ => {}
            }
            segments.push(Segment::new(parent.map(|(parent, _)| parent), length, name));
            if children > 0 {
                owed.push((index, children));
            }
        }
        if let Some(&(index, left)) = owed.last() {
            let (count, found) = (rows[index].0, rows[index].0 - left);
            let reason = format!(
                "this segment's child count is {count}, but the table ends after {found} of them: \
                 a row is missing, or a child count from here on is too large"
            );
            return Err(FigureError::new(Some(index), None, reason));
        }
        let pose = Pose::new(rows.iter().map(|row| row.1).collect(), [0.0; 2]);
        Self::new(segments, vec![Some(pose)], Self::USUAL_TEMPO)
    }

    /// The segments, each after its parent.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The pose in a frame, counted from 0, if that frame is in use.
    pub fn frame(&self, frame: usize) -> Option<&Pose> {
        self.frames.get(frame)?.as_deref()
    }

    /// The beats a minute at which the frames play, one to a beat.
    pub fn tempo(&self) -> f32 {
        self.tempo
    }

    /// Each segment's end in a frame that is in use, with the root's start at (0, 0).
    pub fn joints(&self, frame: usize) -> Option<Vec<[f32; 2]>> {
        Some(Skeleton::of(self, self.frame(frame)?).joints)
    }

    pub(crate) fn frames_in_use(&self) -> impl Iterator<Item = (usize, &Pose)> + Clone {
        (0..Self::FRAMES).filter_map(|frame| Some((frame, self.frame(frame)?)))
    }

    /// The first frame in use: the stance that a dance departs from.
    pub(crate) fn first(&self) -> (usize, &Pose) {
        self.frames_in_use().next().expect("a figure has a frame in use")
    }

    /// The last frame in use before this one, going round to the end if need be.
    pub(crate) fn before(&self, frame: usize) -> (usize, &Pose) {
        let earlier = self.frames_in_use().filter(|&(other, _)| other < frame).last();
        earlier.or_else(|| self.frames_in_use().last()).unwrap_or_else(|| self.first())
    }

    /// Names are left out: a table hashes the same with and without its comments.
    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.segments.len() as u64);
        for segment in self.segments() {
            hasher.unsigned(segment.parent.unwrap_or(0) as u64);
            hasher.float(segment.length);
        }
        for (frame, pose) in self.frames_in_use() {
            hasher.unsigned(frame as u64);
            hasher.floats(&pose.angles);
            hasher.floats(&pose.shift);
        }
        hasher.float(self.tempo);
    }
}

/// A figure as serde sees it: borrowed on the way out, and owned on the way in.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Figure", deny_unknown_fields)]
struct StoredFigure<Segments, Frame> {
    segments: Segments,
    frames: Vec<Option<Frame>>,
    tempo: f32,
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let used = self.frames_in_use().last().map_or(0, |(last, _)| last + 1);
        let frames = (0..used).map(|frame| self.frame(frame)).collect();
        StoredFigure { segments: self.segments(), frames, tempo: self.tempo }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Figure {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredFigure { segments, frames, tempo } = StoredFigure::deserialize(deserializer)?;
        Self::new(segments, frames, tempo)
            .map_err(|error| de::Error::custom(format!("figure: {}{error}", error.place())))
    }
}

fn check_count(count: usize) -> Result<(), FigureError> {
    let most = Figure::MAX_SEGMENTS;
    if count > most {
        let reason = format!("a figure may have at most {most} segments");
        return Err(FigureError::new(Some(most), None, reason));
    }
    if count == 0 {
        return Err(FigureError::new(None, None, "there are no segments"));
    }
    Ok(())
}

/// Whether a figure could hold these numbers.
pub(crate) fn are_in_range(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= Figure::MAX_NUMBER)
}

pub(crate) fn check_number(what: &str, number: f32) -> Result<(), String> {
    let most = Figure::MAX_NUMBER;
    if number.abs() <= most {
        return Ok(());
    }
    Err(format!("the {what} is {number}, but must be from -{most} to {most}"))
}

pub(crate) fn check_segments(segments: &[Segment]) -> Result<(), FigureError> {
    check_count(segments.len())?;
    for (index, segment) in segments.iter().enumerate() {
        let error = |reason| FigureError::new(Some(index), None, reason);
        match (index, segment.parent) {
            (0, None) => {}
            (0, Some(_)) => return Err(error("the root cannot have a parent".into())),
            (_, Some(parent)) if parent < index => {}
            _ => return Err(error(format!("the parent must be from 0 to {}", index - 1))),
        }
        check_number("length", segment.length).map_err(error)?;
    }
    Ok(())
}

fn check_frames(frames: &[Option<Pose>], segments: usize) -> Result<(), FigureError> {
    if frames.len() > Figure::FRAMES || frames.iter().all(Option::is_none) {
        let reason = format!("a figure must have from 1 to {} frames", Figure::FRAMES);
        return Err(FigureError::new(None, None, reason));
    }
    for (frame, pose) in frames.iter().enumerate() {
        pose.iter().try_for_each(|pose| check_pose(pose, frame, segments))?;
    }
    Ok(())
}

pub(crate) fn check_pose(pose: &Pose, frame: usize, segments: usize) -> Result<(), FigureError> {
    let error = |segment, reason| FigureError::new(segment, Some(frame), reason);
    if pose.angles.len() != segments {
        let reason = format!("there are {} angles for {segments} segments", pose.angles.len());
        return Err(error(None, reason));
    }
    for (index, &angle) in pose.angles.iter().enumerate() {
        check_number("angle", angle).map_err(|reason| error(Some(index), reason))?;
    }
    for shift in pose.shift {
        check_number("shift", shift).map_err(|reason| error(None, reason))?;
    }
    Ok(())
}

/// Segments, each after its parent.
pub(crate) trait Tree {
    fn list(&self) -> &[Segment];
}

impl Tree for Figure {
    fn list(&self) -> &[Segment] {
        &self.segments
    }
}

impl Tree for [Segment] {
    fn list(&self) -> &[Segment] {
        self
    }
}

/// Where a pose puts each segment, with the root's start at (0, 0).
#[derive(Clone, Debug, Default)]
pub(crate) struct Skeleton {
    pub(crate) joints: Vec<[f32; 2]>,
    /// Each segment's angle to the x axis.
    pub(crate) headings: Vec<f32>,
}

impl Skeleton {
    pub(crate) fn of(tree: &(impl Tree + ?Sized), pose: &Pose) -> Self {
        let mut skeleton = Self::default();
        skeleton.place(tree, &pose.angles);
        skeleton
    }

    pub(crate) fn place(&mut self, tree: &(impl Tree + ?Sized), angles: &[f32]) {
        self.joints.clear();
        self.headings.clear();
        for (index, (segment, angle)) in tree.list().iter().zip(angles).enumerate() {
            let heading = wrap(self.parent_heading(tree, index) + angle);
            let end = self.start(tree, index) + segment.length * direction(heading);
            self.headings.push(heading);
            self.joints.push(end.to_array());
        }
    }

    pub(crate) fn parent_heading(&self, tree: &(impl Tree + ?Sized), segment: usize) -> f32 {
        tree.list()[segment].parent.map_or(0.0, |parent| self.headings[parent])
    }

    pub(crate) fn start(&self, tree: &(impl Tree + ?Sized), segment: usize) -> Vec2 {
        tree.list()[segment].parent.map_or(Vec2::ZERO, |parent| self.end(parent))
    }

    pub(crate) fn end(&self, segment: usize) -> Vec2 {
        self.joints[segment].into()
    }

    /// The top left and bottom right corners of all lines and circles.
    pub(crate) fn bounds(&self, tree: &(impl Tree + ?Sized)) -> (Vec2, Vec2) {
        let ends = self.joints.iter().zip(tree.list());
        ends.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), (&end, segment)| {
            let radius = (-segment.length).max(0.0);
            (low.min(Vec2::from(end) - radius), high.max(Vec2::from(end) + radius))
        })
    }
}
