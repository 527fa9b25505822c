//! Wavefront OBJ models, with their MTL materials and textures.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use formats::models::mtl::{self, Description, Texture};
use formats::models::{obj, other_format, write_obj};
use formats::text;
use raster::three_d::Textures;
use raster::{Image, Scaler, colour};
use stage::outside::{Material, Mesh, Model, Models, Outside};

use super::Machine;
use crate::{Error, FileKind, Outputs, atomic, files, paths, pictures};

/// The textures of one model are shrunk until they have about this many texels in all.
const MOST_TEXELS: usize = 1 << 21;

impl Models for Machine {
    fn model(&mut self, path: &str) -> Result<Model, Error> {
        let path = Path::new(path);
        let obj::Parsed { mut mesh, materials, libraries, ignored } = parse(path)?;
        self.depend_on(path);
        let (described, has_all) = self.read_libraries(path, &libraries);
        let used = || materials.iter().map(|name| (name, described.get(name)));
        let textures: Vec<_> = used().map(|(_, it)| it?.1.texture.as_ref()).collect();
        let longest_side =
            1 << ((MOST_TEXELS / textures.iter().flatten().count().max(1)).ilog2() / 2);

        let mut ignored: BTreeSet<_> = ignored.into_iter().map(String::from).collect();
        ignored.extend(used().filter_map(|it| it.1).flat_map(|it| it.1.ignored.clone()));
        if !ignored.is_empty() {
            let ignored = Vec::from_iter(ignored).join(", ");
            self.warn(Error::input(format!("it is drawn without {ignored}")).at(path.display()));
        }
        let unknown = |it: &(&String, Option<_>)| has_all && it.1.is_none() && is_name(it.0);
        if let Some((name, _)) = used().find(unknown) {
            self.warn(missing(path, name));
        }
        if textures.iter().any(Option::is_some)
            && mesh.texture_points.iter().all(|it| *it == [0.0; 2])
        {
            let cause = "it has no texture points (vt lines), so each texture gives one colour";
            self.warn(Error::input(cause).at(path.display()));
        }
        place_textures(&mut mesh, &textures);

        let material = |(name, described): (&String, Option<&(PathBuf, Description)>)| {
            let image =
                described.and_then(|(library, it)| self.read_texture(library, it, longest_side));
            let colour = described.and_then(|it| it.1.colour).unwrap_or(mtl::USUAL_COLOUR);
            // The texture has been tinted.
            Material {
                name: name.clone(),
                colour: if image.is_some() { [1.0; 3] } else { colour },
                image,
            }
        };
        Ok(Model { mesh, materials: used().map(material).collect() })
    }

    /// Writes `cave.obj`, `cave.mtl`, and `cave-1.png` and so on for its textures.
    fn write_model(&mut self, path: &str, model: &Model) -> Result<(), Error> {
        let path = Path::new(path);
        let has_extension = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("obj"));
        let stem = if has_extension { path.file_stem() } else { path.file_name() };
        let stem = mtl::safe_name(&stem.unwrap_or_default().to_string_lossy());
        let library = format!("{stem}.mtl");
        // A pipe or a device has no folder to put the other files in.
        if path.is_file() || !path.exists() {
            let texture_name = |number: usize| format!("{stem}-{number}.png");
            let mut outputs = Outputs::default();
            outputs.protect(self.files_read());
            outputs.claim(&path.with_file_name(&library), FileKind::OtherText)?;
            for (number, _) in (1..).zip(&model.materials).filter(|it| it.1.image.is_some()) {
                outputs.claim(&path.with_file_name(texture_name(number)), FileKind::Png)?;
            }
            let mut described = Vec::new();
            for (number, Material { name, colour, image }) in (1..).zip(&model.materials) {
                let file = texture_name(number);
                if let Some(image) = image {
                    pictures::write_png(&path.with_file_name(&file), image)?;
                }
                described.push((name.as_str(), *colour, image.is_some().then_some(file)));
            }
            atomic::write(&path.with_file_name(&library), mtl::to_text(described).as_bytes())?;
        }
        atomic::write_with(path, |file| write_obj(file, &library, model))
    }
}

