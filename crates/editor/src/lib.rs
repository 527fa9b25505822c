//! The figure editor: its gestures, layout and drawing. It is internal to idlewild.
//!
//! It has two layouts, with the same widgets: the classic [`Editor`] and the [`Studio`]. Each turns
//! a [`Gesture`] into commands for a `skeleton_tree::Troupe`, which holds the figure and its
//! history. Neither touches a file: that is for whoever takes their requests.
//!
//! Recordings of version 1 hold clicks. So the classic layout, and the commands that each gesture
//! gives there, must not change.

#![forbid(unsafe_code)]

mod actions;
mod buttons;
mod controls;
mod draw;
mod editor;
mod gesture;
mod keys;
mod layout;
mod palette;
mod pointer;
mod report;
mod screen;
mod studio;
mod widgets;

pub use buttons::Tool;
pub use controls::{Controls, Drag, Framing, Message};
pub use editor::{Editor, Requests};
pub use gesture::Gesture;
pub use report::Report;
pub use studio::{ExportChoice, Request, Studio, StudioControls, blank};
