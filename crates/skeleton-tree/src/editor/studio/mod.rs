//! What the studio works on, and each change that can be made to it.

mod actors;
mod edits;
mod frames;
mod limbs;
mod posing;
mod reach;
mod sheet;
mod strokes;

pub(crate) use sheet::Sheet;
