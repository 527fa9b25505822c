//! The picture of BlitzMan: dancers against an evening sky, or wireframes on an Amiga.

mod air;
mod camera;
mod flesh;
mod footfalls;
mod frames;
mod lens;
mod lighting;
mod looks;
mod original;
mod painter;
mod places;
mod puppet;
mod reflection;
mod sticks;

pub use looks::Looks;
#[doc(hidden)]
pub use {
    camera::Camera, frames::in_frame, original::Wireframe, painter::BlitzManPainter,
    puppet::Puppet, sticks::Sticks,
};
