//! What a caller sees.

use glam::Vec2;
use serde::Serialize;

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
    /// The speed that nobody exceeds, in world units a tick.
    #[serde(skip)]
    #[doc(hidden)]
    pub max_speed: f32,
    /// The radius that all runners started with, and drift back to.
    #[serde(skip)]
    #[doc(hidden)]
    pub start_radius: f32,
}

/// One disc in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Runner {
    /// The centre, from 0 to the world's width.
    pub x: f32,
    /// The centre, from 0 to the world's height.
    pub y: f32,
    /// What the last tick added to `x`.
    pub vx: f32,
    /// What the last tick added to `y`.
    pub vy: f32,
    /// From 0.6 to 1.8 times the radius that all started with.
    pub radius: f32,
    /// Whether it is being chased.
    pub role: Role,
    /// What it does about the nearest escapist. An escapist's own mood is `Avoid`.
    pub mood: Mood,
    /// Ticks until the next mood; 0 if this one lasts.
    #[serde(skip)]
    pub(crate) mood_ticks: u16,
    /// How hard it bends its path while it wanders, from -1 to 1.
    #[serde(skip)]
    pub(crate) turn: f32,
}

impl Runner {
    pub(crate) fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        Vec2::new(self.vx, self.vy)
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    #[non_exhaustive]
    Refresh,
}
