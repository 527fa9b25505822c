//! The picture of BlitzMan: a troupe of dancers on a lit stage, or wireframes on an Amiga.

mod camera;
mod costume;
mod face;
mod frames;
mod lights;
mod looks;
mod original;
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
    frames::in_frame,
    original::Wireframe,
    painter::BlitzManPainter,
    puppet::{Piece, Puppet},
    stroke::Stroke,
};
