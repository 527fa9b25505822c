//! The pond at night, in which the runners are lights.
//!
//! A [`Pond`] is little more than a seed. From it a frame's [`PondImage`] draws a plan once, both
//! as the moon lights it and as surfaces, which the runners then light wherever they pass.

mod caustics;
mod image;
mod lights;
mod patch;
mod plan;
mod shimmer;
mod succession;
mod surface;
mod things;
mod under;
mod water;

pub(super) use image::PondImage;
pub(super) use lights::PondLight;
pub(super) use succession::Pond;
#[cfg(test)]
pub(super) use succession::{PASSING, STAY};
pub(super) use under::Cover;
