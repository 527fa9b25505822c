//! The picture of BlitzMan: a troupe of dancers on a lit stage.

mod camera;
mod costume;
mod face;
mod lights;
mod looks;
mod painter;
mod puppet;
mod stage_set;
mod stroke;

pub use looks::Looks;
#[doc(hidden)]
pub use {
    camera::Camera,
    costume::{Colouring, Costume, INK},
    face::Mood,
    painter::BlitzManPainter,
    puppet::{Piece, Puppet},
    stroke::Stroke,
};
