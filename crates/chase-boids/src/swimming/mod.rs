//! Swimming. Each fish wishes for a direction and a speed, and its body takes time to follow.
//!
//! Speeds are shares of the top speed, and times are those of the classic game.

mod body;
mod flight;
mod hunt;

pub(crate) use flight::flee;
pub(crate) use hunt::{Hunt, Quarry, Scare};
