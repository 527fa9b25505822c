//! Wavefront OBJ models, with their MTL materials and textures.

use std::path::{Path, PathBuf};

use formats::models::{self, Companions, mtl, obj, write_obj};
use raster::Image;
use stage::outside::{Material, Model, Models};

use super::Machine;
use crate::{Error, FileKind, Outputs, atomic, files, paths, pictures};

impl Models for Machine {
    fn model(&mut self, path: &str) -> Result<Model, Error> {
        let path = Path::new(path);
        let parsed = models::parse(path, &files::read_bytes(path, obj::LIMIT)?)?;
        self.depend_on(path);
        Ok(models::assemble(path, parsed, self))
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

impl Companions for Machine {
    fn library(&mut self, asker: &Path, name: &str) -> Option<Result<(PathBuf, String), Error>> {
        let file = locate(asker, name)?;
        let text = files::read_text(&file, mtl::LIMIT).inspect(|_| self.depend_on(&file));
        Some(text.map(|text| (file, text)))
    }

    fn texture(
        &mut self,
        asker: &Path,
        name: &str,
        size: fn([u32; 2]) -> [u32; 2],
    ) -> Option<Result<Image, Error>> {
        let file = locate(asker, name)?;
        Some(pictures::read(&file, size).inspect(|_| self.depend_on(&file)))
    }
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
