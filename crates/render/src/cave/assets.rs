//! The textures and figures, which last from one game to the next.

use glam::Vec3;
use raster::three_d::{Mesh, Texture, Textures};
use raster::{Image, Scaler};

use super::material::{Material, Surface};
use super::person::Person;
use super::spider::Spider;
use super::{gems, textures};
use crate::Look;

/// The most texels along a side, in the original look.
const PERIOD_TEXTURE: u32 = 128;

pub(super) struct Assets {
    pub(super) look: Look,
    pub(super) textures: Textures,
    /// One for each material, and a last one for faces that have none.
    pub(super) surfaces: Vec<Surface>,
    pub(super) rock: Texture,
    pub(super) outdoors: Texture,
    pub(super) hero: Person,
    pub(super) alice: Person,
    pub(super) spider: Spider,
    pub(super) gem: Mesh,
}

impl Assets {
    /// `model` has the materials of a loaded tunnel.
    pub(super) fn new(model: Option<&[Material]>, look: Look) -> Self {
        let mut textures = Textures::default();
        let (rock, mut surfaces) = match model {
            Some(materials) => {
                let rock = add(&textures::wall(), look, &mut textures);
                (rock, surfaces(materials, rock, look, &mut textures))
            }
            None => {
                let surfaces =
                    surfaces(&textures::cave_materials(), Textures::WHITE, look, &mut textures);
                (surfaces[0].texture, surfaces)
            }
        };
        surfaces.push(Surface { texture: rock, colour: Vec3::ONE, is_pictured: false });
        let cloth = textures.add(&textures::cloth());
        Self {
            look,
            surfaces,
            rock,
            outdoors: textures.add(&textures::daylight()),
            hero: match look {
                Look::Original => Person::android(),
                Look::Modern => Person::hero(&mut textures, cloth),
            },
            alice: Person::alice(&mut textures, cloth),
            spider: Spider::new(&mut textures),
            gem: gems::cut(),
            textures,
        }
    }
}

fn add(image: &Image, look: Look, textures: &mut Textures) -> Texture {
    let small = image.size().map(|side| side.min(PERIOD_TEXTURE));
    match look {
        Look::Original => textures.add(&Scaler::stretching(image.size(), small).scaled(image)),
        Look::Modern => textures.add(image),
    }
}

/// A material with no picture is rock of its colour, never so dark that it cannot be seen.
fn surfaces(
    materials: &[Material],
    rock: Texture,
    look: Look,
    textures: &mut Textures,
) -> Vec<Surface> {
    let surface = |material: &Material| match &material.image {
        Some(image) => {
            Surface { texture: add(image, look, textures), colour: Vec3::ONE, is_pictured: true }
        }
        None => Surface {
            texture: rock,
            colour: Vec3::from(material.colour) * 0.8 + 0.35,
            is_pictured: false,
        },
    };
    materials.iter().map(surface).collect()
}
