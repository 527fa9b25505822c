//! What a tunnel is made of.

use glam::Vec3;
use raster::Image;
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

/// A material, ready for drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub(super) texture: Texture,
    pub(super) colour: Vec3,
    /// Whether the texture is the material's own, and so fits the mesh's texture points.
    pub(super) is_pictured: bool,
}
