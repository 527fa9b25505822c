//! The editor: one history of commands, over a figure's sixteen boxes or over an animation.

mod boxes;
mod draft;
mod history;
mod studio;

pub(crate) use boxes::Boxes;
pub(crate) use draft::Limbs;
pub(crate) use history::Editor;
pub(crate) use studio::Sheet;
