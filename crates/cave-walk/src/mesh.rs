use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use sim_kit::ConfigError;

/// The surface of a tunnel. A triangle stops things from both sides, so winding does not matter.
///
/// Deserializing refuses one whose lists do not fit together, or that is too large.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedMesh")]
#[non_exhaustive]
pub struct Mesh {
    /// The vertices.
    pub positions: Vec<[f32; 3]>,
    /// Three indices into `positions` for each triangle.
    pub triangles: Vec<[u32; 3]>,
    /// Where each vertex lies in its texture, measured from the top left. It may be empty, and
    /// the rules never read it.
    pub texture_points: Vec<[f32; 2]>,
    /// A material's number for each triangle. It may be empty, and the rules never read it.
    /// A generated cave has 0 for walls and roof, 1 for floor, 2 for dripstone and 3 for timber.
    /// Caverns also have 4 for what shines and 5 for foliage.
    pub materials: Vec<u16>,
}

impl Mesh {
    /// The most triangles that a model may have.
    pub const MAX_TRIANGLES: usize = 1_000_000;

    /// Says why the parts do not fit together, or pass a limit.
    pub(crate) fn check(&self) -> Result<(), String> {
        let (triangles, vertices) = (self.triangles.len(), self.positions.len());
        if triangles > Self::MAX_TRIANGLES {
            return Err(format!(
                "it has {triangles} triangles, and the limit is {}",
                Self::MAX_TRIANGLES
            ));
        }
        if let Some(index) = self.triangles.as_flattened().iter().find(|&&i| i as usize >= vertices)
        {
            return Err(format!("a triangle uses vertex {index}, but there are only {vertices}"));
        }
        for (index, point) in self.positions.iter().enumerate() {
            if !point.iter().all(|coordinate| coordinate.abs() < 1e12) {
                return Err(format!("vertex {index} is at {point:?}, which is not a usable place"));
            }
        }
        let (texture_points, materials) = (self.texture_points.len(), self.materials.len());
        if ![0, vertices].contains(&texture_points) {
            return Err(format!("it has {texture_points} texture points for {vertices} vertices"));
        }
        if ![0, triangles].contains(&materials) {
            return Err(format!("it has {materials} materials for {triangles} triangles"));
        }
        if !self.texture_points.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
            return Err("a texture point is not a finite number".into());
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(rename = "Mesh", deny_unknown_fields)]
struct UncheckedMesh {
    positions: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    #[serde(default)]
    texture_points: Vec<[f32; 2]>,
    #[serde(default)]
    materials: Vec<u16>,
}

impl TryFrom<UncheckedMesh> for Mesh {
    type Error = ConfigError;

    fn try_from(unchecked: UncheckedMesh) -> Result<Self, ConfigError> {
        let UncheckedMesh { positions, triangles, texture_points, materials } = unchecked;
        let mesh = Self { positions, triangles, texture_points, materials };
        mesh.check().map_err(|reason| ConfigError::new("model", reason))?;
        Ok(mesh)
    }
}
