//! The textures and figures, which last from one game to the next.

use glam::Vec3;

use super::person::Person;
use super::scenery::Coat;
use super::spider::Spider;
use super::{Material, gems, textures};
use crate::raster3d::{Mesh, Texture, Textures};

pub(super) struct Wardrobe {
    pub(super) textures: Textures,
    /// One for each material, and a last one for faces that have none.
    pub(super) coats: Vec<Coat>,
    pub(super) rock: Texture,
    pub(super) outdoors: Texture,
    pub(super) hero: Person,
    pub(super) alice: Person,
    pub(super) spider: Spider,
    pub(super) gem: Mesh,
}

impl Wardrobe {
    /// `model` has the materials of a loaded tunnel.
    pub(super) fn new(model: Option<&[Material]>) -> Self {
        let mut textures = Textures::default();
        let (rock, mut coats) = match model {
            Some(materials) => {
                let rock = textures.add(&textures::wall());
                (rock, coats(materials, rock, &mut textures))
            }
            None => {
                let coats = coats(&textures::cave_materials(), Textures::WHITE, &mut textures);
                (coats[0].texture, coats)
            }
        };
        coats.push(Coat { texture: rock, colour: Vec3::ONE, is_pictured: false });
        let cloth = textures.add(&textures::cloth());
        Self {
            coats,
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
fn coats(materials: &[Material], rock: Texture, textures: &mut Textures) -> Vec<Coat> {
    let coat = |material: &Material| match &material.image {
        Some(image) => Coat { texture: textures.add(image), colour: Vec3::ONE, is_pictured: true },
        None => Coat {
            texture: rock,
            colour: Vec3::from(material.colour) * 0.8 + 0.35,
            is_pictured: false,
        },
    };
    materials.iter().map(coat).collect()
}
