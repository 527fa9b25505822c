//! All that moves in the pond: the fish, and how the water and the weather answer.

mod afloat;
mod koi;
mod pads;
mod ripples;
mod school;
mod stirring;
mod surface;
mod weather;

pub(super) use pads::PadPictures;
pub(super) use stirring::{Life, MOST_LIGHTS};
