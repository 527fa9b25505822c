//! Pictures, models and routes.

use std::path::{Path, PathBuf};

use formats::models::{self, Companions, mtl, obj};
use formats::{routes, text};
use raster::{Image, Scaler, colour};
use stage::outside::{Model, Models, Outside, Pictures, RouteHold, Routes, WantedPicture};
use stage::{Content, Error};

use super::Browser;
use super::files::{Form, Lack};
use crate::choice::MOST_PIXELS;

/// A model may have many textures, and each ends up far smaller than this.
const MOST_TEXTURE_PIXELS: u64 = 1 << 20;

/// What a dropped file is taken for. A model's materials open nothing by themselves.
pub(crate) fn content_of(name: &str, is_picture: bool, head: &[u8]) -> Option<Content> {
    let ending = Path::new(name).extension().unwrap_or_default();
    let ends = |endings: &str| endings.split(' ').any(|it| ending.eq_ignore_ascii_case(it));
    let is_material = |line: &str| line.trim_start().starts_with("newmtl");
    Some(match text::decode(head, "") {
        _ if is_picture => Content::Picture,
        _ if models::other_format(head).is_some() => Content::Model,
        Ok(text) if text.lines().any(is_material) => return None,
        Ok(text) if models::is_obj(&text) => Content::Model,
        _ if ends("3ds 3mf stl usdz") => Content::Model,
        // Its own reader says best what is wrong with it.
        _ if ends("png jpg jpeg gif bmp webp tif tiff tga heic heif avif jxl") => Content::Picture,
        Ok(_) if ends("csv tsv") => Content::Route,
        Ok(_) => Content::Figure,
        Err(_) => Content::Tune,
    })
}

fn scaled(picture: &Image, size: [u32; 2]) -> Image {
    Scaler::covering(picture.size(), size).scaled(picture)
}

impl Pictures for Browser {
    fn picture(&mut self, wanted: &WantedPicture) -> Result<Option<Image>, Error> {
        let picture = self.files.picture(&wanted.path, MOST_PIXELS)?;
        let picture = scaled(picture, wanted.scaled_size(picture.size()));
        if picture.pixels().iter().all(|&pixel| pixel == colour::BLACK) {
            self.warn(Error::input("it is all black, so there is nothing to eat").at(&wanted.path));
            return Ok(None);
        }
        Ok(Some(wanted.framed(picture)))
    }
}

impl Routes for Browser {
    fn route(&mut self, path: &str) -> Result<Vec<RouteHold>, Error> {
        let bytes = self.files.bytes(path, Form::Text, routes::LIMIT)?;
        let route = routes::parse(path, &text::decode(bytes, path)?)?;
        route.warning().into_iter().for_each(|warning| self.warn(warning.at(path)));
        Ok(route.holds)
    }
}

impl Models for Browser {
    fn model(&mut self, path: &str) -> Result<Model, Error> {
        let parsed = models::parse(path.as_ref(), self.files.bytes(path, Form::Text, obj::LIMIT)?)?;
        let model = models::assemble(path.as_ref(), parsed, self);
        // Building the scene on it would be wasted.
        if self.files.is_waiting() {
            return Err(Error::input("its materials have not been read").at(path));
        }
        Ok(model)
    }
}

impl Companions for Browser {
    fn library(&mut self, asker: &Path, name: &str) -> Option<Result<(PathBuf, String), Error>> {
        let name = beside(asker, name);
        let bytes = if_there(self.files.bytes(&name, Form::Text, mtl::LIMIT))?;
        Some(bytes.and_then(|bytes| text::decode(bytes, &name)).map(|text| (name.into(), text)))
    }

    fn texture(
        &mut self,
        asker: &Path,
        name: &str,
        size: fn([u32; 2]) -> [u32; 2],
    ) -> Option<Result<Image, Error>> {
        let picture = if_there(self.files.picture(&beside(asker, name), MOST_TEXTURE_PIXELS))?;
        Some(picture.map(|picture| scaled(picture, size(picture.size()))))
    }
}

fn beside(asker: &Path, name: &str) -> String {
    asker.with_file_name(name.trim_matches('"').replace('\\', "/")).to_string_lossy().into()
}

fn if_there<T>(file: Result<T, Lack>) -> Option<Result<T, Error>> {
    match file {
        Err(Lack { is_absent: true, .. }) => None,
        file => Some(file.map_err(Error::from)),
    }
}
