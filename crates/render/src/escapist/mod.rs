//! Escapist: koi in a pond at night, or plain circles; or runners over a picture that they paint.

mod circles;
mod crowd;
mod geometry;
mod ground;
mod life;
mod looks;
mod painter;
mod painting;
mod palette;
mod play;
mod pond;
mod styles;
#[cfg(test)]
mod tests;
mod tips;

pub use looks::{Looks, Paint};
#[doc(hidden)]
pub use painter::EscapistPainter;
