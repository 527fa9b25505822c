//! Smooth discs, strokes and their kin: all that is flat and drawn frame after frame. Paths of any
//! form are for a [`Pen`](crate::Pen), which is slower and allocates.
//!
//! A shape says how much of a pixel it covers from its distance to the pixel's centre, eight
//! pixels at a time. Nothing is allocated. A pixel depends neither on the instruction set nor on
//! the clip, so any part of a picture can be redrawn exactly.

mod bands;
mod limb;
mod line;
mod rasterize;
mod shape;
mod shapes;
#[cfg(test)]
mod tests;

pub use bands::Bands;
pub use limb::{Haze, Limb, Lit};
pub use rasterize::Coat;
pub(crate) use rasterize::{Edges, draw};
pub use shape::Shape;
pub use shapes::{Disc, Glow, Ring, Streak, Thread, Triangle};