fn parse(path: &Path) -> Result<obj::Parsed, Error> {
    let (name, bytes) = (path.display().to_string(), files::read_bytes(path, obj::LIMIT)?);
    let text = text::decode(&bytes, &name);
    text.and_then(|text| obj::parse(&text).map_err(|error| error.at(&name))).map_err(|error| {
        let export = "export it as Wavefront OBJ, in Blender for instance";
        let cause = match other_format(&bytes[..bytes.len().min(1 << 16)]) {
            Some(format) => format!("this is a {format} model; {export}"),
            None if crate::folders::has_ending(path, "3ds 3mf stl usdz") => {
                format!("this is not OBJ; {export}")
            }
            None => return error,
        };
        Error::input(cause).at(&name)
    })
}

/// Exporters write these where a face has no material.
fn is_name(material: &str) -> bool {
    !matches!(&*material.to_lowercase(), "" | "(null)" | "none" | "default")
}

impl Machine {
    /// Each material that the `mtllib` lines describe, with the file that first does so; and
    /// whether all of them could be read.
    fn read_libraries(
        &mut self,
        obj: &Path,
        lines: &[String],
    ) -> (HashMap<String, (PathBuf, Description)>, bool) {
        let (mut described, mut problems) = (HashMap::new(), Vec::new());
        for line in lines {
            // One name with spaces in it, or else several names.
            let mut files: Vec<_> = match locate(obj, line) {
                Some(file) => vec![file],
                None => line.split_whitespace().filter_map(|name| locate(obj, name)).collect(),
            };
            if files.is_empty() {
                files.extend(Some(obj.with_extension("mtl")).filter(|twin| twin.is_file()));
            }
            problems.extend(files.is_empty().then(|| missing(obj, line)));
            for file in files {
                match files::read_text(&file, mtl::LIMIT) {
                    Ok(text) => {
                        self.depend_on(&file);
                        for (name, description) in mtl::parse(&text) {
                            described.entry(name).or_insert((file.clone(), description));
                        }
                    }
                    Err(error) => problems.push(error.at("plain rock is used")),
                }
            }
        }
        let has_all = problems.is_empty();
        problems.into_iter().for_each(|problem| self.warn(problem));
        (described, has_all)
    }

    fn read_texture(
        &mut self,
        library: &Path,
        material: &Description,
        longest_side: u32,
    ) -> Option<Image> {
        let texture = material.texture.as_ref()?;
        let Some(file) = locate(library, &texture.file) else {
            self.warn(missing(library, &texture.file));
            return None;
        };
        let picture = pictures::read(&file, |size| {
            let shrink = size[0].max(size[1]).div_ceil(2 * Textures::MAX_SIDE);
            size.map(|side| side.div_ceil(shrink))
        });
        let picture = picture.map_err(|error| self.warn(error.at("plain rock is used"))).ok()?;
        self.depend_on(&file);
        let mut picture = squared_off(&picture, longest_side.min(Textures::MAX_SIDE));
        // Some exporters write black for a colour that the texture has taken the place of.
        let tint = material.colour.filter(|&colour| colour != [0.0; 3]).unwrap_or([1.0; 3]);
        let [base, gain] = texture.base_and_gain;
        for pixel in picture.pixels_mut() {
            let levels =
                colour::channels(*pixel).map(|level| f32::from(level) * gain + 255.0 * base);
            *pixel = colour::rgb([0, 1, 2].map(|it| (levels[it] * tint[it]).round() as u8));
        }
        Some(picture)
    }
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

/// The file that `asker` means by a name written on another system. Backslashes part folders,
/// letter case may differ, and leading folders that are not here are dropped.
fn locate(asker: &Path, name: &str) -> Option<PathBuf> {
    let (name, folder) = (name.trim_matches('"').replace('\\', "/"), paths::folder_of(asker));
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let tails = (0..parts.len()).map(|first| folder.join(parts[first..].join("/")));
    let found = tails.filter_map(|path| paths::in_any_case(&path));
    std::iter::once(folder.join(&name)).chain(found).find(|path| path.is_file())
}
