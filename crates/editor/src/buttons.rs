//! The editor's buttons: what each is called, its key, and what it does.

use serde::{Deserialize, Serialize};

/// What dragging does. Recordings store these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    /// Dragging left or right turns a segment.
    #[default]
    Turn,
    /// A segment points at the pointer.
    Follow,
    /// A segment ends at the pointer.
    Stretch,
    /// A new limb grows from a joint to the pointer.
    Draw,
    /// The whole figure moves.
    Move,
}

/// Something to click. [`Button::hint`] says what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Tool(Tool),
    Frame(usize),
    Add,
    Delete,
    Longer,
    Shorter,
    Shape,
    Copy,
    Paste,
    Clear,
    Play,
    Slower,
    Faster,
    Undo,
    Redo,
    Save,
    Help,
    Quit,
    Restore,
    Discard,
}

impl Button {
    /// What is written on it.
    pub(crate) fn label(self) -> &'static str {
        self.words().0
    }

    /// What it does, and its key.
    pub(crate) fn hint(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Tool(Tool::Turn) => ("Turn", "Drag a joint left or right to turn it (T)"),
            Self::Tool(Tool::Follow) => ("Follow", "Drag a joint and it follows you (F)"),
            Self::Tool(Tool::Stretch) => ("Stretch", "Drag a joint to any angle and length (E)"),
            Self::Tool(Tool::Draw) => ("Draw", "Drag a new limb out of a joint (D)"),
            Self::Tool(Tool::Move) => ("Move", "Drag the whole figure, to make it jump (M)"),
            Self::Frame(_) => ("", "Pick this frame (Left, Right)"),
            Self::Add => ("Add", "Add a limb at the selected joint (A)"),
            Self::Delete => ("Delete", "Delete the limb and all that hangs from it (Delete)"),
            Self::Longer => ("Longer", "Lengthen the limb in all frames (+)"),
            Self::Shorter => ("Shorter", "Shorten the limb in all frames (-)"),
            Self::Shape => ("Circle", "Switch between line and circle (O)"),
            Self::Copy => ("Copy", "Copy this frame (C)"),
            Self::Paste => ("Paste", "Paste over this frame (V)"),
            Self::Clear => ("Clear", "Take this frame out of use (X)"),
            Self::Play => ("Play", "Play the frames in use, or stop (Space)"),
            Self::Slower => ("-", "Play more slowly ([)"),
            Self::Faster => ("+", "Play faster (])"),
            Self::Undo => ("Undo", "Take back the last edit (Ctrl+Z)"),
            Self::Redo => ("Redo", "Make the edit again (Ctrl+Y)"),
            Self::Save => ("Save", "Save figure and frames (Ctrl+S)"),
            Self::Help => ("Help", "List the keys (F1)"),
            Self::Quit => ("Quit", "Quit; unsaved work is kept for next time (Ctrl+Q)"),
            Self::Restore => ("Restore", "Bring back the work that was not saved (R)"),
            Self::Discard => ("Discard", "Throw away the work that was not saved"),
        }
    }
}
