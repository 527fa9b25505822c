//! Evening landscapes in flat, misty layers over still water, for any scene to be set in.

mod backdrop;
mod evenings;
mod overhead;
mod scenery;
mod sketch;
mod sky;
mod turns;

pub(crate) use backdrop::Backdrop;
pub(crate) use evenings::evening;
pub(crate) use overhead::Overhead;
pub(crate) use scenery::Prop;
#[cfg(feature = "blitzman")]
pub(crate) use scenery::{Arches, Scenery};
pub(crate) use sketch::Sketch;
pub(crate) use turns::in_turn;
