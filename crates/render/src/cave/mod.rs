//! The picture of the cave: a tunnel by lamplight, and those who are in it.

mod android;
mod assets;
mod bats;
mod ends;
mod faces;
mod figure;
mod flesh;
mod gems;
mod growths;
mod lanterns;
mod looks;
mod material;
mod outdoors;
mod overlay;
mod painter;
mod palette;
mod people;
mod piece;
mod pose;
mod scene;
mod scenery;
mod shapes;
mod sights;
mod space;
mod spider;
mod station;
#[cfg(test)]
mod tests;
mod textures;
mod walls;
mod waterline;
mod world;

pub use looks::Looks;
#[doc(hidden)]
pub use material::Material;
#[doc(hidden)]
pub use painter::CavePainter;
