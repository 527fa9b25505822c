//! Writing OBJ.

use std::io::{self, Write};

use stage::outside::Model;

/// Writes a model whose materials are in the file named `library`.
pub fn write_obj(
    file: &mut dyn Write,
    library: &str,
    Model { mesh, materials }: &Model,
) -> io::Result<()> {
    writeln!(file, "# A tunnel from idlewild, in metres with y up.\nmtllib {library}")?;
    for [x, y, z] in &mesh.positions {
        writeln!(file, "v {x} {y} {z}")?;
    }
    for [u, v] in &mesh.texture_points {
        writeln!(file, "vt {u} {}", 1.0 - v)?;
    }
    // Faces with no material come first, since `usemtl` cannot be undone.
    let material_of = |face: usize| {
        mesh.materials
            .get(face)
            .map(|&number| usize::from(number))
            .filter(|&it| it < materials.len())
    };
    let mut faces: Vec<_> =
        (0..mesh.triangles.len()).map(|face| (material_of(face), face)).collect();
    faces.sort_unstable();
    for group in faces.chunk_by(|a, b| a.0 == b.0) {
        if let Some(material) = group[0].0 {
            writeln!(file, "usemtl {}", materials[material].name)?;
        }
        for &(_, face) in group {
            let [a, b, c] = mesh.triangles[face].map(|index| index + 1);
            writeln!(file, "f {a}/{a} {b}/{b} {c}/{c}")?;
        }
    }
    Ok(())
}
