//! Escapist: glowing runners in a pond at night, or plain circles; or over a picture that they paint.

mod circles;
mod crowd;
mod geometry;
mod ground;
mod looks;
mod motes;
mod painter;
mod painting;
mod palette;
mod pond;
mod runner_shapes;
mod runners;
mod styles;
#[cfg(test)]
mod tests;
mod wisp;

pub use looks::{Looks, Paint};
#[doc(hidden)]
pub use painter::EscapistPainter;
