//! The original look: a wireframe in a window on an Amiga's screen, with its sixteen frames beside it.

mod scene;
mod window;
mod wireframe;

pub(super) use scene::draw;
pub use wireframe::Wireframe;
