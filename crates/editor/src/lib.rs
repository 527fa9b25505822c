//! The figure editor: its gestures, layout and drawing. It is internal to idlewild.
//!
//! An [`Editor`] turns each [`Gesture`] into commands for a `skeleton_tree::Troupe`, which holds
//! the figure and its history. It touches no file, and leaves saving to whoever takes its
//! [`Requests`].
//!
//! Recordings of version 1 hold clicks. So the layout, and the commands that each gesture gives,
//! must not change.

#![forbid(unsafe_code)]

mod actions;
mod buttons;
mod controls;
mod draw;
mod editor;
mod gesture;
mod keys;
mod layout;
mod pointer;
mod report;
mod screen;

pub use buttons::Tool;
pub use controls::{Controls, Drag, Framing, Message};
pub use editor::{Editor, Requests};
pub use gesture::Gesture;
pub use report::Report;
