//! What gestures have changed outside the core. Recordings store it, so no name here may change.

use render::blitzman::Camera;
use serde::{Deserialize, Serialize};

use crate::buttons::Tool;

const MESSAGE_TICKS: u64 = 5 * sim_kit::TICKS_PER_SECOND as u64;

/// All that gestures have changed and that the core does not hold. The default is no change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    /// What dragging does.
    pub tool: Tool,
    /// Where the figure is shown. With none, or one that is unusable, the camera stays as it is.
    pub camera: Option<Framing>,
    /// Where the pointer is, in pixels, once it has moved.
    pub pointer: Option<[f32; 2]>,
    /// The drag in progress.
    pub drag: Option<Drag>,
    /// Whether Ctrl is held.
    pub ctrl: bool,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether the keys are listed.
    pub help: bool,
    /// What the status bar says.
    pub message: Option<Message>,
    /// Whether the offer of unsaved work has been taken or refused.
    pub offer_answered: bool,
}

/// From a figure's units to pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Framing {
    /// The pixel at the figure's (0, 0).
    pub origin: [f32; 2],
    /// The pixels in one of the figure's units.
    pub scale: f32,
}

impl Framing {
    pub(crate) fn of(camera: Camera) -> Self {
        Self { origin: camera.origin.into(), scale: camera.scale }
    }

    /// The camera, if its numbers are finite and its scale is above 0.
    pub(crate) fn camera(self) -> Option<Camera> {
        let camera = Camera { origin: self.origin.into(), scale: self.scale };
        (camera.origin.is_finite() && self.scale.is_finite() && self.scale > 0.0).then_some(camera)
    }
}

/// A press on the figure that has not been let go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drag {
    /// What it does.
    pub tool: Tool,
    /// Where it began, in pixels.
    pub from: [f32; 2],
    /// Whether going right turns anticlockwise, so that a hanging joint sets off with the pointer.
    pub reversed: bool,
    /// Whether the pointer has gone further than a click may slip.
    pub has_moved: bool,
}

/// A line for the status bar.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    /// The words.
    pub text: String,
    /// Whether something failed.
    pub trouble: bool,
    /// The tick at which it goes. With none, it stays until the next key or press.
    pub ends: Option<u64>,
}

impl Message {
    /// One that shows for a few seconds from this tick.
    pub(crate) fn passing(text: impl Into<String>, tick: u64) -> Self {
        Self { text: text.into(), trouble: false, ends: Some(tick + MESSAGE_TICKS) }
    }

    pub(crate) fn trouble(text: impl Into<String>) -> Self {
        Self { text: text.into(), trouble: true, ends: None }
    }
}
