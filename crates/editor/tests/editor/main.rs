//! The editor, worked through its gestures.

mod gestures;
mod restoring;
mod run;
