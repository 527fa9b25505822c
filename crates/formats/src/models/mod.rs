//! Wavefront OBJ models, and their MTL materials.

pub mod mtl;
pub mod obj;
mod statements;
mod write;

pub use write::write_obj;
