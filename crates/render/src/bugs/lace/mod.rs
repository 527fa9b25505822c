//! The picture as a leaf. Bites have smooth edges, glow as they cool, and leave only the veins.

mod embers;
mod image;
mod outline;
mod veins;

pub(super) use embers::Embers;
pub(super) use image::{Lace, Stage};
