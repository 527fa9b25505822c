//! What gestures have changed outside the core. Recordings store it, so no name here may change.

use serde::{Deserialize, Serialize};
use skeleton_tree::Scope;

use super::buttons::Tool;
use crate::controls::{Framing, Message};

/// What a press has taken hold of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Grip {
    /// A joint, and how far it is from the pointer in the figure's units.
    Joint(Tool, [f32; 2]),
    /// A whole figure, and how far it is above the floor.
    Figure(Tool, f32),
    /// The root, which turns as the pointer goes left and right.
    Root,
    /// The floor, and its y.
    Floor(f32),
    /// The background, and the camera's origin.
    View([f32; 2]),
    /// The picked frame's thumbnail.
    Frame,
    /// The scroll bar, and the first frame on the strip.
    ScrollBar(usize),
}

/// A press that has not been let go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Drag {
    pub(super) grip: Grip,
    /// Where it began, in pixels.
    pub(super) from: [f32; 2],
    /// Whether the pointer has gone further than a click may slip.
    pub(super) has_moved: bool,
    /// Whether it is on the joint that was selected already.
    pub(super) is_repeat: bool,
}

/// All that gestures have changed and that the core does not hold, but for a dialog.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudioControls {
    pub(super) tool: Tool,
    /// What a change of style is about.
    pub(super) scope: Scope,
    /// How many frames show before, and how many after.
    pub(super) onion: u8,
    /// The first frame on the strip.
    pub(super) first: usize,
    /// It is filled in only for a recording.
    pub(super) camera: Option<Framing>,
    /// Whether the camera is as it was fitted, so that a new size may fit it afresh.
    pub(super) is_fitted: bool,
    pub(super) pointer: Option<[f32; 2]>,
    pub(super) drag: Option<Drag>,
    pub(super) ctrl: bool,
    pub(super) shift: bool,
    pub(super) message: Option<Message>,
    /// Whether the offer of unsaved work has been taken or refused.
    pub(super) offer_answered: bool,
}

impl Default for StudioControls {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            scope: Scope::default(),
            onion: 1,
            first: 0,
            camera: None,
            is_fitted: true,
            pointer: None,
            drag: None,
            ctrl: false,
            shift: false,
            message: None,
            offer_answered: false,
        }
    }
}
