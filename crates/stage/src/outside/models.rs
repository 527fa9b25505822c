pub use cave_walk::Mesh;
pub use render::cave::Material;

use super::nowhere::{Nowhere, unavailable};
use crate::Error;

/// A surface, and the materials that its triangles refer to by number.
#[derive(Clone, Debug)]
pub struct Model {
    /// The surface. A triangle whose number is past the last material has none.
    pub mesh: Mesh,
    /// The materials.
    pub materials: Vec<Material>,
}

/// Where 3D models come from, and where generated ones go.
pub trait Models {
    /// The model in a Wavefront OBJ file. A material or a texture that cannot be read is only a
    /// warning.
    fn model(&mut self, path: &str) -> Result<Model, Error> {
        Err(unavailable(path))
    }

    /// Writes a Wavefront OBJ file, with its materials and textures beside it.
    fn write_model(&mut self, path: &str, _model: &Model) -> Result<(), Error> {
        Err(Error::failure(format!("{path}: no files can be written here")))
    }
}

impl Models for Nowhere {}
