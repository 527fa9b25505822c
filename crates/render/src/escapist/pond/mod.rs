//! The pond at night.
//!
//! A [`Pond`] is little more than a seed. From it a frame's [`PondImage`] draws a plan once, both
//! as the moon lights it and as surfaces, which the fish then light wherever they pass.

mod bed;
mod caustics;
mod image;
mod lights;
mod moon;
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
pub(super) use plan::loose_pad;
pub(super) use succession::Pond;
#[cfg(test)]
pub(super) use succession::STAY;
pub(super) use under::Cover;
