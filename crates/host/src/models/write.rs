//! Writing a model: `cave.obj`, `cave.mtl`, and `cave-1.png` and so on for its textures.

use std::io::{self, Write};
use std::path::Path;

use stage::outside::Model;

use crate::{Error, atomic, pictures};

pub(super) fn write(path: &Path, model: &Model) -> Result<(), Error> {
    let has_extension = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("obj"));
    let stem = if has_extension { path.file_stem() } else { path.file_name() };
    let stem = stem.unwrap_or_default().to_string_lossy();
    let library = format!("{stem}.mtl");
    // A pipe or a device has no folder to put the other files in.
    if path.is_file() || !path.exists() {
        let mut text = String::new();
        for (number, material) in (1..).zip(&model.materials) {
            let [red, green, blue] = material.colour;
            text += &format!("newmtl {}\nKd {red} {green} {blue}\n", material.name);
            if let Some(image) = &material.image {
                let texture = format!("{stem}-{number}.png");
                pictures::write_png(&path.with_file_name(&texture), image)?;
                text += &format!("map_Kd {texture}\n");
            }
        }
        atomic::write(&path.with_file_name(&library), text.as_bytes())?;
    }
    atomic::write_with(path, |file| write_obj(file, &library, model))
}

fn write_obj(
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
