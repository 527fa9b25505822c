use alloc::vec::Vec;

/// The surface of a tunnel. A triangle stops things from both sides, so winding does not matter.
#[derive(Clone, Debug, Default, PartialEq)]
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
    pub materials: Vec<u16>,
}

impl Mesh {
    /// The most triangles that a model may have.
    pub const MAX_TRIANGLES: usize = 1_000_000;
}
