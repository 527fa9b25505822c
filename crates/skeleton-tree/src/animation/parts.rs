//! What an animation is made of.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sim_kit::math;

use crate::figure::Skeleton;
use crate::{Pose, Segment};

/// How one segment is drawn. The default is all that a [`Figure`](crate::Figure) has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stroke {
    /// Red, green and blue. With none, whoever draws it chooses.
    pub colour: Option<[u8; 3]>,
    /// The line's width, in the figure's units. With none, it is [`Actor::usual_thickness`].
    pub thickness: Option<f32>,
    /// Whether a circle is solid.
    pub filled: bool,
    /// A higher layer is in front. Within a layer, a later segment is.
    pub layer: i32,
}

/// One of an animation's figures, without its poses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Actor {
    /// The segments, each after its parent.
    pub segments: Vec<Segment>,
    /// One for each segment.
    pub strokes: Vec<Stroke>,
}

impl Actor {
    /// An actor whose strokes are all the default.
    pub fn new(segments: Vec<Segment>) -> Self {
        Self { strokes: vec![Stroke::default(); segments.len()], segments }
    }

    /// Each segment's end in a pose, with the pose's shift added.
    pub fn joints(&self, pose: &Pose) -> Vec<[f32; 2]> {
        let mut joints = Skeleton::of(&*self.segments, pose).joints;
        joints.iter_mut().for_each(|[x, y]| (*x, *y) = (*x + pose.shift[0], *y + pose.shift[1]));
        joints
    }

    /// The width of a stroke that has none: 6, unless the figure is very small or very large.
    pub fn usual_thickness(&self) -> f32 {
        let longest = self.segments.iter().fold(0.0, |most, it| it.length.abs().max(most));
        if longest == 0.0 { 6.0 } else { 6.0 * (longest / longest.clamp(20.0, 150.0)) }
    }
}

/// How the way from one frame to the next is paced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Easing {
    /// It starts and ends at rest.
    #[default]
    Smooth,
    /// It keeps one speed.
    Linear,
    /// It starts at rest and gathers speed, as in a fall.
    In,
    /// It sets off fast and comes to rest, as in a jump.
    Out,
    /// It stays, and then the next frame is there at once.
    Step,
}

impl Easing {
    /// The share of the way that is covered in a share of the time.
    pub(crate) fn progress(self, time: f32) -> f32 {
        match self {
            Self::Smooth => math::ease(time),
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => time * (2.0 - time),
            Self::Step => 0.0,
        }
    }
}

/// Whole turns that a segment makes on its way to the next frame, besides the short way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spin {
    /// Whose segment it is.
    pub actor: usize,
    /// The segment.
    pub segment: usize,
    /// How many turns, clockwise. Less than 0 is anticlockwise.
    pub turns: i8,
}

impl Spin {
    /// A spin with these fields.
    pub fn new(actor: usize, segment: usize, turns: i8) -> Self {
        Self { actor, segment, turns }
    }
}

/// One frame: it is held for a while, and then takes a beat to become the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Keyframe {
    /// One for each actor. They are shared, so that editing one actor copies no other.
    #[doc(hidden)]
    #[serde(serialize_with = "write_poses", deserialize_with = "read_poses")]
    pub poses: Vec<Arc<Pose>>,
    /// The beats for which it stays still, from 0 to 100.
    pub hold: f32,
    /// How the way to the next frame is paced.
    pub easing: Easing,
    /// The full turns on that way.
    pub spins: Vec<Spin>,
}

impl Keyframe {
    pub(crate) const LONGEST_HOLD: f32 = 100.0;

    /// A frame with no hold and no spin, which eases smoothly.
    pub fn new(poses: Vec<Pose>) -> Self {
        Self { poses: poses.into_iter().map(Arc::new).collect(), ..Self::default() }
    }

    /// An actor's pose, if there is such an actor.
    pub fn pose(&self, actor: usize) -> Option<&Pose> {
        self.poses.get(actor).map(|pose| &**pose)
    }

    /// The full turns that a segment makes on the way to the next frame.
    pub fn turns(&self, actor: usize, segment: usize) -> i32 {
        let own = self.spins.iter().filter(|spin| (spin.actor, spin.segment) == (actor, segment));
        own.fold(0, |sum, spin| sum.saturating_add(spin.turns.into()))
    }

    pub(crate) fn set_turns(&mut self, actor: usize, segment: usize, turns: i32) {
        self.spins.retain(|spin| (spin.actor, spin.segment) != (actor, segment));
        if turns != 0 {
            self.spins.push(Spin::new(actor, segment, turns.clamp(-99, 99) as i8));
            self.spins.sort_by_key(|spin| (spin.actor, spin.segment));
        }
    }
}

fn write_poses<S: Serializer>(poses: &[Arc<Pose>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(poses.iter().map(|pose| &**pose))
}

fn read_poses<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Arc<Pose>>, D::Error> {
    Ok(Keyframe::new(Vec::deserialize(deserializer)?).poses)
}
