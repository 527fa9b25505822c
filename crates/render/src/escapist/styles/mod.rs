//! The styles in which runners paint, and what they all work with.

mod choice;
mod circuit;
mod follower;
mod glass;
mod oil;
mod pebbles;
mod scheme;
mod shade_map;
mod silk;
mod strings;
mod style;
mod watercolour;

pub(super) use scheme::Scheme;
pub(super) use shade_map::ShadeMap;
pub(super) use style::{Brush, PaintContext, Style};
