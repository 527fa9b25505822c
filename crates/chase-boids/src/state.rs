//! What a caller sees.

use glam::Vec2;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::Preset;

/// A view of a [`Chase`](crate::Chase) after a tick.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct State<'a> {
    /// Steps taken so far. A refresh does not reset it.
    pub tick: u64,
    /// The world's width and height. The origin is at a corner.
    pub world: [f32; 2],
    /// Everyone, escapists included. A runner keeps its index until the next refresh.
    pub runners: &'a [Runner],
    /// The crumbs of food that are afloat.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub food: &'a [[f32; 2]],
    /// A player's turn as the escapist, until three seconds after it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<Play>,
    /// The preset that the game was started from.
    #[serde(skip)]
    pub preset: Preset,
    /// The speed that nobody exceeds, in world units a tick.
    #[serde(skip)]
    pub max_speed: f32,
    /// The radius that all runners started with.
    #[serde(skip)]
    pub start_radius: f32,
}

/// A player's turn as the escapist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Play {
    /// The runner that is led.
    pub runner: usize,
    /// The ticks that it has survived.
    pub ticks: u32,
    /// Whether it has been caught or let go.
    pub is_over: bool,
}

/// One disc in the world. It serializes its vectors as `x`, `y`, `vx` and `vy`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Runner {
    /// The centre, from 0 to the world's width and height.
    pub position: [f32; 2],
    /// What the last tick added to the position.
    pub velocity: [f32; 2],
    /// From 0.6 to 1.8 times the radius that all started with.
    pub radius: f32,
    /// Whether it is being chased.
    pub role: Role,
    /// What it does about the nearest escapist. An escapist's own mood is `Avoid`.
    pub mood: Mood,
    /// Ticks until the next mood; 0 if this one lasts.
    pub(crate) mood_ticks: u16,
    /// How hard it bends its path while it wanders, from -1 to 1; or as it swims, in radians a tick.
    pub(crate) turn: f32,
}

impl Runner {
    pub(crate) fn position(&self) -> Vec2 {
        self.position.into()
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        self.velocity.into()
    }
}

impl Serialize for Runner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ([x, y], [vx, vy]) = (self.position, self.velocity);
        let mut fields = serializer.serialize_struct("Runner", 7)?;
        for (name, number) in [("x", x), ("y", y), ("vx", vx), ("vy", vy), ("radius", self.radius)]
        {
            fields.serialize_field(name, &number)?;
        }
        fields.serialize_field("role", &self.role)?;
        fields.serialize_field("mood", &self.mood)?;
        fields.end()
    }
}

/// Which side of the chase a runner is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// One of the pack.
    Runner,
    /// Singled out, and running from the pack.
    Escapist,
}

/// What a runner does about the nearest escapist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mood {
    /// Keeps away from it.
    Avoid,
    /// Ignores it, or there is none.
    Wander,
    /// Goes after it.
    Chase,
}

/// Something that happened during a tick. Numbers are indices into [`State::runners`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A runner became an escapist, at random or by a tag.
    #[non_exhaustive]
    Chosen {
        /// The new escapist.
        runner: usize,
    },
    /// A chase ended.
    #[non_exhaustive]
    Catch {
        /// The first runner to touch the escapist.
        catcher: usize,
        /// The one that was caught, and is now a runner again.
        escapist: usize,
    },
    /// All runners were replaced.
    Refresh,
    /// Under [`Steering::Swimming`](crate::Steering::Swimming), an escapist got away from a runner
    /// that had all but touched it.
    #[non_exhaustive]
    NearMiss {
        /// The one that missed.
        runner: usize,
        /// The one that got away.
        escapist: usize,
    },
    /// A crumb of food was eaten.
    #[non_exhaustive]
    Eat {
        /// The one that touched it.
        runner: usize,
    },
}
