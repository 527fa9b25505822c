//! Puts a model together from its surface, its materials and its textures.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use raster::three_d::Textures;
use raster::{Image, Scaler, colour};
use stage::Error;
use stage::outside::{Material, Mesh, Model, Outside};

use super::mtl::{self, Description, Texture};
use super::obj::Parsed;

/// The textures of one model are shrunk until they have about this many texels in all.
const MOST_TEXELS: usize = 1 << 21;

/// Where the files that a model names come from. Each method has `None` if there is no such file.
pub trait Companions: Outside {
    /// The path and the text of the MTL file that the file `asker` means by a name.
    fn library(&mut self, asker: &Path, name: &str) -> Option<Result<(PathBuf, String), Error>>;

    /// The picture that it means, at the size that `size` makes of the picture's own.
    fn texture(
        &mut self,
        asker: &Path,
        name: &str,
        size: fn([u32; 2]) -> [u32; 2],
    ) -> Option<Result<Image, Error>>;
}

/// The model of the OBJ file at `path`. What is wrong with a material is only a warning.
pub fn assemble(path: &Path, parsed: Parsed, files: &mut dyn Companions) -> Model {
    let Parsed { mut mesh, materials, libraries, ignored } = parsed;
    let (described, has_all) = read_libraries(files, path, &libraries);
    let used = || materials.iter().map(|name| (name, described.get(name)));
    let textures: Vec<_> = used().map(|(_, it)| it?.1.texture.as_ref()).collect();
    let longest_side = 1 << ((MOST_TEXELS / textures.iter().flatten().count().max(1)).ilog2() / 2);

    let mut ignored: BTreeSet<_> = ignored.into_iter().map(String::from).collect();
    ignored.extend(used().filter_map(|it| it.1).flat_map(|it| it.1.ignored.clone()));
    if !ignored.is_empty() {
        let ignored = Vec::from_iter(ignored).join(", ");
        files.warn(Error::input(format!("it is drawn without {ignored}")).at(path.display()));
    }
    let unknown = |it: &(&String, Option<_>)| has_all && it.1.is_none() && is_name(it.0);
    if let Some((name, _)) = used().find(unknown) {
        files.warn(missing(path, name));
    }
    if textures.iter().any(Option::is_some) && mesh.texture_points.iter().all(|it| *it == [0.0; 2])
    {
        let cause = "it has no texture points (vt lines), so each texture gives one colour";
        files.warn(Error::input(cause).at(path.display()));
    }
    place_textures(&mut mesh, &textures);

    let material = |(name, described): (&String, Option<&(PathBuf, Description)>)| {
        let image =
            described.and_then(|(library, it)| read_texture(files, library, it, longest_side));
        let colour = described.and_then(|it| it.1.colour).unwrap_or(mtl::USUAL_COLOUR);
        // The texture has been tinted.
        Material {
            name: name.clone(),
            colour: if image.is_some() { [1.0; 3] } else { colour },
            image,
        }
    };
    Model { mesh, materials: used().map(material).collect() }
}

/// Exporters write these where a face has no material.
fn is_name(material: &str) -> bool {
    !matches!(&*material.to_lowercase(), "" | "(null)" | "none" | "default")
}

/// Each material that the `mtllib` lines describe, with the file that first does so; and whether
/// all of them could be read.
fn read_libraries(
    files: &mut dyn Companions,
    obj: &Path,
    lines: &[String],
) -> (HashMap<String, (PathBuf, Description)>, bool) {
    let (mut described, mut problems) = (HashMap::new(), Vec::new());
    for line in lines {
        // One name with spaces in it, or else several names.
        let mut found: Vec<_> = match files.library(obj, line) {
            Some(library) => vec![library],
            None => line.split_whitespace().filter_map(|name| files.library(obj, name)).collect(),
        };
        if found.is_empty() {
            let twin = obj.with_extension("mtl");
            found.extend(twin.file_name().and_then(|it| files.library(obj, &it.to_string_lossy())));
        }
        problems.extend(found.is_empty().then(|| missing(obj, line)));
        for library in found {
            match library {
                Ok((file, text)) => {
                    for (name, description) in mtl::parse(&text) {
                        described.entry(name).or_insert((file.clone(), description));
                    }
                }
                Err(error) => problems.push(error.at("plain rock is used")),
            }
        }
    }
    let has_all = problems.is_empty();
    problems.into_iter().for_each(|problem| files.warn(problem));
    (described, has_all)
}

fn read_texture(
    files: &mut dyn Companions,
    library: &Path,
    material: &Description,
    longest_side: u32,
) -> Option<Image> {
    let texture = material.texture.as_ref()?;
    let picture = files.texture(library, &texture.file, |size| {
        let shrink = size[0].max(size[1]).div_ceil(2 * Textures::MAX_SIDE);
        size.map(|side| side.div_ceil(shrink))
    });
    let Some(picture) = picture else {
        files.warn(missing(library, &texture.file));
        return None;
    };
    let picture = picture.map_err(|error| files.warn(error.at("plain rock is used"))).ok()?;
    let mut picture = squared_off(&picture, longest_side.min(Textures::MAX_SIDE));
    // Some exporters write black for a colour that the texture has taken the place of.
    let tint = material.colour.filter(|&colour| colour != [0.0; 3]).unwrap_or([1.0; 3]);
    let [base, gain] = texture.base_and_gain;
    for pixel in picture.pixels_mut() {
        let levels = colour::channels(*pixel).map(|level| f32::from(level) * gain + 255.0 * base);
        *pixel = colour::rgb([0, 1, 2].map(|it| (levels[it] * tint[it]).round() as u8));
    }
    Some(picture)
}

/// Scales and moves each material's texture points. A vertex that two materials share is doubled.
fn place_textures(mesh: &mut Mesh, textures: &[Option<&Texture>]) {
    let mut moved = HashMap::new();
    for (triangle, &material) in mesh.triangles.iter_mut().zip(&mesh.materials) {
        let texture = textures.get(usize::from(material)).copied().flatten();
        let Some(texture) = texture.filter(|it| (it.scale, it.offset) != ([1.0; 2], [0.0; 2]))
        else {
            continue;
        };
        for corner in triangle {
            let old = *corner as usize;
            *corner = *moved.entry((old, material)).or_insert_with(|| {
                mesh.positions.push(mesh.positions[old]);
                mesh.texture_points.push(texture.place(mesh.texture_points[old]));
                mesh.positions.len() as u32 - 1
            });
        }
    }
}

fn missing(asker: &Path, name: &str) -> Error {
    Error::input(format!("{}: cannot find {name:?}, so plain rock is used", asker.display()))
}

/// The whole picture, stretched so that its sides are powers of two.
fn squared_off(picture: &Image, longest_side: u32) -> Image {
    let size = picture.size().map(|side| side.next_power_of_two().min(longest_side));
    Scaler::stretching(picture.size(), size).scaled(picture)
}
