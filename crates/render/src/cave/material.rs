//! What a tunnel is made of.

use glam::Vec3;
use raster::Image;
use raster::colour::tone;
use raster::three_d::Texture;

/// What part of a tunnel is made of.
#[derive(Clone, Debug)]
pub struct Material {
    /// Its name in a model's file.
    pub name: String,
    /// Red, green and blue, from 0 to 1. They count only if there is no image.
    pub colour: [f32; 3],
    /// Its texture, whose sides are powers of two, up to 1024.
    pub image: Option<Image>,
}

/// The number of a generated cave's material that shines.
pub(super) const LUMINOUS: usize = 4;

/// All materials of a generated cave in the order of their numbers, with no textures.
pub(super) fn plain_materials() -> Vec<Material> {
    let colours = [
        ("wall", 0xc8c8d0),
        ("floor", 0xc8c4c4),
        ("dripstone", 0xccccd4),
        ("timber", 0xc8a890),
        ("luminous", 0xa0e0ff),
        ("foliage", 0x4c8c80),
    ];
    colours
        .map(|(name, colour)| Material {
            name: name.into(),
            colour: tone(colour).into(),
            image: None,
        })
        .into()
}

/// A material, ready for drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub(super) texture: Texture,
    pub(super) colour: Vec3,
    /// Whether the texture is the material's own, and so fits the mesh's texture points.
    pub(super) is_pictured: bool,
}
