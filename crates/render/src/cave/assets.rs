//! The textures and figures, which last from one game to the next.

use glam::Vec3;
use raster::three_d::{Mesh, Texture, Textures};

use super::material::{Material, Surface};
use super::person::Person;
use super::spider::Spider;
use super::{gems, textures};

pub(super) struct Assets {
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
    pub(super) fn new(model: Option<&[Material]>) -> Self {
        let mut textures = Textures::default();
        let (rock, mut surfaces) = match model {
            Some(materials) => {
                let rock = textures.add(&textures::wall());
                (rock, surfaces(materials, rock, &mut textures))
            }
            None => {
                let surfaces =
                    surfaces(&textures::cave_materials(), Textures::WHITE, &mut textures);
                (surfaces[0].texture, surfaces)
            }
        };
        surfaces.push(Surface { texture: rock, colour: Vec3::ONE, is_pictured: false });
        let cloth = textures.add(&textures::cloth());
        Self {
            surfaces,
            rock,
            outdoors: textures.add(&textures::daylight()),
            hero: Person::hero(&mut textures, cloth),
            alice: Person::alice(&mut textures, cloth),
            spider: Spider::new(&mut textures),
            gem: gems::cut(),
            textures,
        }
    }
}

/// A material with no picture is rock of its colour, never so dark that it cannot be seen.
fn surfaces(materials: &[Material], rock: Texture, textures: &mut Textures) -> Vec<Surface> {
    let surface = |material: &Material| match &material.image {
        Some(image) => {
            Surface { texture: textures.add(image), colour: Vec3::ONE, is_pictured: true }
        }
        None => Surface {
            texture: rock,
            colour: Vec3::from(material.colour) * 0.8 + 0.35,
            is_pictured: false,
        },
    };
    materials.iter().map(surface).collect()
}
