//! Wavefront OBJ models, with their MTL materials and textures.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use formats::models::{mtl, obj, write_obj};
use raster::three_d::Textures;
use raster::{Image, Scaler};
use stage::outside::{Material, Model, Models, Outside};

use super::Machine;
use crate::{Error, FileKind, Outputs, atomic, files, paths, pictures};

/// The textures of one model are shrunk until they have about this many texels in all.
const MOST_TEXELS: usize = 1 << 21;

impl Models for Machine {
    fn model(&mut self, path: &str) -> Result<Model, Error> {
        let path = Path::new(path);
        let parsed =
            obj::parse(&files::read_text(path, obj::LIMIT)?).map_err(|e| e.at(path.display()))?;
        self.depend_on(path);
        let described = self.read_libraries(path, &parsed.libraries);
        let used = || parsed.materials.iter().map(|name| (name, described.get(name)));
        let textured = used().filter(|(_, it)| it.is_some_and(|it| it.1.texture.is_some())).count();
        let longest_side = 1 << ((MOST_TEXELS / textured.max(1)).ilog2() / 2);
        let material =
            |(name, described): (&String, Option<&(PathBuf, mtl::Description)>)| Material {
                name: name.clone(),
                colour: described.map_or(mtl::USUAL_COLOUR, |it| it.1.colour),
                image: described.and_then(|(library, description)| {
                    self.read_texture(library, description.texture.as_ref()?, longest_side)
                }),
            };
        let materials = used().map(material).collect();
        Ok(Model { mesh: parsed.mesh, materials })
    }

    /// Writes `cave.obj`, `cave.mtl`, and `cave-1.png` and so on for its textures.
    fn write_model(&mut self, path: &str, model: &Model) -> Result<(), Error> {
        let path = Path::new(path);
        let has_extension = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("obj"));
        let stem = if has_extension { path.file_stem() } else { path.file_name() };
        let stem = stem.unwrap_or_default().to_string_lossy();
        let library = format!("{stem}.mtl");
        // A pipe or a device has no folder to put the other files in.
        if path.is_file() || !path.exists() {
            let texture_name = |number: usize| format!("{stem}-{number}.png");
            let mut outputs = Outputs::default();
            outputs.protect(&self.files);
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
                let texture = image.is_some().then_some(file);
                described.push((name.as_str(), mtl::Description { colour: *colour, texture }));
            }
            atomic::write(&path.with_file_name(&library), mtl::to_text(described).as_bytes())?;
        }
        atomic::write_with(path, |file| write_obj(file, &library, model))
    }
}

impl Machine {
    /// Each material that the `mtllib` lines describe, with the file that does so.
    fn read_libraries(
        &mut self,
        obj: &Path,
        lines: &[String],
    ) -> HashMap<String, (PathBuf, mtl::Description)> {
        let mut described = HashMap::new();
        for line in lines {
            // One name with spaces in it, or else several names.
            let mut files: Vec<_> = match locate(obj, line) {
                Some(file) => vec![file],
                None => line.split_whitespace().filter_map(|name| locate(obj, name)).collect(),
            };
            if files.is_empty() {
                files.extend(Some(obj.with_extension("mtl")).filter(|twin| twin.is_file()));
            }
            if files.is_empty() {
                self.warn(missing(obj, line));
            }
            for file in files {
                match files::read_text(&file, mtl::LIMIT) {
                    Ok(text) => {
                        self.depend_on(&file);
                        described
                            .extend(mtl::parse(&text).map(|(name, it)| (name, (file.clone(), it))));
                    }
                    Err(error) => self.warn(error.at("plain rock is used")),
                }
            }
        }
        described
    }

    fn read_texture(&mut self, library: &Path, name: &str, longest_side: u32) -> Option<Image> {
        let Some(file) = locate(library, name) else {
            self.warn(missing(library, name));
            return None;
        };
        let picture = pictures::read(&file, |size| {
            let shrink = size[0].max(size[1]).div_ceil(2 * Textures::MAX_SIDE);
            size.map(|side| side.div_ceil(shrink))
        });
        let picture = picture.map_err(|error| self.warn(error.at("plain rock is used"))).ok()?;
        self.depend_on(&file);
        Some(squared_off(&picture, longest_side.min(Textures::MAX_SIDE)))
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
    let name = name.trim_matches('"').replace('\\', "/");
    let folder = Path::new(".").join(paths::folder_of(asker));
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let follow =
        |first: usize| parts[first..].iter().try_fold(folder.clone(), |at, part| child(&at, part));
    let as_written = paths::folder_of(asker).join(&name);
    std::iter::once(as_written)
        .chain((0..parts.len()).filter_map(follow))
        .find(|path| path.is_file())
}

/// The entry of a folder that has this name in any letter case.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| {
        let entries = fs::read_dir(folder).ok()?.flatten();
        entries
            .filter(|entry| entry.file_name().eq_ignore_ascii_case(name))
            .map(|it| it.path())
            .min()
    })
}
