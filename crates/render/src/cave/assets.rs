//! The textures and shapes that last from one game to the next.

use glam::Vec3;
use raster::three_d::{Mesh, Texture, Textures};
use raster::{Image, Scaler};

use super::android::Android;
use super::material::{Material, Surface, plain_materials};
use super::{gems, textures};
use crate::Look;

/// The most texels along a side, in the original look.
const PERIOD_TEXTURE: u32 = 128;

pub(super) struct Assets {
    pub(super) look: Look,
    pub(super) textures: Textures,
    /// One for each material, and a last one for faces that have none.
    pub(super) surfaces: Vec<Surface>,
    /// It is plain in the modern look.
    pub(super) rock: Texture,
    /// The original look's hero.
    pub(super) android: Option<Android>,
    pub(super) gem: Mesh,
}

impl Assets {
    /// `model` has the materials of a loaded tunnel.
    pub(super) fn new(model: Option<&[Material]>, look: Look) -> Self {
        let (mut textures, is_original) = (Textures::default(), look == Look::Original);
        let own = match model {
            Some(_) => Vec::new(),
            None if is_original => textures::textured_materials(),
            None => plain_materials(),
        };
        let rock = match own.first().and_then(|wall| wall.image.as_ref()) {
            Some(wall) => add(wall, look, &mut textures),
            None if is_original => add(&textures::wall(), look, &mut textures),
            None => Textures::WHITE,
        };
        // A model's material is never so dark that it cannot be seen.
        let lift = |colour: Vec3| if model.is_some() { colour * 0.7 + 0.3 } else { colour };
        let surface = |material: &Material| match &material.image {
            Some(image) => Surface {
                texture: add(image, look, &mut textures),
                colour: Vec3::ONE,
                is_pictured: true,
            },
            None => {
                Surface { texture: rock, colour: lift(material.colour.into()), is_pictured: false }
            }
        };
        let mut surfaces: Vec<_> = model.unwrap_or(&own).iter().map(surface).collect();
        surfaces.push(Surface { texture: rock, colour: Vec3::splat(0.9), is_pictured: false });
        let android = is_original.then(Android::new);
        Self { look, surfaces, rock, android, gem: gems::cut(), textures }
    }
}

fn add(image: &Image, look: Look, textures: &mut Textures) -> Texture {
    let small = image.size().map(|side| side.min(PERIOD_TEXTURE));
    match look {
        Look::Original => textures.add(&Scaler::stretching(image.size(), small).scaled(image)),
        Look::Modern => textures.add(image),
    }
}
